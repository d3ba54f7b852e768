// What every pass of an exported graph does with its two functions.
#pragma once

#include "exported/Varyings.hlsl"
#include "universal/ShaderGraphFunctions.hlsl"

#ifdef _SURFACE_TYPE_TRANSPARENT
#define SHADERCAST_TRANSPARENT true
#else
#define SHADERCAST_TRANSPARENT false
#endif

PackedVaryings vert(Attributes vertex) { return PackVaryings(BuildVaryings(vertex)); }

// Cuts the surface out, and gives what is left of its alpha. An opaque surface may have none.
float ShadercastGraphAlpha(SurfaceDescription graph) {
#if defined(_ALPHATEST_ON) || _AlphaClip
    return AlphaClip(graph.Alpha, graph.AlphaClipThreshold);
#elif defined(_SURFACE_TYPE_TRANSPARENT)
    return graph.Alpha;
#else
    return 1;
#endif
}

float3 ShadercastGraphNormal(Varyings at, SurfaceDescription graph) {
#if !defined(_NORMALMAP)
    return at.normalWS;
#elif _NORMAL_DROPOFF_WS
    return graph.SHADERCAST_SLOT(NormalWS, Normal);
#elif _NORMAL_DROPOFF_OS
    return TransformObjectToWorldNormal(graph.SHADERCAST_SLOT(NormalOS, Normal));
#else
    return mul(graph.SHADERCAST_SLOT(NormalTS, Normal), BuildTangentToWorld(at.tangentWS, at.normalWS));
#endif
}
