// Normal mapping at its plainest: the light is carried into tangent space, where the map's normal meets it.
Shader "Shadercast/Bump" {
    Properties {
        [NoScaleOffset] _MainTex ("Texture", 2D) = "white" {}
        [NoScaleOffset] [Normal] _NormalTex ("Normal map", 2D) = "white" {}
        [Toggle] _GreenUp ("Green is up", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _NormalTex;
            float _GreenUp;

            struct Surface {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 to_light : TEXCOORD1;
            };

            Surface vert(appdata_tan v) {
                // Normal and bitangent are short by the square root of two, which deepens the relief along u.
                float3 normal = v.normal * rsqrt(1 + dot(v.normal, v.normal));
                float3 tangent = normalize(v.tangent.xyz);
                float3 bitangent = cross(normal, tangent) * (_GreenUp != 0 ? v.tangent.w : 1);

                Surface surface;
                surface.position = UnityObjectToClipPos(v.vertex);
                surface.uv = v.texcoord.xy;
                surface.to_light =
                    mul(float3x3(tangent, bitangent, normal), mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz);
                return surface;
            }

            float4 frag(Surface surface) : SV_Target {
                float3 normal = UnpackNormal(tex2D(_NormalTex, surface.uv));
                return tex2D(_MainTex, surface.uv) * max(0, dot(normal, normalize(surface.to_light)));
            }
            ENDCG
        }
    }
}
