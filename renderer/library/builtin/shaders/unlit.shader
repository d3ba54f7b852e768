// A colour or a texture, with no light.
Shader "@NAME@" {
    Properties {
        @FLAT@_Color ("Color", Color) = (1, 1, 1, 1)
        @NOT_FLAT@_MainTex ("Texture", 2D) = "white" {}
        @CUTOUT@_Cutoff ("Alpha cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "RenderType" = "@RENDER_TYPE@" "Queue" = "@QUEUE@" }
        Pass {
            @TRANSPARENT@Blend SrcAlpha OneMinusSrcAlpha
            @TRANSPARENT@ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            float _Cutoff;

            v2f_img vert(appdata_img v) {
                v.texcoord = TRANSFORM_TEX(v.texcoord, _MainTex);
                return vert_img(v);
            }

            float4 frag(v2f_img pixel) : SV_Target {
                @FLAT@float4 color = _Color;
                @NOT_FLAT@float4 color = tex2D(_MainTex, pixel.uv);
                @CUTOUT@clip(color.a - _Cutoff);
                @NOT_TRANSPARENT@color.a = 1;
                return color;
            }
            ENDCG
        }
    }
}
