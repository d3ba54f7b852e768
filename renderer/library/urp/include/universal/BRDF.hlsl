// URP's reflectance: Lambert's diffuse, and GGX with visibility and Fresnel folded into one cheap term.
#ifndef UNIVERSAL_BRDF_INCLUDED
#define UNIVERSAL_BRDF_INCLUDED

#include "core/BSDF.hlsl"
#include "core/CommonMaterial.hlsl"
#include "universal/Core.hlsl"
#include "universal/SurfaceData.hlsl"

#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
// Misspellings that older versions had.
#define kDieletricSpec kDielectricSpec
#define DirectBDRF DirectBRDF

struct BRDFData {
    float3 albedo, diffuse, specular;
    float reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return (1 - metallic) * kDielectricSpec.a; }
float MetallicFromReflectivity(float reflectivity) { return 1 - (1 - reflectivity) / kDielectricSpec.a; }

// Preparing a surface

void ShadercastSetRoughness(inout BRDFData brdf, float perceptual) {
    brdf.perceptualRoughness = perceptual;
    brdf.roughness = max(Sq(perceptual), HALF_MIN_SQRT);
    brdf.roughness2 = Sq(brdf.roughness);
    brdf.roughness2MinusOne = brdf.roughness2 - 1;
    brdf.normalizationTerm = 2 + 4 * brdf.roughness;
}

BRDFData ShadercastLayer(float3 albedo, float3 diffuse, float3 specular, float reflectivity, float smoothness) {
    BRDFData brdf = {albedo, diffuse, specular, reflectivity, 0, 0, 0, saturate(reflectivity + smoothness), 0, 0};
    ShadercastSetRoughness(brdf, 1 - smoothness);
    return brdf;
}

void InitializeBRDFDataDirect(float3 albedo, float3 diffuse, float3 specular, float reflectivity, float unreflected,
                              float smoothness, inout float alpha, out BRDFData brdf) {
    brdf = ShadercastLayer(albedo, AlphaPremultiply(diffuse, alpha), specular, reflectivity, smoothness);
}

void InitializeBRDFDataDirect(float3 diffuse, float3 specular, float reflectivity, float unreflected, float smoothness,
                              inout float alpha, out BRDFData brdf) {
    InitializeBRDFDataDirect((float3)0, diffuse, specular, reflectivity, unreflected, smoothness, alpha, brdf);
}

// What is reflected at the surface cannot also be scattered beneath it.
void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, inout float alpha, out BRDFData brdf) {
#ifdef _SPECULAR_SETUP
    float unreflected = 1 - ReflectivitySpecular(specular);
#else
    float unreflected = OneMinusReflectivityMetallic(metallic);
    specular = ComputeFresnel0(albedo, metallic, kDielectricSpec.r);
#endif
    InitializeBRDFDataDirect(albedo, albedo * unreflected, specular, 1 - unreflected, unreflected, smoothness, alpha, brdf);
}

void InitializeBRDFData(inout SurfaceData surface, out BRDFData brdf) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

// A clear coat. Under it, the base is rougher and reflects less.

#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
#define SHADERCAST_COATED
#endif

float3 ConvertF0ForClearCoat15(float3 specular) { return ConvertF0ForAirInterfaceToF0ForClearCoat15Fast(specular); }

void InitializeBRDFDataClearCoat(float amount, float smoothness, inout BRDFData base, out BRDFData coat) {
    coat = ShadercastLayer(1, kDielectricSpec.a, kDielectricSpec.rgb, kDielectricSpec.r, smoothness);
    float exponent = RoughnessToVariance(Sq(base.perceptualRoughness)) * Sq(lerp(1, CLEAR_COAT_IETA, amount));
    ShadercastSetRoughness(base, sqrt(VarianceToRoughness(exponent)));
    base.specular = lerp(base.specular, ConvertF0ForClearCoat15(base.specular), amount);
}

BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData base) {
    BRDFData coat = (BRDFData)0;
#ifdef SHADERCAST_COATED
    InitializeBRDFDataClearCoat(surface.clearCoatMask, surface.clearCoatSmoothness, base, coat);
#endif
    return coat;
}

// `edge` grows from 0 where a surface faces the eye to 1 at its outline.
float ShadercastEdge(float3 normal, float3 to_eye) { return Pow4(1 - saturate(dot(normal, to_eye))); }

float3 ShadercastUnderCoat(float3 base, float3 from_coat, float amount, float edge) {
#ifdef SHADERCAST_COATED
    base = base * (1 - amount * lerp(kDielectricSpec.r, 1, edge)) + from_coat * amount;
#endif
    return base;
}

// Light from all around

float3 EnvironmentBRDFSpecular(BRDFData brdf, float edge) { return lerp(brdf.specular, brdf.grazingTerm, edge) * rcp(1 + brdf.roughness2); }

float3 EnvironmentBRDF(BRDFData brdf, float3 ambient, float3 reflection, float edge) {
    return brdf.diffuse * ambient + EnvironmentBRDFSpecular(brdf, edge) * reflection;
}

float3 EnvironmentBRDFClearCoat(BRDFData coat, float amount, float3 reflection, float edge) {
    return EnvironmentBRDFSpecular(coat, edge) * reflection * amount;
}

// Light from one direction

float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 to_light, float3 to_eye) {
    float3 halfway = SafeNormalize(to_light + to_eye);
    float spread = 1.00001 + brdf.roughness2MinusOne * Sq(saturate(dot(normal, halfway)));
    return brdf.roughness2 / (Sq(spread) * max(Sq(saturate(dot(to_light, halfway))), 0.1) * brdf.normalizationTerm);
}

#ifdef _SPECULARHIGHLIGHTS_OFF
#define SHADERCAST_MATT true
#else
#define SHADERCAST_MATT false
#endif

float3 DirectBRDF(BRDFData brdf, float3 normal, float3 to_light, float3 to_eye, bool matt = SHADERCAST_MATT) {
    return matt ? brdf.diffuse : brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, to_light, to_eye);
}

#endif
