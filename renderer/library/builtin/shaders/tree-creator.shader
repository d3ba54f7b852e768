// Tree Creator's bark and leaves, standing still. A finished tree wears the optimized ones, whose maps are packed.
Shader "@NAME@" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        @NOT_PACKED@[Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        @NOT_PACKED@_Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        @NOT_PACKED@_GlossMap ("Gloss, in alpha", 2D) = "black" {}
        @PACKED@_BumpSpecMap ("Normal in green and alpha, shininess in red", 2D) = "bump" {}
        _TranslucencyMap ("Translucency in blue; when packed, gloss in alpha", 2D) = "white" {}
        @NOT_CUTOUT@_SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 1)
        @CUTOUT@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.3
        @CUTOUT@_TranslucencyColor ("Light that passes through", Color) = (0.73, 0.85, 0.41, 1)
        @CUTOUT@_TranslucencyViewDependency ("How far that follows the view", Range(0, 1)) = 0.7
        @CUTOUT@_ShadowStrength ("Shadow strength", Range(0, 1)) = 0.8
    }
    SubShader {
        Tags { "RenderType" = "@RENDER_TYPE@" "Queue" = "@QUEUE@" }

        CGPROGRAM
        @NOT_CUTOUT@#pragma surface surf BlinnPhong vertex:TreeVertBark addshadow nolightmap
        @CUTOUT@#pragma surface surf TreeLeaf vertex:TreeVertLeaf addshadow nolightmap
        #pragma target 3.0
        #include "UnityBuiltin3xTreeLibrary.cginc"

        sampler2D _MainTex, _BumpMap, _GlossMap, _BumpSpecMap, _TranslucencyMap;
        float _Cutoff, _Shininess;

        struct Input {
            float2 uv_MainTex;
            float4 color : COLOR; // Its alpha is how open this part is to the sky.
        };

        @NOT_CUTOUT@void surf(Input input, inout SurfaceOutput surface) {
        @CUTOUT@void surf(Input input, inout LeafSurfaceOutput surface) {
            float4 texel = tex2D(_MainTex, input.uv_MainTex), through = tex2D(_TranslucencyMap, input.uv_MainTex);
            @CUTOUT@clip(texel.a - _Cutoff);
            @CUTOUT@surface.Translucency = through.b;
            surface.Albedo = texel.rgb * input.color.rgb * input.color.a;
            @NOT_PACKED@surface.Normal = UnpackNormal(tex2D(_BumpMap, input.uv_MainTex));
            @NOT_PACKED@surface.Gloss = tex2D(_GlossMap, input.uv_MainTex).a;
            @NOT_PACKED@surface.Specular = _Shininess;
            @PACKED@float4 packed = tex2D(_BumpSpecMap, input.uv_MainTex);
            @PACKED@surface.Normal = UnpackNormalDXT5nm(packed);
            @PACKED@surface.Gloss = through.a * _Color.r;
            @PACKED@surface.Specular = packed.r;
            surface.Alpha = 1;
        }
        ENDCG
    }
}
