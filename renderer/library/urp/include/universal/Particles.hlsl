// What particle shaders are made of: flip-books, colour modes, fades and distortion. VaryingsParticle and _BaseColor come
// first. `screen` is a position from ComputeScreenPos.
#ifndef UNIVERSAL_PARTICLES_INCLUDED
#define UNIVERSAL_PARTICLES_INCLUDED

#include "core/Color.hlsl"
#include "universal/DeclareDepthTexture.hlsl"
#include "universal/DeclareOpaqueTexture.hlsl"
#include "universal/ParticlesInstancing.hlsl"
#include "universal/SurfaceInput.hlsl"

struct ParticleParams {
    float4 positionWS, vertexColor, projectedPosition, baseColor;
    float3 blendUv;
    float2 uv;
};

// Flip-books: `next` is the place in the following frame, and how far that has taken over.

void GetParticleTexcoords(out float2 uv, float2 given) { uv = given; }

void GetParticleTexcoords(out float2 uv, out float3 next, float4 given, float progress) {
    uv = given.xy;
#ifdef _FLIPBOOKBLENDING_ON
    next = float3(given.zw, progress);
#else
    next = float3(uv, 0.5);
#endif
}

float4 BlendTexture(Texture2D map, SamplerState filter, float2 uv, float3 next) {
#ifdef _FLIPBOOKBLENDING_ON
    return lerp(map.Sample(filter, uv), map.Sample(filter, next.xy), next.z);
#else
    return map.Sample(filter, uv);
#endif
}

float3 SampleNormalTS(float2 uv, float3 next, Texture2D map, SamplerState filter, float strength = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(BlendTexture(map, filter, uv, next), strength);
#else
    return float3(0, 0, 1);
#endif
}

// Colour

float4 GetParticleColor(float4 color) { return color; }
float3 AlphaModulateAndPremultiply(float3 color, float alpha) { return AlphaPremultiply(AlphaModulate(color, alpha), alpha); }

// `summing` is the sign of the particle's colour in a sum, and whether the sum's size is taken.
float4 MixParticleColor(float4 base, float4 particle, float4 summing) {
    float4 mixed = base * particle;
#if defined(_COLOROVERLAY_ON)
    mixed.rgb = base.rgb > 0.5 ? 2 * (base.rgb + particle.rgb - mixed.rgb) - 1 : 2 * mixed.rgb;
#elif defined(_COLORCOLOR_ON)
    mixed.rgb = HsvToRgb(float3(RgbToHsv(particle.rgb).xy, RgbToHsv(base.rgb).z));
#elif defined(_COLORADDSUBDIFF_ON)
    float3 sum = base.rgb + summing.x * particle.rgb;
    mixed.rgb = lerp(sum, abs(sum), summing.y);
#endif
    return mixed;
}

float3 Distortion(float4 color, float3 bump, float strength, float clearness, float4 screen) {
    float3 behind = SampleSceneColor(screen.xy / screen.w + bump.xy * (strength * color.a));
    return lerp(behind, color.rgb, saturate(color.a - clearness));
}

// Fades, which start at a distance and go at a pace

float ShadercastEyeDepth(float stored) {
    return IsPerspectiveProjection() ? LinearEyeDepth(stored, _ZBufferParams) : LinearDepthToEyeDepth(stored);
}

float CameraFade(float start, float pace, float4 screen) { return saturate(pace * (ShadercastEyeDepth(screen.z / screen.w) - start)); }

float SoftParticles(float start, float pace, float4 screen) {
    float gap = ShadercastEyeDepth(SampleSceneDepth(screen.xy / screen.w)) - ShadercastEyeDepth(screen.z / screen.w);
    return max(start, pace) > 0 ? saturate(pace * (gap - start)) : 1;
}

float SoftParticles(float start, float pace, ParticleParams particle) { return SoftParticles(start, pace, particle.projectedPosition); }

// The part of a colour named `albedo` that a fade scales.
#ifdef _ALPHAPREMULTIPLY_ON
#define ALBEDO_MUL albedo
#else
#define ALBEDO_MUL albedo.a
#endif

void InitParticleParams(VaryingsParticle at, out ParticleParams particle) {
    particle = (ParticleParams)0;
    particle.uv = at.texcoord;
    particle.vertexColor = at.color;
    particle.positionWS = at.positionWS;
    particle.baseColor = _BaseColor;
#ifdef _FLIPBOOKBLENDING_ON
    particle.blendUv = at.texcoord2AndBlend;
#endif
#if defined(_FADING_ON) || defined(_SOFTPARTICLES_ON) || defined(_DISTORTION_ON)
    particle.projectedPosition = at.projectedPosition;
#endif
}

#endif
