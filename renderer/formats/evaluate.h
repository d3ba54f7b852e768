// What each pure operation computes.
#pragma once

#include "renderer/formats/operations.h"

#include <math.h>

typedef union WordBits {
    uint32_t u;
    int32_t i;
    float f;
} WordBits;

static inline uint32_t word_of_float(float value) { return (WordBits){.f = value}.u; }
static inline uint32_t word_of_truth(bool value) { return value ? IR_TRUE : 0; }

static inline uint32_t truncate_within(float value, double low, double high) {
    if (isnan(value)) return 0;
    return (uint32_t)(int64_t)(value < low ? low : value > high ? high : value);
}

// The definition that folding, per-draw work and the interpreter share, and that machine code must match.
[[gnu::always_inline]] static inline uint32_t ir_evaluate(IrPure operation, uint32_t first, uint32_t second,
                                                          uint32_t third) {
    WordBits a = {first}, b = {second}, c = {third};
    switch (operation) {
    case IR_FADD: return word_of_float(a.f + b.f);
    case IR_FSUB: return word_of_float(a.f - b.f);
    case IR_FMUL: return word_of_float(a.f * b.f);
    case IR_FDIV: return word_of_float(a.f / b.f);
    case IR_FMA: return word_of_float(fmaf(a.f, b.f, c.f));
    case IR_FMIN: return a.f < b.f ? a.u : b.u;
    case IR_FMAX: return a.f > b.f ? a.u : b.u;
    case IR_FNEG: return a.u ^ 0x80000000;
    case IR_FABS: return a.u & 0x7fffffff;
    case IR_SQRT: return word_of_float(sqrtf(a.f));
    case IR_FLOOR: return word_of_float(floorf(a.f));
    case IR_CEIL: return word_of_float(ceilf(a.f));
    case IR_TRUNC: return word_of_float(truncf(a.f));
    case IR_ROUND: return word_of_float(roundevenf(a.f));
    case IR_FEQ: return word_of_truth(a.f == b.f);
    case IR_FNE: return word_of_truth(a.f != b.f);
    case IR_FLT: return word_of_truth(a.f < b.f);
    case IR_FLE: return word_of_truth(a.f <= b.f);
    case IR_IADD: return a.u + b.u;
    case IR_ISUB: return a.u - b.u;
    case IR_IMUL: return a.u * b.u;
    case IR_IDIV: return b.u ? (uint32_t)((int64_t)a.i / b.i) : IR_TRUE;
    case IR_UDIV: return b.u ? a.u / b.u : IR_TRUE;
    case IR_IREM: return b.u ? (uint32_t)((int64_t)a.i % b.i) : IR_TRUE;
    case IR_UREM: return b.u ? a.u % b.u : IR_TRUE;
    case IR_IMIN: return a.i < b.i ? a.u : b.u;
    case IR_IMAX: return a.i > b.i ? a.u : b.u;
    case IR_UMIN: return a.u < b.u ? a.u : b.u;
    case IR_UMAX: return a.u > b.u ? a.u : b.u;
    case IR_IEQ: return word_of_truth(a.u == b.u);
    case IR_ILT: return word_of_truth(a.i < b.i);
    case IR_ULT: return word_of_truth(a.u < b.u);
    case IR_AND: return a.u & b.u;
    case IR_OR: return a.u | b.u;
    case IR_XOR: return a.u ^ b.u;
    case IR_NOT: return ~a.u;
    case IR_SHL: return a.u << (b.u & 31);
    case IR_ISHR: return (uint32_t)(a.i >> (b.u & 31));
    case IR_USHR: return a.u >> (b.u & 31);
    case IR_COUNT_BITS: return __builtin_popcount(a.u);
    case IR_LEADING_ZEROS: return a.u ? __builtin_clz(a.u) : 32;
    case IR_REVERSE_BITS: return __builtin_bitreverse32(a.u);
    case IR_INT_TO_FLOAT: return word_of_float((float)a.i);
    case IR_UINT_TO_FLOAT: return word_of_float((float)a.u);
    case IR_FLOAT_TO_INT: return truncate_within(a.f, INT32_MIN, INT32_MAX);
    case IR_FLOAT_TO_UINT: return truncate_within(a.f, 0, UINT32_MAX);
    case IR_SELECT: return a.i < 0 ? b.u : c.u;
    case IR_DDX:
    case IR_DDY: return isfinite(a.f) ? 0 : word_of_float(NAN);
    case IR_PURE_COUNT: break;
    }
    return 0;
}

// Indices are signed.
static inline uint32_t ir_clamp_index(uint32_t index, uint32_t length) {
    return (int32_t)index < 0 ? 0 : index < length ? index : length - 1;
}
