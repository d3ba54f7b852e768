// The Lambert and BlinnPhong lighting models of surface shaders, and through its includes the Standard ones.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityPBSLighting.cginc"

#if (defined(LIGHTPROBE_SH) || defined(LIGHTMAP_ON)) && !defined(UNITY_PASS_FORWARDADD)
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
#endif

struct SurfaceOutput {
    fixed3 Albedo;
    fixed3 Normal;
    fixed3 Emission;
    half Specular;
    fixed Gloss;
    fixed Alpha;
};

struct UnityTessellationFactors {
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

fixed4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return fixed4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0), s.Alpha);
}

fixed4 UnityBlinnPhongLight(SurfaceOutput s, half3 to_eye, UnityLight light) {
    float nh = max(dot(s.Normal, normalize(light.dir + to_eye)), 0);
    fixed3 highlight = light.color * _SpecColor.rgb * (s.Gloss * pow(nh, 128 * s.Specular));
    return UnityLambertLight(s, light) + fixed4(highlight, 0);
}

fixed4 ShadercastAddAmbient(fixed4 color, SurfaceOutput s, UnityGI gi) {
#ifdef UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
    color.rgb += s.Albedo * gi.indirect.diffuse;
#endif
    return color;
}

fixed4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return ShadercastAddAmbient(UnityLambertLight(s, gi.light), s, gi);
}

fixed4 LightingBlinnPhong(SurfaceOutput s, half3 to_eye, UnityGI gi) {
    return ShadercastAddAmbient(UnityBlinnPhongLight(s, to_eye, gi.light), s, gi);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput place, inout UnityGI gi) {
    gi = UnityGI_Base(place, 1, s.Normal);
}
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput place, inout UnityGI gi) { LightingLambert_GI(s, place, gi); }

#endif
