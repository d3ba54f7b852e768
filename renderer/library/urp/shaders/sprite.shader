// A sprite. There are no 2D lights, so the lit one shows its own colour too.
Shader "@NAME@" {
    Properties {
        [MainTexture] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [HideInInspector] _RendererColor ("Renderer's colour", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Tags { "LightMode" = "UniversalForward" }
            Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
            Cull Off
            ZWrite Off
            HLSLPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color, _RendererColor;

            float4 place(float3 position : POSITION, inout float2 uv : TEXCOORD0, inout float4 color : COLOR) : SV_POSITION {
                uv = TRANSFORM_TEX(uv, _MainTex);
                color *= _Color * _RendererColor;
                return TransformObjectToHClip(position);
            }

            float4 paint(float2 uv : TEXCOORD0, float4 color : COLOR) : SV_Target { return tex2D(_MainTex, uv) * color; }
            ENDHLSL
        }
    }
}
