// Casting and receiving shadows. A result runs from 0 in full shadow to 1 in full light.
//
// A light's `params` are the shadow's strength and its softness (0 to 3). The main light's go on with a scale and bias
// that fade it by squared distance; another's, with whether it is a point, and its first slice of the atlas or -1.
#ifndef UNIVERSAL_SHADOWS_INCLUDED
#define UNIVERSAL_SHADOWS_INCLUDED

#include "universal/Core.hlsl"
#include "core/CommonMaterial.hlsl"
#include "core/GlobalSamplers.hlsl"
#include "core/ShadowSamplingTent.hlsl"

#define MAX_SHADOW_CASCADES 4
#define SOFT_SHADOW_QUALITY_OFF 0.0
#define SOFT_SHADOW_QUALITY_LOW 1.0
#define SOFT_SHADOW_QUALITY_MEDIUM 2.0
#define SOFT_SHADOW_QUALITY_HIGH 3.0
#define BEYOND_SHADOW_FAR(at) (at.z <= 0 || at.z >= 1)
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

#ifndef _RECEIVE_SHADOWS_OFF
    #if defined(_MAIN_LIGHT_SHADOWS_CASCADE)
        #define MAIN_LIGHT_CALCULATE_SHADOWS
    #elif defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
        #define MAIN_LIGHT_CALCULATE_SHADOWS
        #define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    #endif
    #ifdef _ADDITIONAL_LIGHT_SHADOWS
        #define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    #endif
#endif

// Shaders are written both with and without a semicolon after SAMPLE_SHADOWMASK.
#if !defined(LIGHTMAP_ON)
    #define SAMPLE_SHADOWMASK(uv) unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    #define SAMPLE_SHADOWMASK(uv) unity_ShadowMask.Sample(samplerunity_ShadowMask, uv);
#else
    #define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1);
#endif
#if defined(LIGHTMAP_ON) || defined(SHADOWS_SHADOWMASK) || defined(LIGHTMAP_SHADOW_MIXING)
    #define CALCULATE_BAKED_SHADOWS
#endif

Texture2D _MainLightShadowmapTexture, _AdditionalLightsShadowmapTexture, _ScreenSpaceShadowmapTexture;
SamplerComparisonState sampler_LinearClampCompare;
// By their names, these compare under tents so many texels wide.
SamplerComparisonState shadercast_linear_clamp_compare_3x3, shadercast_linear_clamp_compare_5x5, shadercast_linear_clamp_compare_7x7;
#define sampler_MainLightShadowmapTexture sampler_LinearClampCompare
#define sampler_AdditionalLightsShadowmapTexture sampler_LinearClampCompare
#define sampler_ScreenSpaceShadowmapTexture sampler_PointClamp

float4 _ShadowBias; // How far a caster moves towards the light, and along its normal. Both are negative.

float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES + 1]; // The last serves what lies beyond every cascade.
float4 _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1, _CascadeShadowSplitSpheres2, _CascadeShadowSplitSpheres3;
float4 _CascadeShadowSplitSphereRadii; // Squared.
float4 _MainLightShadowParams, _MainLightShadowmapSize, _MainLightShadowOffset0, _MainLightShadowOffset1;
#define _MainLightShadowData _MainLightShadowParams

float4x4 _AdditionalLightsWorldToShadow[MAX_VISIBLE_LIGHTS];
float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];
float4 _AdditionalShadowFadeParams, _AdditionalShadowmapSize, _AdditionalShadowOffset0, _AdditionalShadowOffset1;

// Casting

// Sinks a surface, most where the light grazes it, so that it does not shadow itself.
float3 ApplyShadowBias(float3 position, float3 normal, float3 to_light) {
    return position + to_light * _ShadowBias.x + normal * (_ShadowBias.y * (1 - saturate(dot(normal, to_light))));
}

// Flattens onto the near plane whatever lies in front of it.
float4 ApplyShadowClamping(float4 clip_position) {
    clip_position.z = min(clip_position.z, clip_position.w * UNITY_NEAR_CLIP_VALUE);
    return clip_position;
}

// Reading a map

struct ShadowSamplingData {
    float4 shadowOffset0, shadowOffset1, shadowmapSize;
    float softShadowQuality;
};

