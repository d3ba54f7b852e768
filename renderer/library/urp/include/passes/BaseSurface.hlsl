// The base map, tinted and cut out. The properties are declared first.
#pragma once

#include "universal/PlainSurface.hlsl"

SurfaceData ShadercastBaseSurface(float2 uv) {
    float4 color = _BaseMap.Sample(sampler_BaseMap, uv) * _BaseColor;
    color.a = AlphaDiscard(color.a, _Cutoff);
    return ShadercastPlainSurface(AlphaModulate(color.rgb, color.a), color.a);
}
