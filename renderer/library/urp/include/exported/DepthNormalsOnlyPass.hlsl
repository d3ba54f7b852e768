// The DepthNormals pass of an exported graph.
#pragma once

#include "exported/Stages.hlsl"

float4 frag(PackedVaryings packed) : SV_Target {
    Varyings at = UnpackVaryings(packed);
    SurfaceDescription graph = BuildSurfaceDescription(at);
#if defined(_ALPHATEST_ON) || _AlphaClip
    ShadercastGraphAlpha(graph);
#endif
    return float4(normalize(ShadercastGraphNormal(at, graph)), 0);
}
