// Colour channels to and from their stored forms: half floats, bytes and sRGB bytes.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/simd/lanes.h"

typedef uint16_t Half8 __attribute__((ext_vector_type(8)));
typedef int32_t Int8 __attribute__((ext_vector_type(8)));

#define HALF_MAX 65504.0f

// What a half float can hold, with NaN as zero.
#define COLOUR_FINITE(x)                                                                                               \
    ({                                                                                                                 \
        auto known = (x) == (x) ? (x) : 0.0f;                                                                          \
        known = known < HALF_MAX ? known : HALF_MAX;                                                                   \
        known > -HALF_MAX ? known : -HALF_MAX;                                                                         \
    })

INLINE Floats colour_finite(Floats x) { return COLOUR_FINITE(x); }

#ifdef HAS_FMA
typedef _Float16 NativeHalf8 __attribute__((ext_vector_type(8)));

INLINE Float8 halves_widen(Half8 halves) { return CONVERT(Float8, BITS_AS(NativeHalf8, halves)); }
INLINE Half8 halves_narrow(Float8 finite) { return BITS_AS(Half8, CONVERT(NativeHalf8, finite)); }
#else
enum { HALF_EXPONENT_GAP = (127 - 15) << 23, HALF_MANTISSA_GAP = 23 - 10 };

INLINE Float8 halves_widen(Half8 halves) {
    Int8 bits = CONVERT(Int8, halves), size = bits & 0x7fff;
    Float8 normal = BITS_AS(Float8, (size << HALF_MANTISSA_GAP) + HALF_EXPONENT_GAP);
    Float8 value = size < 0x400 ? CONVERT(Float8, size) * 0x1p-24f : normal;
    return bits > 0x7fff ? -value : value;
}

INLINE Half8 halves_narrow(Float8 finite) {
    Float8 size = __builtin_elementwise_abs(finite);
    Int8 bits = BITS_AS(Int8, size);
    Int8 normal = (bits - HALF_EXPONENT_GAP + 0xfff + (bits >> HALF_MANTISSA_GAP & 1)) >> HALF_MANTISSA_GAP;
    Int8 tiny = BITS_AS(Int8, size + 0.5f) - 0x3f000000; // Beside 0.5, a float's last bit is a tiny half's last bit.
    return CONVERT(Half8, (size < 0x1p-14f ? tiny : normal) | (BITS_AS(Int8, finite) >> 16 & 0x8000));
}
#endif

INLINE Float8 halves_load(const void *from) {
    Half8 halves;
    memcpy(&halves, from, sizeof halves);
    return halves_widen(halves);
}

INLINE void halves_store(void *to, Float8 values) {
    Half8 halves = halves_narrow(COLOUR_FINITE(values));
    memcpy(to, &halves, sizeof halves);
}

// A row as sixteen half floats.
typedef uint16_t RowHalves __attribute__((ext_vector_type(PACKET_LANES)));

#if LANES == 16
typedef _Float16 NativeHalves __attribute__((ext_vector_type(LANES)));

INLINE RowHalves row_narrow(const Row *row) {
    return BITS_AS(RowHalves, CONVERT(NativeHalves, colour_finite(row_load(row, 0))));
}
INLINE void row_widen(Row *row, RowHalves halves) { row_store(row, 0, CONVERT(Floats, BITS_AS(NativeHalves, halves))); }
#else
INLINE RowHalves row_narrow(const Row *row) {
    RowHalves halves;
    FOR_UNROLLED(int i = 0; i < 2; i++) halves_store((Half8 *)&halves + i, ((const Float8 *)row)[i]);
    return halves;
}
INLINE void row_widen(Row *row, RowHalves halves) {
    ((Float8 *)row)[0] = halves_widen(halves.lo);
    ((Float8 *)row)[1] = halves_widen(halves.hi);
}
#endif

// For x from 0 to 1, 255 times its sRGB encoding, within 0.04: a minimax polynomial in the square root of x.
INLINE Floats colour_srgb_scale(Floats x) {
    Floats root = __builtin_elementwise_sqrt(x);
    Floats even = lanes_fma(lanes_fma(lanes_fma(-241.680377f, x, -1275.94686f), x, -484.400744f), x, -10.7694341f);
    Floats odd = lanes_fma(lanes_fma(871.859315f, x, 994.200705f), x, 401.699477f);
    return x > 0.0031308f ? lanes_fma(odd, root, even) : x * (12.92f * 255);
}

// Decodes sRGB bytes to within a twentieth of a step, and 255 to exactly 1: a minimax polynomial in byte - 255.
INLINE Floats colour_from_srgb(Ints bytes) {
    static const float TERMS[] = {7.54729680e-14f, 2.64630238e-11f, 1.76097478e-08f,
                                  2.36902103e-05f, 8.93353212e-03f, 1};
    Floats value = CONVERT(Floats, bytes), sum = TERMS[0];
    FOR_UNROLLED(size_t i = 1; i < COUNT_OF(TERMS); i++) sum = lanes_fma(sum, value - 255, TERMS[i]);
    return bytes > 10 ? sum : value * (1 / 12.92f / 255);
}

// The low byte is x, from 0 to 1, as a byte. The other bits are those of 2^23.
INLINE Words colour_to_byte(Floats x, bool srgb) {
    return BITS_AS(Words, srgb ? colour_srgb_scale(x) + 0x1p23f : lanes_fma(x, 255, 0x1p23f));
}
