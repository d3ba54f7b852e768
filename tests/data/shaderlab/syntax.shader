// Every kind of property and state, typed as loosely as Unity allows.
shader "Tests/Syntax" {
    properties {
        [Header(Two words (and more) [nested])] [Space(10)]
        [HDR, Gamma] _Tint ("色", color) = (.5, 0.25f, -1e-1)
        _Size ("A label
over two lines", RANGE(-1, 2.)) = +1.5
        [MaterialToggle] _Glow ("Glow", float) = 1
        [Toggle(FANCY)] _Fancy ("Fancy", Int) = 0
        [ToggleOff] _Shine ("Shine", Float) = 0
        [KeywordEnum(None, Soft Light)] _mode ("Mode", Float) = 1
        [Enum(Off, 0, On, 1)] [SomeoneElses(a, b)] _Write ("Write", Integer) = 0
        [Normal][NoScaleOffset] _Bump ("Bump", 2d) = "Bump"
        _Sky ("Sky", CUBE) = "" { TexGen CubeReflect }
        _Layers ("Layers", 2DArray) = "" {}
        _Size ("Again", Float) = 7
    }
    Category {
        Tags { "Queue" = "transparent - 10" }
        Cull front
        SubShader {
            Zwrite off
            Pass {
                Name "First"
                Blend SrcAlpha [_Destination], One Zero
                Blend 1 One One
                BlendOp RevSub, Max
                ColorMask RB
                ColorMask 0 1
                Offset -1, [_Units]
                ZTest Off
                AlphaToMask True
                Stencil { Ref 3 ReadMask 15 Comp NotEqual CompBack [_Compare] PassFront IncrWrap ZFail Invert }
            }
            Cull Off
            GrabPass { Tags { "LightMode" = "Mine" } "_Behind" }
            UsePass "Other/Shader/Outline"
            Pass {
                Tags { LightMode = forwardadd Queue = Overlay+1 }
                HLSLPROGRAM
                #pragma vertex first // ENDHLSL in a comment ends nothing.
                # pragma fragment /* not this */ second;
                #pragma target 4.5
                #pragma multi_compile __ ONE \
                    TWO
                #pragma shader_feature_local_fragment LONE
                #pragma multi_compile_fwdadd
                #pragma skip_variants SPOT
                #pragma mispelt
                // #pragma hull commented
                #if 0
                #pragma domain dead
                #endif
                ENDHLSL
            }
            Tags { "LightMode" = "ForwardBase" }
        }
    }
    CGINCLUDE
    #pragma shader_feature SHARED
    ENDCG
    FallBack "Diffuse"
    CustomEditor "Inspector"
}
