// Vectors as wide as the CpuLevel that this file is compiled for. A packet's row is PARTS of them.
//
// Every level must give the same bits, so there are no estimates here, only lanes_fma fuses, and nothing may depend on
// how lanes are grouped beyond the quad.
#pragma once

#include "renderer/base/simd/packet.h"

#include <string.h>

#define QUAD_PATTERN(first, a, b, c, d) (first) + (a), (first) + (b), (first) + (c), (first) + (d)
#if defined(__AVX512F__)
#define LANES 16
#define IN_EACH_QUAD(...)                                                                                              \
    QUAD_PATTERN(0, __VA_ARGS__), QUAD_PATTERN(4, __VA_ARGS__), QUAD_PATTERN(8, __VA_ARGS__),                          \
        QUAD_PATTERN(12, __VA_ARGS__)
#elif defined(__AVX2__)
#define LANES 8
#define IN_EACH_QUAD(...) QUAD_PATTERN(0, __VA_ARGS__), QUAD_PATTERN(4, __VA_ARGS__)
#else
#define LANES 4
#define IN_EACH_QUAD(...) QUAD_PATTERN(0, __VA_ARGS__)
#endif

// Whether the processor fuses multiply-adds, rounds to whole numbers and converts half floats by itself.
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
#define HAS_FMA
#endif

enum { PARTS = PACKET_LANES / LANES, QUADS = LANES / 4 };

// Follows a declaration, so that each level's copy links under a name of its own.
#define PER_LEVEL(name) __asm__(#name LEVEL_SUFFIX)
// For functions that constant arguments specialise. With sanitizers, so many copies would take minutes to compile.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define INLINE static inline
#define FOR_UNROLLED for
#else
#define INLINE [[gnu::always_inline]] static inline
#define FOR_UNROLLED _Pragma("clang loop unroll(full)") for
#endif

typedef float Floats __attribute__((ext_vector_type(LANES)));
typedef double Doubles __attribute__((ext_vector_type(LANES)));
typedef int32_t Ints __attribute__((ext_vector_type(LANES)));
typedef uint32_t Words __attribute__((ext_vector_type(LANES)));
typedef bool Flags __attribute__((ext_vector_type(LANES)));
typedef float Float4 __attribute__((ext_vector_type(4)));
typedef int32_t Int4 __attribute__((ext_vector_type(4)));
typedef float Float8 __attribute__((ext_vector_type(8)));

#define BITS_AS(type, value) __builtin_bit_cast(type, value)
#define CONVERT(type, value) __builtin_convertvector(value, type)
// Shuffles within each quad; b's lanes are numbered from LANES.
#define QUAD_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, IN_EACH_QUAD(__VA_ARGS__))
#define QUAD_LANE(a, lane) QUAD_SHUFFLE(a, a, lane, lane, lane, lane)
// Makes the compiler read an array back from memory, which is quicker than taking a vector apart in registers.
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))

INLINE Floats row_load(const Row *row, int part) { return ((const Floats *)row)[part]; }
INLINE Ints row_load_ints(const Row *row, int part) { return ((const Ints *)row)[part]; }
INLINE void row_store(Row *row, int part, Floats value) { ((Floats *)row)[part] = value; }
INLINE void row_store_ints(Row *row, int part, Ints value) { ((Ints *)row)[part] = value; }

