// Normals, colours and numbers stored in few bits.
#ifndef UNITY_PACKING_INCLUDED
#define UNITY_PACKING_INCLUDED

#include "core/Common.hlsl"

// Normal maps. Unlike in the built-in pipeline, z is found before the slope is scaled.

float3 UnpackNormalRGB(float4 texel, float strength = 1) { return (2 * texel.rgb - 1) * float3(strength, strength, 1); }
float3 UnpackNormalRGBNoScale(float4 texel) { return UnpackNormalRGB(texel); }

float3 UnpackNormalAG(float4 texel, float strength = 1) {
    float2 slope = 2 * texel.ag - 1;
    return float3(slope * strength, max(sqrt(1 - saturate(dot(slope, slope))), 1e-16));
}

// x lies in red or in alpha, and the other of the two is one.
float3 UnpackNormalmapRGorAG(float4 texel, float strength = 1) {
    return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), strength);
}

float3 UnpackNormalScale(float4 texel, float strength) { return UnpackNormalmapRGorAG(texel, strength); }
float3 UnpackNormal(float4 texel) { return UnpackNormalmapRGorAG(texel); }

// Directions on a cube or an octahedron

float3 PackNormalMaxComponent(float3 n) { return 0.5 + 0.5 * n / Max3(abs(n.x), abs(n.y), abs(n.z)); }
float3 UnpackNormalMaxComponent(float3 code) { return normalize(2 * code - 1); }

float3 ShadercastOntoOctahedron(float3 n) { return n / max(abs(n.x) + abs(n.y) + abs(n.z), 1e-6); }
float3 ShadercastLiftOctahedron(float2 xy) { return float3(xy, 1 - abs(xy.x) - abs(xy.y)); }
float2 ShadercastFoldOctahedron(float3 n) { return (n.xy < 0 ? -1.0 : 1.0) * max(0, -n.z); }

float2 PackNormalOctQuadEncode(float3 n) {
    n = ShadercastOntoOctahedron(n);
    return n.xy + ShadercastFoldOctahedron(n);
}

float3 UnpackNormalOctQuadEncode(float2 code) {
    float3 n = ShadercastLiftOctahedron(code);
    return normalize(float3(n.xy - ShadercastFoldOctahedron(n), n.z));
}

float2 PackNormalHemiOctEncode(float3 n) {
    n = ShadercastOntoOctahedron(n);
    return n.x + float2(n.y, -n.y);
}

float3 UnpackNormalHemiOctEncode(float2 code) {
    return normalize(ShadercastLiftOctahedron((code.x + float2(code.y, -code.y)) / 2));
}

float2 PackNormalOctRectEncode(float3 n) {
    float2 turned = PackNormalHemiOctEncode(n);
    return float2(CopySign(saturate((1 - turned.y) / 2), n.z), turned.x);
}

float3 UnpackNormalOctRectEncode(float2 code) {
    float across = 1 - 2 * abs(code.x);
    float3 n = ShadercastLiftOctahedron((code.y + float2(across, -across)) / 2);
    return normalize(float3(n.xy, CopySign(max(n.z, FLT_EPS), code.x)));
}

// The three smallest components, and in w which one was left out.
float4 UnpackQuat(float4 code) {
    float3 small = (2 * code.xyz - 1) * INV_SQRT2;
    float large = sqrt(saturate(1 - dot(small, small)));
    uint place = code.w * 3;
    return place == 0 ? float4(large, small) : place == 1 ? float4(small.x, large, small.yz)
         : place == 2 ? float4(small.xy, large, small.z) : float4(small, large);
}

// Whole numbers as fractions of the largest that fits their bits

