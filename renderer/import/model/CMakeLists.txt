module(PROGRAM shadercast-model
       USES renderer/base renderer/base/maths renderer/base/sandbox renderer/formats renderer/import
       PACKAGES assimp libcjson)
