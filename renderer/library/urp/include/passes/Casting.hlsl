// Where a ShadowCaster pass puts a vertex.
#pragma once

#include "universal/Shadows.hlsl"

float3 _LightDirection, _LightPosition;

float4 ShadercastCasterPosition(float3 position, float3 normal) {
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    return TransformWorldToHClip(ApplyShadowBias(position, normal, normalize(_LightPosition - position)));
#else
    return ApplyShadowClamping(TransformWorldToHClip(ApplyShadowBias(position, normal, _LightDirection)));
#endif
}
