// The Academy Color Encoding System: its colour spaces and the parts of its rendering transform, under the names and
// with the constants that the Academy publishes.
#ifndef __ACES__
#define __ACES__

#include "core/Common.hlsl"

#define ACEScc_MAX 1.4679964
#define ACEScc_MIDGRAY 0.4135884

static const float3x3 sRGB_2_AP0 = {0.439701, 0.382978, 0.177335, 0.0897923, 0.813423, 0.0967616, 0.017544, 0.111544, 0.870704};
static const float3x3 sRGB_2_AP1 = {0.61319, 0.33951, 0.04737, 0.07021, 0.91634, 0.01345, 0.02062, 0.10957, 0.86961};
static const float3x3 AP0_2_sRGB = {2.52169, -1.13413, -0.38756, -0.27648, 1.37272, -0.09624, -0.01538, -0.15298, 1.16835};
static const float3x3 AP1_2_sRGB = {1.70505, -0.62179, -0.08326, -0.13026, 1.1408, -0.01055, -0.024, -0.12897, 1.15297};
static const float3x3 AP0_2_AP1_MAT = {1.451439, -0.236511, -0.214929, -0.076554, 1.17623, -0.099676, 0.008316, -0.006032, 0.997716};
static const float3x3 AP1_2_AP0_MAT = {0.695452, 0.140679, 0.163869, 0.044795, 0.859671, 0.095534, -0.005526, 0.004025, 1.001501};
static const float3x3 AP1_2_XYZ_MAT = {0.662454, 0.134004, 0.156188, 0.272229, 0.674082, 0.05369, -0.005575, 0.004061, 1.010339};
static const float3x3 XYZ_2_AP1_MAT = {1.641023, -0.324803, -0.236425, -0.663663, 1.615332, 0.016756, 0.011722, -0.008284, 0.988395};
static const float3x3 XYZ_2_REC709_MAT = {3.24097, -1.537383, -0.498611, -0.969244, 1.875968, 0.041555, 0.05563, -0.203977, 1.056972};
static const float3x3 D60_2_D65_CAT = {0.987224, -0.006113, 0.015953, -0.007598, 1.00186, 0.00533, 0.003073, -0.005096, 1.08168};
static const float3 AP1_RGB2Y = {0.272229, 0.674082, 0.0536895};

static const float RRT_GLOW_GAIN = 0.05, RRT_GLOW_MID = 0.08;
static const float RRT_RED_SCALE = 0.82, RRT_RED_PIVOT = 0.03, RRT_RED_HUE = 0, RRT_RED_WIDTH = 135;
static const float RRT_SAT_FACTOR = 0.96, ODT_SAT_FACTOR = 0.93, DIM_SURROUND_GAMMA = 0.9811;

float3 unity_to_ACES(float3 color) { return mul(sRGB_2_AP0, color); }
float3 ACES_to_unity(float3 color) { return mul(AP0_2_sRGB, color); }
float3 unity_to_ACEScg(float3 color) { return mul(sRGB_2_AP1, color); }
float3 ACEScg_to_unity(float3 color) { return mul(AP1_2_sRGB, color); }
float3 ACES_to_ACEScg(float3 color) { return mul(AP0_2_AP1_MAT, color); }
float3 ACEScg_to_ACES(float3 color) { return mul(AP1_2_AP0_MAT, color); }

// A logarithm, with a toe below 2^-15.
TEMPLATE_1_FLT(ACES_to_ACEScc, x, x = clamp(x, 0, HALF_MAX); return (log2(max(x, x / 2 + 1.0 / 65536)) + 9.72) / 17.52)
TEMPLATE_1_FLT(ACEScc_to_ACES, x, x = exp2(17.52 * x - 9.72); return min(min(x, 2 * x - 1.0 / 32768), HALF_MAX))

float3 XYZ_2_xyY(float3 xyz) { return float3(xyz.xy / max(xyz.x + xyz.y + xyz.z, 1e-4), xyz.y); }

float3 xyY_2_XYZ(float3 color) {
    float total = color.z / max(color.y, 1e-4);
    return float3(total * color.x, color.z, total * (1 - color.x - color.y));
}

float rgb_2_saturation(float3 color) {
    color = max(color, 1e-4);
    float most = Max3(color.r, color.g, color.b);
    return (most - Min3(color.r, color.g, color.b)) / max(most, 0.01);
}

// Luminance, raised by the colour's distance from grey.
float rgb_2_yc(float3 color) { return (dot(color, 1) + 1.75 * INV_SQRT2 * distance(color, color.gbr)) / 3; }

// In degrees.
float rgb_2_hue(float3 color) {
    float hue = degrees(atan2(sqrt(3.0) * (color.g - color.b), 2 * color.r - color.g - color.b));
    return all(color == color.gbr) ? 0 : hue + 360 * (hue < 0);
}

float center_hue(float hue, float centre) { return hue - centre + 360 * ((hue - centre < -180) - (hue - centre > 180)); }
float sigmoid_shaper(float x) { return 0.5 + CopySign(1 - Sq(saturate(1 - abs(x) / 2)), x) / 2; }
float glow_fwd(float yc, float gain, float middle) { return gain * saturate(middle / max(yc, FLT_MIN) - 0.5); }

float3 darkSurround_to_dimSurround(float3 color) {
    float3 chromaticity = XYZ_2_xyY(mul(AP1_2_XYZ_MAT, color));
    chromaticity.z = pow(clamp(chromaticity.z, 0, HALF_MAX), DIM_SURROUND_GAMMA);
    return mul(XYZ_2_AP1_MAT, xyY_2_XYZ(chromaticity));
}

#endif
