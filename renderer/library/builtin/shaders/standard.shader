// The physically based shader, in its three ways of describing a surface.
// A [Toggle] on a texture or colour turns its keyword on when one is given, as Unity's inspector does.
Shader "@NAME@" {
    Properties {
        _Color ("Albedo", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo map", 2D) = "white" {}
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        @NOT_ROUGHNESS@_Glossiness ("Smoothness", Range(0, 1)) = 0.5
        @NOT_ROUGHNESS@_GlossMapScale ("Smoothness of maps", Range(0, 1)) = 1
        @NOT_ROUGHNESS@[Toggle(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A)] _SmoothnessTextureChannel ("Smoothness from albedo alpha", Float) = 0
        @ROUGHNESS@_Glossiness ("Roughness", Range(0, 1)) = 0.5
        @ROUGHNESS@[Toggle(_SPECGLOSSMAP)] [NoScaleOffset] _SpecGlossMap ("Roughness map", 2D) = "white" {}
        @METALLIC@[Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        @ROUGHNESS@_Metallic ("Metallic", Range(0, 1)) = 0
        @NOT_SPECULAR@[Toggle(_METALLICGLOSSMAP)] [NoScaleOffset] _MetallicGlossMap ("Metallic map", 2D) = "white" {}
        @SPECULAR@_SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        @SPECULAR@[Toggle(_SPECGLOSSMAP)] [NoScaleOffset] _SpecGlossMap ("Specular map", 2D) = "white" {}
        [ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
        [ToggleOff] _GlossyReflections ("Reflections", Float) = 1

        [Header(Relief)]
        [Toggle(_NORMALMAP)] [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal strength", Float) = 1
        [Toggle(_PARALLAXMAP)] [NoScaleOffset] _ParallaxMap ("Height map", 2D) = "black" {}
        _Parallax ("Height", Range(0.005, 0.08)) = 0.02
        [NoScaleOffset] _OcclusionMap ("Occlusion map", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1

        [Header(Emission)]
        [Toggle(_EMISSION)] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}

        [Header(Detail)]
        [NoScaleOffset] _DetailMask ("Detail mask", 2D) = "white" {}
        [Toggle(_DETAIL_MULX2)] _DetailAlbedoMap ("Detail albedo", 2D) = "grey" {}
        [Normal] [NoScaleOffset] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail normal strength", Float) = 1
        [Enum(UV0, 0, UV1, 1)] _UVSec ("Detail UV set", Float) = 0

        [HideInInspector] _Mode ("Mode", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
    }

    CGINCLUDE
    #pragma target 3.0
    #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
    #pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    #pragma shader_feature _METALLICGLOSSMAP
    #pragma shader_feature _SPECGLOSSMAP
    #pragma shader_feature _NORMALMAP
    #pragma shader_feature _PARALLAXMAP
    #pragma shader_feature _DETAIL_MULX2
    #pragma shader_feature _SPECULARHIGHLIGHTS_OFF
    @METALLIC@#define UNITY_SETUP_BRDF_INPUT MetallicSetup
    @ROUGHNESS@#define UNITY_SETUP_BRDF_INPUT RoughnessSetup
    ENDCG

    SubShader {
        Tags { "RenderType" = "Opaque" }
        Pass {
            Name "FORWARD"
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex vertForwardBase
            #pragma fragment fragForwardBase
            #pragma multi_compile_fwdbase
            #pragma multi_compile_fog
            #pragma shader_feature _EMISSION
            #pragma shader_feature _GLOSSYREFLECTIONS_OFF
            #include "UnityStandardCore.cginc"
            ENDCG
        }
        Pass {
            Name "FORWARD_DELTA"
            Tags { "LightMode" = "ForwardAdd" }
            Blend [_SrcBlend] One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vertForwardAdd
            #pragma fragment fragForwardAdd
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #include "UnityStandardCore.cginc"
            ENDCG
        }
        Pass {
            Name "SHADOWCASTER"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vertShadowCaster
            #pragma fragment fragShadowCaster
            #pragma multi_compile_shadowcaster
            #include "UnityStandardShadow.cginc"
            ENDCG
        }
        // Never drawn, but UsePass may name them.
        Pass { Name "DEFERRED" Tags { "LightMode" = "Deferred" } }
        Pass { Name "META" Tags { "LightMode" = "Meta" } }
    }
}
