// Draws a model's own materials where the request gives none: metallic shading, with what glTF adds to it.
Shader "Shadercast/Model" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Base colour", 2D) = "white" {}
        [Toggle(MAPS)] [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Glossiness ("Smoothness", Range(0, 1)) = 0
        _BaseColor ("Tint in URP", Color) = (1, 1, 1, 1)
        _Smoothness ("Smoothness in URP", Range(0, 1)) = 0.5
        [Toggle(MAPS)] _MetallicRoughnessMap ("Roughness (G) and metallic (B)", 2D) = "white" {}
        [Toggle(MAPS)] _OcclusionMap ("Occlusion (R)", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [Toggle(MAPS)] _EmissionMap ("Emission map", 2D) = "white" {}
        [Toggle(CUT_OUT)] _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
        _Unlit ("Unlit", Range(0, 1)) = 0
        _VertexColor ("Vertex colour", Range(0, 1)) = 0
        // The cosine and sine of a map's turn, and its UV set.
        [HideInInspector] _BumpPlace ("", Vector) = (1, 0, 0, 0)
        [HideInInspector] _MetallicRoughnessPlace ("", Vector) = (1, 0, 0, 0)
        [HideInInspector] _OcclusionPlace ("", Vector) = (1, 0, 0, 0)
        [HideInInspector] _EmissionPlace ("", Vector) = (1, 0, 0, 0)
        [HideInInspector] _Cull ("", Float) = 2
        [HideInInspector] _Blended ("", Float) = 0
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
    }

    HLSLINCLUDE
    #pragma shader_feature MAPS
    #pragma shader_feature CUT_OUT
    // Most materials have at most a base texture, and without the rest they compile and draw faster.
    #ifdef MAPS
    #define MAP(map, uv, plain) tex2D(map, uv)
    #else
    #define MAP(map, uv, plain) (plain)
    #endif
    #define BUMP(uv) UnpackNormal(MAP(_BumpMap, uv, float4(0.5, 0.5, 1, 1)))
    #define WHITE float4(1, 1, 1, 1)

    sampler2D _MainTex, _BumpMap, _MetallicRoughnessMap, _OcclusionMap, _EmissionMap;
    float4 _MainTex_ST, _BumpMap_ST, _MetallicRoughnessMap_ST, _OcclusionMap_ST, _EmissionMap_ST;
    float4 _BumpPlace, _MetallicRoughnessPlace, _OcclusionPlace, _EmissionPlace;
    float4 _Color, _BaseColor, _EmissionColor;
    float _BumpScale, _Metallic, _Glossiness, _Smoothness, _OcclusionStrength, _Cutoff, _Unlit, _VertexColor, _Blended;

    struct Input {
        float2 base_uv, bump_uv, metallic_uv, occlusion_uv, emission_uv;
        float4 colour : COLOR;
        float facing : VFACE;
        float fogCoord;
    };

    float2 map_uv(float4x2 sets, float4 tiling_offset, float4 place) {
        float2 uv = (place.z < 1 ? sets[0] : place.z < 2 ? sets[1] : place.z < 3 ? sets[2] : sets[3]) * tiling_offset.xy;
        return uv * place.x + float2(-uv.y, uv.x) * place.y + tiling_offset.zw;
    }

    Input place_maps(float4x2 sets) {
        Input at = (Input)0;
        at.base_uv = sets[0] * _MainTex_ST.xy + _MainTex_ST.zw;
        at.bump_uv = map_uv(sets, _BumpMap_ST, _BumpPlace);
        at.metallic_uv = map_uv(sets, _MetallicRoughnessMap_ST, _MetallicRoughnessPlace);
        at.occlusion_uv = map_uv(sets, _OcclusionMap_ST, _OcclusionPlace);
        at.emission_uv = map_uv(sets, _EmissionMap_ST, _EmissionPlace);
        return at;
    }

    struct Look {
        float3 albedo, bump, emission;
        float metallic, smoothness, occlusion, alpha;
    };

    // `bump` is the normal map's texel, unpacked.
    Look look_at(Input at, float3 bump, float smoothness) {
        float4 base = tex2D(_MainTex, at.base_uv) * _Color * lerp(1, at.colour, _VertexColor);
    #ifdef CUT_OUT
        clip(base.a - _Cutoff);
    #endif
        float4 finish = MAP(_MetallicRoughnessMap, at.metallic_uv, WHITE);
        Look look;
        look.albedo = base.rgb * (1 - _Unlit);
        look.metallic = lerp(_Metallic * finish.b, 1, _Unlit);
        look.smoothness = lerp(1, smoothness, finish.g);
        look.occlusion = lerp(1, MAP(_OcclusionMap, at.occlusion_uv, WHITE).r, _OcclusionStrength) * (1 - _Unlit);
        look.bump = bump * float3(_BumpScale, _BumpScale, 1) * (at.facing > 0 ? 1 : -1);
        look.emission = MAP(_EmissionMap, at.emission_uv, WHITE).rgb * _EmissionColor.rgb + base.rgb * _Unlit;
        look.alpha = lerp(1, base.a, _Blended);
        return look;
    }
    ENDHLSL

    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        CGPROGRAM
        #pragma surface surf Standard fullforwardshadows addshadow keepalpha vertex:vert finalcolor:finish
        #pragma target 3.0

        void vert(inout appdata_full v, out Input at) {
            at = place_maps(float4x2(v.texcoord.xy, v.texcoord1.xy, v.texcoord2.xy, v.texcoord3.xy));
            UNITY_TRANSFER_FOG(at, UnityObjectToClipPos(v.vertex))
        }

        void surf(Input at, inout SurfaceOutputStandard o) {
            Look look = look_at(at, BUMP(at.bump_uv), _Glossiness);
            o.Albedo = look.albedo;
            o.Metallic = look.metallic;
            o.Smoothness = look.smoothness;
            o.Occlusion = look.occlusion;
            o.Normal = look.bump;
            o.Emission = look.emission;
            o.Alpha = look.alpha;
        }

        void finish(Input at, SurfaceOutputStandard o, inout fixed4 colour) {
            UNITY_APPLY_FOG(at.fogCoord, colour)
            colour.rgb *= o.Alpha;
        }
        ENDCG
    }

    SubShader {
        Tags { "RenderType" = "Opaque" "RenderPipeline" = "UniversalPipeline" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        HLSLINCLUDE
        #pragma vertex vert
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/Shaders/Casting.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/Shaders/Pixel.hlsl"

        struct Varyings {
            float4 position : SV_POSITION;
            float3 world : TEXCOORD0, normal : TEXCOORD1, vertex_light : TEXCOORD2;
            float4 tangent : TEXCOORD3;
            float2 lightmap_uv : TEXCOORD4;
            float4 colour : COLOR;
            float4x2 sets : TEXCOORD5;
        };

        Varyings vert(float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT, float4 colour : COLOR,
                      float2 uv0 : TEXCOORD0, float2 uv1 : TEXCOORD1, float2 uv2 : TEXCOORD2, float2 uv3 : TEXCOORD3) {
            Varyings at;
            at.world = TransformObjectToWorld(position);
            at.normal = TransformObjectToWorldNormal(normal);
            at.tangent = float4(TransformObjectToWorldDir(tangent.xyz), tangent.w * GetOddNegativeScale());
            at.vertex_light = VertexLighting(at.world, at.normal);
            at.lightmap_uv = uv1 * unity_LightmapST.xy + unity_LightmapST.zw;
            at.colour = colour;
            at.sets = float4x2(uv0, uv1, uv2, uv3);
        #ifdef UNITY_PASS_SHADOWCASTER
            at.position = ShadercastCasterPosition(at.world, at.normal);
        #else
            at.position = TransformWorldToHClip(at.world);
        #endif
            return at;
        }

        // Its `bump` is in the world.
        Look look_of(Varyings at, float facing) {
            Input maps = place_maps(at.sets);
            maps.colour = at.colour;
            maps.facing = facing;
            Look look = look_at(maps, BUMP(maps.bump_uv), _Smoothness);
            look.albedo *= _BaseColor.rgb;
            look.bump = normalize(mul(look.bump, ShadercastTangentFrame(at.normal, at.tangent)));
            return look;
        }

        float4 lit(Varyings at, float facing : VFACE) : SV_Target {
            Look look = look_of(at, facing);
            InputData pixel = ShadercastPixel(at.world, look.bump, at.position, at.lightmap_uv, at.vertex_light);
            float4 colour = UniversalFragmentPBR(pixel, look.albedo, look.metallic, 0, look.smoothness, look.occlusion,
                                                 look.emission, 1);
            return float4(MixFog(colour.rgb, pixel.fogCoord), 1) * look.alpha;
        }

        float4 normal(Varyings at, float facing : VFACE) : SV_Target { return float4(look_of(at, facing).bump, 0); }
        ENDHLSL

        Pass {
            Tags { "LightMode" = "UniversalForward" }
            HLSLPROGRAM
            #pragma fragment lit
            #pragma multi_compile_fog
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/Shaders/LightKeywords.hlsl"
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            HLSLPROGRAM
            #pragma fragment normal
            #pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            ENDHLSL
        }
        Pass {
            Tags { "LightMode" = "DepthNormals" }
            HLSLPROGRAM
            #pragma fragment normal
            ENDHLSL
        }
    }
}
