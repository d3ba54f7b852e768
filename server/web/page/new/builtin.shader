Shader "Custom/New"
{
    Properties
    {
        _Color ("Colour", Color) = (0.9, 0.45, 0.2, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.6
        _Rim ("Rim", Range(0, 2)) = 0.4
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Standard fullforwardshadows

        sampler2D _MainTex;
        float4 _Color;
        float _Smoothness, _Rim;

        struct Input
        {
            float2 uv_MainTex;
            float3 viewDir;
        };

        void surf(Input pixel, inout SurfaceOutputStandard surface)
        {
            float edge = 1 - saturate(dot(normalize(pixel.viewDir), surface.Normal));
            surface.Albedo = tex2D(_MainTex, pixel.uv_MainTex).rgb * _Color.rgb;
            surface.Smoothness = _Smoothness;
            surface.Emission = _Color.rgb * _Rim * pow(edge, 3);
        }
        ENDCG
    }
    Fallback "Diffuse"
}
