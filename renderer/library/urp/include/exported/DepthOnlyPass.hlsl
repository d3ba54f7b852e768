// The DepthOnly and ShadowCaster passes of an exported graph.
#pragma once

#include "exported/Stages.hlsl"

float4 frag(PackedVaryings packed) : SV_Target {
#if defined(_ALPHATEST_ON) || _AlphaClip
    ShadercastGraphAlpha(BuildSurfaceDescription(UnpackVaryings(packed)));
#endif
    return 0;
}
