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
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color;
            float _Cutoff;

            struct Plain {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                UNITY_FOG_COORDS(1)
            };

            Plain vert(appdata_img v) {
                Plain plain;
                plain.position = UnityObjectToClipPos(v.vertex);
                plain.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                UNITY_TRANSFER_FOG(plain, plain.position)
                return plain;
            }

            float4 frag(Plain pixel) : SV_Target {
                @FLAT@float4 color = _Color;
                @NOT_FLAT@float4 color = tex2D(_MainTex, pixel.uv);
                @CUTOUT@clip(color.a - _Cutoff);
                @NOT_TRANSPARENT@color.a = 1;
                UNITY_APPLY_FOG(pixel.fogCoord, color)
                return color;
            }
            ENDCG
        }
    }
}
