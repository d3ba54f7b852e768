// How the 2D renderer draws a 3D material: unlit.
#pragma once

#include "passes/UnlitForwardPass.hlsl"

Varyings vert(Attributes vertex) { return UnlitPassVertex(vertex); }

float4 frag(Varyings at) : SV_Target {
    SurfaceData surface = ShadercastBaseSurface(at.uv);
    return float4(AlphaPremultiply(surface.albedo, surface.alpha), surface.alpha);
}
