// What URP's post-processing shaders start from.
#ifndef UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#define UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED

#include "universal/Core.hlsl"
#include "core/Blit.hlsl"

Varyings FullscreenVert(Attributes vertex) { return Vert(vertex); }
Varyings VertFullscreenMesh(Attributes vertex) { return Vert(vertex); }

float GetLuminance(float3 color) {
#ifdef _TONEMAP_ACES
    return AcesLuminance(color);
#else
    return Luminance(color);
#endif
}

#ifdef _USE_FAST_SRGB_LINEAR_CONVERSION
#define GetSRGBToLinear FastSRGBToLinear
#define GetLinearToSRGB FastLinearToSRGB
#else
#define GetSRGBToLinear SRGBToLinear
#define GetLinearToSRGB LinearToSRGB
#endif

float3 ApplyVignette(float3 color, float2 uv, float2 centre, float strength, float roundness, float softness, float3 tint) {
    float2 away = (uv - centre) * float2(roundness, 1) * strength;
    return color * lerp(tint, 1, pow(saturate(1 - dot(away, away)), softness));
}

float3 ApplyTonemap(float3 color) {
#if defined(_TONEMAP_ACES)
    color = AcesTonemap(unity_to_ACES(color));
#elif defined(_TONEMAP_NEUTRAL)
    color = NeutralTonemap(color);
#endif
    return saturate(color);
}

// The grain is in a texture's alpha, and `response` takes it out of bright places.
float3 ApplyGrain(float3 color, float2 uv, Texture2D grain, SamplerState filter, float strength, float response, float2 tiling,
                  float2 offset, float inverse_white = 1) {
    float speck = 2 * grain.Sample(filter, uv * tiling + offset).a - 1;
    return color * (1 + speck * strength * (1 - response * sqrt(Luminance(color))));
}

#endif
