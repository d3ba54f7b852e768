// The standard particle shaders, whose blending and keywords a material sets.
Shader "@NAME@" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
        @LIT@[Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        @LIT@_Glossiness ("Smoothness", Range(0, 1)) = 0.5
        @LIT@[Toggle(_METALLICGLOSSMAP)] [NoScaleOffset] _MetallicGlossMap ("Metallic map", 2D) = "white" {}
        @LIT@[Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        @LIT@_BumpScale ("Normal strength", Float) = 1
        @DISTORTED@@NOT_LIT@[Normal] [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        @DISTORTED@_DistortionStrength ("How far it bends what is behind", Float) = 1
        @DISTORTED@_DistortionBlend ("How much of that replaces its color", Range(0, 1)) = 0.5
        [Toggle(_EMISSION)] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        [HideInInspector] _ColorAddSubDiff ("Vertex colour's sign, and whether the size of the sum is taken", Vector) = (1, 0, 0, 0)
        [HideInInspector] _CameraFadingEnabled ("Fade near the camera", Float) = 0
        [HideInInspector] _CameraNearFadeDistance ("Invisible within", Float) = 1
        [HideInInspector] _CameraFarFadeDistance ("Whole beyond", Float) = 2
        [HideInInspector] _SoftParticlesEnabled ("Fade near surfaces", Float) = 0
        [HideInInspector] _SoftParticlesNearFadeDistance ("Invisible within", Float) = 0
        [HideInInspector] _SoftParticlesFarFadeDistance ("Whole beyond", Float) = 1
        [Enum(UnityEngine.Rendering.BlendOp)] _BlendOp ("Blend operation", Float) = 0
        [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source factor", Float) = 1
        [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Destination factor", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [Enum(Off, 0, On, 1)] _ZWrite ("Write depth", Float) = 1
    }
    SubShader {
        Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }
        BlendOp [_BlendOp]
        Blend [_SrcBlend] [_DstBlend]
        ZWrite [_ZWrite]
        Cull [_Cull]
        @DISTORTED@GrabPass { "_GrabTexture" }

        CGPROGRAM
        @LIT@#pragma surface surf Standard keepalpha noforwardadd nolightmap vertex:pass_frames finalcolor:add_fog
        @NOT_LIT@#pragma surface surf None keepalpha noambient novertexlights noforwardadd noshadow nolightmap vertex:pass_frames finalcolor:add_fog
        #pragma target 3.0
        #pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
        #pragma shader_feature _EMISSION
        #pragma shader_feature _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
        #pragma shader_feature _FADING_ON
        #pragma shader_feature _REQUIRE_UV2
        #pragma multi_compile_particles
        #pragma shader_feature EFFECT_BUMP
        @LIT@#pragma shader_feature _METALLICGLOSSMAP

        @NOT_DISTORTED@#if defined(EFFECT_BUMP)
        @NOT_DISTORTED@    #error for distortion, use the shader "@NAME@ (Distortion)"
        @NOT_DISTORTED@#endif
        @DISTORTED@sampler2D _GrabTexture;
        @DISTORTED@float _DistortionStrength, _DistortionBlend;

        sampler2D _MainTex, _MetallicGlossMap, _BumpMap, _EmissionMap;
        float4 _Color, _EmissionColor, _ColorAddSubDiff;
        float _Cutoff, _Metallic, _Glossiness, _BumpScale, _DstBlend;
        float _CameraFadingEnabled, _CameraNearFadeDistance, _CameraFarFadeDistance;
        float _SoftParticlesEnabled, _SoftParticlesNearFadeDistance, _SoftParticlesFarFadeDistance;
        float4 _MainTex_ST;
        UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);

        struct Input {
            float2 uv_MainTex;
            float4 color : COLOR;
            float4 screenPos;
            float3 next_frame; // With how far it has come in as z.
        };

        void pass_frames(inout appdata_full v, out Input at) {
            at = (Input)0;
            at.next_frame = float3(v.texcoord.zw * _MainTex_ST.xy + _MainTex_ST.zw, v.texcoord1.x);
        }

        float4 flipbook(sampler2D sheet, Input at) {
        #ifdef _REQUIRE_UV2
            return lerp(tex2D(sheet, at.uv_MainTex), tex2D(sheet, at.next_frame.xy), at.next_frame.z);
        #else
            return tex2D(sheet, at.uv_MainTex);
        #endif
        }

        float brightest(float3 color) { return max(color.r, max(color.g, color.b)); }

        float4 LightingNone(SurfaceOutputStandard s, float3 to_light, float reach) { return float4(s.Albedo, s.Alpha); }

        float3 tint(float3 base, float3 vertex) {
        #if defined(_COLOROVERLAY_ON)
            return base < 0.5 ? 2 * base * vertex : 1 - 2 * (1 - base) * (1 - vertex);
        #elif defined(_COLORCOLOR_ON)
            // The vertex's hue and saturation, with the texture's value.
            return brightest(base) * (brightest(vertex) > 0 ? vertex / brightest(vertex) : 1);
        #elif defined(_COLORADDSUBDIFF_ON)
            float3 sum = base + vertex * _ColorAddSubDiff.x;
            return lerp(sum, abs(sum), _ColorAddSubDiff.y);
        #else
            return base * vertex;
        #endif
        }

        // Fog fades a particle to whatever its blending leaves unchanged.
        void add_fog(Input at, SurfaceOutputStandard o, inout float4 color) {
        #if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
            #if defined(_ALPHAMODULATE_ON)
            float4 fog = 1;
            #elif defined(_ALPHAPREMULTIPLY_ON)
            float4 fog = unity_FogColor * color.a;
            #else
            float4 fog = _DstBlend == 1 ? 0 : unity_FogColor;
            #endif
            UNITY_APPLY_FOG_COLOR(at.screenPos.z, color, fog)
        #endif
        }

        void surf(Input at, inout SurfaceOutputStandard o) {
            float4 color = flipbook(_MainTex, at) * _Color;
            color = float4(tint(color.rgb, at.color.rgb), color.a * at.color.a);
        #ifdef _FADING_ON
            float span = _CameraFarFadeDistance - _CameraNearFadeDistance;
            float fade = _CameraFadingEnabled ? saturate((at.screenPos.w - _CameraNearFadeDistance) / span) : 1;
            #ifdef SOFTPARTICLES_ON
            float gap = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, at.screenPos)) - at.screenPos.w;
            span = _SoftParticlesFarFadeDistance - _SoftParticlesNearFadeDistance;
            fade *= _SoftParticlesEnabled ? saturate((gap - _SoftParticlesNearFadeDistance) / span) : 1;
            #endif
            color.a *= fade;
            #ifdef _ALPHAPREMULTIPLY_ON
            color.rgb *= fade;
            #endif
        #endif
            @DISTORTED@float2 bend = UnpackNormal(flipbook(_BumpMap, at)).xy * (_DistortionStrength / 10 * color.a);
            @DISTORTED@float3 behind = tex2D(_GrabTexture, (at.screenPos.xy + bend) / at.screenPos.w).rgb;
            @DISTORTED@color.rgb = lerp(behind, color.rgb, saturate(color.a - _DistortionBlend));
        #if defined(_ALPHATEST_ON)
            clip(color.a - _Cutoff);
        #elif defined(_ALPHAMODULATE_ON)
            color.rgb = lerp(1, color.rgb, color.a);
        #endif
        #ifdef _EMISSION
            o.Emission = flipbook(_EmissionMap, at).rgb * _EmissionColor.rgb;
        #endif
            o.Albedo = color.rgb;
            o.Alpha = color.a;
            @LIT@o.Metallic = _Metallic;
            @LIT@o.Smoothness = _Glossiness;
        #ifdef _METALLICGLOSSMAP
            float4 metal = tex2D(_MetallicGlossMap, at.uv_MainTex);
            o.Metallic = metal.r;
            o.Smoothness *= metal.a;
        #endif
            @LIT@o.Normal = UnpackScaleNormal(tex2D(_BumpMap, at.uv_MainTex), _BumpScale);
        }
        ENDCG
    }
}
