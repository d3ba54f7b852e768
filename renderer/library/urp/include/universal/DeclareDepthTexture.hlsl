// The depth buffer's values for the opaque objects.
#ifndef UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "universal/Core.hlsl"
#include "core/DynamicScaling.hlsl"
#include "core/GlobalSamplers.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;
float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv, SamplerState filter) { return _CameraDepthTexture.Sample(filter, uv).r; }
float SampleSceneDepth(float2 uv) { return SampleSceneDepth(uv, sampler_CameraDepthTexture); }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture.Load(int3(pixel, 0)).r; }

#endif
