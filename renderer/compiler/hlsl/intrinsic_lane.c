// Intrinsics that work on each component alone.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/intrinsic.h"

#include <math.h>

enum : uint32_t { SIGN = 0x80000000, EXPONENT = 0x7F800000, MAGNITUDE = 0x7FFFFFFF };
// fxc multiplies out powers up to about here, so these also work on a negative base.
enum { LARGEST_MULTIPLIED_POWER = 8 };

static IrValue minimum(IrProgram *ir, Base base, IrValue a, IrValue b) {
    return base_is_float(base) ? ir_min(ir, a, b) : binary(ir, base == BASE_UINT ? IR_UMIN : IR_IMIN, a, b);
}

static IrValue maximum(IrProgram *ir, Base base, IrValue a, IrValue b) {
    return base_is_float(base) ? ir_max(ir, a, b) : binary(ir, base == BASE_UINT ? IR_UMAX : IR_IMAX, a, b);
}

static IrValue lane_min(Lane x) { return minimum(x.ir, x.base, x.a, x.b); }
static IrValue lane_max(Lane x) { return maximum(x.ir, x.base, x.a, x.b); }
static IrValue lane_clamp(Lane x) { return minimum(x.ir, x.base, maximum(x.ir, x.base, x.a, x.b), x.c); }
static IrValue lane_lerp(Lane x) { return fuse(x.ir, x.c, subtract(x.ir, x.b, x.a), x.a); }
static IrValue lane_step(Lane x) { return binary(x.ir, IR_AND, binary(x.ir, IR_FLE, x.a, x.b), ir_float(x.ir, 1)); }
static IrValue lane_fmod(Lane x) { return float_remainder(x.ir, x.a, x.b); }
static IrValue lane_atan2(Lane x) { return ir_atan2(x.ir, x.a, x.b); }
static IrValue lane_ldexp(Lane x) { return multiply(x.ir, x.a, ir_exp2(x.ir, x.b)); }

static IrValue lane_abs(Lane x) {
    if (base_is_float(x.base)) return unary(x.ir, IR_FABS, x.a);
    return x.base == BASE_UINT ? x.a : binary(x.ir, IR_IMAX, x.a, binary(x.ir, IR_ISUB, ir_word(x.ir, 0), x.a));
}

// True is -1 as an integer.
static IrValue lane_sign(Lane x) {
    IrPure below = base_is_float(x.base) ? IR_FLT : x.base == BASE_UINT ? IR_ULT : IR_ILT;
    IrValue zero = ir_word(x.ir, 0);
    return binary(x.ir, IR_ISUB, binary(x.ir, below, x.a, zero), binary(x.ir, below, zero, x.a));
}

static IrValue lane_mad(Lane x) {
    return base_is_float(x.base) ? fuse(x.ir, x.a, x.b, x.c)
                                 : binary(x.ir, IR_IADD, binary(x.ir, IR_IMUL, x.a, x.b), x.c);
}

static IrValue lane_smoothstep(Lane x) {
    IrProgram *ir = x.ir;
    // The edges are nearly always constants or uniforms, and then their reciprocal costs a pixel nothing.
    IrValue t = ir_saturate(ir, multiply(ir, subtract(ir, x.c, x.a), reciprocal(ir, subtract(ir, x.b, x.a))));
    return multiply(ir, multiply(ir, t, t), fuse(ir, t, ir_float(ir, -2), ir_float(ir, 3)));
}

static IrValue highest_bit(IrProgram *ir, IrValue x) {
    return binary(ir, IR_ISUB, ir_word(ir, 31), unary(ir, IR_LEADING_ZEROS, x));
}

// Of a negative number, the highest bit that is clear.
static IrValue lane_first_bit_high(Lane x) {
    return highest_bit(x.ir, x.base == BASE_UINT ? x.a : binary(x.ir, IR_XOR, x.a, with_word(x.ir, IR_ISHR, x.a, 31)));
}

static IrValue first_bit_low(IrProgram *ir, IrValue x) {
    return highest_bit(ir, binary(ir, IR_AND, x, binary(ir, IR_ISUB, ir_word(ir, 0), x)));
}

