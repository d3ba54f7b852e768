// Trees, standing still: SpeedTree's, and the older ones with soft occlusion.
Shader "@NAME@" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        @SPEEDTREE@[Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        @SPEEDTREE@_DetailTex ("Detail", 2D) = "black" {}
        @SPEEDTREE@_HueVariation ("Hue variation", Color) = (1, 0.5, 0, 0.1)
        @SPEEDTREE@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.333
        @SPEEDTREE@[Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        @CUTOUT@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
    }
    SubShader {
        Tags { "RenderType" = "@RENDER_TYPE@" "Queue" = "@QUEUE@" }
        @SPEEDTREE@Cull [_Cull]
        @OCCLUDED@@CUTOUT@Cull Off

        CGPROGRAM
        #pragma surface surf Lambert vertex:vert addshadow nolightmap
        #pragma target 3.0
        @SPEEDTREE@#pragma shader_feature GEOM_TYPE_BRANCH GEOM_TYPE_BRANCH_DETAIL GEOM_TYPE_FROND GEOM_TYPE_LEAF GEOM_TYPE_MESH
        @SPEEDTREE@#pragma shader_feature EFFECT_BUMP
        @SPEEDTREE@#pragma shader_feature EFFECT_HUE_VARIATION

        sampler2D _MainTex, _BumpMap, _DetailTex;
        float4 _Color, _HueVariation;
        float _Cutoff;

        struct Input {
            float2 uv_MainTex;
            float4 color : COLOR;
            float4 extras; // the detail's coordinates and its share, and the share of the other hue
        };

        void vert(inout appdata_full v, out Input output) {
            UNITY_INITIALIZE_OUTPUT(Input, output);
            float own = frac(dot(unity_ObjectToWorld._m03_m13_m23, 1));
            float part = frac(v.vertex.x + v.normal.y + v.normal.x) * 0.5 - 0.3;
            output.extras = float4(v.texcoord2.xy, v.color.a == 0 ? v.texcoord2.z : 2.5, saturate((own + part) * _HueVariation.a));
        }

        float brightest(float3 color) { return max(color.r, max(color.g, color.b)); }

        void surf(Input input, inout SurfaceOutput surface) {
            float4 texel = tex2D(_MainTex, input.uv_MainTex);
            @CUTOUT@clip(texel.a - _Cutoff);
        #if defined(GEOM_TYPE_FROND) || defined(GEOM_TYPE_LEAF)
            clip(texel.a * _Color.a - _Cutoff);
        #endif
        #ifdef GEOM_TYPE_BRANCH_DETAIL
            float4 detail = tex2D(_DetailTex, input.extras.xy);
            texel.rgb = lerp(texel.rgb, detail.rgb, input.extras.z < 2 ? saturate(input.extras.z) : detail.a);
        #endif
        #ifdef EFFECT_HUE_VARIATION
            // Half of the brightness that the change of hue takes is given back.
            float3 varied = lerp(texel.rgb, _HueVariation.rgb, input.extras.w);
            texel.rgb = saturate(varied * (1 + brightest(texel.rgb) / max(brightest(varied), 1e-4)) / 2);
        #endif
        #ifdef EFFECT_BUMP
            surface.Normal = UnpackNormal(tex2D(_BumpMap, input.uv_MainTex));
        #endif
            surface.Albedo = texel.rgb * _Color.rgb;
            // The vertices hold how open each part is to the sky.
            @SPEEDTREE@surface.Albedo *= input.color.r;
            surface.Alpha = 1;
        }
        ENDCG
    }
}
