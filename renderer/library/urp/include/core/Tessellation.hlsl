// How finely to cut a triangle, and how to round it. Each edge is named for the corner that it faces.
#pragma once

#include "core/GeometricTools.hlsl"

#define TESSELLATION_INTERPOLATE_BARY(member, weights) \
    output.member = weights.x * input0.member + weights.y * input1.member + weights.z * input2.member

float3 PhongTessellation(float3 position, float3 a, float3 b, float3 c, float3 normal_a, float3 normal_b, float3 normal_c,
                         float3 weights, float roundness) {
    float3x3 on_planes = float3x3(ProjectPointOnPlane(position, a, normal_a), ProjectPointOnPlane(position, b, normal_b),
                                  ProjectPointOnPlane(position, c, normal_c));
    return lerp(position, mul(weights, on_planes), roundness);
}

float3 GetScreenSpaceTessFactor(float3 a, float3 b, float3 c, float4x4 to_clip, float4 screen, float pixels) {
    float2 at_a = screen.xy * ComputeNormalizedDeviceCoordinates(a, to_clip);
    float2 at_b = screen.xy * ComputeNormalizedDeviceCoordinates(b, to_clip);
    float2 at_c = screen.xy * ComputeNormalizedDeviceCoordinates(c, to_clip);
    return saturate(float3(distance(at_b, at_c), distance(at_c, at_a), distance(at_a, at_b)) / pixels);
}

float3 GetDistanceBasedTessFactor(float3 a, float3 b, float3 c, float3 eye, float near, float far) {
    float3 away = float3(distance(eye, (b + c) / 2), distance(eye, (c + a) / 2), distance(eye, (a + b) / 2));
    return saturate((far - away) / (far - near));
}

float4 CalcTriTessFactorsFromEdgeTessFactors(float3 edges) { return float4(edges, Avg3(edges.x, edges.y, edges.z)); }
