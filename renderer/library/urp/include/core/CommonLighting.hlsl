// Fall-off, occlusion and frames of reference for lighting. nl and nv are the normal's cosines with the light and view.
#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED

#include "core/Common.hlsl"

#define PUNCTUAL_LIGHT_THRESHOLD 0.01

bool IsMatchingLightLayer(uint light_layers, uint object_layers) { return light_layers & object_layers; }
float ConvertEvToLuminance(float exposure) { return exp2(exposure) / 8; }
float ConvertLuminanceToEv(float luminance) { return log2(8 * luminance); }

// Fall-off

float DistanceWindowing(float distance_squared, float scale, float bias) { return saturate(bias - Sq(scale * distance_squared)); }
float SmoothDistanceWindowing(float distance_squared, float scale, float bias) { return Sq(DistanceWindowing(distance_squared, scale, bias)); }
float AngleAttenuation(float cosine, float scale, float bias) { return saturate(bias + scale * cosine); }
float SmoothAngleAttenuation(float cosine, float scale, float bias) { return Sq(AngleAttenuation(cosine, scale, bias)); }

float SmoothWindowedDistanceAttenuation(float distance_squared, float nearness, float scale, float bias) {
    return SmoothDistanceWindowing(distance_squared, scale, bias) * Sq(min(nearness, 1 / PUNCTUAL_LIGHT_THRESHOLD));
}

// `distances` are d, its square, its reciprocal, and its part along the light's axis.
float PunctualLightAttenuation(float4 distances, float range_scale, float range_bias, float cone_scale, float cone_bias) {
    return SmoothWindowedDistanceAttenuation(distances.y, distances.z, range_scale, range_bias) *
           SmoothAngleAttenuation(distances.z * distances.w, cone_scale, cone_bias);
}

float EllipsoidalDistanceAttenuation(float3 to_light, float3 inverse_radii, float scale, float bias) {
    return SmoothDistanceWindowing(Length2(to_light * inverse_radii), scale, bias);
}

// A sphere that is stretched along one axis.
float EllipsoidalDistanceAttenuation(float3 to_light, float3 axis, float inverse_stretch, float scale, float bias) {
    return SmoothDistanceWindowing(Length2(to_light + axis * (dot(to_light, axis) * (inverse_stretch - 1))), scale, bias);
}

// Occlusion

float GetHorizonOcclusion(float3 to_eye, float3 normal, float3 surface, float fade) {
    return Sq(saturate(1 + fade * dot(surface, reflect(-to_eye, normal))));
}

// Lagarde and de Rousiers's fit.
float GetSpecularOcclusionFromAmbientOcclusion(float nv, float openness, float roughness) {
    return saturate(openness - 1 + PositivePow(nv + openness, exp2(-1 - 16 * roughness)));
}

// Jimenez's fit for the light that bounces within a crease.
float3 GTAOMultiBounce(float openness, float3 albedo) {
    float3 powers = float3(openness * openness * openness, openness * openness, openness);
    return max(openness, albedo * dot(powers, float3(2.0404, -4.7951, 2.7552)) + dot(powers, float3(-0.3324, 0.6417, 0.6903)));
}

float ComputeMicroShadowing(float openness, float nl, float strength) { return lerp(1, saturate(2 * Sq(openness) + nl - 1), strength); }

// The tint fills the whole shadow, or only its soft edge.
float3 ComputeShadowColor(float3 lit, float3 tint, float edge_only) {
    return lerp(lerp(tint, 1, lit), lerp(lit * lit * lit, lit, tint), edge_only);
}

// Light that wraps past the terminator

float ComputeWrappedDiffuseLighting(float nl, float wrap) { return saturate((nl + wrap) / Sq(1 + wrap)); }

float ComputeWrappedPowerDiffuseLighting(float nl, float wrap, float power) {
    return pow(saturate((nl + wrap) / (1 + wrap)), power) * (1 + power) / (2 + 2 * wrap);
}

float3 ComputeWrappedNormal(float3 normal, float3 to_light, float wrap) {
    float lean = wrap * (1 - saturate((dot(normal, to_light) + wrap) / (1 + wrap)));
    return normalize(normal * SinFromCos(lean) + cross(cross(normal, to_light), normal) * lean);
}

// Angles and frames

float ClampNdotV(float nv) { return max(1e-4, nv); }

// The half vector's cosines, without making it.
void GetBSDFAngle(float3 to_eye, float3 to_light, float nl, float nv, out float lv, out float nh, out float lh, out float shrink) {
    lv = dot(to_light, to_eye);
    shrink = rsqrt(max(FLT_EPS, 2 + 2 * lv));
    nh = saturate(shrink * (nl + nv));
    lh = saturate(shrink * (1 + lv));
}

float3 GetViewReflectedNormal(float3 normal, float3 to_eye, out float nv) {
    float facing = dot(normal, to_eye);
    nv = abs(facing);
    return normal + to_eye * (2 * saturate(-facing));
}

float3x3 GetLocalFrame(float3 z, float3 x) { return float3x3(x, cross(z, x), z); }

// After Duff and others, "Building an Orthonormal Basis, Revisited".
float3x3 GetLocalFrame(float3 z) {
    float side = FastSign(z.z);
    float3 lean = float3(z.xy / (side + z.z), 1);
    return float3x3(side * z.x * lean - float3(1, 0, 0), z.y * lean - float3(0, side, 0), z);
}

float3x3 GetOrthoBasisViewNormal(float3 to_eye, float3 normal, float nv, bool may_face_eye = false) {
    if (may_face_eye && abs(nv - 1) <= FLT_EPS) return GetLocalFrame(normal);
    return GetLocalFrame(normal, normalize(to_eye - nv * normal));
}

float3 MapCubeToSphere(float3 v) {
    float3 squared = v * v;
    return v * sqrt(1 - (squared.yzx + squared.zxy) / 2 + squared.yzx * squared.zxy / 3);
}

#endif
