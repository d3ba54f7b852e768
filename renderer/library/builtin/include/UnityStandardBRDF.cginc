// The Standard model's reflectance: Burley's diffuse, and GGX specular with Smith visibility and Schlick's Fresnel.
//
// nl, nv, nh and lh are cosines between the normal, light, view and half vectors. Perceptual roughness is one minus
// smoothness, and roughness is its square.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"
#include "UnityStandardConfig.cginc"

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
half SmoothnessToRoughness(half smoothness) { return PerceptualRoughnessToRoughness(1 - smoothness); }

#define SHADERCAST_POWERS(type) \
    type Pow4(type x) { return (x * x) * (x * x); } \
    type Pow5(type x) { return Pow4(x) * x; }
SHADERCAST_POWERS(half)
SHADERCAST_POWERS(half2)
SHADERCAST_POWERS(half3)
SHADERCAST_POWERS(half4)

float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }
half DotClamped(half3 a, half3 b) { return SHADER_TARGET < 30 ? saturate(dot(a, b)) : max(dot(a, b), 0); }

half3 FresnelLerp(half3 head_on, half3 grazing, half cosine) { return lerp(head_on, grazing, Pow5(1 - cosine)); }
half3 FresnelLerpFast(half3 head_on, half3 grazing, half cosine) { return lerp(head_on, grazing, Pow4(1 - cosine)); }
half3 FresnelTerm(half3 head_on, half cosine) { return FresnelLerp(head_on, 1, cosine); }

// Not divided by pi: Unity's lights are scaled so that a white surface facing a white light is white.
half DisneyDiffuse(half nv, half nl, half lh, half perceptual) {
    half at_grazing = 2 * perceptual * lh * lh - 0.5;
    return (1 + at_grazing * Pow5(1 - nl)) * (1 + at_grazing * Pow5(1 - nv));
}

float GGXTerm(float nh, float roughness) {
    float squared = roughness * roughness;
    float spread = 1 + nh * (nh * squared - nh);
    return UNITY_INV_PI * squared / (spread * spread + 1e-7);
}

float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
    return 0.5 / (nl * lerp(nv, 1, roughness) + nv * lerp(nl, 1, roughness) + 1e-5);
}

// Other distributions, which shaders borrow.
half SmithVisibilityTerm(half nl, half nv, half k) { return 1 / (lerp(nl, 1, k) * lerp(nv, 1, k) + 1e-5); }

half SmithBeckmannVisibilityTerm(half nl, half nv, half roughness) {
    return SmithVisibilityTerm(nl, nv, roughness * sqrt(2 / UNITY_PI)) / 4;
}

half PerceptualRoughnessToSpecPower(half perceptual) { return max(2 / max(Pow4(perceptual), 1e-4) - 2, 1e-4); }
half NDFBlinnPhongNormalizedTerm(half nh, half power) { return pow(nh, power) * (power + 2) * UNITY_INV_TWO_PI; }

half4 BRDF1_Unity_PBS(half3 diffuse, half3 specular, half unreflected, half smoothness, float3 normal, float3 to_eye,
                      UnityLight light, UnityIndirect indirect) {
    float3 halfway = Unity_SafeNormalize(light.dir + to_eye);
    float nl = saturate(dot(normal, light.dir)), nv = abs(dot(normal, to_eye));
    float nh = saturate(dot(normal, halfway)), lh = saturate(dot(light.dir, halfway));
    float perceptual = 1 - smoothness;
    float roughness = max(perceptual * perceptual, 0.002);

    float highlight = UNITY_PI * GGXTerm(nh, roughness) * SmithJointGGXVisibilityTerm(nl, nv, roughness);
#ifdef UNITY_COLORSPACE_GAMMA
    highlight = sqrt(max(highlight, 1e-4));
    float reflection = 1 - 0.28 * roughness * perceptual;
#else
    float reflection = 1 / (1 + roughness * roughness);
#endif
#ifdef _SPECULARHIGHLIGHTS_OFF
    highlight = 0;
#endif
    highlight = any(specular) ? max(highlight, 0) : 0;

    half3 direct = diffuse * DisneyDiffuse(nv, nl, lh, perceptual) + FresnelTerm(specular, lh) * highlight;
    half3 mirrored = FresnelLerp(specular, saturate(smoothness + 1 - unreflected), nv) * reflection;
    return half4(direct * light.color * nl + diffuse * indirect.diffuse + mirrored * indirect.specular, 1);
}

// Unity's cheaper models for phones only approximate the first, which stands in for them.
#define BRDF2_Unity_PBS BRDF1_Unity_PBS
#define BRDF3_Unity_PBS BRDF1_Unity_PBS

// Blinn and Phong's highlight, from the fourth power of the cosine between the mirrored view and the light.
half3 BRDF3_Direct(half3 diffuse, half3 specular, half cosine4, half smoothness) {
    half power = PerceptualRoughnessToSpecPower(1 - smoothness);
    return diffuse + specular * min(16, pow(cosine4, power / 16) * (power + 1) / 8);
}

half3 BRDF3_Indirect(half3 diffuse, half3 specular, UnityIndirect indirect, half grazing, half fresnel) {
    return diffuse * indirect.diffuse + lerp(specular, grazing, fresnel) * indirect.specular;
}

#include "UnityDeprecated.cginc"

#endif
