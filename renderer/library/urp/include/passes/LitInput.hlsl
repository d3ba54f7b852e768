// The surface of Lit and Complex Lit, from their properties.
#ifndef UNIVERSAL_LIT_INPUT_INCLUDED
#define UNIVERSAL_LIT_INPUT_INCLUDED

#include "core/ParallaxMapping.hlsl"
#include "passes/UnlitInput.hlsl"
#include "universal/DBuffer.hlsl"
#include "universal/PlainSurface.hlsl"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)
#define _DETAIL
#endif

float4 _SpecColor, _EmissionColor, _DetailAlbedoMap_ST;
float _Smoothness, _Metallic, _BumpScale, _Parallax, _OcclusionStrength;
float _ClearCoatMask, _ClearCoatSmoothness, _DetailAlbedoMapScale, _DetailNormalMapScale;
Texture2D _MetallicGlossMap, _SpecGlossMap, _ParallaxMap, _OcclusionMap, _ClearCoatMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_ParallaxMap, sampler_OcclusionMap, sampler_ClearCoatMap;
Texture2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
SamplerState sampler_DetailMask, sampler_DetailAlbedoMap, sampler_DetailNormalMap;

#ifdef _SPECULAR_SETUP
#define SAMPLE_METALLICSPECULAR(uv) _SpecGlossMap.Sample(sampler_SpecGlossMap, uv)
#else
#define SAMPLE_METALLICSPECULAR(uv) _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv)
#endif

// The specular colour or else metalness, then smoothness.
float4 SampleMetallicSpecGloss(float2 uv, float base_alpha) {
#if defined(_METALLICSPECGLOSSMAP)
    float4 shine = SAMPLE_METALLICSPECULAR(uv);
#elif defined(_SPECULAR_SETUP)
    float4 shine = float4(_SpecColor.rgb, 1);
#else
    float4 shine = float4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    shine.a = base_alpha;
#endif
    return float4(shine.rgb, shine.a * _Smoothness);
}

float SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
    return lerp(1, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1;
#endif
}

// How much coat there is, and its smoothness.
float2 SampleClearCoat(float2 uv) {
#if defined(_CLEARCOATMAP)
    return float2(_ClearCoatMask, _ClearCoatSmoothness) * _ClearCoatMap.Sample(sampler_ClearCoatMap, uv).rg;
#elif defined(_CLEARCOAT)
    return float2(_ClearCoatMask, _ClearCoatSmoothness);
#else
    return float2(0, 1);
#endif
}

void ApplyPerPixelDisplacement(float3 to_eye, inout float2 uv) {
#ifdef _PARALLAXMAP
    uv += ParallaxMapping(_ParallaxMap, sampler_ParallaxMap, to_eye, _Parallax, uv);
#endif
}

// Detail maps, in which mid grey and a flat normal change nothing

float3 ScaleDetailAlbedo(float3 detail, float strength) { return lerp(1, 2 * detail, strength); }

float3 ApplyDetailAlbedo(float2 uv, float3 albedo, float amount) {
#ifdef _DETAIL_SCALED
    amount *= _DetailAlbedoMapScale;
#endif
#ifdef _DETAIL
    albedo *= ScaleDetailAlbedo(_DetailAlbedoMap.Sample(sampler_DetailAlbedoMap, uv).rgb, amount);
#endif
    return albedo;
}

float3 ApplyDetailNormal(float2 uv, float3 bump, float amount) {
#ifdef _DETAIL
    float3 detail = UnpackNormalScale(_DetailNormalMap.Sample(sampler_DetailNormalMap, uv), _DetailNormalMapScale);
    bump = lerp(bump, BlendNormalRNM(bump, normalize(detail)), amount);
#endif
    return bump;
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
    float4 base = _BaseMap.Sample(sampler_BaseMap, uv), shine = SampleMetallicSpecGloss(uv, base.a);
    float alpha = Alpha(base.a, _BaseColor, _Cutoff), detail = _DetailMask.Sample(sampler_DetailMask, uv).a;
    float2 detail_uv = TRANSFORM_TEX(uv, _DetailAlbedoMap);
    surface = ShadercastPlainSurface(ApplyDetailAlbedo(detail_uv, AlphaModulate(base.rgb * _BaseColor.rgb, alpha), detail), alpha);
    surface.normalTS = ApplyDetailNormal(detail_uv, SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale), detail);
#ifdef _SPECULAR_SETUP
    surface.specular = shine.rgb;
    surface.metallic = 1;
#else
    surface.metallic = shine.r;
#endif
    surface.smoothness = shine.a;
    surface.occlusion = SampleOcclusion(uv);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
    float2 coat = SampleClearCoat(uv);
    surface.clearCoatMask = coat.x;
    surface.clearCoatSmoothness = coat.y;
}

#endif
