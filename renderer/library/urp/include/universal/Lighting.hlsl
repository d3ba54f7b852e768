// The lighting models, for one light and for all that reach a pixel.
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED

#include "universal/DBuffer.hlsl"
#include "universal/GlobalIllumination.hlsl"
#include "universal/PlainSurface.hlsl"

// One light

float3 LightingLambert(float3 color, float3 to_light, float3 normal) { return color * saturate(dot(normal, to_light)); }

float3 LightingSpecular(float3 color, float3 to_light, float3 normal, float3 to_eye, float4 specular, float power) {
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(to_light + to_eye))), power);
}

float3 CalculateBlinnPhong(Light light, InputData pixel, SurfaceData surface) {
    float3 arriving = light.color * (light.distanceAttenuation * light.shadowAttenuation);
    float3 color = LightingLambert(arriving, light.direction, pixel.normalWS) * AlphaPremultiply(surface.albedo, surface.alpha);
#if defined(_SPECULAR_COLOR) || defined(_SPECGLOSSMAP)
    color += LightingSpecular(arriving, light.direction, pixel.normalWS, pixel.viewDirectionWS, surface.specular.rgbb,
                              exp2(1 + 10 * surface.smoothness));
#endif
    return color;
}

float3 LightingPhysicallyBased(BRDFData base, BRDFData coat, float3 color, float3 to_light, float reach, float3 normal, float3 to_eye,
                               float coating, bool matt) {
    matt = matt || SHADERCAST_MATT;
    float3 reflectance = DirectBRDF(base, normal, to_light, to_eye, matt);
#ifdef SHADERCAST_COATED
    float from_coat = kDielectricSpec.r * DirectBRDFSpecular(coat, normal, to_light, to_eye);
    if (!matt) reflectance = ShadercastUnderCoat(reflectance, from_coat, coating, ShadercastEdge(normal, to_eye));
#endif
    return reflectance * (color * (reach * saturate(dot(normal, to_light))));
}

float3 LightingPhysicallyBased(BRDFData base, BRDFData coat, Light light, float3 normal, float3 to_eye, float coating, bool matt) {
    return LightingPhysicallyBased(base, coat, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation,
                                   normal, to_eye, coating, matt);
}

float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 to_light, float reach, float3 normal, float3 to_eye, bool matt = false) {
    return LightingPhysicallyBased(brdf, brdf, color, to_light, reach, normal, to_eye, 0, matt);
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 to_eye, bool matt = false) {
    return LightingPhysicallyBased(brdf, brdf, light, normal, to_eye, 0, matt);
}

bool ShadercastShinesHere(Light light) {
#ifdef _LIGHT_LAYERS
    return IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer());
#else
    return true;
#endif
}

float3 VertexLighting(float3 position, float3 normal) {
    float3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    for (int number = 0; number < GetAdditionalLightsCount(); number++) {
        Light light = GetAdditionalLight(number, position);
        if (ShadercastShinesHere(light)) sum += LightingLambert(light.color * light.distanceAttenuation, light.direction, normal);
    }
#endif
    return sum;
}

// Light by where it came from, for shaders that sum it themselves

struct LightingData {
    float3 giColor, mainLightColor, additionalLightsColor, vertexLightingColor, emissionColor;
};

LightingData CreateLightingData(InputData pixel, SurfaceData surface) {
    LightingData parts = {pixel.bakedGI, (float3)0, (float3)0, (float3)0, surface.emission};
    return parts;
}

float3 CalculateLightingColor(LightingData parts, float3 albedo) {
    return albedo * (parts.giColor + parts.mainLightColor + parts.additionalLightsColor + parts.vertexLightingColor) + parts.emissionColor;
}

float4 CalculateFinalColor(LightingData parts, float alpha) { return float4(CalculateLightingColor(parts, 1), alpha); }

float4 CalculateFinalColor(LightingData parts, float3 albedo, float alpha, float view_z) {
    return float4(MixFog(CalculateLightingColor(parts, albedo), ShadercastFogFactorInView(view_z)), alpha);
}

// A whole pixel

