// The opaque objects' normals, in world space.
#ifndef UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

#include "universal/Core.hlsl"
#include "core/DynamicScaling.hlsl"
#include "core/GlobalSamplers.hlsl"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;
float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv, SamplerState filter) { return _CameraNormalsTexture.Sample(filter, uv).xyz; }
float3 SampleSceneNormals(float2 uv) { return SampleSceneNormals(uv, sampler_CameraNormalsTexture); }
float3 LoadSceneNormals(uint2 pixel) { return _CameraNormalsTexture.Load(int3(pixel, 0)).xyz; }

#endif
