// Range reduction, then a minimax polynomial. tests/unit/test_ir_maths.c holds each function to its error bound.
#include "renderer/compiler/ir/maths.h"

#include <float.h>
#include <math.h>

// Adding this to a float of size below 2^22 rounds it to a whole number, which is left in the low bits.
static const float ROUNDER = 0x1.8p23F;
static const float PI = (float)M_PI, PI_REMAINDER = (float)(M_PI - (double)(float)M_PI);
enum : uint32_t { SIGN_BIT = 0x80000000, MANTISSA_BITS = 23, EXPONENT_BIAS = 127, ROOT_HALF_BITS = 0x3f3504f3 };

// Every function here calls its program `program`.
#define K(value) ir_float(program, value)
#define BITS(value) ir_word(program, value)
#define OP1(operation, a) ir_apply(program, IR_##operation, a, 0, 0)
#define OP2(operation, a, b) ir_apply(program, IR_##operation, a, b, 0)
#define OP3(operation, a, b, c) ir_apply(program, IR_##operation, a, b, c)
#define POLYNOMIAL(x, ...) polynomial(program, x, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

// The constant term comes first.
static IrValue polynomial(IrProgram *program, IrValue x, const float *terms, size_t count) {
    IrValue sum = K(terms[--count]);
    while (count) sum = OP3(FMA, sum, x, K(terms[--count]));
    return sum;
}

// Keeps NaN.
static IrValue confine(IrProgram *program, IrValue x, float low, float high) {
    return OP2(FMIN, K(high), OP2(FMAX, K(low), x));
}

// Between 0 and -0, `a` wins. Either may, so a constant takes that place, where it needs no test for NaN.
static IrValue extreme(IrProgram *program, IrPure operation, IrValue a, IrValue b) {
    if (ir_is_constant(program, b, NULL) && !ir_is_constant(program, a, NULL)) return extreme(program, operation, b, a);
    return OP3(SELECT, OP2(FNE, a, a), b, ir_apply(program, operation, b, a, 0));
}

IrValue ir_min(IrProgram *program, IrValue a, IrValue b) { return extreme(program, IR_FMIN, a, b); }

IrValue ir_max(IrProgram *program, IrValue a, IrValue b) { return extreme(program, IR_FMAX, a, b); }

IrValue ir_saturate(IrProgram *program, IrValue x) { return OP2(FMIN, OP2(FMAX, x, K(0)), K(1)); }

// sin(x - turns * pi), negated where `rounded` is odd. The first multiply-add is exact, which keeps large x accurate.
static IrValue reduced_sine(IrProgram *program, IrValue x, IrValue turns, IrValue rounded) {
    IrValue r = OP3(FMA, turns, K(-PI_REMAINDER), OP3(FMA, turns, K(-PI), x));
    IrValue square = OP2(FMUL, r, r);
    IrValue tail = POLYNOMIAL(square, -0.166666582F, 0.00833303202F, -0.000198069683F, 2.59974172e-06F);
    IrValue sine = OP3(FMA, OP2(FMUL, r, square), tail, r);
    return confine(program, OP2(XOR, sine, OP2(SHL, rounded, BITS(31))), -1, 1);
}

IrValue ir_sin(IrProgram *program, IrValue x) {
    IrValue rounded = OP3(FMA, x, K((float)M_1_PI), K(ROUNDER));
    return reduced_sine(program, x, OP2(FSUB, rounded, K(ROUNDER)), rounded);
}

// cos(x) = sin(x + pi / 2)
IrValue ir_cos(IrProgram *program, IrValue x) {
    IrValue rounded = OP2(FADD, OP3(FMA, x, K((float)M_1_PI), K(0.5F)), K(ROUNDER));
    return reduced_sine(program, x, OP2(FSUB, OP2(FSUB, rounded, K(ROUNDER)), K(0.5F)), rounded);
}

IrValue ir_tan(IrProgram *program, IrValue x) { return OP2(FDIV, ir_sin(program, x), ir_cos(program, x)); }

static IrValue copy_sign(IrProgram *program, IrValue magnitude, IrValue sign) {
    return OP2(OR, magnitude, OP2(AND, sign, BITS(SIGN_BIT)));
}

