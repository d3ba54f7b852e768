// Shader Graph's own types.
#ifndef UNITY_GRAPHFUNCTIONS_INCLUDED
#define UNITY_GRAPHFUNCTIONS_INCLUDED

#ifdef UNITY_COLORSPACE_GAMMA
bool IsGammaSpace() { return true; }
#else
bool IsGammaSpace() { return false; }
#endif

// Each key ends with its place, from 0 to 1. `type` is 0 to blend between keys, 1 to step, and 2 to blend perceptually.
struct Gradient {
    int type, colorsLength, alphasLength;
    float4 colors[8];
    float2 alphas[8];
};

#define SHADERCAST_EIGHT(key) key##0, key##1, key##2, key##3, key##4, key##5, key##6, key##7

Gradient NewGradient(int type, int colors, int alphas, SHADERCAST_EIGHT(float4 color), SHADERCAST_EIGHT(float2 alpha)) {
    Gradient gradient = {type, colors, alphas, SHADERCAST_EIGHT(color), SHADERCAST_EIGHT(alpha)};
    return gradient;
}

#endif
