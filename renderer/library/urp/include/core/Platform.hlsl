// The scriptable pipelines' portable spellings of types, semantics and textures. Part of Common.hlsl.
#pragma once

#include "ShadercastPlatform.cginc"

// URP 14 and 17 both call themselves 13.1.
#define SHADER_LIBRARY_VERSION_MAJOR 13
#define SHADER_LIBRARY_VERSION_MINOR 1
#define VERSION_EQUAL(major, minor) ((major) * 1000 + (minor) == 13001)
#define VERSION_LOWER(major, minor) ((major) * 1000 + (minor) > 13001)
#define VERSION_GREATER_EQUAL(major, minor) ((major) * 1000 + (minor) <= 13001)

// There is one precision.
#define HAS_HALF 0
#define HALF_IS_FLOAT 1
#define REAL_IS_HALF 0
#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real2x4 float2x4
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4

#define UNITY_RAW_FAR_CLIP_VALUE (0.0)
#define UNITY_UNROLLX(rounds) [unroll(rounds)]
#define PLATFORM_SUPPORT_GATHER
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define DEPTH_OFFSET_SEMANTIC SV_Depth
#define SV_POSITION_QUALIFIERS
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define GLOBAL_RESOURCE(type, name, slot) type name;
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define ZERO_INITIALIZE_ARRAY(type, name, length) \
    { for (int shadercast_item = 0; shadercast_item < (length); shadercast_item++) name[shadercast_item] = (type)0; }

// Samplers
#define SAMPLER(s) SamplerState s
#define SAMPLER_CMP(s) SamplerComparisonState s
#define ASSIGN_SAMPLER(s, value) s = value

// 2D
#define TEXTURE2D(t) Texture2D t
#define TEXTURE2D_HALF(t) Texture2D t
#define TEXTURE2D_FLOAT(t) Texture2D t
#define TYPED_TEXTURE2D(type, t) Texture2D<type> t
#define RW_TEXTURE2D(type, t) RWTexture2D<type> t
#define TEXTURE2D_PARAM(t, s) Texture2D t, SamplerState s
#define TEXTURE2D_ARGS(t, s) t, s
#define SAMPLE_TEXTURE2D(t, s, at) t.Sample(s, at)
#define SAMPLE_TEXTURE2D_LOD(t, s, at, level) t.SampleLevel(s, at, level)
#define SAMPLE_TEXTURE2D_BIAS(t, s, at, bias) t.SampleBias(s, at, bias)
#define SAMPLE_TEXTURE2D_GRAD(t, s, at, along_x, along_y) t.SampleGrad(s, at, along_x, along_y)
#define PLATFORM_SAMPLE_TEXTURE2D(t, s, at) t.Sample(s, at)
#define PLATFORM_SAMPLE_TEXTURE2D_LOD(t, s, at, level) t.SampleLevel(s, at, level)
#define PLATFORM_SAMPLE_TEXTURE2D_BIAS(t, s, at, bias) t.SampleBias(s, at, bias)
#define PLATFORM_SAMPLE_TEXTURE2D_GRAD(t, s, at, along_x, along_y) t.SampleGrad(s, at, along_x, along_y)
#define CALCULATE_TEXTURE2D_LOD(t, s, at) t.CalculateLevelOfDetail(s, at)
#define LOAD_TEXTURE2D(t, texel) t.Load(int3(texel, 0))
#define LOAD_TEXTURE2D_LOD(t, texel, level) t.Load(int3(texel, level))
#define LOAD_TEXTURE2D_MSAA(t, texel, index) t.Load(texel, index)
#define GATHER_TEXTURE2D(t, s, at) t.Gather(s, at)
#define GATHER_RED_TEXTURE2D(t, s, at) t.GatherRed(s, at)
#define GATHER_GREEN_TEXTURE2D(t, s, at) t.GatherGreen(s, at)
#define GATHER_BLUE_TEXTURE2D(t, s, at) t.GatherBlue(s, at)
#define GATHER_ALPHA_TEXTURE2D(t, s, at) t.GatherAlpha(s, at)
#define SAMPLE_DEPTH_TEXTURE(t, s, at) t.Sample(s, at).r
#define SAMPLE_DEPTH_TEXTURE_LOD(t, s, at, level) t.SampleLevel(s, at, level).r

// Pictures of the screen, which for one eye are 2D
#define SLICE_ARRAY_INDEX 0
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TYPED_TEXTURE2D_X TYPED_TEXTURE2D
#define SCREENSPACE_TEXTURE TEXTURE2D
#define SCREENSPACE_TEXTURE_HALF TEXTURE2D
#define SCREENSPACE_TEXTURE_FLOAT TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D
#define GATHER_GREEN_TEXTURE2D_X GATHER_GREEN_TEXTURE2D
#define GATHER_BLUE_TEXTURE2D_X GATHER_BLUE_TEXTURE2D
#define GATHER_ALPHA_TEXTURE2D_X GATHER_ALPHA_TEXTURE2D

