// The alpha test of the passes that draw no colour. Without it, a shader need not have a base map at all.
#pragma once

#ifdef _ALPHATEST_ON
#define SHADERCAST_CUT_OUT_UV(uv) TRANSFORM_TEX(uv, _BaseMap)
#define SHADERCAST_CUT_OUT(uv) Alpha(SampleAlbedoAlpha(uv, _BaseMap, sampler_BaseMap).a, _BaseColor, _Cutoff)
#else
#define SHADERCAST_CUT_OUT_UV(uv) uv
#define SHADERCAST_CUT_OUT(uv)
#endif
