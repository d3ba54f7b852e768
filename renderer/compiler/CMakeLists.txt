module(PROGRAM shadercast-compile
       USES renderer/base renderer/base/sandbox renderer/compiler/graph renderer/compiler/ir
            renderer/compiler/preprocess renderer/compiler/shaderlab renderer/compiler/surface renderer/compiler/text renderer/formats
            renderer/library)
