module(USES renderer/compiler/hlsl renderer/compiler/shaderlab renderer/library)
