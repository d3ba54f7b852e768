// The picture is drawn whole and at one density, so these change nothing.
#pragma once

#define FoveatedRemapLinearToNonUniform(uv) (uv)
#define FoveatedRemapNonUniformToLinear(uv) (uv)
#define FoveatedRemapLinearToNonUniformCS(pixel) (pixel)
#define FoveatedRemapNonUniformToLinearCS(pixel) (pixel)
#define FoveatedRemapDensity(uv) float2(1, 1)
#define FoveatedGetPositionInput GetPositionInput
#define DYNAMIC_SCALING_APPLY_SCALEBIAS(uv) DynamicScalingApplyScaleBias(uv, _BlitScaleBias)
#define DYNAMIC_SCALING_REMOVE_SCALEBIAS(uv) DynamicScalingRemoveScaleBias(uv, _BlitScaleBias)

float2 DynamicScalingApplyScaleBias(float2 uv, float4 place) { return uv * place.xy + place.zw; }
float2 DynamicScalingRemoveScaleBias(float2 uv, float4 place) { return (uv - place.zw) / place.xy; }

// Keeps a sample some texels within the far edges.
float2 ClampUV(float2 uv, float2 texel_size, float texels, float2 used = 1) { return min(uv, used - texels * texel_size); }
float2 ClampAndScaleUV(float2 uv, float2 texel_size, float texels, float2 used = 1) { return ClampUV(uv, texel_size, texels) * used; }
float2 ClampUVForBilinear(float2 uv, float2 texel_size) { return ClampUV(uv, texel_size, 0.5); }
float2 ClampAndScaleUVForBilinear(float2 uv, float2 texel_size) { return ClampUV(uv, texel_size, 0.5); }
float2 ClampAndScaleUVForPoint(float2 uv) { return min(uv, 1); }
