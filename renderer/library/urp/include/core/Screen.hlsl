// Depth, places on the screen, and what neighbouring pixels tell. Part of Common.hlsl.
//
// `uv` runs from 0 to 1 across the picture, from its bottom left. `stored` is what the depth buffer holds.
#pragma once

// Depth. `params` is _ZBufferParams.

float Linear01Depth(float stored, float4 params) { return rcp(stored * params.x + params.y); }
float Linear01DepthFromNear(float stored, float4 params) { return rcp(params.x + params.y / stored); }
float LinearEyeDepth(float stored, float4 params) { return rcp(stored * params.z + params.w); }
float LinearEyeDepth(float3 position, float4x4 to_view) { return abs(dot(to_view[2], float4(position, 1))); }

float LinearEyeDepth(float2 uv, float stored, float4 inverse_row) {
    return rcp(abs(dot(inverse_row, float4(2 * uv - 1, stored, 1))));
}

float EncodeLogarithmicDepth(float depth, float4 how) { return how.w * log2(max(depth * how.z, 0)); }
float DecodeLogarithmicDepth(float code, float4 how) { return exp2(code * how.y) * how.x; }
float EncodeLogarithmicDepthGeneralized(float depth, float4 how) { return log2(max(depth - how.z, 0)) * how.y + how.x; }
float DecodeLogarithmicDepthGeneralized(float code, float4 how) { return DecodeLogarithmicDepth(code, how) + how.z; }
float EncodeInfiniteDepth(float depth, float near) { return saturate(near / depth); }
float DecodeInfiniteDepth(float code, float near) { return near / max(code, FLT_EPS); }

// To and from clip space, whose y runs down the picture

float4 ComputeClipSpacePosition(float2 uv, float stored) { return float4(2 * uv.x - 1, 1 - 2 * uv.y, stored, 1); }

float4 ComputeClipSpacePosition(float3 position, float4x4 to_clip = k_identity4x4) {
    return mul(to_clip, float4(position, 1));
}

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 to_clip = k_identity4x4) {
    float4 projected = ComputeClipSpacePosition(position, to_clip);
    return projected.xyz / projected.w * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0);
}

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 to_clip = k_identity4x4) {
    return ComputeNormalizedDeviceCoordinatesWithZ(position, to_clip).xy;
}

float3 ComputeWorldSpacePosition(float4 clip_position, float4x4 from_clip) {
    float4 position = mul(from_clip, clip_position);
    return position.xyz / position.w;
}

float3 ComputeWorldSpacePosition(float2 uv, float stored, float4x4 from_clip) {
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(uv, stored), from_clip);
}

// Here z is positive in front of the camera.
float3 ComputeViewSpacePosition(float2 uv, float stored, float4x4 from_clip) {
    return ComputeWorldSpacePosition(uv, stored, from_clip) * float3(1, 1, -1);
}

// A pixel, in every space at once

struct PositionInputs {
    float3 positionWS;
    float2 positionNDC;
    uint2 positionSS, tileCoord;
    float deviceDepth, linearDepth;
};

PositionInputs GetPositionInput(float2 pixel, float2 pixel_size, float stored, float depth, float3 position,
                                uint2 tile = 0) {
    PositionInputs place = {position, pixel * pixel_size, uint2(pixel), tile, stored, depth};
    return place;
}

PositionInputs GetPositionInput(float2 pixel, float2 pixel_size, uint2 tile = 0) {
    return GetPositionInput(pixel, pixel_size, 0, 0, (float3)0, tile);
}

PositionInputs GetPositionInput(float2 pixel, float2 pixel_size, float3 position) {
    return GetPositionInput(pixel, pixel_size, 0, 0, position);
}

PositionInputs GetPositionInput(float2 pixel, float2 pixel_size, float stored, float4x4 from_clip, float4x4 to_view,
                                uint2 tile = 0) {
    float3 position = ComputeWorldSpacePosition(pixel * pixel_size, stored, from_clip);
    return GetPositionInput(pixel, pixel_size, stored, LinearEyeDepth(position, to_view), position, tile);
}

