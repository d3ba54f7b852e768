// Transfer curves, colour models, look-up tables and tone mapping.
#ifndef UNITY_COLOR_INCLUDED
#define UNITY_COLOR_INCLUDED

#include "core/ACES.hlsl"

// A curve applies to each of a colour's channels but alpha.
#define SHADERCAST_CURVE(name, formula) \
    float3 name(float3 c) { return formula; } \
    float name(float c) { return name(c.xxx).x; } \
    float2 name(float2 c) { return name(c.xyy).xy; } \
    float4 name(float4 c) { return float4(name(c.rgb), c.a); }

SHADERCAST_CURVE(SRGBToLinear, c > 0.04045 ? pow(abs(c + 0.055) / 1.055, 2.4) : c / 12.92)
SHADERCAST_CURVE(LinearToSRGB, c > 0.0031308 ? pow(abs(c), 1 / 2.4) * 1.055 - 0.055 : c * 12.9232102)
SHADERCAST_CURVE(Gamma20ToLinear, c * c)
SHADERCAST_CURVE(LinearToGamma20, sqrt(c))
SHADERCAST_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
SHADERCAST_CURVE(LinearToGamma22, pow(abs(c), 1 / 2.2))
// Ian Taylor's approximations to sRGB.
SHADERCAST_CURVE(FastSRGBToLinear, ((0.305306011 * c + 0.682171111) * c + 0.012522878) * c)
SHADERCAST_CURVE(FastLinearToSRGB, saturate(pow(abs(c), 1 / 2.4) * 1.055 - 0.055))

// ARRI's LogC at exposure index 1000, without its straight toe.
float3 LinearToLogC(float3 color) { return 0.386036 + 0.244161 * log10(max(0, 0.047996 + 5.555556 * color)); }
float3 LogCToLinear(float3 code) { return (pow(10, (code - 0.386036) / 0.244161) - 0.047996) / 5.555556; }

// Colour models

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float Luminance(float4 color) { return Luminance(color.rgb); }
float AcesLuminance(float3 color) { return dot(color, AP1_RGB2Y); }
float AcesLuminance(float4 color) { return AcesLuminance(color.rgb); }
float ScotopicLuminance(float3 xyz) { return xyz.y * (1.33 * (xyz.y + xyz.z) / xyz.x - 0.35); }
float3 Desaturate(float3 color, float saturation) { return lerp(Avg3(color.r, color.g, color.b), color, saturation); }

float3 RgbToHsv(float3 color) {
    float value = Max3(color.r, color.g, color.b), chroma = value - Min3(color.r, color.g, color.b);
    // Each primary's hue, and how far the other two pull from it.
    float3 hues = float3(color.g < color.b, 1.0 / 3, 2.0 / 3) + (color.gbr - color.brg) / (6 * chroma + 1e-4);
    float hue = color.r == value ? hues.r : color.g == value ? hues.g : hues.b;
    return float3(hue, chroma / (value + 1e-4), value);
}

float3 HsvToRgb(float3 hsv) {
    float3 pure = saturate(abs(6 * frac(hsv.x + float3(1, 2.0 / 3, 1.0 / 3)) - 3) - 1);
    return lerp(1, pure, hsv.y) * hsv.z;
}

float RotateHue(float hue, float low, float high) { return hue + high * (hue < low ? 1 : hue > high ? -1 : 0); }

#define YCOCG_CHROMA_BIAS (128.0 / 255)

float3 RGBToYCoCg(float3 color) {
    float purple = (color.r + color.b) / 2;
    return float3(color.g + purple, color.r - color.b, color.g - purple) / 2 + float3(0, YCOCG_CHROMA_BIAS, YCOCG_CHROMA_BIAS);
}

float3 YCoCgToRGB(float3 code) {
    float orange = code.y - YCOCG_CHROMA_BIAS, green = code.z - YCOCG_CHROMA_BIAS;
    return code.x + float3(orange - green, green, -orange - green);
}

// The responses of the eye's cones, in which white is balanced.
float3 LinearToLMS(float3 color) {
    return mul(float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245), color);
}

float3 LMSToLinear(float3 cones) {
    return mul(float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867), cones);
}

float3 xyYtoXYZ(float3 color) { return float3(color.xy, 1 - color.x - color.y) * (color.z / color.y); }
float2 XYZtoxy(float3 xyz) { return xyz.xy / (xyz.x + xyz.y + xyz.z); }

float3 SoftLight(float3 base, float3 light) {
    return base + (2 * light - 1) * (light < 0.5 ? base - base * base : sqrt(base) - base);
}

static const float kRGBMRange = 8;

