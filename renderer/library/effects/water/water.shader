// Rippling water: a height from layers of noise gives a normal, which bends the view of what lies behind.
Shader "Shadercast/Water" {
    Properties {
        [Header(Ripples)]
        _Scale ("Scale", Float) = 1.5
        _TimeScale ("Flow", Vector) = (0, 1, 0, 0)
        [IntRange] _Complex ("Layers", Range(1, 8)) = 5
        _Effectivity ("Fine detail", Range(0.1, 0.9)) = 0.5
        [Header(Surface)]
        _Distortion ("Refraction", Range(0, 1)) = 1
        _Spec ("Reflectance", Color) = (0.5, 0.5, 0.5, 1)
        _Smooth ("Smoothness", Range(0, 1)) = 1
        _Alpha ("Opacity", Range(0, 1)) = 0.5
        [Header(Show instead)]
        [MaterialToggle] _IsTex ("Noise", Float) = 0
        [MaterialToggle] _ShowNormals ("Normals", Float) = 0
    }
    SubShader {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }
        Cull Off
        GrabPass {}

        CGPROGRAM
        #pragma surface surf StandardSpecular alpha:fade
        #pragma target 3.0

        sampler2D _GrabTexture;
        float4 _TimeScale, _Spec;
        float _Scale, _Effectivity, _Distortion, _Smooth, _Alpha, _IsTex, _ShowNormals;
        int _Complex;

        struct Input {
            float2 uv_MainTex;
            float4 screenPos;
        };

        float slope_at(float2 corner) {
            return -1 + 2 * frac(sin(dot(corner, float2(127.1, 311.7))) * 43758.5453123);
        }

        // Gradient noise about 0.5 whose gradients all lie along the diagonal, which draws the ripples out.
        float noise(float2 position) {
            float2 cell = floor(position), within = frac(position);
            float2 blend = within * within * (3 - 2 * within);
            float along = within.x + within.y;
            float low = lerp(slope_at(cell) * along, slope_at(cell + float2(1, 0)) * (along - 1), blend.x);
            float high = lerp(slope_at(cell + float2(0, 1)) * (along - 1), slope_at(cell + 1) * (along - 2), blend.x);
            return 0.5 + lerp(low, high, blend.y);
        }

        // The height here, one unit along u, and one unit along v.
        float3 heights(float2 position) {
            float3 total = 0;
            float4 ends = float4(position, position + 1);
            float weight = 1;
            for (int layer = 0; layer < _Complex; layer++) {
                weight *= _Effectivity;
                total += weight * float3(noise(ends.xy), noise(ends.zy), noise(ends.xw));
                ends /= _Effectivity;
            }
            return total;
        }

        void surf(Input at, inout SurfaceOutputStandardSpecular o) {
            float3 height = heights(at.uv_MainTex * _Scale + _TimeScale.xy * _Time.y);
            float3 normal = normalize(float3(height.x - height.yz, 1));
            o.Alpha = 1;
            if (_IsTex == 1) {
                o.Albedo = height.x;
            } else if (_ShowNormals == 1) {
                // Decoded here because the picture is encoded afterwards: its bytes are those of a normal map.
                float3 stored = 0.5 + 0.5 * normal;
                o.Emission = IsGammaSpace() ? stored : float3(GammaToLinearSpaceExact(stored.x),
                    GammaToLinearSpaceExact(stored.y), GammaToLinearSpaceExact(stored.z));
            } else {
                o.Albedo = tex2D(_GrabTexture, at.screenPos.xy / at.screenPos.w + normal.xy * _Distortion).rgb;
                o.Normal = normal;
                o.Specular = _Spec.rgb;
                o.Smoothness = _Smooth;
                o.Alpha = _Alpha;
            }
        }
        ENDCG
    }
    Fallback "Diffuse"
}
