// URP's shaders for meshes and particles. The surface options give the hidden blending state and its keywords when a
// material is loaded. A [Toggle] on a texture or colour turns its keyword on when one is given, as Unity's inspector does.
Shader "@NAME@" {
    Properties {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Colour", Color) = (1, 1, 1, 1)
        @SHADED@_Smoothness ("Smoothness", Range(0, 1)) = 0.5
        @LIT@[Toggle(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A)] _SmoothnessTextureChannel ("Smoothness from base alpha", Float) = 0
        @LIT@[ToggleOff(_SPECULAR_SETUP)] _WorkflowMode ("Metallic, not specular", Float) = 1
        @LIT@_Metallic ("Metallic", Range(0, 1)) = 0
        @METAL@@PARTICLES@[Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        @METAL@[Toggle(_METALLICSPECGLOSSMAP)] [NoScaleOffset] _MetallicGlossMap ("Metallic map", 2D) = "white" {}
        @LIT@_SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        @LIT@[Toggle(_METALLICSPECGLOSSMAP)] [NoScaleOffset] _SpecGlossMap ("Specular map", 2D) = "white" {}
        @LIT@[ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
        @LIT@[ToggleOff] _EnvironmentReflections ("Reflections", Float) = 1
        @GLOSSY@[ToggleOff(_SPECULAR_COLOR)] _SpecularHighlights ("No highlights", Float) = 1
        @GLOSSY@_SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 0.5)
        @GLOSSY@[Toggle(_SPECGLOSSMAP)] [NoScaleOffset] _SpecGlossMap ("Specular map", 2D) = "white" {}
        @GLOSSY@[Toggle(_GLOSSINESS_FROM_BASE_ALPHA)] _SmoothnessSource ("Smoothness from base alpha", Float) = 0

        @NOT_UNLIT@[Header(Relief)]
        @NOT_UNLIT@[Toggle(_NORMALMAP)] [Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        @METAL@_BumpScale ("Normal strength", Float) = 1
        @LIT@[Toggle(_PARALLAXMAP)] [NoScaleOffset] _ParallaxMap ("Height map", 2D) = "black" {}
        @LIT@_Parallax ("Height", Range(0.005, 0.08)) = 0.005
        @LIT@[Toggle(_OCCLUSIONMAP)] [NoScaleOffset] _OcclusionMap ("Occlusion map", 2D) = "white" {}
        @LIT@_OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1

        @NOT_UNLIT@@NOT_BAKED@[Header(Emission)]
        @NOT_UNLIT@@NOT_BAKED@[Toggle(_EMISSION)] [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        @NOT_UNLIT@@NOT_BAKED@[NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}

        @LIT@[Header(Detail)]
        @LIT@[NoScaleOffset] _DetailMask ("Detail mask", 2D) = "white" {}
        @LIT@[Toggle(_DETAIL_SCALED)] _DetailAlbedoMap ("Detail base map", 2D) = "linearGrey" {}
        @LIT@_DetailAlbedoMapScale ("Detail strength", Range(0, 2)) = 1
        @LIT@[Toggle(_DETAIL_SCALED)] [Normal] [NoScaleOffset] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        @LIT@_DetailNormalMapScale ("Detail normal strength", Range(0, 2)) = 1

        @COATED@[Header(Clear coat)]
        @COATED@[Toggle(_CLEARCOAT)] _ClearCoat ("Clear coat", Float) = 0
        @COATED@[Toggle(_CLEARCOATMAP)] [NoScaleOffset] _ClearCoatMap ("Coat map", 2D) = "white" {}
        @COATED@_ClearCoatMask ("Coat amount", Range(0, 1)) = 0
        @COATED@_ClearCoatSmoothness ("Coat smoothness", Range(0, 1)) = 1

        @PARTICLES@[Header(Particles)]
        @PARTICLES@[Toggle(_FLIPBOOKBLENDING_ON)] _FlipbookBlending ("Blend a flip-book's frames", Float) = 0
        @PARTICLES@[Toggle(_SOFTPARTICLES_ON)] _SoftParticlesEnabled ("Fade near surfaces", Float) = 0
        @PARTICLES@_SoftParticleFadeParams ("Start and pace of that fade", Vector) = (0, 1, 0, 0)
        @PARTICLES@[Toggle(_FADING_ON)] _CameraFadingEnabled ("Fade near the camera", Float) = 0
        @PARTICLES@_CameraFadeParams ("Start and pace of that fade", Vector) = (0, 1e30, 0, 0)
        @PARTICLES@[Toggle(_DISTORTION_ON)] _DistortionEnabled ("Distort what is behind", Float) = 0
        @PARTICLES@_DistortionStrengthScaled ("Distortion", Float) = 0.1
        @PARTICLES@_DistortionBlend ("Clearness", Range(0, 1)) = 0.5
        @PARTICLES@[HideInInspector] _BaseColorAddSubDiff ("Vertex colour's sign, and whether the size of the sum is taken", Vector) = (0, 0, 0, 0)

        [Header(Surface options)]
        [Enum(Opaque, 0, Transparent, 1)] _Surface ("Surface", Float) = 0
        [Enum(Alpha, 0, Premultiply, 1, Additive, 2, Multiply, 3)] _Blend ("Blending", Float) = 0
        @SHADED@[Enum(Off, 0, On, 1)] _BlendModePreserveSpecular ("Keep highlights when transparent", Float) = 1
        [Enum(Both, 0, Back, 1, Front, 2)] _Cull ("Faces", Float) = 2
        [Toggle(_ALPHATEST_ON)] _AlphaClip ("Cut out", Float) = 0
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
        @SHADED@[ToggleOff(_RECEIVE_SHADOWS_OFF)] _ReceiveShadows ("Receive shadows", Float) = 1
        _QueueOffset ("Queue offset", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _SrcBlendAlpha ("Source factor for alpha", Float) = 1
        [HideInInspector] _DstBlendAlpha ("Destination factor for alpha", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
        [HideInInspector] _AlphaToMask ("Alpha to coverage", Float) = 0
        @PARTICLES@[HideInInspector] _BlendOp ("Blend operation", Float) = 0
    }

    HLSLINCLUDE
    #pragma target 3.0
    #pragma shader_feature _ALPHATEST_ON
    @LIT@#pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    @GLOSSY@#pragma shader_feature _GLOSSINESS_FROM_BASE_ALPHA
    @GLOSSY@#define SHADERCAST_OWN_SMOOTHNESS
    @PARTICLES@#pragma shader_feature _FLIPBOOKBLENDING_ON
    @PARTICLES@#pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
    @LIT@#include "Packages/com.unity.render-pipelines.universal/Shaders/LitInput.hlsl"
    @SIMPLE@#include "Packages/com.unity.render-pipelines.universal/Shaders/SimpleLitInput.hlsl"
    @NOT_SHADED@@NOT_PARTICLES@#include "Packages/com.unity.render-pipelines.universal/Shaders/UnlitInput.hlsl"
    @PARTICLES@@NOT_GLOSSY@#include "Packages/com.unity.render-pipelines.universal/Shaders/ParticlesUnlitForwardPass.hlsl"
    @PARTICLES@@GLOSSY@#include "Packages/com.unity.render-pipelines.universal/Shaders/ParticlesSimpleLitForwardPass.hlsl"
    ENDHLSL

    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        @PARTICLES@Tags { "PreviewType" = "Plane" }
        Cull [_Cull]

        Pass {
            @UNLIT@Name "Unlit"
            @BAKED@Name "BakedLit"
            @NOT_UNLIT@@NOT_BAKED@Name "ForwardLit"
            @SHADED@Tags { "LightMode" = "UniversalForward" }
            @BAKED@Tags { "LightMode" = "UniversalForwardOnly" }
            @PARTICLES@BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma multi_compile_fog
            #pragma shader_feature _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
            @SHADED@#include_with_pragmas "Packages/com.unity.render-pipelines.universal/Shaders/LightKeywords.hlsl"
            @BAKED@#pragma multi_compile _ LIGHTMAP_ON
            @BAKED@#pragma multi_compile _ DIRLIGHTMAP_COMBINED
            @SHADED@#pragma shader_feature _RECEIVE_SHADOWS_OFF
            @NOT_UNLIT@#pragma shader_feature _NORMALMAP
            @NOT_UNLIT@#pragma shader_feature _EMISSION
            @METAL@#pragma shader_feature _METALLICSPECGLOSSMAP
            @GLOSSY@#pragma shader_feature _SPECGLOSSMAP
            @GLOSSY@#pragma shader_feature _SPECULAR_COLOR
            @LIT@#pragma shader_feature _SPECULAR_SETUP
            @LIT@#pragma shader_feature _PARALLAXMAP
            @LIT@#pragma shader_feature _OCCLUSIONMAP
            @LIT@#pragma shader_feature _ _DETAIL_MULX2 _DETAIL_SCALED
            @LIT@#pragma shader_feature _SPECULARHIGHLIGHTS_OFF
            @LIT@#pragma shader_feature _ENVIRONMENTREFLECTIONS_OFF
            @COATED@#pragma shader_feature _CLEARCOAT
            @COATED@#pragma shader_feature _CLEARCOATMAP
            @PARTICLES@#pragma shader_feature _SOFTPARTICLES_ON
            @PARTICLES@#pragma shader_feature _FADING_ON
            @PARTICLES@#pragma shader_feature _DISTORTION_ON

            @LIT@#pragma vertex LitPassVertex
            @LIT@#pragma fragment LitPassFragment
            @LIT@#include "Packages/com.unity.render-pipelines.universal/Shaders/LitForwardPass.hlsl"
            @SIMPLE@#pragma vertex LitPassVertexSimple
            @SIMPLE@#pragma fragment LitPassFragmentSimple
            @SIMPLE@#include "Packages/com.unity.render-pipelines.universal/Shaders/SimpleLitForwardPass.hlsl"
            @BAKED@#pragma vertex BakedLitForwardPassVertex
            @BAKED@#pragma fragment BakedLitForwardPassFragment
            @BAKED@#include "Packages/com.unity.render-pipelines.universal/Shaders/BakedLitForwardPass.hlsl"
            @UNLIT@#pragma vertex UnlitPassVertex
            @UNLIT@#pragma fragment UnlitPassFragment
            @UNLIT@#include "Packages/com.unity.render-pipelines.universal/Shaders/UnlitForwardPass.hlsl"
            @PARTICLES@#pragma vertex ParticlesLitVertex
            @PARTICLES@@SHADED@#pragma fragment ParticlesLitFragment
            @PARTICLES@@NOT_SHADED@#pragma fragment fragParticleUnlit
            ENDHLSL
        }
        @SHADED@@NOT_PARTICLES@Pass {
        @SHADED@@NOT_PARTICLES@    Name "ShadowCaster"
        @SHADED@@NOT_PARTICLES@    Tags { "LightMode" = "ShadowCaster" }
        @SHADED@@NOT_PARTICLES@    ColorMask 0
        @SHADED@@NOT_PARTICLES@    HLSLPROGRAM
        @SHADED@@NOT_PARTICLES@    #pragma vertex ShadowPassVertex
        @SHADED@@NOT_PARTICLES@    #pragma fragment ShadowPassFragment
        @SHADED@@NOT_PARTICLES@    #pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW
        @SHADED@@NOT_PARTICLES@    #include "Packages/com.unity.render-pipelines.universal/Shaders/ShadowCasterPass.hlsl"
        @SHADED@@NOT_PARTICLES@    ENDHLSL
        @SHADED@@NOT_PARTICLES@}
        Pass {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma vertex DepthOnlyVertex
            #pragma fragment DepthOnlyFragment
            @NOT_PARTICLES@#include "Packages/com.unity.render-pipelines.universal/Shaders/DepthOnlyPass.hlsl"
            ENDHLSL
        }
        Pass {
            @SHADED@Name "DepthNormals"
            @SHADED@Tags { "LightMode" = "DepthNormals" }
            @NOT_SHADED@Name "DepthNormalsOnly"
            @NOT_SHADED@Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            @NOT_UNLIT@#pragma shader_feature _NORMALMAP
            @LIT@#pragma shader_feature _ _DETAIL_MULX2 _DETAIL_SCALED
            @LIT@#include "Packages/com.unity.render-pipelines.universal/Shaders/LitDepthNormalsPass.hlsl"
            @NOT_LIT@@NOT_PARTICLES@#include "Packages/com.unity.render-pipelines.universal/Shaders/SimpleLitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        // Never drawn, but UsePass may name them.
        Pass { Name "GBuffer" Tags { "LightMode" = "UniversalGBuffer" } }
        Pass { Name "Meta" Tags { "LightMode" = "Meta" } }
        Pass { Name "Universal2D" Tags { "LightMode" = "Universal2D" } ColorMask 0 ZWrite Off }
        Pass { Name "MotionVectors" Tags { "LightMode" = "MotionVectors" } }
        Pass { Name "XRMotionVectors" Tags { "LightMode" = "XRMotionVectors" } }
    }
}
