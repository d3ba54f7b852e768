// B-spline filters, each made of four bilinear samples. `size` is a texture's width and height, then their reciprocals.
#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

#include "core/Common.hlsl"

float2 BSpline2Left(float2 t) { return t * t / 2; }
float2 BSpline2Right(float2 t) { return BSpline2Left(1 - t); }
float2 BSpline2Middle(float2 t) { return 0.5 + t - t * t; }
float2 BSpline3Leftmost(float2 t) { return t * t * t / 6; }
float2 BSpline3Rightmost(float2 t) { return BSpline3Leftmost(1 - t); }
float2 BSpline3MiddleRight(float2 t) { return 2.0 / 3 + t * t * (t / 2 - 1); }
float2 BSpline3MiddleLeft(float2 t) { return BSpline3MiddleRight(1 - t); }

void BicubicFilter(float2 t, out float2 weights[2], out float2 offsets[2]) {
    weights[0] = BSpline3Rightmost(t) + BSpline3MiddleRight(t);
    weights[1] = 1 - weights[0];
    offsets[0] = BSpline3MiddleRight(t) / weights[0] - 1;
    offsets[1] = BSpline3Leftmost(t) / weights[1] + 1;
}

void BiquadraticFilter(float2 t, out float2 weights[2], out float2 offsets[2]) {
    weights[0] = BSpline2Left(t) + BSpline2Middle(t) / 2;
    weights[1] = 1 - weights[0];
    offsets[0] = 0.5 - BSpline2Left(t) / weights[0];
    offsets[1] = 0.5 + BSpline2Right(t) / weights[1];
}

float4 ShadercastFourSamples(Texture2D map, SamplerState filter, float2 texel, float2 weights[2], float2 offsets[2],
                             float4 size, float2 last_uv) {
    float4 sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = corner & 1, row = corner >> 1;
        float2 uv = (texel + float2(offsets[column].x, offsets[row].y)) * size.zw;
        sum += map.SampleLevel(filter, min(uv, last_uv), 0) * (weights[column].x * weights[row].y);
    }
    return sum;
}

float4 SampleTexture2DBiquadratic(Texture2D map, SamplerState filter, float2 uv, float4 size) {
    float2 weights[2], offsets[2], texel = uv * size.xy;
    BiquadraticFilter(1 - frac(texel), weights, offsets);
    return ShadercastFourSamples(map, filter, floor(texel), weights, offsets, size, 1);
}

float4 SampleTexture2DBicubic(Texture2D map, SamplerState filter, float2 uv, float4 size, float2 last_uv, uint eye) {
    float2 weights[2], offsets[2], texel = uv * size.xy + 0.5;
    BicubicFilter(frac(texel), weights, offsets);
    return ShadercastFourSamples(map, filter, floor(texel) - 0.5, weights, offsets, size, last_uv);
}

#endif
