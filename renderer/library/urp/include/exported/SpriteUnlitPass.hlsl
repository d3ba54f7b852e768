// The pass of an exported sprite graph. There are no 2D lights, so a lit one is drawn the same.
#pragma once

#include "exported/Stages.hlsl"

float4 frag(PackedVaryings packed) : SV_Target {
    Varyings at = UnpackVaryings(packed);
    SurfaceDescription graph = BuildSurfaceDescription(at);
#if !defined(SHADERPASS)
    float4 color = graph.Color;
#elif defined(UNIVERSAL_USELEGACYSPRITEBLOCKS)
    float4 color = graph.SpriteColor;
#else
    float4 color = float4(graph.BaseColor, graph.Alpha);
#endif
#if ALPHA_CLIP_THRESHOLD
    clip(color.a - graph.AlphaClipThreshold);
#endif
#ifndef _DISABLE_COLOR_TINT
    color *= at.color;
#endif
    return color;
}
