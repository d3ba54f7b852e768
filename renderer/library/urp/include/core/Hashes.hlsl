// The hashes behind Shader Graph's noises. A name's digits count what goes in and what comes out.
#pragma once

// Chris Tchou's. The smaller results are the first parts of the larger.

void Hash_Tchou_2_3_uint(uint2 cell, out uint3 bits) {
    uint salt = cell.y ^ 1103515245u, product = (cell.x + salt) * salt;
    bits.x = (product ^ product >> 5) * 0x27d4eb2du;
    bits.y = salt ^ bits.x << 3;
    bits.z = bits.x ^ bits.y << 5;
}

void Hash_Tchou_3_3_uint(uint3 cell, out uint3 bits) {
    uint first = cell.x ^ 1103515245u, second = (cell.y ^ (first + cell.z)) * 134775813u;
    uint third = cell.z + (first ^ second);
    second += first ^ third;
    bits.x = (first + second * third) * 0x27d4eb2du;
    bits.z = third ^ bits.x << 3;
    bits.y = second + (bits.z << 3);
}

#define SHADERCAST_HASH_PART(name, whole, In, Out) \
    void name(In cell, out Out bits) { uint3 three; whole(cell, three); bits = (Out)three; }
SHADERCAST_HASH_PART(Hash_Tchou_2_1_uint, Hash_Tchou_2_3_uint, uint2, uint)
SHADERCAST_HASH_PART(Hash_Tchou_2_2_uint, Hash_Tchou_2_3_uint, uint2, uint2)
SHADERCAST_HASH_PART(Hash_Tchou_3_1_uint, Hash_Tchou_3_3_uint, uint3, uint)

// The top 24 bits, as a fraction that can reach one.
#define SHADERCAST_HASH_FRACTION(name, given, got) \
    void name##_float(float##given cell, out float##got fraction) { \
        uint##got bits; \
        name##_uint((int##given)round(cell), bits); \
        fraction = (bits >> 8) * (1.0 / 16777215); \
    } \
    void name##_half(float##given cell, out float##got fraction) { name##_float(cell, fraction); }
SHADERCAST_HASH_FRACTION(Hash_Tchou_2_1, 2, )
SHADERCAST_HASH_FRACTION(Hash_Tchou_2_2, 2, 2)
SHADERCAST_HASH_FRACTION(Hash_Tchou_2_3, 2, 3)
SHADERCAST_HASH_FRACTION(Hash_Tchou_3_1, 3, )
SHADERCAST_HASH_FRACTION(Hash_Tchou_3_3, 3, 3)

// The older ones, from a sine or a permutation polynomial.

float ShadercastSineHash(float2 cell, float pace) { return frac(43758.5453 * sin(dot(cell, float2(12.9898, 78.233) / pace))); }
float ShadercastPermute(float x) { return fmod((34 * x + 1) * x, 289); }

void Hash_LegacySine_2_1_float(float2 cell, out float fraction) { fraction = ShadercastSineHash(cell, 1); }
void Hash_BetterSine_2_1_float(float2 cell, out float fraction) { fraction = ShadercastSineHash(cell, 1000); }

void Hash_LegacySine_2_2_float(float2 cell, out float2 fraction) {
    fraction = frac(sin(float2(dot(cell, float2(15.27, 99.41)), dot(cell, float2(47.63, 89.98)))));
}

// From -1 to 1.
void Hash_LegacyMod_2_1_float(float2 cell, out float slope) {
    cell = fmod(cell, 289);
    slope = 2 * frac(ShadercastPermute(ShadercastPermute(cell.x) + cell.y) / 41) - 1;
}

#define Hash_LegacySine_2_1_half Hash_LegacySine_2_1_float
#define Hash_BetterSine_2_1_half Hash_BetterSine_2_1_float
#define Hash_LegacySine_2_2_half Hash_LegacySine_2_2_float
#define Hash_LegacyMod_2_1_half Hash_LegacyMod_2_1_float
