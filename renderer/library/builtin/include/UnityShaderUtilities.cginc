// The one transform that every shader has without asking for it.
#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

// By way of world space, so that a pass which projects a world position of its own gets the very same depth.
float4 UnityObjectToClipPos(float3 position) {
    return mul(UNITY_MATRIX_VP, mul(unity_ObjectToWorld, float4(position, 1)));
}

float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }
float4 UnityObjectToClipPosODS(float3 position) { return UnityObjectToClipPos(position); }

#endif
