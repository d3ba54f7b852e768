// The passes of a graph for URP.
#pragma once

#include "passes/Casting.hlsl"
#include "passes/Pixel.hlsl"
#include "universal/ShaderGraphFunctions.hlsl"

#define GRAPH_PIXEL(window) (GetNormalizedScreenSpaceUV(window) * _ScreenParams.xy)
#include "graph/Stages.hlsl"

GraphVaryings GraphPlace(GraphMesh mesh) {
    GraphVaryings at = GraphShape(mesh);
    at.vertex_light = VertexLighting(at.position, at.normal);
    return at;
}

GraphVaryings GraphCast(GraphMesh mesh) {
    GraphVaryings at = GraphShape(mesh);
    at.window = ShadercastCasterPosition(at.position, at.normal);
    return at;
}

float4 GraphNormal(GraphVaryings at, bool is_front : SV_IsFrontFace) : SV_Target {
    return float4(normalize(GraphDescribe(at, is_front).normal), 0);
}

float4 GraphLit(GraphVaryings at, bool is_front : SV_IsFrontFace) : SV_Target {
    GraphSurface given = GraphDescribe(at, is_front);
    SurfaceData surface = ShadercastPlainSurface(given.color.rgb, saturate(given.color.a));
    surface.metallic = saturate(given.metallic);
    surface.specular = given.specular;
    surface.smoothness = saturate(given.smoothness);
    surface.occlusion = given.occlusion;
    surface.emission = given.emission;
    surface.clearCoatMask = saturate(given.coat);
    surface.clearCoatSmoothness = saturate(given.coat_smoothness);
    float2 lightmap_uv = at.uv[1].xy * unity_LightmapST.xy + unity_LightmapST.zw;
    InputData pixel = ShadercastPixel(at.position, given.normal, at.window, lightmap_uv, at.vertex_light);
    return ShadercastFinish(UniversalFragmentPBR(pixel, surface), pixel.fogCoord, true);
}
