module(PROGRAM shadercast-compile
       USES renderer/base renderer/base/sandbox renderer/compiler/ir renderer/compiler/shaderlab
            renderer/compiler/surface renderer/formats renderer/library)