void ApplyDepthOffsetPositionInput(float3 to_eye, float offset, float3 forward, float4x4 to_clip, inout PositionInputs place) {
    place.positionWS -= to_eye * offset;
    place.linearDepth += abs(dot(to_eye, forward)) * offset;
    place.deviceDepth = ComputeNormalizedDeviceCoordinatesWithZ(place.positionWS, to_clip).z;
}

// Shapes that cover the screen, from vertex numbers alone

float2 GetFullScreenTriangleTexCoord(uint vertex) { return float2(vertex & 1 ? 2 : 0, vertex & 2 ? -1 : 1); }

float4 GetFullScreenTriangleVertexPosition(uint vertex, float stored = UNITY_NEAR_CLIP_VALUE) {
    return ComputeClipSpacePosition(GetFullScreenTriangleTexCoord(vertex), stored);
}

float2 GetQuadTexCoord(uint vertex) { return float2(vertex >> 1, vertex == 0 || vertex == 3); }

float4 GetQuadVertexPosition(uint vertex, float stored = UNITY_NEAR_CLIP_VALUE) {
    return float4(GetQuadTexCoord(vertex), stored, 1);
}

// Neighbours in a quad of pixels

float2 GetQuadOffset(int2 pixel) { return pixel & 1 ? 1.0 : -1.0; }

#define SHADERCAST_ACROSS(T, stem) \
    T stem##X(T value, int2 pixel) { return value - GetQuadOffset(pixel).x * ddx_fine(value); } \
    T stem##Y(T value, int2 pixel) { return value - GetQuadOffset(pixel).y * ddy_fine(value); } \
    T stem##Diagonal(T value, int2 pixel) { return stem##Y(stem##X(value, pixel), pixel); }
SHADERCAST_ACROSS(float, QuadReadAcross)
SHADERCAST_ACROSS(float3, QuadReadFloat3Across)
SHADERCAST_ACROSS(float4, QuadReadFloat4Across)

// Alpha that goes from 0 to 1 within the pixel that the cutoff crosses.
float SharpenAlpha(float alpha, float cutoff) { return saturate(0.5 + (alpha - cutoff) / max(1e-4, fwidth(alpha))); }

float ShadercastLevel(float span_squared, float bias) { return max(0, log2(span_squared) / 2 - bias); }

float ComputeTextureLOD(float2 along_x, float2 along_y, float2 texels, float bias = 0) {
    return ShadercastLevel(max(dot(Sq(along_x), Sq(texels)), dot(Sq(along_y), Sq(texels))), bias);
}

float ComputeTextureLOD(float2 texel, float bias = 0) { return ComputeTextureLOD(ddx(texel), ddy(texel), float2(1, 1), bias); }
float ComputeTextureLOD(float2 uv, float2 texels, float bias = 0) { return ComputeTextureLOD(uv * texels, bias); }

float ComputeTextureLOD(float3 along_x, float3 along_y, float3 along_z, float texels, float bias = 0) {
    return ShadercastLevel(Sq(texels) * Max3(Length2(along_x), Length2(along_y), Length2(along_z)), bias);
}

uint GetMipCount(Texture2D map, SamplerState) {
    uint width, height, levels;
    map.GetDimensions(0, width, height, levels);
    return levels;
}

// Dissolves one level of detail into the next. A negative share keeps the pixels that the positive one drops.
void LODDitheringTransition(uint2 seed, float share) { clip(share - CopySign(GenerateHashedRandomFloat(seed), share)); }

void LODDitheringTransition(uint3 seed, float share) {
    float noise = GenerateHashedRandomFloat(seed), kept = share + (share < 0);
    clip(kept - (kept < 0.5 ? 1 - noise : noise));
}
