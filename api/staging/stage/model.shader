// Draws a model's own materials where the request gives none: metallic shading, with what glTF adds to it.
Shader "Shadercast/Model" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Base colour", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Glossiness ("Smoothness", Range(0, 1)) = 0
        _MetallicRoughnessMap ("Roughness (G) and metallic (B)", 2D) = "white" {}
        _OcclusionMap ("Occlusion (R)", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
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
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull [_Cull]
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        CGPROGRAM
        #pragma surface surf Standard fullforwardshadows addshadow keepalpha vertex:place_maps finalcolor:premultiply
        #pragma target 3.0
        sampler2D _MainTex, _BumpMap, _MetallicRoughnessMap, _OcclusionMap, _EmissionMap;
        float4 _BumpMap_ST, _MetallicRoughnessMap_ST, _OcclusionMap_ST, _EmissionMap_ST;
        float4 _BumpPlace, _MetallicRoughnessPlace, _OcclusionPlace, _EmissionPlace;
        float4 _Color, _EmissionColor;
        float _BumpScale, _Metallic, _Glossiness, _OcclusionStrength, _Cutoff, _Unlit, _VertexColor, _Blended;

        struct Input {
            float2 uv_MainTex, bump_uv, metallic_uv, occlusion_uv, emission_uv;
            float4 colour : COLOR;
            float facing : VFACE;
        };

        float2 map_uv(appdata_full v, float4 tiling_offset, float4 place) {
            float4 set = place.z < 1 ? v.texcoord : place.z < 2 ? v.texcoord1 : place.z < 3 ? v.texcoord2 : v.texcoord3;
            float2 uv = set.xy * tiling_offset.xy;
            return uv * place.x + float2(-uv.y, uv.x) * place.y + tiling_offset.zw;
        }

        void place_maps(inout appdata_full v, out Input o) {
            UNITY_INITIALIZE_OUTPUT(Input, o);
            o.bump_uv = map_uv(v, _BumpMap_ST, _BumpPlace);
            o.metallic_uv = map_uv(v, _MetallicRoughnessMap_ST, _MetallicRoughnessPlace);
            o.occlusion_uv = map_uv(v, _OcclusionMap_ST, _OcclusionPlace);
            o.emission_uv = map_uv(v, _EmissionMap_ST, _EmissionPlace);
        }

        void surf(Input IN, inout SurfaceOutputStandard o) {
            float4 base = tex2D(_MainTex, IN.uv_MainTex) * _Color * lerp(1, IN.colour, _VertexColor);
            clip(base.a - _Cutoff);
            o.Albedo = base.rgb * (1 - _Unlit);
            float4 finish = tex2D(_MetallicRoughnessMap, IN.metallic_uv);
            o.Metallic = lerp(_Metallic * finish.b, 1, _Unlit);
            o.Smoothness = lerp(1, _Glossiness, finish.g);
            o.Occlusion = lerp(1, tex2D(_OcclusionMap, IN.occlusion_uv).r, _OcclusionStrength) * (1 - _Unlit);
            o.Normal = UnpackNormal(tex2D(_BumpMap, IN.bump_uv)) * float3(_BumpScale, _BumpScale, 1);
            o.Normal *= IN.facing > 0 ? 1 : -1;
            o.Emission = tex2D(_EmissionMap, IN.emission_uv).rgb * _EmissionColor.rgb + base.rgb * _Unlit;
            o.Alpha = lerp(1, base.a, _Blended);
        }

        void premultiply(Input IN, SurfaceOutputStandard o, inout fixed4 colour) { colour.rgb *= o.Alpha; }
        ENDCG
    }
}
