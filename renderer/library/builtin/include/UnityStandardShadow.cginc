// The Standard shader's ShadowCaster pass. A translucent surface casts a stippled shadow, which filtering evens out.
#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED

#include "UnityStandardUtils.cginc"

#if defined(_ALPHATEST_ON) || defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
#define UNITY_STANDARD_USE_SHADOW_UVS 1
#define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
#endif

sampler2D _MainTex;
sampler3D _DitherMaskLOD;
float4 _MainTex_ST;
half4 _Color, _SpecColor;
half _Cutoff, _Metallic;

struct VertexInput {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
};

struct VertexOutputShadowCaster {
    float2 tex : TEXCOORD1;
};

void vertShadowCaster(VertexInput v, out float4 clip_position : SV_POSITION
#ifdef UNITY_STANDARD_USE_SHADOW_UVS
                      , out VertexOutputShadowCaster o
#endif
) {
    TRANSFER_SHADOW_CASTER_NOPOS(o, clip_position)
#ifdef UNITY_STANDARD_USE_SHADOW_UVS
    o.tex = TRANSFORM_TEX(v.uv0, _MainTex);
#endif
}

#ifdef UNITY_STANDARD_USE_SHADOW_UVS
half4 fragShadowCaster(UNITY_POSITION(pixel), VertexOutputShadowCaster i) : SV_Target {
    half alpha = _Color.a;
#ifndef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    alpha *= tex2D(_MainTex, i.tex).a;
#endif
#ifdef _ALPHATEST_ON
    clip(alpha - _Cutoff);
#else
    PreMultiplyAlpha(0, alpha, OneMinusReflectivityFromMetallic(_Metallic), alpha);
    clip(tex3D(_DitherMaskLOD, float3(pixel.xy / 4, alpha * 15 / 16)).a - 0.5);
#endif
    return 0;
}
#else
half4 fragShadowCaster() : SV_Target { return 0; }
#endif

#endif