float ShadercastFilterShadow(Texture2D map, SamplerComparisonState compare, float3 at, float quality) {
    if (quality > SOFT_SHADOW_QUALITY_MEDIUM) return SAMPLE_TEXTURE2D_SHADOW(map, shadercast_linear_clamp_compare_7x7, at);
    if (quality > SOFT_SHADOW_QUALITY_LOW) return SAMPLE_TEXTURE2D_SHADOW(map, shadercast_linear_clamp_compare_5x5, at);
    if (quality > SOFT_SHADOW_QUALITY_OFF) return SAMPLE_TEXTURE2D_SHADOW(map, shadercast_linear_clamp_compare_3x3, at);
    return SAMPLE_TEXTURE2D_SHADOW(map, compare, at);
}

#define SHADERCAST_SHADOW_FILTER(name, quality) \
    float name(Texture2D map, SamplerComparisonState compare, float4 at, ShadowSamplingData how) { \
        return ShadercastFilterShadow(map, compare, at.xyz, quality); \
    }
SHADERCAST_SHADOW_FILTER(SampleShadowmapFilteredLowQuality, SOFT_SHADOW_QUALITY_LOW)
SHADERCAST_SHADOW_FILTER(SampleShadowmapFilteredMediumQuality, SOFT_SHADOW_QUALITY_MEDIUM)
SHADERCAST_SHADOW_FILTER(SampleShadowmapFilteredHighQuality, SOFT_SHADOW_QUALITY_HIGH)
SHADERCAST_SHADOW_FILTER(SampleShadowmapFiltered, max(how.softShadowQuality, SOFT_SHADOW_QUALITY_LOW))

// A keyword that names the quality spares the code for the others.
float ShadercastShadowQuality(float of_light) {
#if defined(_SHADOWS_SOFT_LOW)
    return SOFT_SHADOW_QUALITY_LOW;
#elif defined(_SHADOWS_SOFT_MEDIUM)
    return SOFT_SHADOW_QUALITY_MEDIUM;
#elif defined(_SHADOWS_SOFT_HIGH)
    return SOFT_SHADOW_QUALITY_HIGH;
#elif defined(_SHADOWS_SOFT)
    return min(of_light, SOFT_SHADOW_QUALITY_HIGH);
#else
    return SOFT_SHADOW_QUALITY_OFF;
#endif
}

// All that lies outside the map is lit.
float SampleShadowmap(Texture2D map, SamplerComparisonState compare, float4 at, ShadowSamplingData how, float4 params,
                      bool perspective = true) {
    float3 place = perspective ? at.xyz / at.w : at.xyz;
    if (any(place <= 0 || place >= 1)) return 1;
    float quality = ShadercastShadowQuality(params.y > 0 ? max(how.softShadowQuality, SOFT_SHADOW_QUALITY_LOW) : 0);
    return lerp(1, ShadercastFilterShadow(map, compare, place, quality), params.x);
}

float SampleShadowmap(float4 at, Texture2D map, SamplerComparisonState compare, ShadowSamplingData how, float strength,
                      bool perspective = true) {
    return SampleShadowmap(map, compare, at, how, float4(strength, 1, 0, 0), perspective);
}

// Baked shadows

float BakedShadow(float4 mask, float4 channel) { return 1 - dot(1 - mask, channel); }

float MixRealtimeAndBakedShadows(float realtime, float baked, float fade) {
#ifdef LIGHTMAP_SHADOW_MIXING
    return min(baked, lerp(realtime, 1, fade));
#else
    return lerp(realtime, baked, fade);
#endif
}

float ShadercastWholeShadow(float realtime, float fade, float4 mask, float4 channel) {
#ifdef CALCULATE_BAKED_SHADOWS
    return MixRealtimeAndBakedShadows(realtime, BakedShadow(mask, channel), fade);
#else
    return lerp(realtime, 1, fade);
#endif
}

float ShadercastShadowFade(float3 position, float2 ramp) { return saturate(Length2(position - _WorldSpaceCameraPos) * ramp.x + ramp.y); }

// The main light

float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float GetMainLightShadowStrength() { return _MainLightShadowParams.x; }
float GetMainLightShadowFade(float3 position) { return ShadercastShadowFade(position, _MainLightShadowParams.zw); }
float GetShadowFade(float3 position) { return Sq(GetMainLightShadowFade(position)); }
float ApplyShadowFade(float lit, float3 position) { return lerp(lit, 1, Sq(GetShadowFade(position))); }

ShadowSamplingData GetMainLightShadowSamplingData() {
    ShadowSamplingData how = {_MainLightShadowOffset0, _MainLightShadowOffset1, _MainLightShadowmapSize, _MainLightShadowParams.y};
    return how;
}

