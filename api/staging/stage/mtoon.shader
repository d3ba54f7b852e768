// A VRM's MToon material, from the specification VRMC_materials_mtoon 1.0.
Shader "Shadercast/MToon" {
    Properties {
        _Color ("Lit colour", Color) = (1, 1, 1, 1)
        _MainTex ("Lit map", 2D) = "white" {}
        [Toggle(CUT_OUT)] _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
        _ShadeColor ("Shade colour", Color) = (0, 0, 0, 1)
        _ShadeMap ("Shade map", 2D) = "white" {}
        _ShadingShift ("Shading shift", Range(-1, 1)) = 0
        _ShadingShiftMap ("Shading shift map (R)", 2D) = "black" {}
        _ShadingShiftScale ("Shading shift scale", Float) = 1
        _ShadingToony ("Toony", Range(0, 1)) = 0.9
        _GiEqualization ("Evenness of ambient light", Range(0, 1)) = 0.9
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _MatcapColor ("Matcap colour", Color) = (1, 1, 1, 1)
        _MatcapMap ("Matcap", 2D) = "black" {}
        _RimColor ("Rim colour", Color) = (0, 0, 0, 1)
        _RimPower ("Rim power", Range(0, 100)) = 5
        _RimLift ("Rim lift", Range(0, 1)) = 0
        _RimMap ("Rim map", 2D) = "white" {}
        _RimLightingMix ("Rim lighting mix", Range(0, 1)) = 1
        [HideInInspector] _OutlineMode ("None, in the world, or on the screen", Float) = 0
        _OutlineWidth ("Outline width", Range(0, 0.05)) = 0
        _OutlineWidthMap ("Outline width map (G)", 2D) = "white" {}
        _OutlineColor ("Outline colour", Color) = (0, 0, 0, 1)
        _OutlineLightingMix ("Outline lighting mix", Range(0, 1)) = 1
        _UvAnimationMap ("UV animation mask (B)", 2D) = "white" {}
        [Toggle(UV_MOVES)] _UvMoves ("UV animation", Float) = 0
        _UvScrollX ("UV scroll X", Float) = 0
        _UvScrollY ("UV scroll Y", Float) = 0
        _UvRotation ("UV rotation", Float) = 0
        [HideInInspector] _Cull ("", Float) = 2
        [HideInInspector] _Blended ("", Float) = 0
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
    }

    HLSLINCLUDE
    #pragma shader_feature CUT_OUT
    #pragma shader_feature UV_MOVES
    sampler2D _MainTex, _ShadeMap, _ShadingShiftMap, _BumpMap, _EmissionMap, _MatcapMap, _RimMap, _OutlineWidthMap, _UvAnimationMap;
    float4 _MainTex_ST, _ShadeMap_ST, _ShadingShiftMap_ST, _BumpMap_ST, _EmissionMap_ST, _RimMap_ST, _OutlineWidthMap_ST, _UvAnimationMap_ST;
    float4 _Color, _ShadeColor, _EmissionColor, _MatcapColor, _RimColor, _OutlineColor;
    float _Cutoff, _Blended, _ShadingShift, _ShadingShiftScale, _ShadingToony, _GiEqualization, _BumpScale;
    float _RimPower, _RimLift, _RimLightingMix, _OutlineMode, _OutlineWidth, _OutlineLightingMix;
    float _UvScrollX, _UvScrollY, _UvRotation;

    #define MAP(map, uv) tex2D(map, (uv) * map##_ST.xy + map##_ST.zw)
    #define VERTEX_MAP(map, uv) tex2Dlod(map, float4((uv) * map##_ST.xy + map##_ST.zw, 0, 0))

    // The specification's v runs down, and Unity's up.
    float2 animate_uv(float2 uv, float seconds) {
    #ifdef UV_MOVES
        seconds *= VERTEX_MAP(_UvAnimationMap, uv).b;
        float sine, cosine;
        sincos(_UvRotation * seconds, sine, cosine);
        uv -= 0.5;
        uv = uv * cosine + float2(-uv.y, uv.x) * sine + 0.5 + float2(_UvScrollX, -_UvScrollY) * seconds;
    #endif
        return uv;
    }

    // In the world. `screen_height` is that of the picture at the vertex's distance.
    float outline_width(float2 uv, float screen_height) {
        return _OutlineWidth * VERTEX_MAP(_OutlineWidthMap, uv).g * (_OutlineMode > 1.5 ? screen_height : 1);
    }

    float4 lit_colour(float2 uv) {
        float4 colour = MAP(_MainTex, uv) * _Color;
    #ifdef CUT_OUT
        clip(colour.a - _Cutoff);
    #endif
        return float4(colour.rgb, lerp(1, colour.a, _Blended));
    }

    float3 bend_normal(float3 bump, float3 normal, float4 tangent, bool is_front) {
        float3 across = cross(normal, tangent.xyz) * tangent.w;
        return normalize((tangent.xyz * bump.x + across * bump.y) * _BumpScale + normal * bump.z) * (is_front ? 1 : -1);
    }

    struct Toon {
        float4 lit;
        float3 shade, normal, rim, emission;
        float shift;
    };

    Toon toon_at(float2 uv, float3 normal, float3 view) {
        Toon toon;
        toon.lit = lit_colour(uv);
        toon.shade = MAP(_ShadeMap, uv).rgb * _ShadeColor.rgb;
        toon.normal = normal;
        toon.emission = MAP(_EmissionMap, uv).rgb * _EmissionColor.rgb;
        toon.shift = _ShadingShift + MAP(_ShadingShiftMap, uv).r * _ShadingShiftScale;
        float3 right = normalize(float3(-view.z, 0, view.x) + float3(1e-12, 0, 0)), up = cross(right, view);
        float3 matcap = tex2D(_MatcapMap, float2(dot(right, normal), dot(up, normal)) * 0.495 + 0.5).rgb;
        float edge = pow(saturate(1 - dot(normal, view) + _RimLift), max(_RimPower, 1e-5));
        toon.rim = (matcap * _MatcapColor.rgb + edge * _RimColor.rgb) * MAP(_RimMap, uv).rgb;
        return toon;
    }

    // A shadow gives the shade colour. `colour` has faded with distance already.
    float3 toon_light(Toon toon, float3 direction, float3 colour, float shadow) {
        float half_width = max(1 - _ShadingToony, 1e-5);
        float shading = saturate((dot(toon.normal, direction) + toon.shift + half_width) / (2 * half_width)) * shadow;
        return (lerp(toon.shade, toon.lit.rgb, shading) + toon.rim * _RimLightingMix) * colour;
    }

    // The ambient light is given for the normal, for straight up and for straight down.
    float3 toon_surroundings(Toon toon, float3 ahead, float3 above, float3 below) {
        float3 ambient = lerp(ahead, (above + below) / 2, _GiEqualization);
        return ambient * toon.lit.rgb + toon.rim * lerp(1, ambient, _RimLightingMix) + toon.emission;
    }

    float3 toon_outline(float3 surface) { return _OutlineColor.rgb * lerp(1, surface, _OutlineLightingMix); }
    ENDHLSL

    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        HLSLINCLUDE
        #include "UnityCG.cginc"
        #include "AutoLight.cginc"
        #include "Lighting.cginc"

        struct Varyings {
            float4 pos : SV_POSITION;
            float2 uv : TEXCOORD0;
            float3 place : TEXCOORD1, normal : TEXCOORD2;
            float4 tangent : TEXCOORD3;
            UNITY_SHADOW_COORDS(4)
            UNITY_FOG_COORDS(5)
        };

        Varyings vertex(appdata_full v) {
            Varyings o = (Varyings)0;
            o.uv = v.texcoord.xy;
            o.place = mul(unity_ObjectToWorld, v.vertex).xyz;
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.tangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
        #ifdef OUTLINE
            float height = 2 * UnityWorldToClipPos(o.place).w / abs(UNITY_MATRIX_P[1][1]);
            o.place += o.normal * outline_width(animate_uv(o.uv, _Time.y), height);
        #endif
            o.pos = UnityWorldToClipPos(o.place);
            UNITY_TRANSFER_SHADOW(o, v.texcoord1.xy);
            UNITY_TRANSFER_FOG(o, o.pos);
            return o;
        }

        float4 fragment(Varyings i, bool is_front : SV_IsFrontFace) : SV_Target {
        #ifdef OUTLINE
            is_front = true;
        #endif
            float2 uv = animate_uv(i.uv, _Time.y);
            float3 normal = bend_normal(UnpackNormal(MAP(_BumpMap, uv)), normalize(i.normal), i.tangent, is_front);
            Toon toon = toon_at(uv, normal, normalize(UnityWorldSpaceViewDir(i.place)));
            UNITY_LIGHT_ATTENUATION(attenuation, i, i.place);
            float3 direction = normalize(UnityWorldSpaceLightDir(i.place) + float3(0, 1e-12, 0));
        #ifdef UNITY_PASS_FORWARDADD
            float3 colour = toon_light(toon, direction, _LightColor0.rgb * attenuation, 1);
        #else
            float3 colour = toon_light(toon, direction, _LightColor0.rgb, attenuation) +
                            toon_surroundings(toon, ShadeSH9(float4(normal, 1)), ShadeSH9(float4(0, 1, 0, 1)), ShadeSH9(float4(0, -1, 0, 1)));
        #endif
        #ifdef OUTLINE
            colour = toon_outline(colour);
        #endif
            float4 result = float4(colour, 1);
            UNITY_APPLY_FOG(i.fogCoord, result);
            return result * toon.lit.a;
        }
        ENDHLSL

        Pass {
            Tags { "LightMode" = "ForwardBase" }
            HLSLPROGRAM
            #pragma vertex vertex
            #pragma fragment fragment
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            ENDHLSL
        }
        // It has no LightMode, so that a material with no outline can turn it off.
        Pass {
            Cull Front
            HLSLPROGRAM
            #pragma vertex vertex
            #pragma fragment fragment
            #pragma multi_compile OUTLINE
            #pragma multi_compile_fog
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One, Zero One
            ZWrite Off
            HLSLPROGRAM
            #pragma vertex vertex
            #pragma fragment fragment
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            Blend Off
            ZWrite On
            HLSLPROGRAM
            #pragma vertex cast
            #pragma fragment cut_out
            #pragma multi_compile_shadowcaster

            struct Caster {
                V2F_SHADOW_CASTER;
                float2 uv : TEXCOORD1;
            };

            Caster cast(appdata_base v) {
                Caster o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                o.uv = v.texcoord.xy;
                return o;
            }

            float4 cut_out(Caster i) : SV_Target {
                clip(lit_colour(animate_uv(i.uv, _Time.y)).a - 0.5);
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDHLSL
        }
    }

    SubShader {
        Tags { "RenderType" = "Opaque" "RenderPipeline" = "UniversalPipeline" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        HLSLINCLUDE
        #pragma vertex vertex
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/Shaders/Casting.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/Shaders/Pixel.hlsl"

        struct Varyings {
            float4 position : SV_POSITION;
            float2 uv : TEXCOORD0;
            float3 place : TEXCOORD1, normal : TEXCOORD2;
            float4 tangent : TEXCOORD3;
        };

        Varyings vertex(float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT, float2 uv : TEXCOORD0) {
            Varyings o;
            o.uv = uv;
            o.place = TransformObjectToWorld(position);
            o.normal = TransformObjectToWorldNormal(normal);
            o.tangent = float4(TransformObjectToWorldDir(tangent.xyz), tangent.w * GetOddNegativeScale());
        #ifdef OUTLINE
            float height = 2 * TransformWorldToHClip(o.place).w / abs(UNITY_MATRIX_P[1][1]);
            o.place += o.normal * outline_width(animate_uv(uv, _Time.y), height);
        #endif
        #ifdef UNITY_PASS_SHADOWCASTER
            o.position = ShadercastCasterPosition(o.place, o.normal);
        #else
            o.position = TransformWorldToHClip(o.place);
        #endif
            return o;
        }

        Toon toon_of(Varyings i, bool is_front) {
            float2 uv = animate_uv(i.uv, _Time.y);
            float3 normal = bend_normal(UnpackNormal(MAP(_BumpMap, uv)), normalize(i.normal), i.tangent, is_front);
            return toon_at(uv, normal, GetWorldSpaceNormalizeViewDir(i.place));
        }

        float4 fragment(Varyings i, bool is_front : SV_IsFrontFace) : SV_Target {
        #ifdef OUTLINE
            is_front = true;
        #endif
            Toon toon = toon_of(i, is_front);
            InputData inputData = ShadercastPixel(i.place, toon.normal, i.position, 0, 0);
            Light sun = GetMainLight(inputData.shadowCoord, i.place, 1);
            float3 colour = toon_light(toon, sun.direction, sun.color * sun.distanceAttenuation, sun.shadowAttenuation) +
                            toon_surroundings(toon, SampleSH(toon.normal), SampleSH(float3(0, 1, 0)), SampleSH(float3(0, -1, 0)));
        #ifdef _ADDITIONAL_LIGHTS
            LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
                Light light = GetAdditionalLight(lightIndex, i.place, 1);
                colour += toon_light(toon, light.direction, light.color * light.distanceAttenuation * light.shadowAttenuation, 1);
            LIGHT_LOOP_END
        #endif
        #ifdef OUTLINE
            colour = toon_outline(colour);
        #endif
            return float4(MixFog(colour, inputData.fogCoord), 1) * toon.lit.a;
        }

        float4 cut_out(Varyings i, bool is_front : SV_IsFrontFace) : SV_Target {
            Toon toon = toon_of(i, is_front);
            clip(toon.lit.a - 0.5);
            return float4(toon.normal, 0);
        }
        ENDHLSL

        Pass {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma fragment fragment
            #pragma multi_compile_fog
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/Shaders/LightKeywords.hlsl"
            ENDHLSL
        }
        Pass {
            Cull Front
            HLSLPROGRAM
            #pragma fragment fragment
            #pragma multi_compile OUTLINE
            #pragma multi_compile_fog
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            Blend Off
            ZWrite On
            HLSLPROGRAM
            #pragma fragment cut_out
            #pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "DepthNormals" }
            Blend Off
            HLSLPROGRAM
            #pragma fragment cut_out
            ENDHLSL
        }
    }
}
