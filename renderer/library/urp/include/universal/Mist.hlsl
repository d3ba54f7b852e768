// Fog. A "factor" grows with depth in a way that can be interpolated, and an "intensity" is the share of a colour that
// gets through. Part of Core.hlsl.
#pragma once

#define _FOG_FRAGMENT 1
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max((1.0 - (depth) / _ProjectionParams.y) * _ProjectionParams.z, 0)

#if defined(FOG_LINEAR)
float ComputeFogFactorZ0ToFar(float depth) { return saturate(depth * unity_FogParams.z + unity_FogParams.w); }
float ComputeFogIntensity(float factor) { return factor; }
#elif defined(FOG_EXP)
float ComputeFogFactorZ0ToFar(float depth) { return depth * unity_FogParams.x; }
float ComputeFogIntensity(float factor) { return saturate(exp2(-factor)); }
#elif defined(FOG_EXP2)
float ComputeFogFactorZ0ToFar(float depth) { return depth * unity_FogParams.x; }
float ComputeFogIntensity(float factor) { return exp2(-Sq(factor)); }
#else
#define SHADERCAST_NO_FOG
float ComputeFogFactorZ0ToFar(float depth) { return 0; }
float ComputeFogIntensity(float factor) { return 0; }
#endif

float ComputeFogFactor(float clip_depth) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(clip_depth)); }
float ShadercastFogFactorInView(float view_z) { return ComputeFogFactorZ0ToFar(max(0, -view_z - _ProjectionParams.y)); }
float InitializeInputDataFog(float4 position, float from_vertex) { return ShadercastFogFactorInView(dot(UNITY_MATRIX_V[2], position)); }

float3 MixFogColor(float3 color, float3 fog, float factor) {
#ifndef SHADERCAST_NO_FOG
    color = lerp(fog, color, ComputeFogIntensity(factor));
#endif
    return color;
}

float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }
