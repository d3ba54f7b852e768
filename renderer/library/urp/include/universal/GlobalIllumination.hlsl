// Light that has bounced: harmonics or a lightmap for the diffuse part, and reflection probes for the specular.
#ifndef UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED
#define UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED

#include "core/EntityLighting.hlsl"
#include "core/GeometricTools.hlsl"
#include "core/ImageBasedLighting.hlsl"
#include "universal/BRDF.hlsl"
#include "universal/RealtimeLights.hlsl"

// Harmonics, which are always summed for each pixel

float3 EvaluateAmbientProbeL0() { return float3(unity_SHAr.w, unity_SHAg.w, unity_SHAb.w); }
float3 EvaluateAmbientProbeL1(float3 normal) { return SHEvalLinearL1(normal, unity_SHAr.xyz, unity_SHAg.xyz, unity_SHAb.xyz); }

float3 EvaluateAmbientProbe(float3 normal) {
    return SHEvalLinearL0L1(normal, unity_SHAr, unity_SHAg, unity_SHAb) + SHEvalLinearL2(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}

float3 EvaluateAmbientProbeSRGB(float3 normal) { return ShadercastLinearToProject(EvaluateAmbientProbe(normal)); }
float3 SampleSH(float3 normal) { return max(EvaluateAmbientProbeSRGB(normal), 0); }
float3 SampleSHVertex(float3 normal) { return 0; }
float3 SampleSHPixel(float3 from_vertex, float3 normal) { return SampleSH(normal); }
float3 SampleProbeSHVertex(float3 position, float3 normal, float3 to_eye) { return 0; }

float3 SampleProbeSHVertex(float3 position, float3 normal, float3 to_eye, out float4 openness) {
    openness = 1;
    return 0;
}

// Lightmaps

float3 SampleLightmap(float2 uv, float3 normal) {
#if !defined(LIGHTMAP_ON)
    return 0;
#elif defined(DIRLIGHTMAP_COMBINED)
    return SampleDirectionalLightmap(unity_Lightmap, samplerunity_Lightmap, unity_LightmapInd, samplerunity_Lightmap, uv,
                                     float4(1, 1, 0, 0), normal, false);
#else
    return SampleSingleLightmap(unity_Lightmap, samplerunity_Lightmap, uv, float4(1, 1, 0, 0), false);
#endif
}

float3 SampleLightmap(float2 uv, float2 realtime_uv, float3 normal) { return SampleLightmap(uv, normal); }

// A vertex passes on its place in the lightmap, or else room for harmonics. OUTPUT_SH has had two, four and five
// arguments, of which the result is the second or the fourth.
#ifdef LIGHTMAP_ON
    #define DECLARE_LIGHTMAP_OR_SH(uv, harmonics, index) float2 uv : TEXCOORD##index
    #define OUTPUT_LIGHTMAP_UV(uv, place, result) result.xy = uv.xy * place.xy + place.zw;
    #define OUTPUT_SH(...)
    #define OUTPUT_SH4(...)
    #define SAMPLE_GI(uv, harmonics, normal) SampleLightmap(uv, normal)
#else
    #define DECLARE_LIGHTMAP_OR_SH(uv, harmonics, index) float3 harmonics : TEXCOORD##index
    #define OUTPUT_LIGHTMAP_UV(uv, place, result)
    #define SHADERCAST_CLEAR_FOURTH(first, second, third, result, ...) result.xyz = 0
    #define OUTPUT_SH(...) SHADERCAST_CLEAR_FOURTH(__VA_ARGS__, __VA_ARGS__, unused)
    #define OUTPUT_SH4 OUTPUT_SH
    #define SAMPLE_GI(uv, harmonics, normal) SampleSH(normal)
#endif

#if defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
#define _MIXED_LIGHTING_SUBTRACTIVE 1
#endif

// A lightmap that holds the main light loses it where moving things cast shadows.
float3 SubtractDirectMainLightFromLightmap(Light light, float3 normal, float3 baked) {
    float3 blocked = light.color * (saturate(dot(normal, light.direction)) * (1 - light.shadowAttenuation));
    return min(baked, lerp(baked, max(baked - blocked, _SubtractiveShadowColor.rgb), GetMainLightShadowStrength()));
}

void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, float4 mask = 1) {
#if defined(_MIXED_LIGHTING_SUBTRACTIVE) && defined(LIGHTMAP_ON)
    baked = SubtractDirectMainLightFromLightmap(light, normal, baked);
#endif
}

void MixRealtimeAndBakedGI(inout Light light, float3 normal, inout float3 baked, AmbientOcclusionFactor occlusion) {
    baked *= occlusion.indirectAmbientOcclusion;
    MixRealtimeAndBakedGI(light, normal, baked);
}

// Reflection probes

// Where a reflected ray leaves a probe's box, as seen from the probe. A centre with w = 0 has no box.
float3 BoxProjectedCubemapDirection(float3 ray, float3 position, float4 centre, float4 low, float4 high) {
    return centre.w > 0 ? position - centre.xyz + ray * IntersectRayAABBSimple(position, ray, low.xyz, high.xyz) : ray;
}

