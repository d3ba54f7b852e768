// Bloom, a vignette, grading and tone mapping, as URP's volumes give them, or with POST_PROCESSING as that package does.
// The passes are those of VolumePass. Each number comes as Unity saves it; what depends only on them is done once a draw.
Shader "Hidden/Shadercast/Volume" {
    HLSLINCLUDE
    #pragma vertex vert
    #pragma multi_compile _ POST_PROCESSING
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

    sampler2D _MainTex, _ShadercastBloom; // The latter is the glow so far, from the level below.
    float4 _MainTex_TexelSize, _ShadercastBloom_TexelSize;
    float4 _Bloom;      // Intensity, threshold, clamp, and scatter or soft knee.
    float4 _BloomTint;  // Its w is the spread of Post Processing's tent, in texels.
    float4 _Adjustment; // Exposure, contrast, hue shift, saturation.
    float4 _Balance;    // Temperature, tint, and the most that the camera's picture can hold.
    float4 _Filter, _Lift, _Gamma, _Gain;
    float4 _Vignette, _VignetteColour; // Intensity, smoothness, roundness, and how much it is squeezed across.
    float4 _VignetteCentre;

    struct Varyings {
        float4 position : SV_POSITION;
        float2 uv : TEXCOORD0;
    };

    Varyings vert(float2 uv : TEXCOORD0) {
        Varyings output = {float4(uv.x * 2 - 1, 1 - uv.y * 2, 0.5, 1), uv};
        return output;
    }

    float3 frame_light(float3 stored) {
    #ifdef UNITY_COLORSPACE_GAMMA
        stored = SRGBToLinear(max(stored, 0));
    #endif
        return clamp(stored, 0, _Balance.z);
    }

    // Bloom

    float3 tap(float2 uv, float2 texels) { return tex2Dlod(_MainTex, float4(uv + texels * _MainTex_TexelSize.xy, 0, 0)).rgb; }

    // Five overlapping boxes: half the weight in the middle one.
    float3 thirteen_taps(float2 uv) {
        float3 sum = 0;
        [unroll] for (int i = 0; i < 4; i++) sum += tap(uv, float2(i % 2, i / 2) - 0.5) / 8;
        [unroll] for (int k = 0; k < 9; k++) {
            float2 at = float2(k % 3, k / 3) - 1;
            sum += tap(uv, at) * ((2 - abs(at.x)) * (2 - abs(at.y)) / 32);
        }
        return sum;
    }

    // The middle nine of the twelfth row of Pascal's triangle.
    static const float BINOMIAL[5] = {924 / 4070.0, 792 / 4070.0, 495 / 4070.0, 220 / 4070.0, 66 / 4070.0};

    float3 wider_glow(float2 uv) {
    #ifdef POST_PROCESSING
        float3 sum = 0;
        [unroll] for (int k = 0; k < 9; k++) {
            float2 at = float2(k % 3, k / 3) - 1;
            float2 place = uv + at * _BloomTint.w * _ShadercastBloom_TexelSize.xy;
            sum += tex2Dlod(_ShadercastBloom, float4(place, 0, 0)).rgb * ((2 - abs(at.x)) * (2 - abs(at.y)) / 16);
        }
        return sum;
    #else
        return tex2Dlod(_ShadercastBloom, float4(uv, 0, 0)).rgb;
    #endif
    }

    // What is over the threshold, with a parabola round the corner.
    float4 extract(Varyings input) : SV_Target {
        float threshold = SRGBToLinear(_Bloom.y);
    #ifdef POST_PROCESSING
        float3 colour = min(frame_light(thirteen_taps(input.uv)), SRGBToLinear(_Bloom.z));
        float knee = threshold * _Bloom.w;
    #else
        float3 colour = min(frame_light(tap(input.uv, 0)), _Bloom.z);
        float knee = threshold / 2;
    #endif
        float brightest = Max3(colour.r, colour.g, colour.b), bend = clamp(brightest - threshold + knee, 0, 2 * knee);
        return float4(colour * (max(brightest - threshold, bend * bend / (4 * knee + 1e-4)) / max(brightest, 1e-4)), 1);
    }

    float4 shrink(Varyings input) : SV_Target {
    #ifdef POST_PROCESSING
        return float4(thirteen_taps(input.uv), 1);
    #else
        float3 sum = 0;
        [unroll] for (int i = -4; i <= 4; i++) sum += tap(input.uv, float2(2 * i, 0)) * BINOMIAL[abs(i)];
        return float4(sum, 1);
    #endif
    }

    // Each bilinear sample stands for two texels.
    float4 blur_down(Varyings input) : SV_Target {
        float3 sum = tap(input.uv, 0) * BINOMIAL[0];
        [unroll] for (int i = 1; i < 5; i += 2) {
            float weight = BINOMIAL[i] + BINOMIAL[i + 1];
            float2 reach = float2(0, i + BINOMIAL[i + 1] / weight);
            sum += (tap(input.uv, reach) + tap(input.uv, -reach)) * weight;
        }
        return float4(sum, 1);
    }

    float4 grow(Varyings input) : SV_Target {
    #ifdef POST_PROCESSING
        return float4(tap(input.uv, 0) + wider_glow(input.uv), 1);
    #else
        return float4(lerp(tap(input.uv, 0), wider_glow(input.uv), lerp(0.05, 0.95, _Bloom.w)), 1);
    #endif
    }

    float3 glow_colour() {
        float3 tint = SRGBToLinear(_BloomTint.rgb);
    #ifdef POST_PROCESSING
        return tint * (exp2(_Bloom.x / 10) - 1);
    #else
        return _Bloom.x * (Luminance(tint) > 0 ? tint / Luminance(tint) : 1);
    #endif
    }

    // Grading

    // The cone response, by CAT02, to a white that is moved from D65 along the daylight locus and across it.
    float3 white_in_lms(float2 shift) {
        float x = 0.31271 - shift.x * (shift.x < 0 ? 0.1 : 0.05), y = 2.87 * x - 3 * x * x - 0.27509507 + shift.y * 0.05;
        float3x3 cones = {0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.0030, 0.0136, 0.9834};
        return mul(cones, float3(x, y, 1 - x - y) / y);
    }

    // A colour wheel shifts each channel by its distance from grey, and its slider shifts them all.
    float3 wheel(float4 saved, float urp_scale, float other_scale) {
    #ifdef POST_PROCESSING
        saved *= other_scale;
    #else
        saved.rgb = SRGBToLinear(saved.rgb) * urp_scale;
    #endif
        return saved.rgb - Luminance(saved.rgb) + saved.w;
    }

    float3 grade(float3 colour) {
        const float MIDDLE_GREY = 0.4135884;
    #ifdef POST_PROCESSING
        const float WHOLE_SHIFT = 60;
    #else
        const float WHOLE_SHIFT = 65;
    #endif
        colour = LMSToLinear(LinearToLMS(colour) * (white_in_lms(0) / white_in_lms(_Balance.xy / WHOLE_SHIFT)));
        if (_Adjustment.y != 0)
            colour = LogCToLinear((LinearToLogC(max(colour, 0)) - MIDDLE_GREY) * (1 + _Adjustment.y / 100) + MIDDLE_GREY);
        colour = max(colour * SRGBToLinear(_Filter.rgb), 0) * (1 + wheel(_Gain, 0.8, 0.8)) + wheel(_Lift, 0.15, 0.2);
        colour = pow(max(colour, 0), 1 / max(1 + wheel(_Gamma, 0.8, 0.8), 1e-3));
        if (_Adjustment.z != 0) {
            float3 hsv = RgbToHsv(colour);
            colour = HsvToRgb(float3(frac(hsv.x + _Adjustment.z / 360), hsv.yz));
        }
        return max(lerp(Luminance(colour), colour, 1 + _Adjustment.w / 100), 0);
    }

    float3 map_tones(float3 colour) {
    #if defined(TONE_NEUTRAL)
        colour = NeutralTonemap(colour);
    #elif defined(TONE_ACES)
        colour = AcesTonemap(unity_to_ACES(colour));
    #endif
        return colour;
    }

    float3 vignette(float2 uv) {
        float2 away = abs(uv - _VignetteCentre.xy) * (3 * _Vignette.x) * float2(_Vignette.w, 1);
        if (_Vignette.z != 1) away = pow(saturate(away), 6 - 5 * _Vignette.z);
        return lerp(_VignetteColour.rgb, 1, pow(saturate(1 - dot(away, away)), 5 * _Vignette.y));
    }

    float4 finish(Varyings input) : SV_Target {
        float4 frame = tex2Dlod(_MainTex, float4(input.uv, 0, 0));
        float3 colour = frame_light(frame.rgb);
    #ifdef BLOOM
        colour += wider_glow(input.uv) * glow_colour();
    #endif
    #ifdef VIGNETTE
        colour *= vignette(input.uv);
    #endif
        colour *= exp2(_Adjustment.x);
    #if defined(GRADE_BEFORE)
        colour = map_tones(grade(colour));
    #elif defined(GRADE_AFTER)
        colour = grade(saturate(map_tones(colour)));
    #else
        colour = map_tones(colour);
    #endif
    #ifdef UNITY_COLORSPACE_GAMMA
        colour = LinearToSRGB(colour);
    #endif
        return float4(colour, frame.a);
    }
    ENDHLSL
    SubShader {
        Cull Off
        Pass {
            HLSLPROGRAM
            #pragma fragment extract
            ENDHLSL
        }
        Pass {
            HLSLPROGRAM
            #pragma fragment shrink
            ENDHLSL
        }
        Pass {
            HLSLPROGRAM
            #pragma fragment blur_down
            ENDHLSL
        }
        Pass {
            HLSLPROGRAM
            #pragma fragment grow
            ENDHLSL
        }
        Pass {
            HLSLPROGRAM
            #pragma fragment finish
            #pragma multi_compile _ BLOOM
            #pragma multi_compile _ VIGNETTE
            #pragma multi_compile _ GRADE_BEFORE GRADE_AFTER
            #pragma multi_compile _ TONE_NEUTRAL TONE_ACES
            ENDHLSL
        }
    }
}
