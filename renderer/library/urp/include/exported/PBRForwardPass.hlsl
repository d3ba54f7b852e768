// The forward pass of an exported Lit graph.
#pragma once

#include "exported/Stages.hlsl"

void InitializeInputData(Varyings at, SurfaceDescription graph, out InputData pixel) {
    pixel = ShadercastPixel(at.positionWS, ShadercastGraphNormal(at, graph), at.positionCS, SHADERCAST_LIGHTMAP_UV(at),
                            at.fogFactorAndVertexLight.yzw);
}

SurfaceData ShadercastGraphSurface(SurfaceDescription graph) {
    float alpha = saturate(ShadercastGraphAlpha(graph));
    SurfaceData surface = ShadercastPlainSurface(AlphaModulate(graph.SHADERCAST_SLOT(BaseColor, Albedo), alpha), alpha);
#ifdef _SPECULAR_SETUP
    surface.specular = graph.Specular;
#else
    surface.metallic = saturate(graph.Metallic);
#endif
#ifdef _CLEARCOAT
    surface.clearCoatMask = saturate(graph.CoatMask);
    surface.clearCoatSmoothness = saturate(graph.CoatSmoothness);
#endif
    surface.smoothness = saturate(graph.Smoothness);
    surface.occlusion = graph.Occlusion;
    surface.emission = graph.Emission;
    return surface;
}

float4 frag(PackedVaryings packed) : SV_Target {
    Varyings at = UnpackVaryings(packed);
    SurfaceDescription graph = BuildSurfaceDescription(at);
    InputData pixel;
    InitializeInputData(at, graph, pixel);
    return ShadercastFinish(UniversalFragmentPBR(pixel, ShadercastGraphSurface(graph)), pixel.fogCoord, SHADERCAST_TRANSPARENT);
}