static IrValue same(IrProgram *, IrValue x) { return x; }
static IrValue nothing(IrProgram *ir, IrValue) { return ir_word(ir, 0); }
static IrValue fraction(IrProgram *ir, IrValue x) { return subtract(ir, x, unary(ir, IR_FLOOR, x)); }
static IrValue inverse_root(IrProgram *ir, IrValue x) { return reciprocal(ir, unary(ir, IR_SQRT, x)); }
static IrValue to_degrees(IrProgram *ir, IrValue x) { return scale(ir, x, (float)(180 / M_PI)); }
static IrValue to_radians(IrProgram *ir, IrValue x) { return scale(ir, x, (float)(M_PI / 180)); }
static IrValue exponential(IrProgram *ir, IrValue x) { return ir_exp2(ir, scale(ir, x, (float)M_LOG2E)); }
static IrValue natural_log(IrProgram *ir, IrValue x) { return scale(ir, ir_log2(ir, x), (float)M_LN2); }
static IrValue decimal_log(IrProgram *ir, IrValue x) { return scale(ir, ir_log2(ir, x), (float)(M_LN2 / M_LN10)); }
static IrValue is_nan(IrProgram *ir, IrValue x) { return binary(ir, IR_FNE, x, x); }
static IrValue is_infinite(IrProgram *ir, IrValue x) { return with_word(ir, IR_FEQ, unary(ir, IR_FABS, x), EXPONENT); }
static IrValue is_finite(IrProgram *ir, IrValue x) { return with_word(ir, IR_FLT, unary(ir, IR_FABS, x), EXPONENT); }

static IrValue hyperbolic_sine(IrProgram *ir, IrValue x) {
    return scale(ir, subtract(ir, exponential(ir, x), exponential(ir, negate(ir, x))), 0.5F);
}

static IrValue hyperbolic_cosine(IrProgram *ir, IrValue x) {
    return scale(ir, add(ir, exponential(ir, x), exponential(ir, negate(ir, x))), 0.5F);
}

// 1 - 2 / (e^2x + 1), which stays finite for any x.
static IrValue hyperbolic_tangent(IrProgram *ir, IrValue x) {
    IrValue one = ir_float(ir, 1), power = ir_exp2(ir, scale(ir, x, (float)(2 * M_LOG2E)));
    return subtract(ir, one, divide(ir, ir_float(ir, 2), add(ir, power, one)));
}

// A half's exponent is biased by 112 less than a float's.
static IrValue from_half(IrProgram *ir, IrValue half) {
    IrValue size = with_word(ir, IR_AND, half, 0x7FFF), shifted = with_word(ir, IR_SHL, size, 13);
    IrValue normal = with_word(ir, IR_IADD, shifted, 112 << 23);
    IrValue tiny = scale(ir, unary(ir, IR_INT_TO_FLOAT, size), 0x1p-24F);
    IrValue finite = choose(ir, with_word(ir, IR_ILT, size, 0x400), tiny, normal);
    IrValue magnitude =
        choose(ir, with_word(ir, IR_ILT, size, 0x7C00), finite, with_word(ir, IR_OR, shifted, EXPONENT));
    return binary(ir, IR_OR, magnitude, with_word(ir, IR_AND, with_word(ir, IR_SHL, half, 16), SIGN));
}

// Direct3D rounds towards zero here, so nothing finite overflows.
static IrValue to_half(IrProgram *ir, IrValue x) {
    IrValue size = with_word(ir, IR_AND, x, MAGNITUDE);
    IrValue normal = with_word(ir, IR_ISUB, with_word(ir, IR_USHR, size, 13), 112 << 10);
    IrValue tiny = unary(ir, IR_FLOAT_TO_INT, scale(ir, size, 0x1p24F));
    IrValue finite = choose(ir, with_word(ir, IR_ILT, size, 113 << 23), tiny, with_word(ir, IR_IMIN, normal, 0x7BFF));
    IrValue special = choose(ir, is_nan(ir, x), ir_word(ir, 0x7FFF), ir_word(ir, 0x7C00));
    IrValue magnitude = choose(ir, is_finite(ir, x), finite, special);
    return binary(ir, IR_OR, magnitude, with_word(ir, IR_USHR, with_word(ir, IR_AND, x, SIGN), 16));
}

static int literal_number(const Expression *exponent) {
    if (exponent->kind != EXPRESSION_LITERAL || exponent->type->base == BASE_BOOL) return -1;
    union {
        uint32_t bits;
        float value;
    } literal = {exponent->bits};
    float power = base_is_float(exponent->type->base) ? literal.value : (float)literal.bits;
    return power <= LARGEST_MULTIPLIED_POWER && power == floorf(power) ? (int)power : -1;
}