INLINE Ints lane_numbers(int part) {
    static const Row NUMBERS = {.i = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    return row_load_ints(&NUMBERS, part);
}

// These two give b when a is NaN.
INLINE Floats lanes_min(Floats a, Floats b) { return a < b ? a : b; }
INLINE Floats lanes_max(Floats a, Floats b) { return a > b ? a : b; }
INLINE Floats lanes_clamp(Floats x, Floats low, Floats high) { return lanes_min(lanes_max(x, low), high); }
INLINE Floats lanes_saturate(Floats x) { return lanes_clamp(x, 0, 1); }
INLINE Floats lanes_abs(Floats x) { return __builtin_elementwise_abs(x); }

INLINE Ints ints_min(Ints a, Ints b) { return __builtin_elementwise_min(a, b); }
INLINE Ints ints_max(Ints a, Ints b) { return __builtin_elementwise_max(a, b); }

// Compares as unsigned.
INLINE Ints words_min(Ints a, Ints b) {
    return BITS_AS(Ints, __builtin_elementwise_min(BITS_AS(Words, a), BITS_AS(Words, b)));
}

// a * b + c, rounded once.
#ifdef HAS_FMA
INLINE Floats lanes_fma(Floats a, Floats b, Floats c) { return __builtin_elementwise_fma(a, b, c); }
#else
// The product is exact as a double. The sum is rounded to an odd last bit, so rounding it again to a float is right.
[[maybe_unused, gnu::noinline]] static Floats lanes_fma(Floats a, Floats b, Floats c) {
    typedef int64_t Longs __attribute__((ext_vector_type(LANES)));
    Doubles product = CONVERT(Doubles, a) * CONVERT(Doubles, b), addend = CONVERT(Doubles, c), sum = product + addend;
    Doubles added = sum - product, error = (product - (sum - added)) + (addend - added);
    Longs inexact = __builtin_elementwise_abs(error) > 0, overshot = inexact & ((error < 0) ^ (sum < 0));
    return CONVERT(Floats, BITS_AS(Doubles, (BITS_AS(Longs, sum) + overshot) | (inexact & 1)));
}
#endif

INLINE Floats lanes_lerp(Floats a, Floats b, Floats t) { return lanes_fma(b - a, t, a); }

INLINE Floats lanes_floor(Floats x) {
#ifdef HAS_FMA
    return __builtin_elementwise_floor(x);
#else
    Ints small = lanes_abs(x) < 0x1p23f;
    Floats whole = CONVERT(Floats, CONVERT(Ints, small ? x : 0.0f));
    return small ? __builtin_elementwise_copysign(whole > x ? whole - 1 : whole, x) : x;
#endif
}

// The nearest integer, for magnitudes below 2^22.
INLINE Ints lanes_round(Floats x) { return BITS_AS(Ints, x + 0x1.8p23f) - 0x4b400000; }

// Bit i is the sign of lane i, which a comparison sets when it holds.
INLINE uint32_t lanes_to_bits(Ints lanes) {
    Flags flags = CONVERT(Flags, lanes < 0);
    uint32_t bits = 0;
    memcpy(&bits, &flags, sizeof flags);
    return bits & ((1u << LANES) - 1);
}

// The lanes of one part whose bits are set in a packet's sixteen.
INLINE Ints lanes_from_bits(uint32_t bits, int part) {
    Ints own = (Ints)1 << lane_numbers(part);
    return ((Ints)(int32_t)bits & own) == own;
}

// Each lane of `places` numbers a lane of `first` or, after those, of `second`. Its higher bits are ignored.
INLINE Floats lanes_look_up(Floats first, Floats second, Ints places) {
#if LANES == 16
    return __builtin_ia32_vpermi2varps512(first, places, second);
#else
    return (places & LANES) != 0 ? __builtin_shufflevector(second, places) : __builtin_shufflevector(first, places);
#endif
}

INLINE Float4 float4_load(const void *from) {
    Float4 value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE Float8 float8_join(Float4 low, Float4 high) {
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

INLINE Float8 float8_lerp(Float8 a, Float8 b, float t) {
#ifdef HAS_FMA
    return __builtin_elementwise_fma(b - a, (Float8)t, a);
#else
    return float8_join(lanes_lerp(a.lo, b.lo, t), lanes_lerp(a.hi, b.hi, t));
#endif
}

INLINE Floats quads_join(const Float4 quads[QUADS]) {
#if LANES == 16
    return __builtin_shufflevector(float8_join(quads[0], quads[1]), float8_join(quads[2], quads[3]),
                                   IN_EACH_QUAD(0, 1, 2, 3));
#elif LANES == 8
    return float8_join(quads[0], quads[1]);
#else
    return quads[0];
#endif
}

INLINE Float4 quad_of(Floats lanes, int quad) {
    return (Float4){lanes[4 * quad], lanes[4 * quad + 1], lanes[4 * quad + 2], lanes[4 * quad + 3]};
}

// Quad q is the four words at `offset` bytes past from[q * step].
INLINE Floats quads_load(const void *const *from, int step, size_t offset) {
    Float4 quads[QUADS];
    FOR_UNROLLED(int q = 0; q < QUADS; q++) quads[q] = float4_load((const char *)from[q * step] + offset);
    return quads_join(quads);
}

// Transposes each quad of four vectors.
INLINE void quads_transpose(Floats rows[4]) {
    Floats low01 = QUAD_SHUFFLE(rows[0], rows[1], 0, LANES, 1, LANES + 1);
    Floats low23 = QUAD_SHUFFLE(rows[2], rows[3], 0, LANES, 1, LANES + 1);
    Floats high01 = QUAD_SHUFFLE(rows[0], rows[1], 2, LANES + 2, 3, LANES + 3);
    Floats high23 = QUAD_SHUFFLE(rows[2], rows[3], 2, LANES + 2, 3, LANES + 3);
    rows[0] = QUAD_SHUFFLE(low01, low23, 0, 1, LANES, LANES + 1);
    rows[1] = QUAD_SHUFFLE(low01, low23, 2, 3, LANES + 2, LANES + 3);
    rows[2] = QUAD_SHUFFLE(high01, high23, 0, 1, LANES, LANES + 1);
    rows[3] = QUAD_SHUFFLE(high01, high23, 2, 3, LANES + 2, LANES + 3);
}

// Lane i of words[k] becomes word k at `offset` bytes past from[i].
INLINE void lanes_gather_fours(const void *const from[LANES], size_t offset, Floats words[4]) {
    FOR_UNROLLED(int i = 0; i < 4; i++) words[i] = quads_load(from + i, 4, offset);
    quads_transpose(words);
}

// The reverse, into records that lie `stride` bytes apart.
INLINE void lanes_scatter_fours(void *to, size_t stride, const Floats words[4]) {
    Floats records[4] = {words[0], words[1], words[2], words[3]};
    quads_transpose(records);
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) {
        Float4 record = quad_of(records[lane % 4], lane / 4);
        memcpy((char *)to + lane * stride, &record, sizeof record);
    }
}
