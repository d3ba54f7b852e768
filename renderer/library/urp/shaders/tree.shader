// SpeedTree's models in still air. Version 7 is matt, and version 8 physically based.
Shader "@NAME@" {
    Properties {
        [MainTexture] [NoScaleOffset] _MainTex ("Base map", 2D) = "white" {}
        [MainColor] _Color ("Colour", Color) = (1, 1, 1, 1)
        [Toggle(EFFECT_BUMP)] [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        @SEVEN@_HueVariation ("Other hue, and how far trees go towards it", Color) = (1, 0.5, 0, 0.1)
        @SEVEN@[NoScaleOffset] _DetailTex ("Branch detail", 2D) = "black" {}
        @SEVEN@_Cutoff ("Cutoff", Range(0, 1)) = 0.333
        @SEVEN@[Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Faces", Float) = 2
        @NOT_SEVEN@_HueVariationColor ("Other hue, and how far trees go towards it", Color) = (1, 0.5, 0, 0.1)
        @NOT_SEVEN@[Toggle(EFFECT_EXTRA_TEX)] [NoScaleOffset] _ExtraTex ("Smoothness, metallic and occlusion map", 2D) = "white" {}
        @NOT_SEVEN@_Glossiness ("Smoothness", Range(0, 1)) = 0.5
        @NOT_SEVEN@_Metallic ("Metallic", Range(0, 1)) = 0
        @NOT_SEVEN@[Toggle(EFFECT_SUBSURFACE)] _SubsurfaceKwToggle ("Let light through", Float) = 0
        @NOT_SEVEN@[NoScaleOffset] _SubsurfaceTex ("Map of that light", 2D) = "white" {}
        @NOT_SEVEN@_SubsurfaceColor ("Colour of that light", Color) = (1, 1, 1, 1)
        @NOT_SEVEN@_SubsurfaceIndirect ("Share of ambient light let through", Range(0, 1)) = 0.25
        @NOT_SEVEN@[Enum(Both, 0, Front, 2)] _TwoSided ("Faces", Float) = 2
    }

    HLSLINCLUDE
    #pragma target 3.0
    #pragma shader_feature EFFECT_BUMP
    #pragma shader_feature EFFECT_HUE_VARIATION
    @SEVEN@@NOT_BILLBOARD@#pragma shader_feature GEOM_TYPE_BRANCH GEOM_TYPE_BRANCH_DETAIL GEOM_TYPE_FROND GEOM_TYPE_LEAF GEOM_TYPE_MESH
    @NOT_SEVEN@#pragma shader_feature EFFECT_EXTRA_TEX
    @NOT_SEVEN@#pragma shader_feature EFFECT_SUBSURFACE
    #include "Packages/com.unity.render-pipelines.universal/Shaders/SurfacePasses.hlsl"

    sampler2D _MainTex, _BumpMap, _DetailTex, _ExtraTex, _SubsurfaceTex;
    float4 _Color, _HueVariation, _HueVariationColor, _SubsurfaceColor;
    float _Cutoff, _Glossiness, _Metallic, _SubsurfaceIndirect;
    @NOT_SEVEN@#define _HueVariation _HueVariationColor
    @NOT_SEVEN@#define _Cutoff 0.3333

    // Gives the place in the detail map, the detail's share (above 2, its own alpha), and this tree's change of hue.
    float4 ShapeVertex(inout ShadercastVertex vertex) {
    #ifdef GEOM_TYPE_LEAF
        // Such a leaf turns about its anchor to face the eye.
        float3 arm = vertex.position - vertex.uv1.xyz;
        if (vertex.color.a == 0) vertex.position = vertex.uv1.xyz + SafeNormalize(mul(arm, (float3x3)UNITY_MATRIX_IT_MV)) * length(arm);
    #endif
        float chance = frac(dot(UNITY_MATRIX_M._14_24_34, 1));
        @SEVEN@chance += frac(vertex.position.x + vertex.normal.x + vertex.normal.y) / 2 - 0.3;
        return float4(vertex.uv2.xy, vertex.color.a == 0 ? vertex.uv2.z : 2.5, saturate(chance * _HueVariation.a));
    }

    // Half of the change in brightness is taken back.
    float3 shift_hue(float3 color, float amount) {
        float3 shifted = lerp(color, _HueVariation.rgb, amount);
        return saturate(shifted * (1 + ReflectivitySpecular(color) / ReflectivitySpecular(shifted)) / 2);
    }

    SurfaceData DescribeSurface(ShadercastPoint at) {
        float4 color = tex2D(_MainTex, at.uv);
    #if !defined(GEOM_TYPE_BRANCH) && !defined(GEOM_TYPE_BRANCH_DETAIL) && !defined(GEOM_TYPE_MESH)
        clip(color.a * _Color.a - _Cutoff);
    #endif
        SurfaceData surface = ShadercastPlainSurface(color.rgb, 1);
    #ifdef EFFECT_BUMP
        surface.normalTS = UnpackNormal(tex2D(_BumpMap, at.uv));
    #endif
    #ifdef GEOM_TYPE_BRANCH_DETAIL
        float4 detail = tex2D(_DetailTex, at.own.xy);
        surface.albedo = lerp(surface.albedo, detail.rgb, at.own.z < 2 ? saturate(at.own.z) : detail.a);
    #endif
        @NOT_SEVEN@surface.albedo *= _Color.rgb;
    #ifdef EFFECT_HUE_VARIATION
        surface.albedo = shift_hue(surface.albedo, at.own.w);
    #endif
        @SEVEN@surface.albedo *= _Color.rgb;
        @SEVEN@@NOT_BILLBOARD@surface.albedo *= at.color.r;
        @NOT_SEVEN@float3 extra = float3(_Glossiness, _Metallic, 1);
    #ifdef EFFECT_EXTRA_TEX
        extra = tex2D(_ExtraTex, at.uv).rgb;
    #endif
        @NOT_SEVEN@surface.smoothness = extra.r;
        @NOT_SEVEN@surface.metallic = extra.g;
        @NOT_SEVEN@surface.occlusion = extra.b * at.color.r;
        return surface;
    }

    float4 shade(ShadercastPoint at) : SV_Target {
        SurfaceData surface = DescribeSurface(at);
        InputData pixel = ShadercastPixel(at, surface);
    #ifdef EFFECT_SUBSURFACE
        Light sun = GetMainLight(pixel.shadowCoord);
        float glow = D_GGX(saturate(-dot(sun.direction, pixel.viewDirectionWS)), 0.7 - surface.smoothness / 2) * sun.shadowAttenuation;
        surface.emission = tex2D(_SubsurfaceTex, at.uv).rgb * _SubsurfaceColor.rgb * (sun.color * glow + pixel.bakedGI * _SubsurfaceIndirect);
    #endif
        @SEVEN@return ShadercastFinish(UniversalFragmentBlinnPhong(pixel, surface), pixel.fogCoord, false);
        @NOT_SEVEN@return ShadercastFinish(UniversalFragmentPBR(pixel, surface), pixel.fogCoord, false);
    }
    ENDHLSL

    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        @SEVEN@Cull [_Cull]
        @NOT_SEVEN@Cull [_TwoSided]
@SURFACE_PASSES@
    }
}
