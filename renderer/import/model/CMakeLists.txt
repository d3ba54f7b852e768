module(PROGRAM shadercast-model
       USES renderer/base renderer/base/sandbox renderer/formats renderer/import renderer/import/model/assemble
            renderer/import/model/fbx renderer/import/model/gltf renderer/import/model/obj renderer/import/model/unity)
