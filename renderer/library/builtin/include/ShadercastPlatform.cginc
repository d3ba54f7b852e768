// What the platform is like under every pipeline: desktop Direct3D 11 drawing into a texture.
#ifndef SHADERCAST_PLATFORM_INCLUDED
#define SHADERCAST_PLATFORM_INCLUDED

#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE (1.0)
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_UNROLL [unroll]
#define UNITY_LOOP [loop]
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define GLOBAL_CBUFFER_START(name, ...) CBUFFER_START(name)
#define GLOBAL_CBUFFER_END CBUFFER_END

#endif
