// The DepthOnly pass of a material with a base map.
#ifndef UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED
#define UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED

#include "passes/CutOut.hlsl"
#include "universal/Core.hlsl"

struct Attributes {
    float4 position : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings DepthOnlyVertex(Attributes vertex) {
    Varyings at = {TransformObjectToHClip(vertex.position.xyz), SHADERCAST_CUT_OUT_UV(vertex.texcoord)};
    return at;
}

float4 DepthOnlyFragment(Varyings at) : SV_Target {
    SHADERCAST_CUT_OUT(at.uv);
    return at.positionCS.z;
}

#endif
