// Gentle light for characters: shading that wraps all the way round, and a rim in the surface's own colour.
Shader "Shadercast/Soft Rim" {
    Properties {
        [Header(Surface)]
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _NormalMap ("Normal map", 2D) = "bump" {}
        _Change ("Hue rotation", Range(0, 6.28)) = 0
        [Header(Light)]
        _Color ("Tint", Color) = (0.5, 0.5, 0.5, 1)
        _RimColor ("Rim", Color) = (0.5, 0.5, 0.5, 1)
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull Off

        CGPROGRAM
        #pragma surface surf Soft
        #pragma target 3.0

        sampler2D _MainTex, _NormalMap;
        float4 _Color, _RimColor;
        float _Change;

        struct Input {
            float2 uv_MainTex;
            float2 uv_NormalMap;
            float3 viewDir;
        };

        // Neither shadow nor distance dims it. A tint of 0.5 adds nothing.
        float4 LightingSoft(SurfaceOutput s, float3 to_light, float attenuation) {
            float3 brightness = 0.2 * (1 + dot(s.Normal, to_light)) + (_Color.rgb - 0.5) / 3;
            return float4(s.Albedo * _LightColor0.rgb * brightness, 1);
        }

        float3 rotate_hue(float3 color, float angle) {
            float3 share = saturate(cos(angle + UNITY_TWO_PI / 3 * float3(0, 1, 2)));
            return share.x * color.rgb + share.y * color.gbr + share.z * color.brg;
        }

        void surf(Input at, inout SurfaceOutput o) {
            o.Albedo = rotate_hue(tex2D(_MainTex, at.uv_MainTex).rgb, _Change);
            o.Normal = UnpackNormal(tex2D(_NormalMap, at.uv_NormalMap));

            // viewDir is in tangent space, so the rim follows the mesh and not the normal map.
            float edge = 1 - saturate(at.viewDir.z);
            float3 ambient = ShadeSH9(float4(0, 0, 1, 1));
            o.Emission = (2 * o.Albedo + _RimColor.rgb) / 3 * (2 * ambient) * (edge * edge * edge);
        }
        ENDCG
    }
    Fallback "Diffuse"
}
