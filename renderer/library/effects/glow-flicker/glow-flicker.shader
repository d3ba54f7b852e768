// A glow whose level comes from outside. The `flicker` driver makes it waver like a flame.
Shader "Shadercast/Glow Flicker" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        [Header(Glow)]
        [HDR] _EmissionColor ("Color", Color) = (1, 1, 1, 1)
        _EmissionTex ("Map", 2D) = "white" {}
        _EmissionOOFN ("Level", Range(0, 1)) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Lambert

        sampler2D _MainTex, _EmissionTex;
        float4 _EmissionColor;
        float _EmissionOOFN;

        struct Input {
            float2 uv_MainTex;
            float2 uv_EmissionTex;
        };

        void surf(Input at, inout SurfaceOutput o) {
            o.Albedo = tex2D(_MainTex, at.uv_MainTex).rgb;
            o.Emission = tex2D(_EmissionTex, at.uv_EmissionTex).rgb * (_EmissionColor.rgb * _EmissionOOFN);
        }
        ENDCG
    }
    Fallback "Diffuse"
}
