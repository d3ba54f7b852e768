// Baked light: spherical harmonics, lightmaps and reflection probes' texels. Lightmaps are floating point.
#ifndef UNITY_ENTITY_LIGHTING_INCLUDED
#define UNITY_ENTITY_LIGHTING_INCLUDED

#include "core/Color.hlsl"

// Harmonics, with one vector for each of red, green and blue

float3 SHEvalLinearL1(float3 normal, float3 red, float3 green, float3 blue) { return mul(float3x3(red, green, blue), normal); }

float3 SHEvalLinearL0L1(float3 normal, float4 red, float4 green, float4 blue) {
    return mul(float3x4(red, green, blue), float4(normal, 1));
}

float3 SHEvalLinearL2(float3 normal, float4 red, float4 green, float4 blue, float4 last) {
    return mul(float3x4(red, green, blue), normal.xyzz * normal.yzzx) + last.rgb * (Sq(normal.x) - Sq(normal.y));
}

float3 ShadercastLinearToProject(float3 color) {
#ifdef UNITY_COLORSPACE_GAMMA
    color = LinearToSRGB(color);
#endif
    return color;
}

float3 SampleSH9(float4 terms[7], float3 normal) {
    return ShadercastLinearToProject(SHEvalLinearL0L1(normal, terms[0], terms[1], terms[2]) +
                                     SHEvalLinearL2(normal, terms[3], terms[4], terms[5], terms[6]));
}

// Encodings. `how` is a multiplier, an exponent for alpha, nothing, and whether alpha takes part.

#define LIGHTMAP_HDR_MULTIPLIER 1.0
#define LIGHTMAP_HDR_EXPONENT 1.0
#define LIGHTMAP_RGBM_MAX_GAMMA 5.0
#define LIGHTMAP_RGBM_MAX_LINEAR 34.493242
#define EMISSIVE_RGBM_SCALE 97.0

float3 DecodeHDREnvironment(float4 texel, float4 how) {
    float gain = how.x;
    if (how.w != 0) gain *= pow(max(0, lerp(1, texel.a, how.w)), how.y);
    return texel.rgb * gain;
}

float3 UnpackLightmapRGBM(float4 texel, float4 how) {
#ifdef UNITY_COLORSPACE_GAMMA
    how.y = 1;
#endif
    return DecodeHDREnvironment(texel, float4(how.xy, 0, 1));
}

float3 UnpackLightmapDoubleLDR(float4 texel, float4 how) { return texel.rgb * how.x; }
float3 DecodeLightmap(float4 texel, float4 how) {
#ifdef UNITY_COLORSPACE_GAMMA
    texel.rgb = LinearToSRGB(texel.rgb);
#endif
    return texel.rgb;
}

// Lightmaps. `place` is a tiling and an offset.

#define TEXTURE2D_LIGHTMAP_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_LIGHTMAP_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_LIGHTMAP SAMPLE_TEXTURE2D

float3 SampleSingleLightmap(Texture2D map, SamplerState filter, float2 uv, float4 place, bool encoded, float4 how = 0) {
    return DecodeLightmap(map.Sample(filter, uv * place.xy + place.zw), how);
}

// The second map holds where most light comes from, and in alpha how squarely the unbumped surface faces that.
float3 SampleDirectionalLightmap(Texture2D map, SamplerState filter, Texture2D directions, SamplerState directions_filter,
                                 float2 uv, float4 place, float3 normal, bool encoded, float4 how = 0) {
    float4 source = directions.Sample(directions_filter, uv * place.xy + place.zw);
    float facing = 0.5 + dot(normal, source.xyz - 0.5);
    return SampleSingleLightmap(map, filter, uv, place, encoded) * (facing / max(source.w, 1e-4));
}

// Adds the light that reaches each side of a thin surface.
void SampleDirectionalLightmap(Texture2D map, SamplerState filter, Texture2D directions, SamplerState directions_filter,
                               float2 uv, float4 place, float3 normal, float3 back_normal, bool encoded, float4 how,
                               inout float3 front, inout float3 back) {
    front += SampleDirectionalLightmap(map, filter, directions, directions_filter, uv, place, normal, encoded, how);
    back += SampleDirectionalLightmap(map, filter, directions, directions_filter, uv, place, back_normal, encoded, how);
}

#endif
