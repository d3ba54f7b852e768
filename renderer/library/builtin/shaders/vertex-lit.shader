// The shaders that are lit at each vertex. Most other shaders fall back on these, and so borrow their shadow.
Shader "@NAME@" {
    Properties {
        @NOT_MOBILE@_Color ("Color", Color) = (1, 1, 1, 1)
        @NOT_MOBILE@@NOT_REFLECTIVE@_SpecColor ("Specular", Color) = (1, 1, 1, 1)
        @NOT_MOBILE@@NOT_REFLECTIVE@_Shininess ("Shininess", Range(0.01, 1)) = 0.7
        @NOT_MOBILE@@NOT_GLOWING@@NOT_REFLECTIVE@_Emission ("Emission", Color) = (0, 0, 0, 0)
        _MainTex ("Texture", 2D) = "white" {}
        @GLOWING@_Illum ("Glow, in alpha", 2D) = "white" {}
        @REFLECTIVE@_ReflectColor ("Reflection", Color) = (1, 1, 1, 0.5)
        @REFLECTIVE@_Cube ("Surroundings", Cube) = "" {}
        @CUTOUT@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }

    CGINCLUDE
    #include "UnityCG.cginc"
    @MOBILE@#define _Color float4(1, 1, 1, 1)
    @NOT_MOBILE@float4 _Color;
    sampler2D _MainTex, _Illum;
    samplerCUBE _Cube;
    float4 _MainTex_ST, _SpecColor, _Emission, _ReflectColor;
    float _Shininess, _Cutoff;
    ENDCG

    SubShader {
        Tags { "RenderType" = "@RENDER_TYPE@" "Queue" = "@QUEUE@" }
        Pass {
            Name "BASE"
            Tags { "LightMode" = "Vertex" }
            @TRANSPARENT@Blend SrcAlpha OneMinusSrcAlpha
            @TRANSPARENT@ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #pragma multi_compile _ LIGHTMAP_ON

            struct Lit {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 diffuse : TEXCOORD1;
                float3 specular : TEXCOORD2;
                float3 mirrored : TEXCOORD3;
                float2 lightmap_uv : TEXCOORD4;
                UNITY_FOG_COORDS(5)
            };

            Lit vert(appdata_full v) {
                float3 position = UnityObjectToViewPos(v.vertex), normal = COMPUTE_VIEW_NORMAL;
                float3 diffuse = 0, specular = 0;
                @NOT_GLOWING@diffuse = UNITY_LIGHTMODEL_AMBIENT.rgb;
                for (int index = 0; index < unity_VertexLightParams.x; index++) {
                    float3 to_light;
                    float3 light =
                        unity_LightColor[index].rgb * ShadercastVertexLightReach(index, position, true, to_light);
                    float facing = dot(normal, to_light);
                    if (facing > 0) {
                        diffuse += light * facing;
                        float3 halfway = normalize(to_light - normalize(position));
                        specular += light * pow(saturate(dot(normal, halfway)), 128 * _Shininess);
                    }
                }
                // Fixed-function light is held at half strength, at most one, and doubled with the texture.
                Lit lit;
                lit.position = UnityObjectToClipPos(v.vertex);
                lit.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                lit.diffuse = 2 * saturate(_Emission.rgb + _Color.rgb * diffuse / 2);
                lit.specular = saturate(_SpecColor.rgb * specular / 2);
                lit.mirrored = reflect(-WorldSpaceViewDir(v.vertex), UnityObjectToWorldNormal(v.normal));
                lit.lightmap_uv = v.texcoord1.xy * unity_LightmapST.xy + unity_LightmapST.zw;
                UNITY_TRANSFER_FOG(lit, lit.position)
                return lit;
            }

            float4 frag(Lit lit) : SV_Target {
                float4 texel = tex2D(_MainTex, lit.uv);
            #ifdef LIGHTMAP_ON
                lit.diffuse = _Color.rgb * DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, lit.lightmap_uv));
                lit.specular = 0;
            #endif
                @GLOWING@lit.diffuse = lerp(lit.diffuse / 2, _Color.rgb, tex2D(_Illum, lit.uv).a);
                float4 color = float4(texel.rgb * lit.diffuse + lit.specular, texel.a * _Color.a);
                @REFLECTIVE@color.rgb += texCUBE(_Cube, lit.mirrored).rgb * texel.a * _ReflectColor.rgb;
                @CUTOUT@clip(color.a - _Cutoff);
                @NOT_TRANSPARENT@color.a = 1;
                UNITY_APPLY_FOG(lit.fogCoord, color)
                return color;
            }
            ENDCG
        }
        Pass {
            @NOT_CUTOUT@Name "SHADOWCASTER"
            @CUTOUT@Name "CASTER"
            @NOT_TRANSPARENT@Tags { "LightMode" = "ShadowCaster" }
            @TRANSPARENT@Tags { "LightMode" = "Never" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            v2f_img vert(appdata_base v) {
                v2f_img caster;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(caster)
                caster.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                return caster;
            }

            float4 frag(v2f_img caster) : SV_Target {
                @CUTOUT@clip(tex2D(_MainTex, caster.uv).a * _Color.a - _Cutoff);
                return 0;
            }
            ENDCG
        }
    }
}
