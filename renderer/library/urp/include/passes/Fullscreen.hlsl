// A pass over the whole screen as URP drew it before version 14: a quad with positions and UVs.
#pragma once

#include "core/GlobalSamplers.hlsl"
#include "universal/Core.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings FullscreenVert(Attributes vertex) {
    Varyings corner = {TransformObjectToHClip(vertex.positionOS.xyz), vertex.uv};
    return corner;
}

Varyings Vert(Attributes vertex) { return FullscreenVert(vertex); }
Varyings VertFullscreenMesh(Attributes vertex) { return FullscreenVert(vertex); }
