// What effects for Unity's Post Processing package start from.
#ifndef UNITY_POSTFX_STDLIB
#define UNITY_POSTFX_STDLIB

#include "core/Color.hlsl"

#define EPSILON 1e-4
#define FLT_EPSILON 1.1920929e-7
#define HALF_MAX_MINUS1 65472.0
#define UNITY_GATHER_SUPPORTED (SHADER_TARGET >= 50)
#define UNITY_CAN_READ_POSITION_IN_FRAGMENT_PROGRAM 1
#define UNITY_FASTOPT [fastopt]
#define IsNan IsNaN
#define AnyIsNan AnyIsNaN

// This package uses ARGS and PARAM the other way round from the render pipelines, and loads texels by their size.
#undef TEXTURE2D_ARGS
#undef TEXTURE2D_PARAM
#undef TEXTURE3D_ARGS
#undef TEXTURE3D_PARAM
#undef LOAD_TEXTURE2D
#define TEXTURE2D_ARGS(t, s) Texture2D t, SamplerState s
#define TEXTURE3D_ARGS(t, s) Texture3D t, SamplerState s
#define TEXTURE2D_PARAM(t, s) t, s
#define TEXTURE3D_PARAM(t, s) t, s
#define LOAD_TEXTURE2D(t, size, texel) t.Load(int3((texel).xy, 0))
#define SAMPLER2D(s) SamplerState s
#define SAMPLER3D(s) SamplerState s
#define TEXTURE2D_SAMPLER2D(t, s) Texture2D t; SamplerState s
#define TEXTURE3D_SAMPLER3D(t, s) Texture3D t; SamplerState s

float4x4 unity_CameraProjection, unity_MatrixVP, unity_ObjectToWorld, unity_WorldToCamera;
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams, unity_ColorSpaceLuminance;
float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// There is one eye.
static const float _RenderViewportScaleFactor = 1;
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define UnityStereoAdjustedTexelSize(size) (size)
#define UnityStereoClamp(uv) saturate(uv)

float Linear01Depth(float stored) {
    return unity_OrthoParams.w ? 1 - stored : Linear01Depth(stored, _ZBufferParams);
}
float LinearEyeDepth(float stored) { return LinearEyeDepth(stored, _ZBufferParams); }

float3 SafeHDR(float3 color) { return min(color, HALF_MAX); }
float4 SafeHDR(float4 color) { return min(color, HALF_MAX); }
float GradientNoise(float2 uv) { return InterleavedGradientNoise(floor(uv * _ScreenParams.xy), 0); }

// The inverse of a stereographic projection.
float3 DecodeViewNormalStereo(float4 packed) {
    float2 plane = (2 * packed.xy - 1) * 1.7777;
    float scale = 2 / (dot(plane, plane) + 1);
    return float3(scale * plane, scale - 1);
}

// Effects are drawn as one triangle, whose positions are in clip space already.
float2 TransformTriangleVertexToUV(float2 position) { return position / 2 + 0.5; }

struct AttributesDefault {
    float3 vertex : POSITION;
};

struct VaryingsDefault {
    float4 vertex : SV_POSITION;
    float2 texcoord : TEXCOORD0;
    float2 texcoordStereo : TEXCOORD1;
};

VaryingsDefault VertDefault(AttributesDefault input) {
    float2 uv = TransformTriangleVertexToUV(input.vertex.xy * float2(1, -1));
    VaryingsDefault output = {float4(input.vertex.xy, 0, 1), uv, uv};
    return output;
}
#define VertUVTransform VertDefault

#endif
