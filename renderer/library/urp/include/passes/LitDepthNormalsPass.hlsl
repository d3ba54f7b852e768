// Lit's DepthNormals pass, which shows its normal maps.
#pragma once

#if defined(_DETAIL)
#define SHADERCAST_BUMP(uv) \
    ApplyDetailNormal(TRANSFORM_TEX(uv, _DetailAlbedoMap), SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale), \
                      _DetailMask.Sample(sampler_DetailMask, uv).a)
#elif defined(_NORMALMAP)
#define SHADERCAST_BUMP(uv) SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale)
#endif
#include "passes/DepthNormalsPass.hlsl"
