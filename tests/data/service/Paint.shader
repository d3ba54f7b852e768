Shader "Tests/Paint" {
    Properties {
        _Color ("Colour", Vector) = (1, 0, 0, 1)
        _Rate ("Change of colour a second", Vector) = (0, 0, 0, 0)
        _StuckFrom ("Time from which it never finishes", Float) = 1000000
    }
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            float4 _Color, _Rate;
            float _StuckFrom;

            float4 frag(v2f_img i) : SV_Target {
                float stuck = _Time.y >= _StuckFrom ? 1 + i.uv.x : 0;
                while (stuck > 0) stuck = 1 + frac(stuck * 1.7);
                return _Color + _Rate * _Time.y + stuck;
            }
            ENDCG
        }
    }
}
