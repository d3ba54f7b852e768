// Draws a texture as it is.
Shader "Hidden/Shadercast/Copy" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma multi_compile _ ENCODE_GAMMA
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST;

            float4 frag(v2f_img input) : SV_Target {
                float4 colour = tex2D(_MainTex, TRANSFORM_TEX(input.uv, _MainTex));
            #ifdef ENCODE_GAMMA
                colour.rgb = LinearToGammaSpace(colour.rgb);
            #endif
                return colour;
            }
            ENDCG
        }
    }
}