// The first cascade whose sphere holds the position.
float ComputeCascadeIndex(float3 position) {
    bool4 inside = float4(Length2(position - _CascadeShadowSplitSpheres0.xyz), Length2(position - _CascadeShadowSplitSpheres1.xyz),
                          Length2(position - _CascadeShadowSplitSpheres2.xyz), Length2(position - _CascadeShadowSplitSpheres3.xyz)) <
                   _CascadeShadowSplitSphereRadii;
    return inside.x ? 0 : inside.y ? 1 : inside.z ? 2 : inside.w ? 3 : 4;
}

float4 TransformWorldToShadowCoord(float3 position) {
    int cascade = 0;
#ifdef _MAIN_LIGHT_SHADOWS_CASCADE
    cascade = ComputeCascadeIndex(position);
#endif
    return float4(mul(_MainLightWorldToShadow[cascade], float4(position, 1)).xyz, 0);
}

float4 GetShadowCoord(VertexPositionInputs vertex) { return TransformWorldToShadowCoord(vertex.positionWS); }

float MainLightRealtimeShadow(float4 at, float4 params, ShadowSamplingData how) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return SampleShadowmap(_MainLightShadowmapTexture, sampler_LinearClampCompare, at, how, params, false);
#else
    return 1;
#endif
}

float MainLightRealtimeShadow(float4 at) { return MainLightRealtimeShadow(at, _MainLightShadowParams, GetMainLightShadowSamplingData()); }

float MainLightShadow(float4 at, float3 position, float4 mask, float4 channel) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return ShadercastWholeShadow(MainLightRealtimeShadow(at), GetMainLightShadowFade(position), mask, channel);
#else
    return ShadercastWholeShadow(1, 1, mask, channel);
#endif
}

// Only a renderer feature makes the mask that this would read.
float SampleScreenSpaceShadowmap(float4 screen_position) { return 1; }

// The additional lights, by their places in the arrays

#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
float4 GetAdditionalLightShadowParams(int index) { return _AdditionalShadowParams[index]; }
float GetAdditionalLightShadowStrenth(int index) { return _AdditionalShadowParams[index].x; }
float GetAdditionalLightShadowFade(float3 position) { return ShadercastShadowFade(position, _AdditionalShadowFadeParams.xy); }
#else
float4 GetAdditionalLightShadowParams(int index) { return float4(0, 0, 0, -1); }
float GetAdditionalLightShadowStrenth(int index) { return 1; }
float GetAdditionalLightShadowFade(float3 position) { return 1; }
#endif

ShadowSamplingData GetAdditionalLightShadowSamplingData(int index = 0) {
    ShadowSamplingData how = {_AdditionalShadowOffset0, _AdditionalShadowOffset1, _AdditionalShadowmapSize,
                              GetAdditionalLightShadowParams(index).y};
    return how;
}

float AdditionalLightRealtimeShadow(int index, float3 position, float3 to_light, float4 params, ShadowSamplingData how) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    if (params.w >= 0) {
        int slice = params.w + (params.z ? CubeMapFaceID(-to_light) : 0);
        float4 at = mul(_AdditionalLightsWorldToShadow[slice], float4(position, 1));
        return SampleShadowmap(_AdditionalLightsShadowmapTexture, sampler_LinearClampCompare, at, how, params);
    }
#endif
    return 1;
}

float AdditionalLightRealtimeShadow(int index, float3 position, float3 to_light) {
    return AdditionalLightRealtimeShadow(index, position, to_light, GetAdditionalLightShadowParams(index),
                                         GetAdditionalLightShadowSamplingData(index));
}

float AdditionalLightShadow(int index, float3 position, float3 to_light, float4 mask, float4 channel) {
    return ShadercastWholeShadow(AdditionalLightRealtimeShadow(index, position, to_light), GetAdditionalLightShadowFade(position),
                                 mask, channel);
}

// From before point lights had shadows, and so a direction was needed.
float AdditionalLightRealtimeShadow(int index, float3 position) {
    return AdditionalLightRealtimeShadow(index, position, _AdditionalLightsPosition[index].xyz - position);
}

float AdditionalLightShadow(int index, float3 position, float4 mask, float4 channel) {
    return AdditionalLightShadow(index, position, _AdditionalLightsPosition[index].xyz - position, mask, channel);
}

#endif
