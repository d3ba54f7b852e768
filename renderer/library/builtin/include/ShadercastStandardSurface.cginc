// The Standard shader at one pixel: its material, its frame and its light. Part of UnityStandardCore.cginc.
//
// A `frame` is three rows: tangent, bitangent and normal in xyz, with one more vector spread over their w.
#ifndef SHADERCAST_STANDARD_SURFACE_INCLUDED
#define SHADERCAST_STANDARD_SURFACE_INCLUDED

#include "AutoLight.cginc"
#include "UnityStandardInput.cginc"

struct FragmentCommonData {
    half3 diffColor, specColor;
    half oneMinusReflectivity, smoothness;
    float3 normalWorld, eyeVec, posWorld;
    half alpha;
};

FragmentCommonData SpecularSetup(float4 uv) {
    FragmentCommonData s = (FragmentCommonData)0;
    half4 specular = SpecularGloss(uv.xy);
    s.specColor = specular.rgb;
    s.smoothness = specular.a;
    s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uv), s.specColor, s.oneMinusReflectivity);
    return s;
}

FragmentCommonData ShadercastMetal(float4 uv, half2 metallic_and_smoothness) {
    FragmentCommonData s = (FragmentCommonData)0;
    s.smoothness = metallic_and_smoothness.y;
    s.diffColor =
        DiffuseAndSpecularFromMetallic(Albedo(uv), metallic_and_smoothness.x, s.specColor, s.oneMinusReflectivity);
    return s;
}

FragmentCommonData MetallicSetup(float4 uv) { return ShadercastMetal(uv, MetallicGloss(uv.xy)); }
FragmentCommonData RoughnessSetup(float4 uv) { return ShadercastMetal(uv, MetallicRough(uv.xy)); }

#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

half3 NormalizePerVertexNormal(float3 direction) { return direction; }
float3 NormalizePerPixelNormal(float3 direction) { return normalize(direction); }
half3 WorldNormal(half4 frame[3]) { return normalize(frame[2].xyz); }
half3x3 ExtractTangentToWorldPerPixel(half4 frame[3]) { return half3x3(frame[0].xyz, frame[1].xyz, frame[2].xyz); }

float3 PerPixelWorldNormal(float4 uv, float4 frame[3]) {
#ifdef _NORMALMAP
    return normalize(mul(NormalInTangentSpace(uv), ExtractTangentToWorldPerPixel(frame)));
#else
    return WorldNormal(frame);
#endif
}

FragmentCommonData FragmentSetup(inout float4 uv, float3 from_eye, half3 tangent_to_eye, float4 frame[3],
                                 float3 position) {
    uv = Parallax(uv, tangent_to_eye);
    half alpha = Alpha(uv.xy);
#ifdef _ALPHATEST_ON
    clip(alpha - _Cutoff);
#endif
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(uv);
    s.diffColor = PreMultiplyAlpha(s.diffColor, alpha, s.oneMinusReflectivity, s.alpha);
    s.posWorld = position;
    s.eyeVec = normalize(from_eye);
    s.normalWorld = PerPixelWorldNormal(uv, frame);
    return s;
}

UnityLight ShadercastLight(half3 color, half3 direction) {
    UnityLight light = {color, direction, 0};
    return light;
}

UnityLight MainLight() { return ShadercastLight(_LightColor0.rgb, _WorldSpaceLightPos0.xyz); }
UnityLight DummyLight() { return ShadercastLight(0, half3(0, 1, 0)); }
UnityLight AdditiveLight(half3 to_light, half reach) {
    return ShadercastLight(_LightColor0.rgb * reach, normalize(to_light));
}
UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

UnityGI FragmentGI(FragmentCommonData s, half occlusion, half4 ambient, half reach, UnityLight light,
                   bool reflections) {
    UnityGIInput place = (UnityGIInput)0;
    place.light = light;
    place.atten = reach;
    place.ambient = ambient.rgb;
    place.lightmapUV = ambient;
    place.worldPos = s.posWorld;
    place.worldViewDir = -s.eyeVec;
    place.probeHDR[0] = unity_SpecCube0_HDR;
    return UnityGlobalIllumination(place, occlusion, s.smoothness, s.normalWorld, reflections);
}

UnityGI FragmentGI(FragmentCommonData s, half occlusion, half4 ambient, half reach, UnityLight light) {
    return FragmentGI(s, occlusion, ambient, reach, light, true);
}

half4 OutputForward(half4 color, half alpha) {
#if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
    return half4(color.rgb, alpha);
#else
    return half4(color.rgb, 1);
#endif
}

#endif
