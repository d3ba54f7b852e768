// Post Processing's filters for going down and up a pyramid, after Jorge Jimenez's.
#ifndef UNITY_POSTFX_SAMPLING
#define UNITY_POSTFX_SAMPLING

#include "post/StdLib.hlsl"

// The mean of four samples on the diagonals.
float4 DownsampleBox4Tap(TEXTURE2D_ARGS(source, state), float2 uv, float2 reach) {
    float4 sum = 0;
    for (int i = 0; i < 4; i++) sum += source.Sample(state, uv + reach * (float2(i % 2, i / 2) * 2 - 1));
    return sum / 4;
}

float4 UpsampleBox(TEXTURE2D_ARGS(source, state), float2 uv, float2 texel, float4 scale) {
    return DownsampleBox4Tap(source, state, uv, texel * scale.xy / 2);
}

float4 UpsampleTent(TEXTURE2D_ARGS(source, state), float2 uv, float2 texel, float4 scale) {
    float4 sum = 0;
    for (int i = 0; i < 9; i++) {
        float2 offset = float2(i % 3, i / 3) - 1, weights = 2 - abs(offset);
        sum += weights.x * weights.y * source.Sample(state, uv + texel * scale.xy * offset);
    }
    return sum / 16;
}

// Four overlapping boxes make a tent, and a fifth lies in their middle.
float4 DownsampleBox13Tap(TEXTURE2D_ARGS(source, state), float2 uv, float2 texel) {
    return (UpsampleTent(source, state, uv, texel, 1) + DownsampleBox4Tap(source, state, uv, texel / 2)) / 2;
}

#endif
