// A latitude-longitude picture as the sky, with +X at its centre.
Shader "Hidden/Shadercast/Panorama" {
    SubShader {
        Cull Off ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ ENCODE_GAMMA
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_TexelSize;

            struct Varyings {
                float4 position : SV_POSITION;
                float3 direction : TEXCOORD0;
            };

            Varyings vert(float4 vertex : POSITION) {
                Varyings output;
                output.position = UnityObjectToClipPos(vertex);
                output.direction = vertex.xyz;
                return output;
            }

            float4 frag(Varyings input) : SV_Target {
                float3 direction = normalize(input.direction);
                float2 uv = 0.5 + float2(-0.5 * atan2(direction.z, direction.x), asin(direction.y)) / UNITY_PI;
                // The level comes from a pixel's angle, since u jumps at the seam and races at the poles.
                float angle = max(length(ddx(direction)), length(ddy(direction)));
                float3 colour = tex2Dlod(_MainTex, float4(uv, 0, log2(angle * _MainTex_TexelSize.w / UNITY_PI))).rgb;
            #ifdef ENCODE_GAMMA
                colour = LinearToGammaSpace(colour);
            #endif
                return float4(colour, 1);
            }
            ENDCG
        }
    }
}
