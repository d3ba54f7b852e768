// What Unity gives to the materials of Maya's and 3ds Max's interactive shader. Each quantity is a value or else a map.
Shader "@NAME@" {
    Properties {
        [Enum(Off, 0, On, 1)] _UseColorMap ("Use the colour map", Float) = 0
        [MainColor] _Color ("Colour", Color) = (0, 0, 0, 0)
        [MainTexture] [NoScaleOffset] _MainTex ("Colour map", 2D) = "white" {}
        [Enum(Off, 0, On, 1)] _UseNormalMap ("Use the normal map", Float) = 0
        [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        [Enum(Off, 0, On, 1)] _UseMetallicMap ("Use the metallic map", Float) = 0
        _Metallic ("Metallic", Range(0, 1)) = 0
        [NoScaleOffset] _MetallicGlossMap ("Metallic map", 2D) = "white" {}
        [Enum(Off, 0, On, 1)] _UseRoughnessMap ("Use the roughness map", Float) = 0
        _Glossiness ("Roughness", Range(0, 1)) = 0
        [NoScaleOffset] _SpecGlossMap ("Roughness map", 2D) = "white" {}
        [Enum(Off, 0, On, 1)] _UseEmissiveMap ("Use the emission map", Float) = 0
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 0)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        @OPAQUE@[Enum(Off, 0, On, 1)] _UseAoMap ("Use the occlusion map", Float) = 0
        @OPAQUE@[NoScaleOffset] _OcclusionMap ("Occlusion map", 2D) = "white" {}
        @NOT_OPAQUE@[Enum(Off, 0, On, 1)] _UseOpacityMap ("Use the opacity map", Float) = 0
        @MASKED@[NoScaleOffset] _OcclusionMap ("Opacity map", 2D) = "white" {}
        @MASKED@_OpacityThreshold ("Cutoff", Range(0, 1)) = 0.5
        @BLENDED@_Opacity ("Opacity", Range(0, 1)) = 1
        _UvTiling ("Tiling", Vector) = (1, 1, 0, 0)
        _UvOffset ("Offset", Vector) = (0, 0, 0, 0)
    }

    HLSLINCLUDE
    #pragma target 3.0
    #include "Packages/com.unity.render-pipelines.universal/Shaders/SurfacePasses.hlsl"

    sampler2D _MainTex, _BumpMap, _MetallicGlossMap, _SpecGlossMap, _EmissionMap, _OcclusionMap;
    float4 _Color, _EmissionColor, _UvTiling, _UvOffset;
    float _UseColorMap, _UseNormalMap, _UseMetallicMap, _UseRoughnessMap, _UseEmissiveMap, _UseAoMap, _UseOpacityMap;
    float _Metallic, _Glossiness, _Opacity, _OpacityThreshold;

    float4 ShapeVertex(inout ShadercastVertex vertex) {
        vertex.uv0 = vertex.uv0 * _UvTiling + _UvOffset;
        return 0;
    }

    float4 choose(bool mapped, sampler2D map, float2 uv, float4 value) {
        if (mapped) value = tex2D(map, uv);
        return value;
    }

    SurfaceData DescribeSurface(ShadercastPoint at) {
        SurfaceData surface = ShadercastPlainSurface(choose(_UseColorMap, _MainTex, at.uv, _Color).rgb, 1);
        surface.normalTS = UnpackNormal(choose(_UseNormalMap, _BumpMap, at.uv, float4(0.5, 0.5, 1, 1)));
        surface.metallic = saturate(choose(_UseMetallicMap, _MetallicGlossMap, at.uv, _Metallic).r);
        surface.smoothness = saturate(1 - sqrt(choose(_UseRoughnessMap, _SpecGlossMap, at.uv, _Glossiness).r));
        surface.emission = choose(_UseEmissiveMap, _EmissionMap, at.uv, _EmissionColor).rgb;
        @OPAQUE@surface.occlusion = choose(_UseAoMap, _OcclusionMap, at.uv, 1).r;
        @MASKED@clip(choose(_UseOpacityMap, _OcclusionMap, at.uv, 1).r - _OpacityThreshold);
        @BLENDED@surface.alpha = choose(_UseOpacityMap, _MainTex, at.uv, _Opacity).a;
        return surface;
    }

    float4 shade(ShadercastPoint at) : SV_Target {
        SurfaceData surface = DescribeSurface(at);
        InputData pixel = ShadercastPixel(at, surface);
        return ShadercastFinish(UniversalFragmentPBR(pixel, surface), pixel.fogCoord, true);
    }
    ENDHLSL

    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        @OPAQUE@Tags { "RenderType" = "Opaque" }
        @MASKED@Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        @BLENDED@Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
@SURFACE_PASSES@
    }
}
