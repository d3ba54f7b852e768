// Every pass of the three particle shaders.
#pragma once

#include "passes/ParticlesUnlitInput.hlsl"
#include "passes/Pixel.hlsl"
#include "universal/Unlit.hlsl"

VaryingsParticle ParticlesLitVertex(AttributesParticle vertex) {
    VertexPositionInputs places = GetVertexPositionInputs(vertex.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(vertex.normalOS, vertex.tangentOS);
    VaryingsParticle at = (VaryingsParticle)0;
    at.clipPos = places.positionCS;
    at.positionWS.xyz = places.positionWS;
    at.projectedPosition = places.positionNDC;
    at.normalWS.xyz = axes.normalWS;
    at.tangentWS.xyz = axes.tangentWS;
    at.bitangentWS.xyz = axes.bitangentWS;
    at.viewDirWS = GetWorldSpaceNormalizeViewDir(places.positionWS);
    at.color = vertex.color;
    at.texcoord = vertex.texcoords.xy;
#ifdef _FLIPBOOKBLENDING_ON
    at.texcoord2AndBlend = float3(vertex.texcoords.zw, vertex.texcoordBlend);
#endif
    return at;
}

void InitializeInputData(VaryingsParticle at, float3 bump, out InputData pixel) {
    float3 normal = at.normalWS.xyz;
#ifdef _NORMALMAP
    normal = mul(bump, float3x3(at.tangentWS.xyz, at.bitangentWS.xyz, normal));
#endif
    pixel = ShadercastPixel(at.positionWS.xyz, normal, at.clipPos, 0, 0);
}

void InitializeInputData(VaryingsParticle at, SurfaceData surface, out InputData pixel) { InitializeInputData(at, surface.normalTS, pixel); }

void InitializeSurfaceData(ParticleParams particle, out SurfaceData surface) {
    surface = ShadercastParticleSurface(particle, 1);
    surface.albedo = AlphaPremultiply(surface.albedo, surface.alpha);
}

void ShadercastSimpleParticleSurface(ParticleParams particle, out SurfaceData surface) {
    surface = ShadercastParticleSurface(particle, 1);
    float4 shine = SampleSpecularSmoothness(particle.uv, particle.blendUv, surface.alpha, SHADERCAST_SPECULAR, _SpecGlossMap, sampler_SpecGlossMap);
    surface.specular = shine.rgb;
    surface.smoothness = shine.a;
}

#define SHADERCAST_PARTICLE_FRAGMENT(name, describe, shade) \
    float4 name(VaryingsParticle at) : SV_Target { \
        ParticleParams particle; \
        SurfaceData surface; \
        InputData pixel; \
        InitParticleParams(at, particle); \
        describe(particle, surface); \
        InitializeInputData(at, surface, pixel); \
        return shade; \
    }
#define SHADERCAST_SHADED(model) ShadercastFinish(model(pixel, surface), pixel.fogCoord, IsSurfaceTypeTransparent(_Surface))

SHADERCAST_PARTICLE_FRAGMENT(fragParticleUnlit, InitializeSurfaceData, SHADERCAST_SHADED(UniversalFragmentUnlit))
SHADERCAST_PARTICLE_FRAGMENT(DepthNormalsFragment, InitializeSurfaceData, float4(pixel.normalWS, 0))
SHADERCAST_PARTICLE_FRAGMENT(DepthOnlyFragment, InitializeSurfaceData, at.clipPos.z)
#ifdef SHADERCAST_SIMPLE_PARTICLES
SHADERCAST_PARTICLE_FRAGMENT(ParticlesLitFragment, ShadercastSimpleParticleSurface, SHADERCAST_SHADED(UniversalFragmentBlinnPhong))
#else
SHADERCAST_PARTICLE_FRAGMENT(ParticlesLitFragment, InitializeParticleLitSurfaceData, SHADERCAST_SHADED(UniversalFragmentPBR))
#endif

VaryingsParticle vertParticleUnlit(AttributesParticle vertex) { return ParticlesLitVertex(vertex); }
VaryingsParticle DepthOnlyVertex(AttributesParticle vertex) { return ParticlesLitVertex(vertex); }
VaryingsParticle DepthNormalsVertex(AttributesParticle vertex) { return ParticlesLitVertex(vertex); }
