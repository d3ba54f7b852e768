// Cartoon water: cellular noise whose points drift, shaded from water near each point to foam far from all of them.
Shader "Shadercast/Toon Waves" {
    Properties {
        [Header(Waves)]
        [IntRange] _SquareNum ("Cells across", Range(1, 32)) = 5
        _WaveSpeed ("Speed", Range(1, 10)) = 1
        [Header(Colours)]
        [HDR] _WaterColor ("Water", Color) = (0.09, 0.89, 1, 1)
        _FoamColor ("Foam", Color) = (1, 1, 1, 1)
        _FoamPower ("Amount of foam", Range(0, 1)) = 0.6
    }
    SubShader {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            int _SquareNum;
            float _WaveSpeed, _FoamPower;
            float4 _WaterColor, _FoamColor;

            // Where a cell's point is now, from (0, 0) to (1, 1) within the cell.
            float2 cell_point(float2 cell) {
                float2 angle = float2(dot(cell, float2(127.1, 311.7)), dot(cell, float2(269.5, 183.3)));
                float2 phase = -1 + 2 * frac(sin(angle) * 43758.5453123);
                return 0.5 + 0.5 * sin(phase + _Time.x * _WaveSpeed);
            }

            float distance_to_nearest_point(float2 position) {
                float2 home = floor(position), within = frac(position);
                float nearest_squared = 8;
                for (int row = -1; row <= 1; row++) {
                    for (int column = -1; column <= 1; column++) {
                        float2 shift = float2(column, row);
                        float2 to_point = shift + cell_point(home + shift) - within;
                        nearest_squared = min(nearest_squared, dot(to_point, to_point));
                    }
                }
                return sqrt(nearest_squared);
            }

            float4 frag(v2f_img pixel) : SV_Target {
                float foam = smoothstep(1 - _FoamPower, 1, distance_to_nearest_point(pixel.uv * _SquareNum));
                return lerp(_WaterColor, _FoamColor, foam);
            }
            ENDCG
        }
    }
}
