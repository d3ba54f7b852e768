// The pass of a graph that covers the screen. Positions and normals are those of the scene behind each pixel.
#pragma once

#define REQUIRE_DEPTH_TEXTURE 1
#define REQUIRE_NORMAL_TEXTURE 1
#include "graph/UniversalTarget.hlsl"

float4 GraphCover(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_POSITION {
    uv = GetFullScreenTriangleTexCoord(id);
    return ComputeClipSpacePosition(uv, UNITY_NEAR_CLIP_VALUE);
}

float4 GraphFullscreen(float2 uv : TEXCOORD0) : SV_Target {
    GraphVaryings at = (GraphVaryings)0;
    at.position = ComputeWorldSpacePosition(uv, SampleSceneDepth(uv), UNITY_MATRIX_I_VP);
    at.normal = float3(0, 0, 1);
    at.tangent = float4(0, 1, 0, 1);
    at.color = 1;
    at.uv[0].xy = uv;
    GraphPoint IN = GraphLocate(at);
    IN.normal = GraphDirection(SampleSceneNormals(uv), float3(0, 0, 1));
    // Here the view runs away from the eye.
    GraphLookFrom(IN, ComputeWorldSpacePosition(uv, UNITY_RAW_FAR_CLIP_VALUE, UNITY_MATRIX_I_VP) - _WorldSpaceCameraPos);
    IN.raw_screen = float4(uv, 0, 1);
    IN.on_screen = uv;
    IN.pixel = uv * _ScreenParams.xy;
    return GraphDescribe(IN).color;
}
