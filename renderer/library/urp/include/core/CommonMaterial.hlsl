// Measures of roughness, and the blending of normals and colours.
//
// Perceptual roughness is one minus smoothness, and roughness is its square.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED

#include "core/Common.hlsl"

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1 / 1.5)
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9
#define NORMALMAP_HIGHEST_VARIANCE (1.0 / 32)

float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1 - perceptual; }
float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1 - sqrt(roughness); }
float BeckmannRoughnessToGGXRoughness(float roughness) { return roughness / 2; }
float GGXRoughnessToBeckmannRoughness(float roughness) { return roughness * 2; }
float PerceptualRoughnessBeckmannToGGX(float perceptual) { return perceptual * INV_SQRT2; }
float ClampRoughnessForAnalyticalLights(float roughness) { return max(1.0 / 1024, roughness); }
// The "variance" is Blinn and Phong's exponent.
float RoughnessToVariance(float roughness) { return 2 / Sq(roughness) - 2; }
float VarianceToRoughness(float exponent) { return rsqrt(1 + exponent / 2); }

// Anisotropy: roughness along the tangent and across it

void ConvertValueAnisotropyToValueTB(float value, float anisotropy, out float along, out float across) {
    along = value + value * anisotropy;
    across = value - value * anisotropy;
}

void ConvertAnisotropyToRoughness(float perceptual, float anisotropy, out float along, out float across) {
    ConvertValueAnisotropyToValueTB(Sq(perceptual), anisotropy, along, across);
}

void ConvertAnisotropyToClampRoughness(float perceptual, float anisotropy, out float along, out float across) {
    along = ClampRoughnessForAnalyticalLights(Sq(perceptual) * (1 + anisotropy));
    across = ClampRoughnessForAnalyticalLights(Sq(perceptual) * (1 - anisotropy));
}

float ConvertRoughnessTAndBToRoughness(float along, float across) { return (along + across) / 2; }
void ConvertRoughnessTAndAnisotropyToRoughness(float along, float anisotropy, out float roughness) { roughness = along / (1 + anisotropy); }
void ConvertRoughnessToAnisotropy(float along, float across, out float anisotropy) { anisotropy = (along - across) / max(1e-4, along + across); }

// Less smoothness where normals vary within a pixel, after Kaplanyan and Tokuyoshi

float DecodeVariance(float code) { return code * NORMALMAP_HIGHEST_VARIANCE; }
float GeometricNormalVariance(float3 normal, float scale) { return (Length2(ddx(normal)) + Length2(ddy(normal))) * scale; }

float TextureNormalVariance(float mean_length) {
    float squared = Sq(mean_length);
    return mean_length < 1 ? (1 - squared) / (4 * mean_length * (3 - squared)) : 0;
}

float NormalFiltering(float smoothness, float variance, float limit) {
    return 1 - sqrt(sqrt(saturate(Pow4(1 - smoothness) + min(Sq(limit), 2 * variance))));
}

float ProjectedSpaceNormalFiltering(float smoothness, float variance, float limit) {
    float squared = Pow4(1 - smoothness), slope = saturate(squared / (1 - squared) + min(Sq(limit), 2 * variance));
    return 1 - sqrt(sqrt(slope / (1 + slope)));
}

float GeometricNormalFiltering(float smoothness, float3 normal, float scale, float limit) {
    return NormalFiltering(smoothness, GeometricNormalVariance(normal, scale), limit);
}

float ProjectedSpaceGeometricNormalFiltering(float smoothness, float3 normal, float scale, float limit) {
    return ProjectedSpaceNormalFiltering(smoothness, GeometricNormalVariance(normal, scale), limit);
}

float TextureNormalFiltering(float smoothness, float mean_length, float limit) {
    return NormalFiltering(smoothness, TextureNormalVariance(mean_length), limit);
}

// Blending

float3 ComputeDiffuseColor(float3 albedo, float metallic) { return albedo - albedo * metallic; }
float3 ComputeFresnel0(float3 albedo, float metallic, float dielectric) { return lerp(dielectric, albedo, metallic); }
float LerpWhiteTo(float value, float amount) { return lerp(1, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1, color, amount); }

// Adds the two slopes.
float3 BlendNormal(float3 base, float3 detail) { return normalize(base * detail.z + float3(detail.xy * base.z, 0)); }

// Barré-Brisebois and Hill's reoriented normal mapping: turns the detail as +z turns to the base.
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 halfway = base + float3(0, 0, 1), mirrored = float3(-detail.xy, detail.z);
    return halfway * (dot(halfway, mirrored) / halfway.z) - mirrored;
}

// Turns the first normal as the surface's own turns to the second, by Rodrigues's formula.
float3 BlendNormalWorldspaceRNM(float3 first, float3 second, float3 surface) {
    float3 axis = cross(surface, second), swing = cross(axis, first);
    return first + swing + cross(axis, swing) / (1 + dot(surface, second));
}

float3 ComputeTriplanarWeights(float3 normal) {
    float3 excess = max(abs(normal) - 0.2, 0), weights = excess * excess * excess;
    return weights / (weights.x + weights.y + weights.z);
}

void GetTriplanarCoordinate(float3 position, out float2 from_above, out float2 from_front, out float2 from_side) {
    from_above = position.xz;
    from_front = position.xy;
    from_side = position.zy;
}

#endif
