// Post Processing's colour functions, beyond those that it shares with the render pipelines.
#ifndef UNITY_POSTFX_COLOR
#define UNITY_POSTFX_COLOR

#include "post/StdLib.hlsl"

#define LUT_SPACE_ENCODE(color) LinearToLogC(color)
#define LUT_SPACE_DECODE(code) LogCToLinear(code)

// Keeps what is brighter than the threshold. `curve` is (threshold - knee, 2 * knee, 0.25 / knee).
float4 QuadraticThreshold(float4 color, float threshold, float3 curve) {
    float brightest = Max3(color.r, color.g, color.b), in_knee = clamp(brightest - curve.x, 0, curve.y);
    return color * max(curve.z * in_knee * in_knee, brightest - threshold) / max(brightest, EPSILON);
}

float3 WhiteBalance(float3 color, float3 gains) { return LMSToLinear(LinearToLMS(color) * gains); }
float3 Saturation(float3 color, float amount) { return lerp(Luminance(color), color, amount); }
float3 Contrast(float3 color, float pivot, float amount) { return lerp(pivot, color, amount); }
float3 ChannelMixer(float3 color, float3 red, float3 green, float3 blue) { return mul(float3x3(red, green, blue), color); }

float3 LiftGammaGainHDR(float3 color, float3 lift, float3 power, float3 gain) {
    color = color * gain + lift;
    return sign(color) * pow(abs(color), power);
}

float3 LiftGammaGainLDR(float3 color, float3 lift, float3 power, float3 gain) {
    return lerp(lift, gain, saturate(pow(saturate(color), power)));
}

// By ITU-R BT.601.
float3 RgbToYCbCr(float3 color) {
    float luma = dot(color, float3(0.299, 0.587, 0.114));
    return float3(luma, (color.b - luma) / 1.772, (color.r - luma) / 1.402);
}

float3 YCbCrToRgb(float3 code) {
    return code.x + float3(1.402 * code.z, -0.344136 * code.y - 0.714136 * code.z, 1.772 * code.y);
}

#endif
