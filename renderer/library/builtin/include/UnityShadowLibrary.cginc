// Reading shadow maps. Each result runs from the shadow's darkness, _LightShadowData.x, to 1 in full light.
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

#include "UnityShaderVariables.cginc"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

// By its name, this compares with a tent three texels wide.
SamplerComparisonState shadercast_linear_clamp_compare_3x3;

// All that lies beside the map is lit. So is what lies beyond its far plane: empty texels hold depth zero, and the
// receiver is held just above that.
float ShadercastSoftShadow(Texture2D map, float3 at) {
    if (any(at.xy != saturate(at.xy))) {
        return 1;
    }
    float lit = map.SampleCmpLevelZero(shadercast_linear_clamp_compare_3x3, at.xy, max(at.z, 1e-6));
    return lerp(_LightShadowData.x, 1, lit);
}

#if defined(SHADOWS_DEPTH) && defined(SPOT)
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
float4 _ShadowMapTexture_TexelSize;
#define SHADOWMAPSAMPLER_DEFINED
#define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED

fixed UnitySampleShadowmap(float4 at) { return ShadercastSoftShadow(_ShadowMapTexture, at.xyz / at.w); }
#endif

#ifdef SHADOWS_CUBE
UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

// A face's depth follows the distance along its own axis. The taps lie at the corners of a small tetrahedron.
half UnitySampleShadowmap(float3 from_light) {
    float3 extent = abs(from_light);
    float along_axis = max(extent.x, max(extent.y, extent.z));
    float biased = max(along_axis - _LightProjectionParams.z, 1e-5) * _LightProjectionParams.w;
    float depth = 1 + _LightProjectionParams.x - _LightProjectionParams.y / biased;
    float2 spread = float2(1, -1) / 128;
    float lit = UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(from_light + spread.xxx, depth)) +
                UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(from_light + spread.xyy, depth)) +
                UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(from_light + spread.yxy, depth)) +
                UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(from_light + spread.yyx, depth));
    return lerp(_LightShadowData.x, 1, lit / 4);
}
#endif

float UnityComputeShadowFadeDistance(float3 position, float view_depth) {
    float4 fade = unity_ShadowFadeCenterAndType;
    return lerp(view_depth, distance(position, fade.xyz), fade.w);
}

half UnityComputeShadowFade(float fade_distance) {
    return saturate(_LightShadowData.z * fade_distance + _LightShadowData.w);
}

// Nothing is baked, so baked shadows let all light through.
fixed UnitySampleBakedOcclusion(float2 lightmap_uv, float3 position) { return 1; }
fixed4 UnityGetRawBakedOcclusions(float2 lightmap_uv, float3 position) { return 1; }

half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade) {
#if defined(SHADOWS_DEPTH) || defined(SHADOWS_SCREEN) || defined(SHADOWS_CUBE)
    return lerp(realtime, baked, fade);
#else
    return baked;
#endif
}

#endif
