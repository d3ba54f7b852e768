// Normals in view space, from the depths of neighbouring pixels.
#pragma once

#include "universal/DeclareDepthTexture.hlsl"

float GetRawDepth(float2 uv) { return SampleSceneDepth(uv); }
float3 ViewSpacePosAtScreenUV(float2 uv) { return ComputeWorldSpacePosition(uv, GetRawDepth(uv), UNITY_MATRIX_I_P); }
float3 ViewSpacePosAtPixelPosition(float2 pixel) { return ViewSpacePosAtScreenUV(pixel * _ScreenSize.zw); }

float3 ShadercastStepInView(float2 from, float2 to) { return ViewSpacePosAtPixelPosition(to) - ViewSpacePosAtPixelPosition(from); }

// Of the steps into and out of a pixel, the one that stays on its surface: the shallower.
float3 ShadercastShallowerStep(float2 pixel, float2 axis) {
    float3 before = ShadercastStepInView(pixel - axis, pixel), after = ShadercastStepInView(pixel, pixel + axis);
    return abs(before.z) < abs(after.z) ? before : after;
}

// Or the one on the side whose depths, carried on, miss this pixel's by less.
float ShadercastDepthMiss(float2 pixel, float2 away) {
    float2 uv = pixel * _ScreenSize.zw, apart = away * _ScreenSize.zw;
    return abs(2 * GetRawDepth(uv + apart) - GetRawDepth(uv + 2 * apart) - GetRawDepth(uv));
}

float3 ShadercastStraighterStep(float2 pixel, float2 axis) {
    float2 from = ShadercastDepthMiss(pixel, -axis) < ShadercastDepthMiss(pixel, axis) ? pixel - axis : pixel;
    return ShadercastStepInView(from, from + axis);
}

float3 ShadercastForwardStep(float2 pixel, float2 axis) { return ShadercastStepInView(pixel, pixel + axis); }
float3 ShadercastCentralStep(float2 pixel, float2 axis) { return ShadercastStepInView(pixel - axis, pixel + axis); }

#define SHADERCAST_RECONSTRUCT(name, along) \
    float3 name(float2 pixel) { return normalize(cross(along(pixel, float2(0, 1)), along(pixel, float2(1, 0)))); }
SHADERCAST_RECONSTRUCT(ReconstructNormalTap3, ShadercastForwardStep)
SHADERCAST_RECONSTRUCT(ReconstructNormalTap4, ShadercastCentralStep)
SHADERCAST_RECONSTRUCT(ReconstructNormalTap5, ShadercastShallowerStep)
SHADERCAST_RECONSTRUCT(ReconstructNormalTap9, ShadercastStraighterStep)

float3 ReconstructNormalDerivative(float2 pixel) {
    float3 position = ViewSpacePosAtPixelPosition(pixel);
    return normalize(cross(ddy(position), ddx(position)));
}
