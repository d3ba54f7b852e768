// What a cubemap shows to a camera at its centre with a view of 90 degrees.
Shader "Hidden/Shadercast/CubeFace" {
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma multi_compile _ ENCODE_GAMMA
            #include "UnityCG.cginc"

            samplerCUBE _Cube;

            float4 frag(v2f_img input) : SV_Target {
                float3 colour = texCUBE(_Cube, mul((float3x3)unity_CameraToWorld, float3(input.uv * 2 - 1, 1))).rgb;
            #ifdef ENCODE_GAMMA
                colour = LinearToGammaSpace(colour);
            #endif
                return float4(colour, 1);
            }
            ENDCG
        }
    }
}
