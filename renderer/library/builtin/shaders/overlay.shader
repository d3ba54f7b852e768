// Particles, text and interface elements: a texture times the vertex colour, blended from both sides.
Shader "@NAME@" {
    Properties {
        @TINTED@_TintColor ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        @COLORED@_Color ("Color", Color) = (1, 1, 1, 1)
        @LIT@_EmisColor ("Emission", Color) = (0.2, 0.2, 0.2, 0)
        @NOT_FLARE@_MainTex ("Texture", 2D) = "white" {}
        @FLARE@_MainTex ("Texture", 2D) = "black" {}
        @PARTICLE@_InvFade ("Soft particles", Range(0.01, 3)) = 1
        @INTERFACE@[Header(Mask)]
        @INTERFACE@[Enum(UnityEngine.Rendering.CompareFunction)] _StencilComp ("Stencil comparison", Float) = 8
        @INTERFACE@[Enum(UnityEngine.Rendering.StencilOp)] _StencilOp ("Stencil operation", Float) = 0
        @INTERFACE@_Stencil ("Stencil value", Float) = 0
        @INTERFACE@_StencilReadMask ("Stencil read mask", Float) = 255
        @INTERFACE@_StencilWriteMask ("Stencil write mask", Float) = 255
        @INTERFACE@_ColorMask ("Color mask", Float) = 15
        @INTERFACE@[Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Discard clear pixels", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }
        Pass {
            Name "DEFAULT"
            @LIT@Tags { "LightMode" = "Vertex" }
            Cull Off
            ZWrite Off
            @TRANSPARENT@Blend SrcAlpha OneMinusSrcAlpha
            @ADDITIVE@Blend SrcAlpha One
            @SCREEN@Blend One OneMinusSrcColor
            @MULTIPLY@Blend Zero SrcColor
            @DOUBLE@Blend DstColor SrcColor
            @PREMULTIPLY@Blend One OneMinusSrcAlpha
            @FLARE@Blend One One
            @DARKENING@Blend One OneMinusSrcAlpha
            @TEXT@ZTest Always
            @FLARE@ZTest Always
            @INTERFACE@ColorMask [_ColorMask]
            @INTERFACE@Stencil { Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            @INTERFACE@#pragma multi_compile _ UNITY_UI_ALPHACLIP
            @NOT_COLORED@#pragma multi_compile_fog
            @PARTICLE@#pragma multi_compile_particles
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _TintColor, _Color, _EmisColor;
            float _InvFade;
            UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);

            struct Tinted {
                float4 position : SV_POSITION;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
                float fogCoord : TEXCOORD1;
                float4 on_screen : TEXCOORD2; // With the distance from the eye as z.
                float3 next_frame : TEXCOORD3; // With how far it has come in as z.
            };

            Tinted vert(appdata_full v) {
                @TINTED@v.color *= 2 * _TintColor;
                @COLORED@v.color *= _Color;
                @LIT@v.color.rgb = saturate(_EmisColor.rgb + v.color.rgb * ShadeVertexLightsFull(v.vertex, v.normal, 8, true) / 2);
                Tinted tinted = {UnityObjectToClipPos(v.vertex), v.color, TRANSFORM_TEX(v.texcoord, _MainTex), 0, (float4)0, (float3)0};
                @FLIPBOOK@tinted.next_frame = float3(TRANSFORM_TEX(v.texcoord.zw, _MainTex), v.texcoord1.x);
            #ifdef SOFTPARTICLES_ON
                tinted.on_screen = ComputeScreenPos(tinted.position);
                tinted.on_screen.z = -UnityObjectToViewPos(v.vertex.xyz).z;
            #endif
                UNITY_TRANSFER_FOG(tinted, tinted.position)
                return tinted;
            }

            float4 frag(Tinted pixel) : SV_Target {
                float4 texel = tex2D(_MainTex, pixel.uv);
                @FLIPBOOK@texel = lerp(texel, tex2D(_MainTex, pixel.next_frame.xy), pixel.next_frame.z);
            #ifdef SOFTPARTICLES_ON
                float behind = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, pixel.on_screen));
                pixel.color.a *= saturate(_InvFade * (behind - pixel.on_screen.z));
            #endif
                @TEXT@texel.rgb = 1;
                float4 color = texel * pixel.color;
                color.a = saturate(color.a);
                @SCREEN@color.rgb *= color.a;
                @MULTIPLY@color = lerp(1, color, color.a);
                @DOUBLE@color = lerp(0.5, float4(2 * color.rgb, color.a), color.a);
                @PREMULTIPLY@color *= pixel.color.a;
                @DARKENING@color.a = (1 - texel.a) * pixel.color.a;
            #ifdef UNITY_UI_ALPHACLIP
                clip(color.a - 0.001);
            #endif
                // Fog fades each to whatever its blending leaves unchanged.
                float4 fog = 0;
                @TRANSPARENT@fog = unity_FogColor;
                @MULTIPLY@fog = 1;
                @DOUBLE@fog = 0.5;
                UNITY_APPLY_FOG_COLOR(pixel.fogCoord, color, fog)
                return color;
            }
            ENDCG
        }
    }
}
