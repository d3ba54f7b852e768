// The forward pass of an exported Unlit graph, which has no fog.
#pragma once

#include "exported/Stages.hlsl"

float4 frag(PackedVaryings packed) : SV_Target {
    SurfaceDescription graph = BuildSurfaceDescription(UnpackVaryings(packed));
    float alpha = ShadercastGraphAlpha(graph);
    float3 color = AlphaPremultiply(AlphaModulate(graph.SHADERCAST_SLOT(BaseColor, Color), alpha), alpha);
    return float4(color, OutputAlpha(alpha, SHADERCAST_TRANSPARENT));
}
