// A glow that swells and fades once every pi seconds.
Shader "Shadercast/Glow Pulse" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        [Header(Glow)]
        [HDR] _EmissionColor ("Color", Color) = (1, 1, 1, 1)
        _EmissionTex ("Map", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface surf Lambert

        sampler2D _MainTex, _EmissionTex;
        float4 _EmissionColor;

        struct Input {
            float2 uv_MainTex;
            float2 uv_EmissionTex;
        };

        void surf(Input at, inout SurfaceOutput o) {
            float pulse = (1 + 2 * _SinTime.w * _CosTime.w) / 2;
            o.Albedo = tex2D(_MainTex, at.uv_MainTex).rgb;
            o.Emission = tex2D(_EmissionTex, at.uv_EmissionTex).rgb * (_EmissionColor.rgb * pulse);
        }
        ENDCG
    }
    Fallback "Diffuse"
}
