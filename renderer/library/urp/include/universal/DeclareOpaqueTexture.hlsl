// The picture as it was after the opaque objects and the sky.
#ifndef UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED
#define UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED

#include "universal/Core.hlsl"
#include "core/DynamicScaling.hlsl"
#include "core/GlobalSamplers.hlsl"

Texture2D _CameraOpaqueTexture;
SamplerState sampler_CameraOpaqueTexture;
float4 _CameraOpaqueTexture_TexelSize;

float3 SampleSceneColor(float2 uv, SamplerState filter) { return _CameraOpaqueTexture.Sample(filter, uv).rgb; }
float3 SampleSceneColor(float2 uv) { return SampleSceneColor(uv, sampler_CameraOpaqueTexture); }
float3 LoadSceneColor(uint2 pixel) { return _CameraOpaqueTexture.Load(int3(pixel, 0)).rgb; }

#endif
