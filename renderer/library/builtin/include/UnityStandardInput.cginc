// The Standard shader's properties, and how its textures and keywords make a material of them.
// A `uv` of four components holds the main textures' coordinates, then the detail textures'.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED

#include "UnityPBSLighting.cginc"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_MUL) || defined(_DETAIL_ADD) || defined(_DETAIL_LERP)
#define _DETAIL 1
#endif
#if defined(_NORMALMAP) || defined(_PARALLAXMAP)
#define _TANGENT_TO_WORLD 1
#endif

sampler2D _MainTex, _BumpMap, _MetallicGlossMap, _SpecGlossMap, _OcclusionMap, _ParallaxMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
float4 _MainTex_ST, _DetailAlbedoMap_ST;
half4 _Color, _EmissionColor;
half _Cutoff, _BumpScale, _DetailNormalMapScale, _Metallic, _OcclusionStrength, _Parallax, _UVSec;
float _Glossiness, _GlossMapScale;

struct VertexInput {
    float4 vertex : POSITION;
    half3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    half4 tangent : TANGENT;
};

float4 TexCoords(VertexInput v) {
    float2 detail = _UVSec == 0 ? v.uv0 : v.uv1;
    return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(detail, _DetailAlbedoMap));
}

half DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }
half Occlusion(float2 uv) { return LerpOneTo(tex2D(_OcclusionMap, uv).g, _OcclusionStrength); }

half3 Albedo(float4 uv) {
    half3 albedo = tex2D(_MainTex, uv.xy).rgb * _Color.rgb;
#ifdef _DETAIL
    half3 detail = tex2D(_DetailAlbedoMap, uv.zw).rgb;
#if defined(_DETAIL_MULX2)
    detail *= albedo * unity_ColorSpaceDouble.rgb;
#elif defined(_DETAIL_MUL)
    detail *= albedo;
#elif defined(_DETAIL_ADD)
    detail += albedo;
#endif
    albedo = lerp(albedo, detail, DetailMask(uv.xy));
#endif
    return albedo;
}

// The main texture's alpha is either opacity or smoothness.
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
half Alpha(float2 uv) { return _Color.a; }
half ShadercastSmoothness(float2 uv, half otherwise) { return tex2D(_MainTex, uv).a * _GlossMapScale; }
#else
half Alpha(float2 uv) { return tex2D(_MainTex, uv).a * _Color.a; }
half ShadercastSmoothness(float2 uv, half otherwise) { return otherwise; }
#endif

// Each of these three ends in the smoothness.
half4 SpecularGloss(float2 uv) {
    half4 value = half4(_SpecColor.rgb, _Glossiness);
#ifdef _SPECGLOSSMAP
    value = tex2D(_SpecGlossMap, uv) * half4(1, 1, 1, _GlossMapScale);
#endif
    return half4(value.rgb, ShadercastSmoothness(uv, value.a));
}

half2 MetallicGloss(float2 uv) {
    half2 value = half2(_Metallic, _Glossiness);
#ifdef _METALLICGLOSSMAP
    value = tex2D(_MetallicGlossMap, uv).ra * half2(1, _GlossMapScale);
#endif
    return half2(value.x, ShadercastSmoothness(uv, value.y));
}

half2 MetallicRough(float2 uv) {
    half roughness = _Glossiness;
#ifdef _SPECGLOSSMAP
    roughness = tex2D(_SpecGlossMap, uv).r;
#endif
    return half2(MetallicGloss(uv).x, 1 - roughness);
}

half3 Emission(float2 uv) {
#ifdef _EMISSION
    return tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
#else
    return 0;
#endif
}

#ifdef _NORMALMAP
half3 NormalInTangentSpace(float4 uv) {
    half3 normal = UnpackScaleNormal(tex2D(_BumpMap, uv.xy), _BumpScale);
#ifdef _DETAIL
    half3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uv.zw), _DetailNormalMapScale);
#ifndef _DETAIL_LERP
    detail = BlendNormals(normal, detail);
#endif
    normal = lerp(normal, detail, DetailMask(uv.xy));
#endif
    return normal;
}
#endif

float4 Parallax(float4 uv, half3 to_eye) {
#ifdef _PARALLAXMAP
    uv += ParallaxOffset(tex2D(_ParallaxMap, uv.xy).g, _Parallax, to_eye).xyxy;
#endif
    return uv;
}

#endif
