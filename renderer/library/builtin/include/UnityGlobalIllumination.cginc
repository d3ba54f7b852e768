// Gathers the light at a point: the pass's light, dimmed by its attenuation; ambient light; the sky's reflection.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityShadowLibrary.cginc"
#include "UnityStandardUtils.cginc"

void ResetUnityLight(out UnityLight light) {
    light = (UnityLight)0;
    light.dir.y = 1;
}

void ResetUnityGI(out UnityGI gi) {
    gi.indirect = (UnityIndirect)0;
    ResetUnityLight(gi.light);
}

half3 SubtractMainLightWithRealtimeAttenuationFromLightmap(half3 baked, half attenuation, half4 texel, half3 normal) {
    return baked;
}

half3 ShadercastBakedLight(float2 uv, half3 normal) {
    half3 light = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, uv));
#ifdef DIRLIGHTMAP_COMBINED
    light = DecodeDirectionalLightmap(light, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, uv), normal);
#endif
    return light;
}

UnityGI UnityGI_Base(UnityGIInput place, half occlusion, half3 normal) {
    UnityGI gi = (UnityGI)0;
    gi.light = place.light;
    gi.light.color *= place.atten;
#if defined(LIGHTMAP_ON)
    gi.indirect.diffuse = occlusion * ShadercastBakedLight(place.lightmapUV.xy, normal);
#elif defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD)
    gi.indirect.diffuse = occlusion * ShadeSHPerPixel(normal, place.ambient, place.worldPos);
#endif
    return gi;
}

Unity_GlossyEnvironmentData ShadercastProbeRay(Unity_GlossyEnvironmentData ray, float3 position, float4 centre,
                                               float4 low, float4 high) {
#ifdef SHADERCAST_BOX_PROJECTION
    ray.reflUVW = BoxProjectedCubemapDirection(ray.reflUVW, position, centre, low, high);
#endif
    return ray;
}

#define SHADERCAST_PROBE_RAY(probe) \
    ShadercastProbeRay(ray, place.worldPos, probe##_ProbePosition, probe##_BoxMin, probe##_BoxMax)

half3 UnityGI_IndirectSpecular(UnityGIInput place, half occlusion, Unity_GlossyEnvironmentData ray) {
#ifdef _GLOSSYREFLECTIONS_OFF
    return occlusion * unity_IndirectSpecColor.rgb;
#else
    half3 light = Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), place.probeHDR[0],
                                          SHADERCAST_PROBE_RAY(unity_SpecCube0));
#ifdef SHADERCAST_PROBE_BLENDING
    half3 second = Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE_SAMPLER(unity_SpecCube1, unity_SpecCube0),
                                           unity_SpecCube1_HDR, SHADERCAST_PROBE_RAY(unity_SpecCube1));
    light = lerp(second, light, unity_SpecCube0_BoxMin.w);
#endif
    return occlusion * light;
#endif
}

half3 UnityGI_IndirectSpecular(UnityGIInput place, half occlusion, half3 normal, Unity_GlossyEnvironmentData ray) {
    return UnityGI_IndirectSpecular(place, occlusion, ray);
}

UnityGI UnityGlobalIllumination(UnityGIInput place, half occlusion, half3 normal) {
    return UnityGI_Base(place, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput place, half occlusion, half3 normal, Unity_GlossyEnvironmentData ray) {
    UnityGI gi = UnityGI_Base(place, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(place, occlusion, ray);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput place, half occlusion, half smoothness, half3 normal, bool reflections) {
    Unity_GlossyEnvironmentData ray = UnityGlossyEnvironmentSetup(smoothness, place.worldViewDir, normal, 0);
    UnityGI gi = UnityGI_Base(place, occlusion, normal);
    if (reflections) {
        gi.indirect.specular = UnityGI_IndirectSpecular(place, occlusion, ray);
    }
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput place, half occlusion, half smoothness, half3 normal) {
    return UnityGlobalIllumination(place, occlusion, smoothness, normal, true);
}

#endif