// 2D array
#define TEXTURE2D_ARRAY(t) Texture2DArray t
#define TEXTURE2D_ARRAY_HALF(t) Texture2DArray t
#define TEXTURE2D_ARRAY_FLOAT(t) Texture2DArray t
#define TYPED_TEXTURE2D_ARRAY(type, t) Texture2DArray<type> t
#define RW_TEXTURE2D_ARRAY(type, t) RWTexture2DArray<type> t
#define TEXTURE2D_ARRAY_PARAM(t, s) Texture2DArray t, SamplerState s
#define TEXTURE2D_ARRAY_ARGS(t, s) t, s
#define SAMPLE_TEXTURE2D_ARRAY(t, s, at, layer) t.Sample(s, float3(at, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(t, s, at, layer, level) t.SampleLevel(s, float3(at, layer), level)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(t, s, at, layer, bias) t.SampleBias(s, float3(at, layer), bias)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(t, s, at, layer, along_x, along_y) t.SampleGrad(s, float3(at, layer), along_x, along_y)
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY SAMPLE_TEXTURE2D_ARRAY
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_LOD SAMPLE_TEXTURE2D_ARRAY_LOD
#define LOAD_TEXTURE2D_ARRAY(t, texel, layer) t.Load(int4(texel, layer, 0))
#define LOAD_TEXTURE2D_ARRAY_LOD(t, texel, layer, level) t.Load(int4(texel, layer, level))
#define GATHER_TEXTURE2D_ARRAY(t, s, at, layer) t.Gather(s, float3(at, layer))

// 3D
#define TEXTURE3D(t) Texture3D t
#define TEXTURE3D_HALF(t) Texture3D t
#define TEXTURE3D_FLOAT(t) Texture3D t
#define TYPED_TEXTURE3D(type, t) Texture3D<type> t
#define RW_TEXTURE3D(type, t) RWTexture3D<type> t
#define TEXTURE3D_PARAM(t, s) Texture3D t, SamplerState s
#define TEXTURE3D_ARGS(t, s) t, s
#define SAMPLE_TEXTURE3D(t, s, at) t.Sample(s, at)
#define SAMPLE_TEXTURE3D_LOD(t, s, at, level) t.SampleLevel(s, at, level)
#define LOAD_TEXTURE3D(t, texel) t.Load(int4(texel, 0))
#define LOAD_TEXTURE3D_LOD(t, texel, level) t.Load(int4(texel, level))

// Cube
#define TEXTURECUBE(t) TextureCube t
#define TEXTURECUBE_HALF(t) TextureCube t
#define TEXTURECUBE_FLOAT(t) TextureCube t
#define TEXTURECUBE_PARAM(t, s) TextureCube t, SamplerState s
#define TEXTURECUBE_ARGS(t, s) t, s
#define SAMPLE_TEXTURECUBE(t, s, at) t.Sample(s, at)
#define SAMPLE_TEXTURECUBE_LOD(t, s, at, level) t.SampleLevel(s, at, level)
#define SAMPLE_TEXTURECUBE_BIAS(t, s, at, bias) t.SampleBias(s, at, bias)
#define GATHER_TEXTURECUBE(t, s, at) t.Gather(s, at)

// Cube array
#define TEXTURECUBE_ARRAY(t) TextureCubeArray t
#define TEXTURECUBE_ARRAY_HALF(t) TextureCubeArray t
#define TEXTURECUBE_ARRAY_FLOAT(t) TextureCubeArray t
#define TEXTURECUBE_ARRAY_PARAM(t, s) TextureCubeArray t, SamplerState s
#define TEXTURECUBE_ARRAY_ARGS(t, s) t, s
#define SAMPLE_TEXTURECUBE_ARRAY(t, s, at, layer) t.Sample(s, float4(at, layer))
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(t, s, at, layer, level) t.SampleLevel(s, float4(at, layer), level)
#define SAMPLE_TEXTURECUBE_ARRAY_BIAS(t, s, at, layer, bias) t.SampleBias(s, float4(at, layer), bias)

// Shadow maps
#define TEXTURE2D_SHADOW(t) Texture2D t
#define TEXTURE2D_SHADOW_PARAM(t, s) Texture2D t, SamplerComparisonState s
#define TEXTURE2D_SHADOW_ARGS(t, s) t, s
#define SAMPLE_TEXTURE2D_SHADOW(t, s, at) t.SampleCmpLevelZero(s, (at).xy, (at).z)
#define TEXTURE2D_ARRAY_SHADOW(t) Texture2DArray t
#define TEXTURE2D_ARRAY_SHADOW_PARAM(t, s) Texture2DArray t, SamplerComparisonState s
#define TEXTURE2D_ARRAY_SHADOW_ARGS(t, s) t, s
#define SAMPLE_TEXTURE2D_ARRAY_SHADOW(t, s, at, layer) t.SampleCmpLevelZero(s, float3((at).xy, layer), (at).z)
#define TEXTURECUBE_SHADOW(t) TextureCube t
#define TEXTURECUBE_SHADOW_PARAM(t, s) TextureCube t, SamplerComparisonState s
#define TEXTURECUBE_SHADOW_ARGS(t, s) t, s
#define SAMPLE_TEXTURECUBE_SHADOW(t, s, at) t.SampleCmpLevelZero(s, (at).xyz, (at).w)

// The editor's views of texture streaming
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS_FOR_TEX(t)
