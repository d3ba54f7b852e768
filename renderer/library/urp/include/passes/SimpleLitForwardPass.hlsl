// The forward pass of Simple Lit. InitializeSimpleLitSurfaceData comes first, from SimpleLitInput.hlsl or the shader.
#ifndef UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED

#include "passes/LitStages.hlsl"

float _Surface;

Varyings LitPassVertexSimple(Attributes vertex) { return ShadercastLitVertex(vertex); }

float4 LitPassFragmentSimple(Varyings at) : SV_Target {
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(at.uv, surface);
    InputData pixel;
    InitializeInputData(at, surface.normalTS, pixel);
    return ShadercastFinish(UniversalFragmentBlinnPhong(pixel, surface), pixel.fogCoord, IsSurfaceTypeTransparent(_Surface));
}

#endif
