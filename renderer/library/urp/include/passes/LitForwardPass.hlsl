// The forward pass of Lit and Complex Lit. InitializeStandardLitSurfaceData comes first, from LitInput.hlsl or the shader.
#ifndef UNIVERSAL_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_PASS_INCLUDED

#include "passes/LitStages.hlsl"

float _Surface;

Varyings LitPassVertex(Attributes vertex) { return ShadercastLitVertex(vertex); }

float4 LitPassFragment(Varyings at) : SV_Target {
#ifdef _PARALLAXMAP
    ApplyPerPixelDisplacement(at.viewDirTS, at.uv);
#endif
    SurfaceData surface;
    InitializeStandardLitSurfaceData(at.uv, surface);
    InputData pixel;
    InitializeInputData(at, surface.normalTS, pixel);
    return ShadercastFinish(UniversalFragmentPBR(pixel, surface), pixel.fogCoord, IsSurfaceTypeTransparent(_Surface));
}

#endif