float4 EncodeRGBM(float3 color) {
    float3 share = color / kRGBMRange;
    float multiplier = ceil(255 * max(1e-5, Max3(share.r, share.g, share.b))) / 255;
    return float4(share / multiplier, multiplier);
}

float3 DecodeRGBM(float4 code) { return code.rgb * (code.a * kRGBMRange); }

// Look-up tables

// `size` is 1 / side and side - 1.
float3 ApplyLut3D(Texture3D table, SamplerState filter, float3 color, float2 size) {
    return table.SampleLevel(filter, (color * size.y + 0.5) * size.x, 0).rgb;
}

// A strip of squares, one for each level of blue. `size` is 1 / width, 1 / height and height - 1.
float3 ApplyLut2D(Texture2D table, SamplerState filter, float3 color, float3 size) {
    float3 cell = color * size.z;
    float2 uv = (cell.rg + 0.5) * size.xy + float2(floor(cell.b) * size.y, 0);
    return lerp(table.SampleLevel(filter, uv, 0).rgb, table.SampleLevel(filter, uv + float2(size.y, 0), 0).rgb, frac(cell.b));
}

// The colour that a place on such a strip stands for. `size` is height, 0.5 / width, 0.5 / height, height / (height - 1).
float3 GetLutStripValue(float2 uv, float4 size) {
    float across = uv.x * size.x;
    return size.w * float3(frac(across) - size.z, uv.y - size.z, 2 * size.z * floor(across));
}

// Tone mapping

TEMPLATE_1_FLT(FastTonemapPerChannel, x, return x / (1 + x))
TEMPLATE_1_FLT(FastTonemapPerChannelInvert, x, return x / (1 - x))
float3 FastTonemap(float3 color, float weight = 1) { return color * (weight / (1 + Max3(color.r, color.g, color.b))); }
float4 FastTonemap(float4 color, float weight = 1) { return float4(FastTonemap(color.rgb, weight), color.a); }
float3 FastTonemapInvert(float3 color) { return color / (1 - Max3(color.r, color.g, color.b)); }
float4 FastTonemapInvert(float4 color) { return float4(FastTonemapInvert(color.rgb), color.a); }
float3 InvertibleTonemap(float3 color) { return saturate(color / (8 + Max3(color.r, color.g, color.b))); }

float3 InvertibleTonemapInverse(float3 color) {
    return color / clamp((1 - Max3(color.r, color.g, color.b)) / 8, 1.0 / 32768, 1);
}

// John Hable's filmic curve.
float3 NeutralCurve(float3 x, float shoulder, float line_gain, float line_angle, float toe, float toe_top, float toe_bottom) {
    float3 bend = shoulder * x * x;
    return (bend + line_angle * line_gain * x + toe * toe_top) / (bend + line_gain * x + toe * toe_bottom) - toe_top / toe_bottom;
}

float3 ShadercastNeutralCurve(float3 x) { return NeutralCurve(x, 0.2, 0.29, 0.24, 0.272, 0.02, 0.3); }

float3 NeutralTonemap(float3 color) {
    float3 white = ShadercastNeutralCurve(5.3);
    return ShadercastNeutralCurve(color / white) / white;
}

// The Academy's glow in dark saturated colours, and its darkening of reds.
float3 ShadercastAcesLook(float3 color) {
    float saturation = rgb_2_saturation(color);
    color *= 1 + glow_fwd(rgb_2_yc(color), RRT_GLOW_GAIN * sigmoid_shaper(5 * saturation - 2), RRT_GLOW_MID);
    float redness = Sq(smoothstep(0, 1, 1 - abs(center_hue(rgb_2_hue(color), RRT_RED_HUE)) * 2 / RRT_RED_WIDTH));
    color.r = lerp(color.r, RRT_RED_PIVOT, redness * saturation * (1 - RRT_RED_SCALE));
    return color;
}

// From ACES to linear sRGB. Stephen Hill's rational fit stands in for the Academy's two splines.
float3 AcesTonemap(float3 aces) {
    float3 scene = max(ACES_to_ACEScg(ShadercastAcesLook(aces)), 0);
    scene = lerp(AcesLuminance(scene), scene, RRT_SAT_FACTOR);
    float3 shown = ((scene + 0.0245786) * scene - 0.000090537) / ((0.983729 * scene + 0.432951) * scene + 0.238081);
    shown = darkSurround_to_dimSurround(shown);
    shown = lerp(AcesLuminance(shown), shown, ODT_SAT_FACTOR);
    return mul(XYZ_2_REC709_MAT, mul(D60_2_D65_CAT, mul(AP1_2_XYZ_MAT, shown)));
}

#endif
