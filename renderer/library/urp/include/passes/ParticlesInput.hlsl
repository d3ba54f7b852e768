// A particle's vertex, before and after the vertex stage.
#ifndef UNIVERSAL_PARTICLES_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_INPUT_INCLUDED

#include "universal/Lighting.hlsl"

struct AttributesParticle {
    float4 positionOS : POSITION, tangentOS : TANGENT, color : COLOR;
    float3 normalOS : NORMAL;
#ifdef _FLIPBOOKBLENDING_ON
    float4 texcoords : TEXCOORD0;
#else
    float2 texcoords : TEXCOORD0;
#endif
    float texcoordBlend : TEXCOORD1;
};

struct VaryingsParticle {
    float4 clipPos : SV_POSITION, color : COLOR;
    float2 texcoord : TEXCOORD0;
    float4 positionWS : TEXCOORD1;
#ifdef _NORMALMAP
    float4 normalWS : TEXCOORD2;
#else
    float3 normalWS : TEXCOORD2;
#endif
    float4 tangentWS : TEXCOORD3, bitangentWS : TEXCOORD4;
    float3 texcoord2AndBlend : TEXCOORD5;
    float4 projectedPosition : TEXCOORD6, shadowCoord : TEXCOORD7;
    float3 vertexSH : TEXCOORD8, viewDirWS : TEXCOORD9;
};

#endif