static IrValue arc_cosine_of_size(IrProgram *program, IrValue x) {
    IrValue size = OP1(FABS, x);
    return OP2(FMUL, OP1(SQRT, OP2(FSUB, K(1), size)),
               POLYNOMIAL(size, PI / 2, -0.214599714F, 0.0889894217F, -0.0502260067F, 0.0310218893F, -0.0172620416F,
                          0.00678805262F, -0.00129439763F));
}

IrValue ir_asin(IrProgram *program, IrValue x) {
    return copy_sign(program, OP2(FSUB, K(PI / 2), arc_cosine_of_size(program, x)), x);
}

IrValue ir_acos(IrProgram *program, IrValue x) {
    IrValue angle = arc_cosine_of_size(program, x);
    return OP3(SELECT, OP2(FLT, x, K(0)), OP2(FSUB, K(PI), angle), angle);
}

IrValue ir_atan(IrProgram *program, IrValue x) { return ir_atan2(program, x, K(1)); }

IrValue ir_atan2(IrProgram *program, IrValue y, IrValue x) {
    IrValue rise = OP1(FABS, y), run = OP1(FABS, x);
    // The operands' order lets a NaN in either through, and the floor under the divisor makes atan2(0, 0) zero.
    IrValue slope = OP2(FDIV, OP2(FMIN, run, rise), OP2(FMAX, K(FLT_MIN), OP2(FMAX, rise, run)));
    IrValue square = OP2(FMUL, slope, slope);
    IrValue angle = OP3(FMA, OP2(FMUL, slope, square),
                        POLYNOMIAL(square, -0.333323926F, 0.199742138F, -0.140413284F, 0.0996847376F, -0.0602031387F,
                                   0.0247340687F, -0.00482253591F),
                        slope);
    angle = OP3(SELECT, OP2(FLT, run, rise), OP2(FSUB, K(PI / 2), angle), angle);
    angle = OP3(SELECT, OP2(FLT, x, K(0)), OP2(FSUB, K(PI), angle), angle);
    return OP3(SELECT, OP2(FLT, y, K(0)), OP1(FNEG, angle), angle);
}

IrValue ir_exp2(IrProgram *program, IrValue x) {
    // At the two ends the scale's bits are those of zero and of infinity.
    x = confine(program, x, -127, 128);
    IrValue rounded = OP2(FADD, x, K(ROUNDER + EXPONENT_BIAS));
    IrValue fraction = OP2(FSUB, x, OP2(FSUB, rounded, K(ROUNDER + EXPONENT_BIAS)));
    return OP2(FMUL, POLYNOMIAL(fraction, 1, 0.693147004F, 0.240222424F, 0.0555073358F, 0.00967151299F, 0.00132647273F),
               OP2(SHL, rounded, BITS(MANTISSA_BITS)));
}

// Right for all but infinity, which counts as 2^128.
static IrValue finite_log2(IrProgram *program, IrValue x) {
    // x = 2^exponent * (1 + t), with 1 + t between the square roots of a half and two.
    IrValue exponent = OP2(ISHR, OP2(ISUB, x, BITS(ROOT_HALF_BITS)), BITS(MANTISSA_BITS));
    IrValue t = OP2(FSUB, OP2(ISUB, x, OP2(SHL, exponent, BITS(MANTISSA_BITS))), K(1));
    // The polynomial is in two halves, which shortens the chain that pow has to wait for.
    IrValue square = OP2(FMUL, t, t);
    IrValue low = POLYNOMIAL(t, 1.4426949F, -0.721352816F, 0.480923235F, -0.360239655F);
    IrValue high = POLYNOMIAL(t, 0.287098706F, -0.24887687F, 0.234042317F, -0.145811588F);
    IrValue logarithm = OP3(FMA, OP3(FMA, high, OP2(FMUL, square, square), low), t, OP1(INT_TO_FLOAT, exponent));
    // Denormals count as zero, as on a GPU, and all ones is a NaN.
    IrValue undefined = OP1(NOT, OP2(FLT, K(-FLT_MIN), x));
    return OP2(OR, OP3(SELECT, OP2(FLT, x, K(FLT_MIN)), K(-INFINITY), logarithm), undefined);
}

IrValue ir_log2(IrProgram *program, IrValue x) {
    return OP3(SELECT, OP2(FEQ, x, K(INFINITY)), x, finite_log2(program, x));
}

IrValue ir_pow(IrProgram *program, IrValue x, IrValue y) {
    return ir_exp2(program, OP2(FMUL, y, finite_log2(program, x)));
}
