// The forward pass of Baked Lit, which takes only a lightmap or the ambient light.
#pragma once

#include "passes/LitStages.hlsl"
#include "passes/BaseSurface.hlsl"

Varyings BakedLitForwardPassVertex(Attributes vertex) { return ShadercastLitVertex(vertex); }

float4 BakedLitForwardPassFragment(Varyings at) : SV_Target {
    SurfaceData surface = ShadercastBaseSurface(at.uv);
    InputData pixel;
    InitializeInputData(at, SampleNormal(at.uv, _BumpMap, sampler_BumpMap), pixel);
    return ShadercastFinish(float4(surface.albedo * pixel.bakedGI, surface.alpha), pixel.fogCoord, IsSurfaceTypeTransparent(_Surface));
}
