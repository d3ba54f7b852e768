// Replaces objects' shaders to draw _CameraDepthNormalsTexture: pass 0 for opaque ones, and pass 1 for cut-outs.
Shader "Hidden/Shadercast/DepthNormals" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cut-off", Float) = 0.5
    }
    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float4 _MainTex_ST, _Color;
    float _Cutoff;

    struct Varyings {
        float4 position : SV_POSITION;
        float4 normal_depth : TEXCOORD0;
        float2 uv : TEXCOORD1;
    };

    Varyings vert(appdata_base v) {
        Varyings output;
        output.position = UnityObjectToClipPos(v.vertex);
        output.normal_depth = float4(COMPUTE_VIEW_NORMAL, COMPUTE_DEPTH_01);
        output.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
        return output;
    }

    float4 opaque(Varyings input) : SV_Target {
        return EncodeDepthNormal(input.normal_depth.w, normalize(input.normal_depth.xyz));
    }

    float4 cutout(Varyings input) : SV_Target {
        clip(tex2D(_MainTex, input.uv).a * _Color.a - _Cutoff);
        return opaque(input);
    }
    ENDCG
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment opaque
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment cutout
            ENDCG
        }
    }
}