// The exponent if it is written as a small whole number, else -1. It may be `float2(3, 3)`, or a name for the number.
static int literal_power(const Expression *exponent) {
    const Variable *named = exponent->kind == EXPRESSION_VARIABLE ? exponent->variable : NULL;
    if (named && !named->assigned && !named->in && named->storage != STORAGE_UNIFORM && named->initialiser &&
        type_is_numeric(named->type) && named->type->base != BASE_BOOL)
        exponent = named->initialiser;
    if (exponent->kind == EXPRESSION_CONSTRUCT && type_is_numeric(exponent->type) &&
        exponent->type->base != BASE_BOOL) {
        int power = literal_number(exponent->arguments.items[0]);
        for (size_t i = 1; i < exponent->arguments.count; i++)
            if (literal_number(exponent->arguments.items[i]) != power) return -1;
        return power;
    }
    return literal_number(exponent);
}

static IrValue multiply_out(IrProgram *ir, IrValue x, int power) {
    if (power < 2) return power ? x : ir_float(ir, 1);
    IrValue half = multiply_out(ir, x, power / 2), square = multiply(ir, half, half);
    return power % 2 ? multiply(ir, square, x) : square;
}

static Value call_pow(const IntrinsicCall *call) {
    int power = literal_power(call->call->syntax->arguments.items[1]);
    Value result = value_new(call->lowering, call->a.type);
    for (uint32_t i = 0; i < result.type->words; i++)
        result.parts[i] = power < 0 ? ir_pow(call->ir, call->a.parts[i], call->b.parts[i])
                                    : multiply_out(call->ir, call->a.parts[i], power);
    return result;
}

static Value map(const IntrinsicCall *call, IrValue (*function)(IrProgram *ir, IrValue x)) {
    Value result = value_new(call->lowering, call->a.type);
    for (uint32_t i = 0; i < result.type->words; i++) result.parts[i] = function(call->ir, call->a.parts[i]);
    return result;
}

static void put(const IntrinsicCall *call, size_t argument, IrValue (*function)(IrProgram *ir, IrValue x)) {
    place_store(call->lowering, call->call->arguments[argument].place, map(call, function));
}

static IrValue whole_part(IrProgram *ir, IrValue x) { return unary(ir, IR_TRUNC, x); }
static IrValue signed_fraction(IrProgram *ir, IrValue x) { return subtract(ir, x, whole_part(ir, x)); }

static IrValue binary_exponent(IrProgram *ir, IrValue x) {
    IrValue field = with_word(ir, IR_USHR, with_word(ir, IR_AND, x, EXPONENT), 23);
    IrValue exponent = unary(ir, IR_INT_TO_FLOAT, with_word(ir, IR_ISUB, field, 126));
    return binary(ir, IR_AND, exponent, with_word(ir, IR_FNE, x, 0));
}

static IrValue mantissa(IrProgram *ir, IrValue x) {
    IrValue scaled = with_word(ir, IR_OR, with_word(ir, IR_AND, x, ~EXPONENT), 126 << 23);
    return binary(ir, IR_AND, scaled, with_word(ir, IR_FNE, x, 0));
}

static Value call_sincos(const IntrinsicCall *call) {
    put(call, 1, ir_sin);
    put(call, 2, ir_cos);
    return value_new(call->lowering, &VOID_TYPE);
}

static Value call_modf(const IntrinsicCall *call) {
    put(call, 1, whole_part);
    return map(call, signed_fraction);
}

static Value call_frexp(const IntrinsicCall *call) {
    put(call, 1, binary_exponent);
    return map(call, mantissa);
}

static IrValue across(IrProgram *ir, IrValue x) { return unary(ir, IR_DDX, x); }
static IrValue down(IrProgram *ir, IrValue x) { return unary(ir, IR_DDY, x); }

static IrValue width(IrProgram *ir, IrValue x) {
    return add(ir, unary(ir, IR_FABS, across(ir, x)), unary(ir, IR_FABS, down(ir, x)));
}

// Only pixels have neighbours.
static Value call_derivative(const IntrinsicCall *call) {
    return map(call, call->lowering->stage == STAGE_FRAGMENT ? call->row->function : nothing);
}

#define OPERATION(name, operands, pure) {name, 1, 1, operands, .has_operation = true, .operation = (pure)}
#define FUNCTION(name, which, ...) {name, 1, 1, OPERANDS_FLOAT, .function = which, __VA_ARGS__}
#define LANE(name, count, operands, which, ...) {name, count, count, operands, .lane = which, __VA_ARGS__}
#define DERIVATIVE(name, which) FUNCTION(name, which, .whole = call_derivative)

