module(PROGRAM shadercast-draco USES renderer/base renderer/import/model renderer/import/model/gltf PACKAGES assimp)
