// The DepthNormals pass of a material with a base map. SHADERCAST_BUMP(uv), if defined, is its normal in tangent space.
#ifndef UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED

#include "passes/CutOut.hlsl"
#include "universal/Core.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float3 normal : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
};

Varyings DepthNormalsVertex(Attributes vertex) {
    Varyings at = {TransformObjectToHClip(vertex.positionOS.xyz), SHADERCAST_CUT_OUT_UV(vertex.texcoord),
                   TransformObjectToWorldNormal(vertex.normal), TransformObjectToWorldDir(vertex.tangentOS.xyz), vertex.tangentOS.w};
#ifdef SHADERCAST_BUMP
    at.uv = TRANSFORM_TEX(vertex.texcoord, _BaseMap);
#endif
    return at;
}

float4 DepthNormalsFragment(Varyings at) : SV_Target {
    SHADERCAST_CUT_OUT(at.uv);
#ifdef SHADERCAST_BUMP
    at.normalWS = mul(SHADERCAST_BUMP(at.uv), CreateTangentToWorld(at.normalWS, at.tangentWS.xyz, at.tangentWS.w));
#endif
    return float4(normalize(at.normalWS), 0);
}

#endif
