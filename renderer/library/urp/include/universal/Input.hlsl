// The lights that URP supplies, and what lighting needs to know about a pixel.
#ifndef UNIVERSAL_INPUT_INCLUDED
#define UNIVERSAL_INPUT_INCLUDED

#include "universal/UnityInput.hlsl"
#include "core/SpaceTransforms.hlsl"
#include "core/UnityInstancing.hlsl"

// The path is plain Forward, where each object has a list of lights.
#define USE_FORWARD_PLUS 0
#define USE_CLUSTERED_LIGHTING 0
#define USE_CLUSTER_LIGHT_LOOP 0
#define USE_STRUCTURED_BUFFER_FOR_LIGHT_DATA 0
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 0u
#define MAX_VISIBLE_LIGHTS 32
#define DEFAULT_LIGHT_LAYERS 255u

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS, viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

float4 _ScaledScreenParams;
float2 _GlobalMipBias;
float _AlphaToMaskAvailable;
float4 _DrawObjectPassData; // w is 1 while opaque objects are drawn.

float4 _MainLightPosition; // Towards it.
float4 _MainLightColor;
float4 _MainLightOcclusionProbes; // Picks its channel of a shadow mask.
uint _MainLightLayerMask;

float4 _AdditionalLightsCount; // x is the most that an object takes.
float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS];    // Position, 1; or towards a directional light, 0.
float4 _AdditionalLightsColor[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsAttenuation[MAX_VISIBLE_LIGHTS]; // x is 1 / range^2; zw scale and bias a spot's cosine.
float4 _AdditionalLightsSpotDir[MAX_VISIBLE_LIGHTS];     // Against the way it shines.
float4 _AdditionalLightsOcclusionProbes[MAX_VISIBLE_LIGHTS];
float _AdditionalLightsLayerMasks[MAX_VISIBLE_LIGHTS];

// The surroundings: as one colour, and as the sky alone.
float4 _GlossyEnvironmentColor, _GlossyEnvironmentCubeMap_HDR;
TextureCube _GlossyEnvironmentCubeMap;
SamplerState sampler_GlossyEnvironmentCubeMap;
float4 _SubtractiveShadowColor, _AmbientOcclusionParam;

#endif
