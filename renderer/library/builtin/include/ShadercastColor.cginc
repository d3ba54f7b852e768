// Colour spaces, and the encodings of bright colours. Part of UnityCG.cginc.
#ifndef SHADERCAST_COLOR_INCLUDED
#define SHADERCAST_COLOR_INCLUDED

// Mid grey, its reciprocal, a dielectric's reflectance (and one minus it), and each channel's share of luminance.
#ifdef UNITY_COLORSPACE_GAMMA
#define unity_ColorSpaceGrey fixed4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble fixed4(2, 2, 2, 2)
#define unity_ColorSpaceDielectricSpec half4(0.220916301, 0.220916301, 0.220916301, 0.779083699)
#define unity_ColorSpaceLuminance half4(0.22, 0.707, 0.071, 0)
bool IsGammaSpace() { return true; }
#else
#define unity_ColorSpaceGrey fixed4(0.214041144, 0.214041144, 0.214041144, 0.5)
#define unity_ColorSpaceDouble fixed4(4.5947938, 4.5947938, 4.5947938, 2)
#define unity_ColorSpaceDielectricSpec half4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance half4(0.0396819152, 0.45802179, 0.00609653955, 1)
bool IsGammaSpace() { return false; }
#endif

// The sRGB curve, continued above 1 as a power of 2.2.
float GammaToLinearSpaceExact(float value) {
    return value >= 1 ? pow(value, 2.2) : value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
}

float LinearToGammaSpaceExact(float value) {
    float below_one = value > 0.0031308 ? 1.055 * pow(value, 1 / 2.4) - 0.055 : max(0, 12.92 * value);
    return value >= 1 ? pow(value, 1 / 2.2) : below_one;
}

// Ian Taylor's approximations to it.
half3 GammaToLinearSpace(half3 color) { return ((0.305306011 * color + 0.682171111) * color + 0.012522878) * color; }
half3 LinearToGammaSpace(half3 color) { return max(0, 1.055 * pow(max(0, color), 1 / 2.4) - 0.055); }

half Luminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
half LinearRgbToLuminance(half3 color) { return dot(color, half3(0.2126729, 0.7151522, 0.072175)); }

// `how` is a texture's _HDR vector: a multiplier, an exponent for alpha, nothing, and whether alpha takes part.
half3 DecodeHDR(half4 texel, half4 how, int gamma) {
    half scale = how.x;
    if (how.w != 0) {
        scale *= pow(lerp(1, texel.a, how.w), gamma ? 1 : how.y);
    }
    return texel.rgb * scale;
}

half3 DecodeHDR(half4 texel, half4 how) { return DecodeHDR(texel, how, IsGammaSpace()); }

half4 UnityEncodeRGBM(half3 color, float brightest) {
    half3 share = color / brightest;
    float multiplier = ceil(255 * max(max(share.r, 0.02), max(share.g, share.b))) / 255;
    return half4(share / multiplier, multiplier);
}

// Baked light. Lightmaps hold linear light in floating point.
#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0
half4 unity_Lightmap_HDR, unity_DynamicLightmap_HDR;
half3 DecodeLightmapRGBM(half4 texel, half4 how) { return DecodeHDR(texel, half4(how.xy, 0, 1)); }
half3 DecodeLightmapDoubleLDR(fixed4 texel, half4 how) { return texel.rgb * how.x; }
half3 DecodeLightmap(fixed4 texel) { return IsGammaSpace() ? LinearToGammaSpace(texel.rgb) : texel.rgb; }
half3 DecodeLightmap(fixed4 texel, half4 how) { return DecodeLightmap(texel); }

half3 DecodeRealtimeLightmap(fixed4 texel) {
    return pow(texel.rgb * (texel.a * unity_DynamicLightmap_HDR.x), unity_DynamicLightmap_HDR.y);
}

half3 DecodeDirectionalLightmap(half3 color, fixed4 direction, half3 normal) {
    return color * (0.5 + dot(normal, direction.xyz - 0.5)) / max(direction.w, 1e-4);
}

#endif
