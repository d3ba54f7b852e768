// A vertex in each space, the camera, and places on the screen. Part of Core.hlsl.
#pragma once

// The camera

float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetPrimaryCameraPosition() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float GetCurrentExposureMultiplier() { return 1; }

// Towards the eye.
float3 GetWorldSpaceViewDir(float3 position) {
    return IsPerspectiveProjection() ? _WorldSpaceCameraPos - position : -GetViewForwardDir();
}

float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(GetWorldSpaceViewDir(position)); }

float3 GetObjectSpaceNormalizeViewDir(float3 position) {
    return IsPerspectiveProjection() ? normalize(TransformWorldToObject(_WorldSpaceCameraPos) - position)
                                     : TransformWorldToObjectNormal(-GetViewForwardDir());
}

// The same product, with +z forward in between.
void GetLeftHandedViewSpaceMatrices(out float4x4 to_view, out float4x4 to_clip) {
    float4x4 mirror = k_identity4x4;
    mirror._33 = -1;
    to_view = mul(mirror, UNITY_MATRIX_V);
    to_clip = mul(UNITY_MATRIX_P, mirror);
}

// For an orthographic camera, whose depth buffer is linear.
float LinearDepthToEyeDepth(float stored) { return lerp(_ProjectionParams.z, _ProjectionParams.y, stored); }

// The screen

// After division by w, xy runs from 0 to 1 across the picture.
float4 ComputeScreenPos(float4 clip_position, float y_sign) {
    return float4((clip_position.xy * float2(1, y_sign) + clip_position.w) / 2, clip_position.zw);
}

float4 ComputeScreenPos(float4 clip_position) { return ComputeScreenPos(clip_position, _ProjectionParams.x); }
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
void TransformScreenUV(inout float2 at, float height) { at.y = height * (1 - _ScaleBiasRt.y) - at.y * _ScaleBiasRt.x; }
void TransformScreenUV(inout float2 pixel) { TransformScreenUV(pixel, _ScaledScreenParams.y); }
void TransformNormalizedScreenUV(inout float2 uv) { TransformScreenUV(uv, 1); }

float2 GetNormalizedScreenSpaceUV(float2 pixel) {
    float2 uv = pixel * rcp(_ScaledScreenParams.xy);
    TransformNormalizedScreenUV(uv);
    return uv;
}

float2 GetNormalizedScreenSpaceUV(float4 pixel) { return GetNormalizedScreenSpaceUV(pixel.xy); }

#define UnityStereoTransformScreenSpaceTex(uv) uv

// A vertex

struct VertexPositionInputs {
    float3 positionWS, positionVS;
    float4 positionCS, positionNDC;
};

struct VertexNormalInputs {
    float3 tangentWS, bitangentWS, normalWS;
};

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 world = TransformObjectToWorld(position);
    float4 projected = TransformWorldToHClip(world);
    VertexPositionInputs places = {world, TransformWorldToView(world), projected, ComputeScreenPos(projected)};
    return places;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs axes = {float3(1, 0, 0), float3(0, 1, 0), TransformObjectToWorldNormal(normal)};
    return axes;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent.xyz), tangent.w);
    VertexNormalInputs axes = {frame[0], frame[1], frame[2]};
    return axes;
}

float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return normalize(normal); }

// The object's rendering layers, as bits

uint GetMeshRenderingLayer() { return asuint(unity_RenderingLayer.x); }
uint GetMeshRenderingLightLayer() { return GetMeshRenderingLayer() & DEFAULT_LIGHT_LAYERS; }
float EncodeMeshRenderingLayer(uint layers) { return PackByte(layers & 255); }
uint DecodeMeshRenderingLayer(float code) { return UnpackByte(code); }
