// What the 2D renderer's shaders are made of. There are no 2D lights, and without any a lit sprite shows its own colour.
#pragma once

#include "universal/Core.hlsl"

#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(vertex)
#define SHAPE_LIGHT(index)

void SetUpSpriteInstanceProperties() {}
float3 UnityFlipSprite(float3 position, float2 flip) { return position * float3(flip, 1); }

struct InputData2D {
    float2 uv, lightingUV;
};

struct SurfaceData2D {
    float3 albedo;
    float alpha;
    float4 mask;
    float3 normalTS;
};

void InitializeInputData(float2 uv, float2 screen_uv, out InputData2D pixel) {
    pixel.uv = uv;
    pixel.lightingUV = screen_uv;
}

void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, float3 bump, out SurfaceData2D surface) {
    SurfaceData2D given = {albedo, alpha, mask, bump};
    surface = given;
}

void InitializeInputData(float2 uv, out InputData2D pixel) { InitializeInputData(uv, 0, pixel); }
void InitializeSurfaceData(float3 albedo, float alpha, float4 mask, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, mask, float3(0, 0, 1), surface); }
void InitializeSurfaceData(float3 albedo, float alpha, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, 1, surface); }

float4 CombinedShapeLightShared(float4 color, float4 mask, float2 screen_uv) {
    if (color.a == 0) discard;
    return max(color, 0);
}

float4 CombinedShapeLightShared(SurfaceData2D surface, InputData2D pixel) {
    return CombinedShapeLightShared(float4(surface.albedo, surface.alpha), surface.mask, pixel.lightingUV);
}

float4 NormalsRenderingShared(float4 color, float3 bump, float3 tangent, float3 bitangent, float3 normal) {
    return float4(0.5 + 0.5 * mul(bump, float3x3(tangent, bitangent, normal)), color.a);
}
