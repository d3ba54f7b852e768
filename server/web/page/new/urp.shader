Shader "Custom/New URP"
{
    Properties
    {
        [MainColor] _BaseColor ("Colour", Color) = (0.2, 0.55, 0.9, 1)
        [MainTexture] _BaseMap ("Texture", 2D) = "white" {}
        _Wrap ("Light wrap", Range(0, 1)) = 0.2
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" "RenderPipeline" = "UniversalPipeline" }

        Pass
        {
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            TEXTURE2D(_BaseMap);
            SAMPLER(sampler_BaseMap);

            CBUFFER_START(UnityPerMaterial)
                float4 _BaseColor, _BaseMap_ST;
                float _Wrap;
            CBUFFER_END

            struct Pixel
            {
                float4 position : SV_POSITION;
                float3 normal : TEXCOORD0;
                float2 uv : TEXCOORD1;
            };

            Pixel vert(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0)
            {
                Pixel pixel;
                pixel.position = TransformObjectToHClip(position);
                pixel.normal = TransformObjectToWorldNormal(normal);
                pixel.uv = TRANSFORM_TEX(uv, _BaseMap);
                return pixel;
            }

            float4 frag(Pixel pixel) : SV_Target
            {
                float3 normal = normalize(pixel.normal);
                Light sun = GetMainLight();
                float facing = saturate((dot(normal, sun.direction) + _Wrap) / (1 + _Wrap));
                float3 albedo = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, pixel.uv).rgb * _BaseColor.rgb;
                return float4(albedo * (sun.color * facing + SampleSH(normal)), 1);
            }
            ENDHLSL
        }
    }
}
