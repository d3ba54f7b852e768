// What alpha does under each of a material's surface options. Part of Core.hlsl.
#pragma once

static const float kSurfaceTypeOpaque = 0, kSurfaceTypeTransparent = 1;

bool IsSurfaceTypeOpaque(float surface) { return surface == kSurfaceTypeOpaque; }
bool IsSurfaceTypeTransparent(float surface) { return surface == kSurfaceTypeTransparent; }
bool IsAlphaToMaskAvailable() { return _AlphaToMaskAvailable; }

// Drops what is below the cutoff. With multisampling, the result is the share of the pixel that is left.
float AlphaClip(float alpha, float cutoff) {
    float coverage = cutoff > 0 ? SharpenAlpha(alpha, cutoff) : 1;
    float kept = IsAlphaToMaskAvailable() ? coverage : alpha * (alpha >= cutoff);
    clip(kept - 1e-4);
    return kept;
}

float AlphaDiscard(float alpha, float cutoff, float extra_cutoff = 0) {
#ifdef _ALPHATEST_ON
    alpha = AlphaClip(alpha, cutoff + extra_cutoff);
#endif
    return alpha;
}

float OutputAlpha(float alpha, bool transparent) {
#ifdef _ALPHATEST_ON
    transparent = transparent || IsAlphaToMaskAvailable();
#endif
    return transparent ? alpha : 1;
}

// Before URP 10.
float OutputAlpha(float alpha) { return saturate(alpha + _DrawObjectPassData.a); }

// When multiplying the picture, white is what changes nothing.
float3 AlphaModulate(float3 color, float alpha) {
#ifdef _ALPHAMODULATE_ON
    color = lerp(1, color, alpha);
#endif
    return color;
}

float3 AlphaPremultiply(float3 color, float alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
    color *= alpha;
#endif
    return color;
}
