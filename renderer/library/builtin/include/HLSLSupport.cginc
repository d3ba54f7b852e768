// The platform that shaders see: desktop Direct3D 11 drawing into a texture, for one eye.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

#include "ShadercastPlatform.cginc"

// Conventions
#define UNITY_COMPILER_HLSL
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALPHA_CHANNEL a
#define UNITY_ALLOWED_MRT_COUNT 8

// Capabilities
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_CAN_READ_POSITION_IN_FRAGMENT_PROGRAM
#define UNITY_SUPPORT_DEPTH_FETCH 1
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0
#define SHADOWS_NATIVE
#define SHADOWS_CUBE_IN_DEPTH_TEX

// Attributes and semantics
#define UNITY_FASTOPT [fastopt]
#define UNITY_domain domain
#define UNITY_partitioning partitioning
#define UNITY_outputtopology outputtopology
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_outputcontrolpoints outputcontrolpoints
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define WPOS VPOS
#define FACE VFACE

// Declarations
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;

#include "ShadercastTextures.cginc"

#endif
