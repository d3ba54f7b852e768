// The DepthNormals pass of the shaders whose normal map has no strength.
#pragma once

#ifdef _NORMALMAP
#define SHADERCAST_BUMP(uv) SampleNormal(uv, _BumpMap, sampler_BumpMap)
#endif
#include "passes/DepthNormalsPass.hlsl"
