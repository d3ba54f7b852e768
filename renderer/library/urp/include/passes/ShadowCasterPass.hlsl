// The ShadowCaster pass of a material with a base map.
#ifndef UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED
#define UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED

#include "passes/Casting.hlsl"
#include "passes/CutOut.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

float4 GetShadowPositionHClip(Attributes vertex) {
    return ShadercastCasterPosition(TransformObjectToWorld(vertex.positionOS.xyz), TransformObjectToWorldNormal(vertex.normalOS));
}

Varyings ShadowPassVertex(Attributes vertex) {
    Varyings at = {GetShadowPositionHClip(vertex), SHADERCAST_CUT_OUT_UV(vertex.texcoord)};
    return at;
}

float4 ShadowPassFragment(Varyings at) : SV_Target {
    SHADERCAST_CUT_OUT(at.uv);
    return 0;
}

#endif
