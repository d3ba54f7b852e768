// Shows its texture, dimmed by a slider. It is blue from behind, and if timed it is red after 15 seconds.
Shader "Test/<img src=x onerror=alert(1)>" {
    Properties {
        [Header(<b>Swatch</b>)]
        _Level ("<i>Level</i>", Range(0, 1)) = 1
        _MainTex ("Picture", 2D) = "white" {}
        [Toggle] _Timed ("Timed", Float) = 0
    }
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler2D _MainTex;
            float _Level, _Timed;
            v2f_img vert(appdata_base v) {
                v2f_img pixel = {UnityObjectToClipPos(v.vertex), v.texcoord.xy};
                return pixel;
            }
            float4 frag(v2f_img pixel) : SV_Target {
                if (_WorldSpaceCameraPos.z > 0) return float4(0, 0, 1, 1);
                if (_Timed && _Time.y > 15) return float4(1, 0, 0, 1);
                return tex2D(_MainTex, pixel.uv) * _Level; // The line that tests edit.
            }
            ENDCG
        }
    }
}
