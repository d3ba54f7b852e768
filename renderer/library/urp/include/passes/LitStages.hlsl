// The vertex stage of the lit shaders, and lighting's input from it. Shaders that bring one stage of their own name
// these members, from several versions of URP; whatever nothing reads costs nothing.
#pragma once

#include "core/ParallaxMapping.hlsl"
#include "passes/Pixel.hlsl"

#if defined(_NORMALMAP) || defined(_DETAIL)
#define REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
#endif
#ifdef _PARALLAXMAP
#define REQUIRES_TANGENT_SPACE_VIEW_DIR_INTERPOLATOR
#endif

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1, lightmapUV : TEXCOORD1, dynamicLightmapUV : TEXCOORD2;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1, normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
    float3 viewDirWS : TEXCOORD4, viewDirTS : TEXCOORD5;
    float4 shadowCoord : TEXCOORD6, fogFactorAndVertexLight : TEXCOORD7;
    float fogFactor : TEXCOORD8;
    float2 staticLightmapUV : TEXCOORD9;
    float3 vertexSH : TEXCOORD10;
};

Varyings ShadercastLitVertex(Attributes vertex) {
    Varyings at = (Varyings)0;
    at.uv = TRANSFORM_TEX(vertex.texcoord, _BaseMap);
    at.staticLightmapUV = vertex.staticLightmapUV * unity_LightmapST.xy + unity_LightmapST.zw;
    at.positionWS = TransformObjectToWorld(vertex.positionOS.xyz);
    at.positionCS = TransformWorldToHClip(at.positionWS);
    at.normalWS = TransformObjectToWorldNormal(vertex.normalOS);
    at.tangentWS = float4(TransformObjectToWorldDir(vertex.tangentOS.xyz), vertex.tangentOS.w * GetOddNegativeScale());
    at.viewDirWS = GetWorldSpaceNormalizeViewDir(at.positionWS);
    at.viewDirTS = GetViewDirectionTangentSpace(at.tangentWS, at.normalWS, at.viewDirWS);
    at.shadowCoord = TransformWorldToShadowCoord(at.positionWS);
    at.fogFactor = ComputeFogFactor(at.positionCS.z);
    at.fogFactorAndVertexLight = float4(at.fogFactor, VertexLighting(at.positionWS, at.normalWS));
    return at;
}

void InitializeInputData(Varyings at, float3 bump, out InputData pixel) {
    float3x3 frame = ShadercastTangentFrame(at.normalWS, at.tangentWS);
#ifdef REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
    at.normalWS = mul(bump, frame);
#endif
    pixel = ShadercastPixel(at.positionWS, at.normalWS, at.positionCS, at.staticLightmapUV, at.fogFactorAndVertexLight.yzw);
    pixel.tangentToWorld = frame;
}

// It has been done already.
void InitializeBakedGIData(Varyings at, inout InputData pixel) {}
