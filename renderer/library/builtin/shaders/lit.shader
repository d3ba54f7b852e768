// The legacy and mobile shaders that are lit at each pixel.
Shader "@NAME@" {
    Properties {
        @NOT_MOBILE@_Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        @SPECULAR@@NOT_MOBILE@_SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 1)
        @SPECULAR@_Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        @BUMPED@[Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        @PARALLAX@_ParallaxMap ("Height map, in alpha", 2D) = "black" {}
        @PARALLAX@_Parallax ("Height", Range(0.005, 0.08)) = 0.02
        @DETAIL@_Detail ("Detail", 2D) = "gray" {}
        @DECAL@_DecalTex ("Decal", 2D) = "black" {}
        @GLOWING@_Illum ("Glow, in alpha", 2D) = "white" {}
        @GLOWING@_Emission ("Glow strength", Float) = 1
        @REFLECTIVE@_ReflectColor ("Reflection", Color) = (1, 1, 1, 0.5)
        @REFLECTIVE@_Cube ("Surroundings", Cube) = "" {}
        @CUTOUT@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "RenderType" = "@RENDER_TYPE@" "Queue" = "@QUEUE@" }

        CGPROGRAM
        @NOT_SPECULAR@#pragma surface surf Lambert @SURFACE_OPTIONS@
        @SPECULAR@#pragma surface surf BlinnPhong @SURFACE_OPTIONS@
        @SPECULAR@@BUMPED@@NOT_MOBILE@#pragma target 3.0
        @PARALLAX@@NOT_TRANSPARENT@#pragma target 3.0
        @GLOWING@@BUMPED@#pragma target 3.0
        @MOBILE@#define _Color float4(1, 1, 1, 1)
        @NOT_MOBILE@float4 _Color;
        sampler2D _MainTex, _BumpMap, _ParallaxMap, _Detail, _DecalTex, _Illum;
        samplerCUBE _Cube;
        float4 _ReflectColor;
        float _Shininess, _Parallax, _Emission;

        struct Input {
            float2 uv_MainTex;
            @BUMPED@float2 uv_BumpMap;
            @DETAIL@float2 uv_Detail;
            @DECAL@float2 uv_DecalTex;
            @GLOWING@float2 uv_Illum;
            @PARALLAX@float3 viewDir;
            @REFLECTIVE@float3 worldRefl;
            @REFLECTIVE@@BUMPED@INTERNAL_DATA
        };

        void surf(Input at, inout SurfaceOutput o) {
            float2 shift = 0;
            @PARALLAX@shift = ParallaxOffset(tex2D(_ParallaxMap, at.uv_BumpMap).a, _Parallax, at.viewDir);
            float4 texel = tex2D(_MainTex, at.uv_MainTex + shift);
            @DETAIL@texel.rgb *= tex2D(_Detail, at.uv_Detail).rgb * unity_ColorSpaceDouble.r;
            @DECAL@float4 decal = tex2D(_DecalTex, at.uv_DecalTex);
            @DECAL@texel.rgb = lerp(texel.rgb, decal.rgb, decal.a);
            o.Albedo = texel.rgb * _Color.rgb;
            o.Alpha = texel.a * _Color.a;
            o.Gloss = texel.a;
            o.Specular = _Shininess;
            @SPECULAR@@MOBILE@_SpecColor = 1;
            @BUMPED@o.Normal = UnpackNormal(tex2D(_BumpMap, at.uv_BumpMap + shift));
            @GLOWING@o.Emission = o.Albedo * tex2D(_Illum, at.uv_Illum + shift).a * _Emission;
            @REFLECTIVE@float3 mirrored = at.worldRefl;
            @REFLECTIVE@@BUMPED@mirrored = WorldReflectionVector(at, o.Normal);
            @REFLECTIVE@o.Emission = texCUBE(_Cube, mirrored).rgb * texel.a * _ReflectColor.rgb;
        }
        ENDCG
    }
    @CUTOUT@Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
    @NOT_CUTOUT@@NOT_TRANSPARENT@Fallback "Legacy Shaders/VertexLit"
}
