// The staging's scenery. It is lit without the scene's lights, so that it needs few variants and is never left dark.
Shader "Shadercast/Prop" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGINCLUDE
        #include "UnityCG.cginc"
        ENDCG
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #pragma multi_compile_fog
            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;

            struct v2f {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float shade : TEXCOORD1;
                UNITY_FOG_COORDS(2)
            };

            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                float3 normal = mul((float3x3)UNITY_MATRIX_V, UnityObjectToWorldNormal(v.normal));
                o.shade = 0.3 + 0.7 * saturate(dot(normal, normalize(float3(0.4, 0.75, 0.55))));
                UNITY_TRANSFER_FOG(o, o.pos)
                return o;
            }

            float4 frag(v2f i) : SV_Target {
                float4 colour = float4((tex2D(_MainTex, i.uv) * _Color).rgb * i.shade, 1);
                UNITY_APPLY_FOG(i.fogCoord, colour)
                return colour;
            }
            ENDCG
        }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            float4 _ShadowBias; // URP's.
            struct v2f { V2F_SHADOW_CASTER; };

            // Scenery is in the depth texture but casts no shadow on the subject: only a light's pass has a bias.
            v2f vert(appdata_base v) {
                v2f o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                if (any(unity_LightShadowBias) || any(_ShadowBias)) o.pos = 0;
                return o;
            }

            float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
}
