// Morten Mikkelsen's surface gradients: bumps as slopes, which can be added.
#pragma once

#include "core/Common.hlsl"

float3 SurfaceGradientFromTBN(float2 slope, float3 tangent, float3 bitangent) { return tangent * slope.x + bitangent * slope.y; }
float3 SurfaceGradientFromVolumeGradient(float3 normal, float3 gradient) { return gradient - normal * dot(normal, gradient); }
float3 SurfaceGradientResolveNormal(float3 normal, float3 gradient) { return SafeNormalize(normal - gradient); }

float3 SurfaceGradientFromPerturbedNormal(float3 normal, float3 bumped) {
    return -SurfaceGradientFromVolumeGradient(normal, bumped) / max(abs(dot(normal, bumped)), FLT_EPS);
}

float3 SurfaceGradientFromTriplanarProjection(float3 normal, float3 weights, float2 from_x, float2 from_y, float2 from_z) {
    float3x3 slopes = float3x3(0, from_x.y, from_x.x, from_y.x, 0, from_y.y, from_z, 0);
    return SurfaceGradientFromVolumeGradient(normal, mul(weights, slopes));
}

float2 ConvertTangentSpaceNormalToHeightMapGradient(float2 xy, float inverse_z, float strength) { return -strength * inverse_z * xy; }

float3 SurfaceGradientFromTangentSpaceNormalAndFromTBN(float3 bumped, float3 tangent, float3 bitangent, float strength = 1) {
    return SurfaceGradientFromTBN(-strength * bumped.xy / max(bumped.z, FLT_EPS), tangent, bitangent);
}

float2 UnpackDerivativeNormalRGB(float4 texel, float strength = 1) {
    return strength * (1 - 2 * texel.rg) / max(2 * texel.b - 1, FLT_EPS);
}

float2 UnpackDerivativeNormalAG(float4 texel, float strength = 1) {
    float2 downhill = 1 - 2 * texel.ag;
    return strength * downhill * rsqrt(max(1 - dot(downhill, downhill), HALF_MIN_SQRT));
}

float2 UnpackDerivativeNormalRGorAG(float4 texel, float strength = 1) {
    return UnpackDerivativeNormalAG(float4(texel.rgb, texel.r * texel.a), strength);
}
