// Draws a model's own materials where the request gives none: metallic shading, with what glTF adds to it.
Shader "Shadercast/Model" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Base colour", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
        _Unlit ("Unlit", Range(0, 1)) = 0
        _VertexColor ("Vertex colour", Range(0, 1)) = 0
        [HideInInspector] _Cull ("", Float) = 2
        [HideInInspector] _Blended ("", Float) = 0
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        CGPROGRAM
        #pragma surface surf Standard fullforwardshadows addshadow keepalpha finalcolor:premultiply
        #pragma target 3.0
        sampler2D _MainTex, _BumpMap, _EmissionMap;
        float4 _Color, _EmissionColor;
        float _Metallic, _Glossiness, _Cutoff, _Unlit, _VertexColor, _Blended;

        struct Input {
            float2 uv_MainTex, uv_BumpMap, uv_EmissionMap;
            float4 colour : COLOR;
            float facing : VFACE;
        };

        void surf(Input IN, inout SurfaceOutputStandard o) {
            float4 base = tex2D(_MainTex, IN.uv_MainTex) * _Color * lerp(1, IN.colour, _VertexColor);
            clip(base.a - _Cutoff);
            o.Albedo = base.rgb * (1 - _Unlit);
            o.Metallic = lerp(_Metallic, 1, _Unlit);
            o.Smoothness = _Glossiness;
            o.Occlusion = 1 - _Unlit;
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap)) * (IN.facing > 0 ? 1 : -1);
            o.Emission = tex2D(_EmissionMap, IN.uv_EmissionMap).rgb * _EmissionColor.rgb + base.rgb * _Unlit;
            o.Alpha = lerp(1, base.a, _Blended);
        }

        void premultiply(Input IN, SurfaceOutputStandard o, inout fixed4 colour) { colour.rgb *= o.Alpha; }
        ENDCG
    }
}
