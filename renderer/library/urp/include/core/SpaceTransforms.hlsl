// Points, directions and normals between object, world, view, clip and tangent space.
#ifndef UNITY_SPACE_TRANSFORMS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED

#include "core/Common.hlsl"
// A shader with a pipeline of its own has named the matrices already.
#ifndef UNITY_MATRIX_I_M
#include "universal/UnityInput.hlsl"
#endif

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_PREV_MATRIX_M; }
float4x4 GetPrevWorldToObjectMatrix() { return UNITY_PREV_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float GetOddNegativeScale() { return FastSign(unity_WorldTransformParams.w); }

// Points. World space is never relative to the camera.

float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }
float3 TransformObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1)).xyz; }
float3 TransformWorldToObject(float3 position) { return mul(UNITY_MATRIX_I_M, float4(position, 1)).xyz; }
float3 TransformWorldToView(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1)).xyz; }
float3 TransformViewToWorld(float3 position) { return mul(UNITY_MATRIX_I_V, float4(position, 1)).xyz; }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

// Directions and normals. Normals take the inverse transpose, which keeps them square to a stretched surface.

float3 ShadercastUnitIf(bool wanted, float3 v) { return wanted ? SafeNormalize(v) : v; }

#define SHADERCAST_TURN(name, by, unit_by_default) \
    float3 name(float3 v, bool unit = unit_by_default) { return ShadercastUnitIf(unit, mul((float3x3)by, v)); }
SHADERCAST_TURN(TransformObjectToWorldDir, UNITY_MATRIX_M, true)
SHADERCAST_TURN(TransformWorldToObjectDir, UNITY_MATRIX_I_M, true)
SHADERCAST_TURN(TransformObjectToWorldNormal, transpose(UNITY_MATRIX_I_M), true)
SHADERCAST_TURN(TransformWorldToObjectNormal, transpose(UNITY_MATRIX_M), true)
SHADERCAST_TURN(TransformWorldToViewDir, UNITY_MATRIX_V, false)
SHADERCAST_TURN(TransformViewToWorldDir, UNITY_MATRIX_I_V, false)
SHADERCAST_TURN(TransformWorldToViewNormal, UNITY_MATRIX_V, false)
SHADERCAST_TURN(TransformViewToWorldNormal, UNITY_MATRIX_I_V, false)
SHADERCAST_TURN(TransformWorldToHClipDir, UNITY_MATRIX_VP, false)

// Tangent space. A frame's rows are the tangent, bitangent and normal, which need not be square to each other.

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, cross(normal, tangent) * (handedness * GetOddNegativeScale()), normal);
}

// The inverse transpose, but for a positive factor when only directions are wanted.
float3x3 ShadercastDualFrame(float3x3 frame, bool any_length) {
    float3x3 dual = float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]));
    float volume = dot(frame[0], dual[0]);
    return dual * (any_length ? FastSign(volume) : 1 / volume);
}

float3 TransformTangentToWorld(float3 v, float3x3 frame, bool unit = false) { return ShadercastUnitIf(unit, mul(v, frame)); }
float3 TransformWorldToTangentDir(float3 v, float3x3 frame, bool unit = false) { return ShadercastUnitIf(unit, mul(frame, v)); }

float3 TransformWorldToTangent(float3 v, float3x3 frame, bool unit = true) {
    return TransformWorldToTangentDir(v, ShadercastDualFrame(frame, unit), unit);
}

float3 TransformTangentToWorldDir(float3 v, float3x3 frame, bool unit = false) {
    return TransformTangentToWorld(v, ShadercastDualFrame(frame, unit), unit);
}

float3 TransformTangentToObject(float3 v, float3x3 frame) { return TransformWorldToObjectNormal(mul(v, frame)); }

float3 TransformObjectToTangent(float3 v, float3x3 frame) {
    return TransformWorldToTangent(TransformObjectToWorldNormal(v, false), frame);
}

#endif
