// The default sky: clear blue over a haze at the horizon and grey ground, with the main light as its sun.
Shader "Hidden/Shadercast/Sky" {
    SubShader {
        Cull Off ZWrite Off
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _LightColor0;

            static const float3 ZENITH = float3(0.105, 0.19, 0.39);
            static const float3 HORIZON = float3(0.56, 0.68, 0.80);
            static const float3 FAR_GROUND = float3(0.16, 0.155, 0.16), NADIR = float3(0.06, 0.055, 0.05);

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
                float3 direction = input.direction * rsqrt(dot(input.direction, input.direction));
                bool above = direction.y > 0;
                float haze = saturate(1 - abs(direction.y) * (above ? 1 : 3));
                haze *= haze;
                haze *= haze;
                float3 colour = lerp(above ? ZENITH : lerp(FAR_GROUND, NADIR, -direction.y), HORIZON, haze);

                float from_sun = 1 - dot(direction, _WorldSpaceLightPos0.xyz);
                float halo = saturate(1 - 8 * from_sun);
                halo *= halo;
                float sun = 4 * saturate(2 - 4000 * from_sun) + 0.25 * halo * halo;
                colour += _LightColor0.rgb * (sun * saturate(50 * direction.y));
            #ifdef UNITY_COLORSPACE_GAMMA
                colour = LinearToGammaSpace(colour);
            #endif
                return float4(colour, 1);
            }
            ENDCG
        }
    }
}
