// Normals and fractions stored in eight-bit channels. Part of UnityCG.cginc.
#ifndef SHADERCAST_PACKING_INCLUDED
#define SHADERCAST_PACKING_INCLUDED

// A normal map stores only x and y; z is what makes the length one.
float3 ShadercastNormalFromXY(float2 stored, float scale) {
    float2 xy = (2 * stored - 1) * scale;
    return float3(xy, sqrt(1 - saturate(dot(xy, xy))));
}

// x lies in red or in alpha, and the other of the two is one.
fixed3 UnpackNormalWithScale(fixed4 texel, float scale) {
    return ShadercastNormalFromXY(float2(texel.r * texel.a, texel.g), scale);
}

fixed3 UnpackNormal(fixed4 texel) { return UnpackNormalWithScale(texel, 1); }
fixed3 UnpackNormalmapRGorAG(fixed4 texel) { return UnpackNormalWithScale(texel, 1); }
fixed3 UnpackNormalDXT5nm(fixed4 texel) { return ShadercastNormalFromXY(texel.ag, 1); }

// A fraction below one, as digits in base 255.
float4 EncodeFloatRGBA(float fraction) {
    float4 digits = frac(fraction * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww * (1.0 / 255);
}

float2 EncodeFloatRG(float fraction) {
    float2 digits = frac(fraction * float2(1, 255));
    return float2(digits.x - digits.y * (1.0 / 255), digits.y);
}

float DecodeFloatRGBA(float4 digits) { return dot(digits, 1.0 / float4(1, 255, 65025, 16581375)); }
float DecodeFloatRG(float2 digits) { return dot(digits, 1.0 / float2(1, 255)); }

// A stereographic projection, shrunk to leave room for normals that lean away from the eye.
#define SHADERCAST_STEREOGRAPHIC_REACH 1.7777

float2 EncodeViewNormalStereo(float3 normal) {
    return 0.5 + 0.5 * normal.xy / ((normal.z + 1) * SHADERCAST_STEREOGRAPHIC_REACH);
}

float3 DecodeViewNormalStereo(float4 texel) {
    float2 projected = (2 * texel.xy - 1) * SHADERCAST_STEREOGRAPHIC_REACH;
    float z_plus_one = 2 / (1 + dot(projected, projected));
    return float3(projected * z_plus_one, z_plus_one - 1);
}

float4 EncodeDepthNormal(float depth, float3 normal) {
    return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth));
}

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.zw);
}

// Sixteen bits of terrain height.
float4 PackHeightmap(float height) { return height; }
float UnpackHeightmap(float4 texel) { return texel.r; }

#endif
