// The forward pass of Unlit.
#pragma once

#include "passes/BaseSurface.hlsl"
#include "universal/Unlit.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float fogCoord : TEXCOORD1; // z in view space.
};

Varyings UnlitPassVertex(Attributes vertex) {
    VertexPositionInputs places = GetVertexPositionInputs(vertex.positionOS.xyz);
    Varyings at = {places.positionCS, TRANSFORM_TEX(vertex.uv, _BaseMap), places.positionVS.z};
    return at;
}

float4 UnlitPassFragment(Varyings at) : SV_Target {
    SurfaceData surface = ShadercastBaseSurface(at.uv);
    return float4(MixFog(surface.albedo, ShadercastFogFactorInView(at.fogCoord)), OutputAlpha(surface.alpha, IsSurfaceTypeTransparent(_Surface)));
}
