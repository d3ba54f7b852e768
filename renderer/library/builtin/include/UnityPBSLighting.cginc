// The Standard and StandardSpecular lighting models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#ifndef UNITY_BRDF_PBS
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

// Light from directional lightmaps, of which there are none.
#define UNITY_BRDF_GI(diffuse, specular, unreflected, smoothness, normal, to_eye, occlusion, gi) half3(0, 0, 0)

#define UNITY_GLOSSY_ENV_FROM_SURFACE(ray, surface, place) \
    Unity_GlossyEnvironmentData ray = \
        UnityGlossyEnvironmentSetup(surface.Smoothness, place.worldViewDir, surface.Normal, 0);
#define UNITY_GI(gi, surface, place) \
    gi = UnityGlobalIllumination(place, surface.Occlusion, surface.Smoothness, surface.Normal);

struct SurfaceOutputStandard {
    fixed3 Albedo;
    float3 Normal;
    half3 Emission;
    half Metallic;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};

struct SurfaceOutputStandardSpecular {
    fixed3 Albedo;
    fixed3 Specular;
    float3 Normal;
    half3 Emission;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};

half4 ShadercastShadeStandard(half3 diffuse, half3 specular, half unreflected, half smoothness, half alpha,
                              float3 normal, float3 to_eye, UnityGI gi) {
    half4 color;
    diffuse = PreMultiplyAlpha(diffuse, alpha, unreflected, color.a);
    color.rgb = UNITY_BRDF_PBS(diffuse, specular, unreflected, smoothness, normal, to_eye, gi.light, gi.indirect).rgb;
    return color;
}

half4 LightingStandard(SurfaceOutputStandard s, float3 to_eye, UnityGI gi) {
    half3 specular;
    half unreflected;
    half3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
    return ShadercastShadeStandard(diffuse, specular, unreflected, s.Smoothness, s.Alpha, normalize(s.Normal),
                                   to_eye, gi);
}

half4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 to_eye, UnityGI gi) {
    half unreflected;
    half3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
    return ShadercastShadeStandard(diffuse, s.Specular, unreflected, s.Smoothness, s.Alpha, normalize(s.Normal),
                                   to_eye, gi);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput place, inout UnityGI gi) { UNITY_GI(gi, s, place) }

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput place, inout UnityGI gi) {
    UNITY_GI(gi, s, place)
}

// Custom models call these from deferred functions of their own, which are compiled and never run.
#define SHADERCAST_DEFERRED_MODEL(name, Surface, specular, smoothness, occlusion) \
    half4 name(Surface s, float3 to_eye, UnityGI gi, out half4 first, out half4 second, out half4 third) { \
        UnityStandardData data = {s.Albedo, occlusion, specular, smoothness, s.Normal}; \
        UnityStandardDataToGbuffer(data, first, second, third); \
        return half4(s.Emission + s.Albedo * gi.indirect.diffuse, 1); \
    }
SHADERCAST_DEFERRED_MODEL(LightingStandard_Deferred, SurfaceOutputStandard, (s.Albedo * s.Metallic), s.Smoothness,
                          s.Occlusion)
SHADERCAST_DEFERRED_MODEL(LightingStandardSpecular_Deferred, SurfaceOutputStandardSpecular, s.Specular, s.Smoothness,
                          s.Occlusion)

#endif
