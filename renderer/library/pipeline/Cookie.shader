// A light's cookie as URP's atlas holds it: in colour, and a point light's cube unfolded as an octahedron.
Shader "Hidden/Shadercast/Cookie" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma multi_compile _ CUBE
            #pragma multi_compile _ ALPHA
            #include "UnityCG.cginc"

            #ifdef CUBE
            samplerCUBE _Cookie;
            float4 cookie(float2 uv) {
                float2 flat = uv * 2 - 1;
                float z = 1 - abs(flat.x) - abs(flat.y);
                return texCUBElod(_Cookie, float4(flat - sign(flat) * max(-z, 0), z, 0));
            }
            #else
            sampler2D _Cookie;
            float4 cookie(float2 uv) { return tex2D(_Cookie, uv); }
            #endif

            float4 frag(v2f_img input) : SV_Target {
            #ifdef ALPHA
                return cookie(input.uv).a;
            #else
                return cookie(input.uv);
            #endif
            }
            ENDCG
        }
    }
}
