// A sprite, lit or not.
Shader "@NAME@" {
    Properties {
        [NoScaleOffset] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [Toggle(PIXELSNAP_ON)] PixelSnap ("Snap to pixels", Float) = 0
        [HideInInspector] _RendererColor ("Renderer's colour", Color) = (1, 1, 1, 1)
        [HideInInspector] _Flip ("Flip", Vector) = (1, 1, 1, 1)
    }
    SubShader {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Cull Off
        ZWrite Off
        Blend One OneMinusSrcAlpha

        @NOT_LIT@Pass {
        CGPROGRAM
        @NOT_LIT@#pragma vertex SpriteVert
        @NOT_LIT@#pragma fragment SpriteFrag
        @LIT@#pragma surface surf Lambert keepalpha nofog nolightmap
        #pragma multi_compile _ PIXELSNAP_ON
        #include "UnitySprites.cginc"

        @LIT@struct Input {
        @LIT@    float2 uv_MainTex;
        @LIT@    float4 color : COLOR;
        @LIT@};

        @LIT@void surf(Input at, inout SurfaceOutput o) {
        @LIT@    float4 color = SampleSpriteTexture(at.uv_MainTex) * at.color * _Color * _RendererColor;
        @LIT@    o.Albedo = color.rgb * color.a;
        @LIT@    o.Alpha = color.a;
        @LIT@}
        ENDCG
        @NOT_LIT@}
    }
}
