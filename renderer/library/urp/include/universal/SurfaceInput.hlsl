// The maps that URP's materials have in common, each read only under its keyword.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "universal/Core.hlsl"
#include "universal/SurfaceData.hlsl"
#include "core/CommonMaterial.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
float4 _BaseMap_TexelSize, _BaseMap_MipInfo;

float4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState filter) { return map.Sample(filter, uv); }

float Alpha(float map_alpha, float4 tint, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    map_alpha = 1;
#endif
    return AlphaDiscard(map_alpha * tint.a, cutoff);
}

float3 SampleNormal(float2 uv, Texture2D map, SamplerState filter, float strength = 1) {
#if !defined(_NORMALMAP)
    return float3(0, 0, 1);
#elif BUMP_SCALE_NOT_SUPPORTED
    return UnpackNormal(map.Sample(filter, uv));
#else
    return UnpackNormalScale(map.Sample(filter, uv), strength);
#endif
}

float3 SampleEmission(float2 uv, float3 tint, Texture2D map, SamplerState filter) {
#ifdef _EMISSION
    return tint * map.Sample(filter, uv).rgb;
#else
    return 0;
#endif
}

#endif