// From 0 at the box's walls to 1 at the depth that `high.w` gives.
float CalculateProbeWeight(float3 position, float4 low, float4 high) {
    float3 within = min(position - low.xyz, high.xyz - position);
    return saturate(Min3(within.x, within.y, within.z) / high.w);
}

float CalculateProbeVolumeSqrMagnitude(float4 low, float4 high) { return Length2(high.xyz - low.xyz); }

float3 ShadercastReadProbe(TextureCube probe, float4 decoding, float3 ray, float perceptual) {
    return DecodeHDREnvironment(probe.SampleLevel(samplerunity_SpecCube0, ray, PerceptualRoughnessToMipmapLevel(perceptual)), decoding);
}

#ifdef _REFLECTION_PROBE_BOX_PROJECTION
#define SHADERCAST_PROBE_RAY(probe) BoxProjectedCubemapDirection(ray, position, probe##_ProbePosition, probe##_BoxMin, probe##_BoxMax)
#else
#define SHADERCAST_PROBE_RAY(probe) ray
#endif
#define SHADERCAST_PROBE(probe) ShadercastReadProbe(probe, probe##_HDR, SHADERCAST_PROBE_RAY(probe), perceptual)

// The more important probe, or else the smaller, takes its share first. The sky has whatever both leave.
float3 CalculateIrradianceFromReflectionProbes(float3 ray, float3 position, float perceptual, float2 screen_uv = 0) {
    float2 shares = float2(CalculateProbeWeight(position, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax),
                           CalculateProbeWeight(position, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax));
    float smaller_by = CalculateProbeVolumeSqrMagnitude(unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax) -
                       CalculateProbeVolumeSqrMagnitude(unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
    float precedence = unity_SpecCube1_BoxMin.w ? unity_SpecCube1_BoxMin.w : smaller_by * (abs(smaller_by) > 1e-4);
    shares = float2(precedence, -precedence) < 0 ? min(shares, 1 - shares.yx) : shares;
    float left = 1 - shares.x - shares.y;
    shares /= max(1 - left, 1);
    float3 sum = 0;
    if (shares.x > 0.01) sum += shares.x * SHADERCAST_PROBE(unity_SpecCube0);
    if (shares.y > 0.01) sum += shares.y * SHADERCAST_PROBE(unity_SpecCube1);
    if (left > 0.01) sum += left * ShadercastReadProbe(_GlossyEnvironmentCubeMap, _GlossyEnvironmentCubeMap_HDR, ray, perceptual);
    return sum;
}

// Given no position, a reflection is from the first probe, as if that were far away.
float3 ShadercastReflection(float3 ray, float perceptual, bool placed, float3 position) {
#if defined(_ENVIRONMENTREFLECTIONS_OFF)
    return _GlossyEnvironmentColor.rgb;
#else
    if (!placed) return ShadercastReadProbe(unity_SpecCube0, unity_SpecCube0_HDR, ray, perceptual);
    #ifdef _REFLECTION_PROBE_BLENDING
    return CalculateIrradianceFromReflectionProbes(ray, position, perceptual);
    #else
    return SHADERCAST_PROBE(unity_SpecCube0);
    #endif
#endif
}

float3 GlossyEnvironmentReflection(float3 ray, float perceptual, float openness) { return ShadercastReflection(ray, perceptual, false, 0) * openness; }

float3 GlossyEnvironmentReflection(float3 ray, float3 position, float perceptual, float openness, float2 screen_uv = 0) {
    return ShadercastReflection(ray, perceptual, true, position) * openness;
}

// Both parts together

float3 ShadercastIndirect(BRDFData base, BRDFData coat, float coating, float3 baked, float3 normal, float3 to_eye, bool placed,
                          float3 position) {
    float3 ray = reflect(-to_eye, normal);
    float edge = ShadercastEdge(normal, to_eye);
    float3 color = EnvironmentBRDF(base, baked, ShadercastReflection(ray, base.perceptualRoughness, placed, position), edge);
#ifdef SHADERCAST_COATED
    float3 from_coat = EnvironmentBRDFSpecular(coat, edge) * ShadercastReflection(ray, coat.perceptualRoughness, placed, position);
    color = ShadercastUnderCoat(color, from_coat, coating, edge);
#endif
    return color;
}

float3 GlobalIllumination(BRDFData base, BRDFData coat, float coating, float3 baked, float openness, float3 position, float3 normal,
                          float3 to_eye, float2 screen_uv = 0) {
    return ShadercastIndirect(base, coat, coating, baked, normal, to_eye, true, position) * openness;
}

float3 GlobalIllumination(BRDFData base, BRDFData coat, float coating, float3 baked, float openness, float3 normal, float3 to_eye) {
    return ShadercastIndirect(base, coat, coating, baked, normal, to_eye, false, 0) * openness;
}

float3 GlobalIllumination(BRDFData brdf, float3 baked, float openness, float3 position, float3 normal, float3 to_eye) {
    return ShadercastIndirect(brdf, brdf, 0, baked, normal, to_eye, true, position) * openness;
}

float3 GlobalIllumination(BRDFData brdf, float3 baked, float openness, float3 normal, float3 to_eye) {
    return ShadercastIndirect(brdf, brdf, 0, baked, normal, to_eye, false, 0) * openness;
}

#endif
