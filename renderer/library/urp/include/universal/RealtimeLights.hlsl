// The lights as a point on a surface sees them. The longer overloads add shadows and cookies.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

#include "core/CommonLighting.hlsl"
#include "universal/AmbientOcclusion.hlsl"
#include "universal/LightCookie.hlsl"
#include "universal/Shadows.hlsl"

struct Light {
    float3 direction, color;
    float distanceAttenuation, shadowAttenuation;
    uint layerMask;
};

#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0; lightIndex < (count); lightIndex++) {
#define LIGHT_LOOP_END }
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK

// The inverse square law, brought to zero at the light's range.
float DistanceAttenuation(float distance_squared, float2 inverse_range_squared) {
    return SmoothDistanceWindowing(distance_squared, inverse_range_squared.x, 1) / distance_squared;
}

float AngleAttenuation(float3 axis, float3 to_light, float2 cone) { return SmoothAngleAttenuation(dot(axis, to_light), cone.x, cone.y); }

float4 CalculateShadowMask(InputData pixel) {
#if !defined(LIGHTMAP_ON)
    return unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    return pixel.shadowMask;
#else
    return 1;
#endif
}

// The main light

Light GetMainLight() {
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, unity_LightData.z, 1, _MainLightLayerMask};
    return light;
}

Light GetMainLight(float4 shadow_place) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadow_place);
    return light;
}

Light GetMainLight(float4 shadow_place, float3 position, float4 mask) {
    Light light = GetMainLight();
    light.color *= SampleMainLightCookie(position);
    light.shadowAttenuation = MainLightShadow(shadow_place, position, mask, _MainLightOcclusionProbes);
    return light;
}

Light GetMainLight(InputData pixel, float4 mask, AmbientOcclusionFactor) { return GetMainLight(pixel.shadowCoord, pixel.positionWS, mask); }

// The others. The arrays are filled for each object, so a light's number there is its index in them.

int GetAdditionalLightsCount() { return min(unity_LightData.y, _AdditionalLightsCount.x); }
uint GetPerObjectLightIndexOffset() { return 0; }
int GetPerObjectLightIndex(uint number) { return number; }

Light GetAdditionalPerObjectLight(int index, float3 position) {
    float4 source = _AdditionalLightsPosition[index], shape = _AdditionalLightsAttenuation[index];
    float3 to_light = source.xyz - source.w * position;
    float distance_squared = max(Length2(to_light), HALF_MIN);
    to_light *= rsqrt(distance_squared);
    float reach = DistanceAttenuation(distance_squared, shape.xy) * AngleAttenuation(_AdditionalLightsSpotDir[index].xyz, to_light, shape.zw);
    Light light = {to_light, _AdditionalLightsColor[index].rgb, reach, 1, asuint(_AdditionalLightsLayerMasks[index])};
    return light;
}

Light GetAdditionalLight(uint number, float3 position) { return GetAdditionalPerObjectLight(GetPerObjectLightIndex(number), position); }

Light GetAdditionalLight(uint number, float3 position, float4 mask) {
    int index = GetPerObjectLightIndex(number);
    Light light = GetAdditionalPerObjectLight(index, position);
    light.color *= SampleAdditionalLightCookie(index, position);
    light.shadowAttenuation = AdditionalLightShadow(index, position, light.direction, mask, _AdditionalLightsOcclusionProbes[index]);
    return light;
}

Light GetAdditionalLight(uint number, InputData pixel, float4 mask, AmbientOcclusionFactor) {
    return GetAdditionalLight(number, pixel.positionWS, mask);
}

#endif
