// Textures bundled with their samplers, as Shader Graph passes them to functions. They answer a texture's own methods.
#ifndef UNITY_TEXTURE_INCLUDED
#define UNITY_TEXTURE_INCLUDED

#include "core/Common.hlsl"

#define UNITY_BARE_SAMPLER(s) SamplerState s
SamplerState default_sampler_Linear_Repeat;

struct UnitySamplerState {
    SamplerState samplerstate;
};

// Each method takes a bare sampler or a bundled one.
#define SHADERCAST_METHOD(Result, name, arguments, ...) \
    Result name(SamplerState filter, __VA_ARGS__) { return tex.name(filter, SHADERCAST_UNWRAP arguments); } \
    Result name(UnitySamplerState filter, __VA_ARGS__) { return tex.name(filter.samplerstate, SHADERCAST_UNWRAP arguments); }
#define SHADERCAST_UNWRAP(...) __VA_ARGS__
#define SHADERCAST_SAMPLING(At, Slope) \
    SHADERCAST_METHOD(float4, Sample, (at), At at) \
    SHADERCAST_METHOD(float4, SampleLevel, (at, level), At at, float level) \
    SHADERCAST_METHOD(float4, SampleBias, (at, bias), At at, float bias) \
    SHADERCAST_METHOD(float4, SampleGrad, (at, along_x, along_y), At at, Slope along_x, Slope along_y)

struct UnityTexture2D {
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize, scaleTranslate;

    SHADERCAST_SAMPLING(float2, float2)
    SHADERCAST_METHOD(float, CalculateLevelOfDetail, (at), float2 at)
    SHADERCAST_METHOD(float4, Gather, (at), float2 at)
    SHADERCAST_METHOD(float4, GatherRed, (at), float2 at)
    SHADERCAST_METHOD(float4, GatherGreen, (at), float2 at)
    SHADERCAST_METHOD(float4, GatherBlue, (at), float2 at)
    SHADERCAST_METHOD(float4, GatherAlpha, (at), float2 at)
    float4 Load(int3 texel) { return tex.Load(texel); }
    float2 GetTransformedUV(float2 at) { return at * scaleTranslate.xy + scaleTranslate.zw; }
};

struct UnityTexture2DArray {
    Texture2DArray tex;
    SamplerState samplerstate;

    SHADERCAST_SAMPLING(float3, float2)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTexture3D {
    Texture3D tex;
    SamplerState samplerstate;

    SHADERCAST_SAMPLING(float3, float3)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTextureCube {
    TextureCube tex;
    SamplerState samplerstate;

    SHADERCAST_SAMPLING(float3, float3)
};

float4 tex2D(UnityTexture2D map, float2 at) { return map.Sample(map.samplerstate, at); }
float4 tex2Dlod(UnityTexture2D map, float4 at) { return map.SampleLevel(map.samplerstate, at.xy, at.w); }
float4 tex2Dbias(UnityTexture2D map, float4 at) { return map.SampleBias(map.samplerstate, at.xy, at.w); }
float4 tex3D(UnityTexture3D map, float3 at) { return map.Sample(map.samplerstate, at); }
float4 texCUBE(UnityTextureCube map, float3 at) { return map.Sample(map.samplerstate, at); }
float4 texCUBEbias(UnityTextureCube map, float4 at) { return map.SampleBias(map.samplerstate, at.xyz, at.w); }

UnitySamplerState UnityBuildSamplerStateStructInternal(SamplerState filter) {
    UnitySamplerState bundle;
    bundle.samplerstate = filter;
    return bundle;
}

#define SHADERCAST_BUNDLE(Bundle, Bare, name) \
    Bundle name(Bare map, SamplerState filter) { Bundle bundle; bundle.tex = map; bundle.samplerstate = filter; return bundle; }
SHADERCAST_BUNDLE(UnityTexture2D, Texture2D, ShadercastBundle2D)
SHADERCAST_BUNDLE(UnityTexture2DArray, Texture2DArray, UnityBuildTexture2DArrayStructInternal)
SHADERCAST_BUNDLE(UnityTexture3D, Texture3D, UnityBuildTexture3DStructInternal)
SHADERCAST_BUNDLE(UnityTextureCube, TextureCube, UnityBuildTextureCubeStructInternal)

UnityTexture2D UnityBuildTexture2DStructInternal(Texture2D map, SamplerState filter, float4 texel_size, float4 place) {
    UnityTexture2D bundle = ShadercastBundle2D(map, filter);
    bundle.texelSize = texel_size;
    bundle.scaleTranslate = place;
    return bundle;
}

#define UnityBuildSamplerStateStruct(s) UnityBuildSamplerStateStructInternal(s)
#define UnityBuildTexture2DStruct(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, t##_ST)
#define UnityBuildTexture2DStructNoScale(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture2DStructNoTexelSize(t) UnityBuildTexture2DStructInternal(t, sampler##t, 0, t##_ST)
#define UnityBuildTexture2DStructNoScaleNoTexelSize(t) UnityBuildTexture2DStructInternal(t, sampler##t, 0, float4(1, 1, 0, 0))
#define UnityBuildTexture2DArrayStruct(t) UnityBuildTexture2DArrayStructInternal(t, sampler##t)
#define UnityBuildTexture3DStruct(t) UnityBuildTexture3DStructInternal(t, sampler##t)
#define UnityBuildTextureCubeStruct(t) UnityBuildTextureCubeStructInternal(t, sampler##t)

#endif
