// Which direction and mip level of a reflection probe a rough surface sees.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "core/BSDF.hlsl"
#include "core/CommonLighting.hlsl"
#include "core/CommonMaterial.hlsl"
#include "core/Sampling.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif

float PerceptualRoughnessToMipmapLevel(float perceptual, uint last_level = UNITY_SPECCUBE_LOD_STEPS) {
    return last_level * (perceptual * (1.7 - 0.7 * perceptual));
}

// A lobe is wider the more the reflection leans from the normal.
float PerceptualRoughnessToMipmapLevel(float perceptual, float normal_dot_reflection) {
    float exponent = (2 / max(Pow4(perceptual), FLT_EPS) - 2) / (4 * max(normal_dot_reflection, FLT_EPS));
    return UNITY_SPECCUBE_LOD_STEPS * sqrt(VarianceToRoughness(exponent));
}

float MipmapLevelToPerceptualRoughness(float level) {
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

float3 GetSpecularDominantDir(float3 normal, float3 reflection, float perceptual, float nv) {
    float roughness = Sq(perceptual), gloss = 1 - roughness;
    return lerp(normal, reflection, (roughness + sqrt(gloss)) * saturate(gloss * (gloss + Sq(nv))));
}

// A brushed surface reflects as if its normal bent towards the eye, about the grain.

float3 ComputeViewFacingNormal(float3 to_eye, float3 grain) { return Orthonormalize(to_eye, grain); }

float3 GetAnisotropicModifiedNormal(float3 grain, float3 normal, float3 to_eye, float amount) {
    return NLerp(normal, Orthonormalize(to_eye, grain), amount);
}

void GetGGXAnisotropicModifiedNormalAndRoughness(float3 bitangent, float3 tangent, float3 normal, float3 to_eye, float anisotropy,
                                                 float perceptual, out float3 bent_normal, out float bent_perceptual) {
    float amount = abs(anisotropy) * saturate(1.5 * sqrt(perceptual));
    bent_normal = GetAnisotropicModifiedNormal(anisotropy < 0 ? tangent : bitangent, normal, to_eye, amount);
    bent_perceptual = saturate(1.2 - abs(anisotropy)) * perceptual;
}

#endif
