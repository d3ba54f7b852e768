// Evenly spread points and directions from numbers between 0 and 1.
#ifndef UNITY_SAMPLING_INCLUDED
#define UNITY_SAMPLING_INCLUDED

#include "core/Common.hlsl"

#define GOLDEN_RATIO 1.618033988749895
#define GOLDEN_ANGLE 2.399963229728653

uint ReverseBits32(uint bits) { return reversebits(bits); }
float VanDerCorputBase2(uint index) { return reversebits(index) / 4294967296.0; }
float2 Hammersley2dSeq(uint index, uint count) { return float2(float(index) / count, VanDerCorputBase2(index)); }
float2 Hammersley2d(uint index, uint count) { return Hammersley2dSeq(index, count); }
float2 Golden2dSeq(uint index, float count) { return float2((index + 0.5) / count, frac(index / GOLDEN_RATIO)); }

float3 SphericalToCartesian(float cos_turn, float sin_turn, float z) { return float3(SinFromCos(z) * float2(cos_turn, sin_turn), z); }
float3 SphericalToCartesian(float turn, float z) { return SphericalToCartesian(cos(turn), sin(turn), z); }
float3 TransformGLtoDX(float3 v) { return v.xzy; }

float2 SampleDiskCubic(float radius, float turns) { return radius * float2(cos(TWO_PI * turns), sin(TWO_PI * turns)); }
float2 SampleDiskUniform(float area, float turns) { return SampleDiskCubic(sqrt(area), turns); }
float3 SampleConeUniform(float area, float turns, float rim_z) { return SphericalToCartesian(TWO_PI * turns, lerp(rim_z, 1, area)); }
float3 SampleSphereUniform(float area, float turns) { return SampleConeUniform(1 - area, turns, -1); }
float3 SampleHemisphereUniform(float area, float turns) { return SampleConeUniform(1 - area, turns, 0); }
float3 SampleHemisphereCosine(float area, float turns) { return float3(SampleDiskUniform(area, turns), sqrt(1 - area)); }
float3 SampleHemisphereCosine(float area, float turns, float3 normal) { return SafeNormalize(normal + SampleSphereUniform(area, turns)); }

#endif
