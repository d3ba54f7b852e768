// The properties of all three particle shaders, and their surfaces.
#pragma once

#include "passes/ParticlesInput.hlsl"
#include "passes/Specular.hlsl"
#include "passes/UnlitInput.hlsl"
#include "universal/Particles.hlsl"

float4 _SoftParticleFadeParams, _CameraFadeParams, _BaseColorAddSubDiff, _EmissionColor;
float _Metallic, _BumpScale, _DistortionStrengthScaled, _DistortionBlend;
Texture2D _MetallicGlossMap;
SamplerState sampler_MetallicGlossMap;

#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
#define CAMERA_NEAR_FADE _CameraFadeParams.x
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y
#define SHADERCAST_FRAMES(map, particle) BlendTexture(map, sampler##map, particle.uv, particle.blendUv)

// Tinted, cut out and faded, but not yet prepared for blending.
float4 ShadercastParticleColor(float4 texel, float4 vertex_color, float4 screen) {
    float4 color = MixParticleColor(texel, vertex_color, _BaseColorAddSubDiff);
    color.a = AlphaDiscard(color.a, _Cutoff);
#ifdef _SOFTPARTICLES_ON
    color.a *= SoftParticles(SOFT_PARTICLE_NEAR_FADE, SOFT_PARTICLE_INV_FADE_DISTANCE, screen);
#endif
#ifdef _FADING_ON
    color.a *= CameraFade(CAMERA_NEAR_FADE, CAMERA_INV_FADE_DISTANCE, screen);
#endif
    return color;
}

float4 SampleAlbedo(float2 uv, float3 next, float4 tint, float4 vertex_color, float4 screen, Texture2D map, SamplerState filter) {
    float4 color = ShadercastParticleColor(BlendTexture(map, filter, uv, next) * tint, vertex_color, screen);
    return float4(AlphaModulateAndPremultiply(color.rgb, color.a), color.a);
}

float4 SampleAlbedo(Texture2D map, SamplerState filter, ParticleParams particle) {
    return SampleAlbedo(particle.uv, particle.blendUv, particle.baseColor, particle.vertexColor, particle.projectedPosition, map, filter);
}

SurfaceData ShadercastParticleSurface(ParticleParams particle, float bump_strength) {
    float4 color = SHADERCAST_FRAMES(_BaseMap, particle) * particle.baseColor;
    color = ShadercastParticleColor(color, particle.vertexColor, particle.projectedPosition);
    SurfaceData surface = ShadercastPlainSurface(color.rgb, color.a);
    surface.normalTS = SampleNormalTS(particle.uv, particle.blendUv, _BumpMap, sampler_BumpMap, bump_strength);
#ifdef _DISTORTION_ON
    surface.albedo = Distortion(color, surface.normalTS, _DistortionStrengthScaled, _DistortionBlend, particle.projectedPosition);
#endif
#ifdef _EMISSION
    surface.emission = SHADERCAST_FRAMES(_EmissionMap, particle).rgb * _EmissionColor.rgb;
#endif
    surface.albedo = AlphaModulate(surface.albedo, color.a);
    return surface;
}

void InitializeParticleLitSurfaceData(ParticleParams particle, out SurfaceData surface) {
    surface = ShadercastParticleSurface(particle, _BumpScale);
    float4 metal = float4(_Metallic.xxx, 1);
#ifdef _METALLICSPECGLOSSMAP
    metal = SHADERCAST_FRAMES(_MetallicGlossMap, particle);
#endif
    surface.metallic = metal.r;
    surface.smoothness = metal.a * _Smoothness;
}

float4 SampleSpecularSmoothness(float2 uv, float3 next, float base_alpha, float4 shine, Texture2D map, SamplerState filter) {
#ifdef _SPECGLOSSMAP
    shine = BlendTexture(map, filter, uv, next);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    shine.a = base_alpha;
#endif
    return shine;
}