const Intrinsic LANE_INTRINSICS[] = {
    OPERATION("ceil", OPERANDS_FLOAT, IR_CEIL),
    OPERATION("floor", OPERANDS_FLOAT, IR_FLOOR),
    OPERATION("round", OPERANDS_FLOAT, IR_ROUND),
    OPERATION("sqrt", OPERANDS_FLOAT, IR_SQRT),
    OPERATION("trunc", OPERANDS_FLOAT, IR_TRUNC),
    OPERATION("countbits", OPERANDS_UINT, IR_COUNT_BITS),
    OPERATION("reversebits", OPERANDS_UINT, IR_REVERSE_BITS),
    FUNCTION("acos", ir_acos),
    FUNCTION("asin", ir_asin),
    FUNCTION("atan", ir_atan),
    FUNCTION("cos", ir_cos),
    FUNCTION("cosh", hyperbolic_cosine),
    FUNCTION("degrees", to_degrees),
    FUNCTION("exp", exponential),
    FUNCTION("exp2", ir_exp2),
    FUNCTION("frac", fraction),
    FUNCTION("log", natural_log),
    FUNCTION("log10", decimal_log),
    FUNCTION("log2", ir_log2),
    FUNCTION("radians", to_radians),
    FUNCTION("rcp", reciprocal),
    FUNCTION("rsqrt", inverse_root),
    FUNCTION("saturate", ir_saturate),
    FUNCTION("sin", ir_sin),
    FUNCTION("sinh", hyperbolic_sine),
    FUNCTION("tan", ir_tan),
    FUNCTION("tanh", hyperbolic_tangent),
    FUNCTION("isfinite", is_finite, .outcome = GIVES_BOOL),
    FUNCTION("isinf", is_infinite, .outcome = GIVES_BOOL),
    FUNCTION("isnan", is_nan, .outcome = GIVES_BOOL),
    FUNCTION("f32tof16", to_half, .outcome = GIVES_UINT),
    {.name = "f16tof32",
     .fewest = 1,
     .most = 1,
     .operands = OPERANDS_UINT,
     .function = from_half,
     .outcome = GIVES_FLOAT},
    {.name = "firstbitlow", .fewest = 1, .most = 1, .operands = OPERANDS_UINT, .function = first_bit_low},
    {.name = "asfloat", .fewest = 1, .most = 1, .operands = OPERANDS_NUMBER, .function = same, .outcome = GIVES_FLOAT},
    {.name = "asint", .fewest = 1, .most = 1, .operands = OPERANDS_NUMBER, .function = same, .outcome = GIVES_INT},
    {.name = "asuint", .fewest = 1, .most = 1, .operands = OPERANDS_NUMBER, .function = same, .outcome = GIVES_UINT},
    LANE("abs", 1, OPERANDS_NUMBER, lane_abs),
    LANE("firstbithigh", 1, OPERANDS_NUMBER, lane_first_bit_high),
    LANE("sign", 1, OPERANDS_NUMBER, lane_sign, .outcome = GIVES_INT),
    LANE("atan2", 2, OPERANDS_FLOAT, lane_atan2),
    LANE("fmod", 2, OPERANDS_FLOAT, lane_fmod),
    LANE("ldexp", 2, OPERANDS_FLOAT, lane_ldexp),
    LANE("max", 2, OPERANDS_NUMBER, lane_max),
    LANE("min", 2, OPERANDS_NUMBER, lane_min),
    LANE("step", 2, OPERANDS_FLOAT, lane_step),
    LANE("clamp", 3, OPERANDS_NUMBER, lane_clamp),
    LANE("fma", 3, OPERANDS_FLOAT, lane_mad),
    LANE("lerp", 3, OPERANDS_FLOAT, lane_lerp),
    LANE("mad", 3, OPERANDS_NUMBER, lane_mad),
    LANE("smoothstep", 3, OPERANDS_FLOAT, lane_smoothstep),
    DERIVATIVE("ddx", across),
    DERIVATIVE("ddx_coarse", across),
    DERIVATIVE("ddx_fine", across),
    DERIVATIVE("ddy", down),
    DERIVATIVE("ddy_coarse", down),
    DERIVATIVE("ddy_fine", down),
    DERIVATIVE("fwidth", width),
    {"pow", 2, 2, OPERANDS_FLOAT, call_pow},
    {.name = "frexp", .fewest = 2, .most = 2, .operands = OPERANDS_FLOAT, .whole = call_frexp, .has_outputs = true},
    {.name = "modf", .fewest = 2, .most = 2, .operands = OPERANDS_FLOAT, .whole = call_modf, .has_outputs = true},
    {.name = "sincos", .fewest = 3, .most = 3, .operands = OPERANDS_FLOAT, .whole = call_sincos, .has_outputs = true},
    {},
};