float ShadercastLargest(uint bits) { return ~(~0u << bits); }
float PackInt(uint number, uint bits) { return saturate(number / ShadercastLargest(bits)); }
uint UnpackInt(float fraction, uint bits) { return fraction * ShadercastLargest(bits) + 0.5; }
float PackByte(uint number) { return PackInt(number, 8); }
uint UnpackByte(float fraction) { return UnpackInt(fraction, 8); }
float PackShort(uint number) { return PackInt(number, 16); }
uint UnpackShort(float fraction) { return UnpackInt(fraction, 16); }
float PackShortLo(uint number) { return PackByte(number & 255); }
float PackShortHi(uint number) { return PackByte(number >> 8 & 255); }
uint PackFloatToUInt(float fraction, uint first, uint bits) { return UnpackInt(fraction, bits) << first; }
float UnpackUIntToFloat(uint code, uint first, uint bits) { return PackInt(BitFieldExtract(code, first, bits), bits); }

// Several fractions in one

float2 PackFloatToR8G8(float fraction) { return float2(PackShortLo(UnpackShort(fraction)), PackShortHi(UnpackShort(fraction))); }
float UnpackFloatFromR8G8(float2 code) { return PackShort(UnpackByte(code.x) + 256 * UnpackByte(code.y)); }
float Pack2Byte(float2 pair) { return (round(pair.x * 65280) + round(pair.y * 255)) / 65535; }
float2 Unpack2Byte(float code) { return PackFloatToR8G8(code).yx; }
float PackFloat2To8(float2 pair) { return dot(floor(15 * pair), float2(16, 1)) / 255; }

float2 Unpack8ToFloat2(float code) {
    float high = floor(code * 255 / 16);
    return float2(high, code * 255 - high * 16) / 15;
}

// Twelve bits each: the low bytes, then both high nibbles.
uint3 PackFloat2To888UInt(float2 pair) {
    uint2 whole = pair * 4095.5;
    return uint3(whole % 256, whole.x / 256 + whole.y / 256 * 16);
}

float2 Unpack888UIntToFloat2(uint3 bytes) { return (bytes.xy + 256 * uint2(bytes.z % 16, bytes.z / 16)) / 4095.0; }
float3 PackFloat2To888(float2 pair) { return PackFloat2To888UInt(pair) / 255.0; }
float2 Unpack888ToFloat2(float3 code) { return Unpack888UIntToFloat2(code * 255.5); }

// A channel of `levels` steps is cut into `bands`: the whole number picks one, and the fraction a place in it.
float PackFloatInt(float fraction, uint band, float bands, float levels) {
    float width = levels / bands;
    return (band * width + fraction * (width - 1)) / (levels - 1);
}

void UnpackFloatInt(float code, float bands, float levels, out float fraction, out uint band) {
    float width = levels / bands, level = code * (levels - 1);
    band = level / width + 1 / (levels - 1);
    fraction = saturate((level - band * width) / (width - 1));
}

#define SHADERCAST_BANDED(size, levels) \
    float PackFloatInt##size(float fraction, uint band, float bands) { return PackFloatInt(fraction, band, bands, levels); } \
    void UnpackFloatInt##size(float code, float bands, out float fraction, out uint band) { \
        UnpackFloatInt(code, bands, levels, fraction, band); \
    }
SHADERCAST_BANDED(8bit, 256)
SHADERCAST_BANDED(10bit, 1024)
SHADERCAST_BANDED(16bit, 65536)

// Colours in one word

float4 UnpackFromR8G8B8A8(uint code) { return (code >> uint4(0, 8, 16, 24) & 255) / 255.0; }

float4 UnpackFromR10G10B10A2(uint code) {
    uint4 largest = uint4(1023, 1023, 1023, 3);
    return float4(code >> uint4(0, 10, 20, 30) & largest) / largest;
}

uint PackToR10G10B10A2(float4 color) {
    uint4 fields = uint4(color * float4(1023, 1023, 1023, 3) + 0.5) << uint4(0, 10, 20, 30);
    return fields.r | fields.g | fields.b | fields.a;
}

// Each field is the top of a half float, without its sign.
uint PackToR11G11B10f(float3 color) {
    uint3 fields = ((f32tof16(color) & 0x7fff) >> uint3(4, 4, 5)) << uint3(21, 10, 0);
    return fields.r | fields.g | fields.b;
}

float3 UnpackFromR11G11B10f(uint code) { return f16tof32(((code >> uint3(21, 10, 0)) << uint3(4, 4, 5)) & 0x7fff); }

#endif