// Adds to `sum` what the expression `shade` gives for each `light` that reaches `pixel`.
#if defined(_ADDITIONAL_LIGHTS)
#define SHADERCAST_ADD_OTHER_LIGHTS(sum, shade, diffuse) \
    for (int number = 0; number < GetAdditionalLightsCount(); number++) { \
        light = GetAdditionalLight(number, pixel.positionWS, CalculateShadowMask(pixel)); \
        if (ShadercastShinesHere(light)) sum += shade; \
    }
#elif defined(_ADDITIONAL_LIGHTS_VERTEX)
#define SHADERCAST_ADD_OTHER_LIGHTS(sum, shade, diffuse) sum += pixel.vertexLighting * diffuse;
#else
#define SHADERCAST_ADD_OTHER_LIGHTS(sum, shade, diffuse)
#endif
#define SHADERCAST_ADD_LIGHTS(sum, shade, diffuse) \
    if (ShadercastShinesHere(light)) sum += shade; \
    SHADERCAST_ADD_OTHER_LIGHTS(sum, shade, diffuse)

float4 UniversalFragmentPBR(InputData pixel, SurfaceData surface) {
    BRDFData base;
    InitializeBRDFData(surface, base);
    BRDFData coat = CreateClearCoatBRDFData(surface, base);
    float3 normal = pixel.normalWS, to_eye = pixel.viewDirectionWS;
    Light light = GetMainLight(pixel.shadowCoord, pixel.positionWS, CalculateShadowMask(pixel));
    MixRealtimeAndBakedGI(light, normal, pixel.bakedGI);
    float3 color = GlobalIllumination(base, coat, surface.clearCoatMask, pixel.bakedGI, min(surface.occlusion, 1), pixel.positionWS, normal, to_eye);
    SHADERCAST_ADD_LIGHTS(color, LightingPhysicallyBased(base, coat, light, normal, to_eye, surface.clearCoatMask, false), base.diffuse)
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentBlinnPhong(InputData pixel, SurfaceData surface) {
    Light light = GetMainLight(pixel.shadowCoord, pixel.positionWS, CalculateShadowMask(pixel));
    MixRealtimeAndBakedGI(light, pixel.normalWS, pixel.bakedGI, CreateAmbientOcclusionFactor(pixel, surface));
    float3 color = pixel.bakedGI * surface.albedo;
    SHADERCAST_ADD_LIGHTS(color, CalculateBlinnPhong(light, pixel, surface), surface.albedo)
    return float4(color + surface.emission, surface.alpha);
}

// Here the pixel's fogCoord is its z in view space.
float4 UniversalFragmentBakedLit(InputData pixel, SurfaceData surface) {
    pixel.bakedGI *= min(surface.occlusion, 1);
    return CalculateFinalColor(CreateLightingData(pixel, surface), surface.albedo, surface.alpha, pixel.fogCoord);
}

// The same, with the surface spelled out

float4 UniversalFragmentPBR(InputData pixel, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion,
                            float3 emission, float alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, float3(0, 0, 1), emission, occlusion, alpha, 0, 1};
    return UniversalFragmentPBR(pixel, surface);
}

float4 UniversalFragmentBlinnPhong(InputData pixel, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha,
                                   float3 bump) {
    SurfaceData surface = {albedo, specular.rgb, 0, smoothness, bump, emission, 1, alpha, 0, 1};
    return UniversalFragmentBlinnPhong(pixel, surface);
}

// Up to URP 11, the caller gave the highlight's exponent.
float4 UniversalFragmentBlinnPhong(InputData pixel, float3 albedo, float4 specular, float power, float3 emission, float alpha) {
    return UniversalFragmentBlinnPhong(pixel, albedo, specular, (log2(power) - 1) / 10, emission, alpha, float3(0, 0, 1));
}

float4 UniversalFragmentBakedLit(InputData pixel, float3 albedo, float alpha, float3 bump) {
    return UniversalFragmentBakedLit(pixel, ShadercastPlainSurface(albedo, alpha));
}

#define LightweightFragmentPBR UniversalFragmentPBR
#define LightweightFragmentBlinnPhong UniversalFragmentBlinnPhong

#endif
