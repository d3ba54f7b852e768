// Unity's portable spellings for declaring, passing and sampling textures. A texture T's sampler is `samplerT`.
#ifndef SHADERCAST_TEXTURES_INCLUDED
#define SHADERCAST_TEXTURES_INCLUDED

// There is one precision.
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define Texture2DArray_half Texture2DArray
#define Texture2DArray_float Texture2DArray
#define Texture2DMS_half Texture2DMS
#define Texture2DMS_float Texture2DMS
#define Texture3D_half Texture3D
#define Texture3D_float Texture3D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube
#define TextureCubeArray_half TextureCubeArray
#define TextureCubeArray_float TextureCubeArray

// 2D
#define UNITY_DECLARE_TEX2D(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_HALF(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_FLOAT(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_NOSAMPLER(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(t) Texture2D<int4> t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(t) Texture2D<uint4> t
#define UNITY_SAMPLE_1CHANNEL(t, at) tex2D(t, at).a
#define UNITY_SAMPLE_TEX2D(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEX2D_LOD(t, at, level) t.SampleLevel(sampler##t, at, level)
#define UNITY_SAMPLE_TEX2D_SAMPLER(t, like, at) t.Sample(sampler##like, at)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(t, like, at, level) t.SampleLevel(sampler##like, at, level)

// Cube
#define UNITY_DECLARE_TEXCUBE(t) TextureCube t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_ARGS_TEXCUBE(t) TextureCube t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_PASS_TEXCUBE_NOSAMPLER(t) t
#define UNITY_PASS_TEXCUBE(t) t, sampler##t
#define UNITY_PASS_TEXCUBE_SAMPLER(t, like) t, sampler##like
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(t, like, level) t, sampler##like, level
#define UNITY_SAMPLE_TEXCUBE(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEXCUBE_LOD(t, at, level) t.SampleLevel(sampler##t, at, level)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(t, like, at) t.Sample(sampler##like, at)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(t, like, at, level) t.SampleLevel(sampler##like, at, level)

// 3D
#define UNITY_DECLARE_TEX3D(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D_HALF(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D_FLOAT(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D_NOSAMPLER(t) Texture3D t
#define UNITY_SAMPLE_TEX3D(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEX3D_LOD(t, at, level) t.SampleLevel(sampler##t, at, level)
#define UNITY_SAMPLE_TEX3D_SAMPLER(t, like, at) t.Sample(sampler##like, at)
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD(t, like, at, level) t.SampleLevel(sampler##like, at, level)

// 2D array
#define UNITY_DECLARE_TEX2DARRAY(t) Texture2DArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_ARGS_TEX2DARRAY(t) Texture2DArray t, SamplerState sampler##t
#define UNITY_ARGS_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_PASS_TEX2DARRAY_NOSAMPLER(t) t
#define UNITY_PASS_TEX2DARRAY(t) t, sampler##t
#define UNITY_SAMPLE_TEX2DARRAY(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEX2DARRAY_LOD(t, at, level) t.SampleLevel(sampler##t, at, level)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER(t, like, at) t.Sample(sampler##like, at)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD(t, like, at, level) t.SampleLevel(sampler##like, at, level)

// Cube array
#define UNITY_DECLARE_TEXCUBEARRAY(t) TextureCubeArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_ARGS_TEXCUBEARRAY(t) TextureCubeArray t, SamplerState sampler##t
#define UNITY_ARGS_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_PASS_TEXCUBEARRAY_NOSAMPLER(t) t
#define UNITY_PASS_TEXCUBEARRAY(t) t, sampler##t
#define UNITY_SAMPLE_TEXCUBEARRAY(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD(t, at, level) t.SampleLevel(sampler##t, at, level)
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER(t, like, at) t.Sample(sampler##like, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD(t, like, at, level) t.SampleLevel(sampler##like, at, level)

// Pictures of the screen, and its depth
#define UNITY_PROJ_COORD(at) at
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(t) sampler2D t;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(t, at) tex2D(t, at)
#define UNITY_DECLARE_DEPTH_TEXTURE(t) sampler2D t
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(t) Texture2DMS<float> t;
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
#define SAMPLE_RAW_DEPTH_TEXTURE(t, at) (tex2D(t, at))
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(t, at) (tex2Dproj(t, at))
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(t, at) (tex2Dlod(t, at))
#define SAMPLE_DEPTH_TEXTURE(t, at) (tex2D(t, at).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(t, at) (tex2Dproj(t, at).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(t, at) (tex2Dlod(t, at).r)
#define SAMPLE_DEPTH_CUBE_TEXTURE(t, at) (texCUBE(t, at).r)

// Shadow maps: a sample is the share of nearby texels that let the light reach the given depth.
#define UNITY_DECLARE_SHADOWMAP(t) Texture2D t; SamplerComparisonState sampler##t
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(t) TextureCube t; SamplerComparisonState sampler##t
#define UNITY_SAMPLE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy, (at).z)
#define UNITY_SAMPLE_SHADOW_PROJ(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy / (at).w, (at).z / (at).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xyz, (at).w)
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(t) sampler2D t
#define UNITY_SAMPLE_SCREEN_SHADOW(t, at) tex2Dproj(t, at).r

#endif
