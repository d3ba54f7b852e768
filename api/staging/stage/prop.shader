// The staging's scenery. It is lit without the scene's lights, so that it needs few variants and is never left dark.
Shader "Shadercast/Prop" {
    Properties {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Squares ("Squares across, and their contrast", Vector) = (1, 1, 0, 0)
        _Mark ("Stencil reference", Float) = 0
        [Enum(UnityEngine.Rendering.CompareFunction)] _MarkTest ("Stencil test", Float) = 8
        [Enum(UnityEngine.Rendering.StencilOp)] _Marking ("Stencil operation", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        CGINCLUDE
        #include "UnityCG.cginc"
        ENDCG
        Pass {
            Stencil { Ref [_Mark] Comp [_MarkTest] Pass [_Marking] }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #pragma multi_compile_fog
            float4 _Squares, _Color;

            struct v2f {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float shade : TEXCOORD1;
                UNITY_FOG_COORDS(2)
            };

            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy * _Squares.xy;
                float3 normal = mul((float3x3)UNITY_MATRIX_V, UnityObjectToWorldNormal(v.normal));
                o.shade = 0.5 + 0.5 * saturate(dot(normal, normalize(float3(0.4, 0.75, 0.55))));
                UNITY_TRANSFER_FOG(o, o.pos)
                return o;
            }

            // The squares are two triangle waves, each cut to a square wave whose edges are a pixel wide.
            float4 frag(v2f i) : SV_Target {
                float2 sides = clamp((abs(frac(i.uv / 2 + 0.25) - 0.5) - 0.25) * 4 / (fwidth(i.uv) + 1e-6), -1, 1);
                float4 colour = float4(_Color.rgb * i.shade * (1 + _Squares.z * sides.x * sides.y), 1);
                UNITY_APPLY_FOG(i.fogCoord, colour)
                return colour;
            }
            ENDCG
        }
        Pass {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster
            float4 _ShadowBias; // URP's.
            struct v2f { V2F_SHADOW_CASTER; };

            // Scenery is in the depth texture but casts no shadow on the subject: only a light's pass has a bias.
            v2f vert(appdata_base v) {
                v2f o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                if (any(unity_LightShadowBias) || any(_ShadowBias)) o.pos = 0;
                return o;
            }

            float4 frag(v2f i) : SV_Target { SHADOW_CASTER_FRAGMENT(i) }
            ENDCG
        }
    }
}
