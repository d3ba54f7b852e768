// SpeedTree 8, standing still. Light does not shine through its leaves.
Shader "@NAME@" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _ExtraTex ("Smoothness, metallic and occlusion", 2D) = "" {}
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _Metallic ("Metallic", Range(0, 1)) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _TwoSided ("Cull", Float) = 2
    }
    SubShader {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        Cull [_TwoSided]

        CGPROGRAM
        #pragma surface surf Standard addshadow
        #pragma target 3.0
        #pragma shader_feature EFFECT_BUMP
        #pragma shader_feature EFFECT_EXTRA_TEX

        sampler2D _MainTex, _BumpMap, _ExtraTex;
        float4 _Color;
        float _Glossiness, _Metallic;

        struct Input {
            float2 uv_MainTex;
            float4 color : COLOR;
            float facing : VFACE;
        };

        void surf(Input input, inout SurfaceOutputStandard surface) {
            float4 texel = tex2D(_MainTex, input.uv_MainTex) * _Color;
            clip(texel.a * input.color.a - 1.0 / 3);
            float3 extras = EFFECT_EXTRA_TEX ? tex2D(_ExtraTex, input.uv_MainTex).rgb : float3(_Glossiness, _Metallic, 1);
            surface.Albedo = texel.rgb;
            surface.Normal = EFFECT_BUMP ? UnpackNormal(tex2D(_BumpMap, input.uv_MainTex)) : float3(0, 0, 1);
            surface.Normal.z *= sign(input.facing);
            surface.Smoothness = extras.r;
            surface.Metallic = extras.g;
            surface.Occlusion = extras.b * input.color.r;
        }
        ENDCG
    }
}
