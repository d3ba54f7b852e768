// Identities. Each keeps every bit of every result but a NaN's, so x + 0 stays (it turns -0 into 0), and so does x * 0.
#include "renderer/compiler/ir/emitter.h"

#include <math.h>

enum : uint32_t { ONE = 0x3f800000, SIGN = 0x80000000, MINUS_ONE = ONE | SIGN, MANTISSA = 0x007fffff };

static bool is(const IrEmitter *emitter, IrValue value, uint32_t wanted) {
    uint32_t bits;
    return ir_is_constant(emitter->program, value, &bits) && bits == wanted;
}

static bool constant_float(const IrEmitter *emitter, IrValue value, float *number) {
    uint32_t bits;
    if (!ir_is_constant(emitter->program, value, &bits)) return false;
    *number = __builtin_bit_cast(float, bits);
    return true;
}

// The operand of `value`, when that is the given operation; else 0.
static IrValue inside(const IrEmitter *emitter, IrValue value, uint32_t operation, int operand) {
    const IrInstruction *instruction = ir_at(emitter->program, value);
    return instruction->operation == operation ? instruction->operands[operand] : 0;
}

// Constants go second, so that the rules below look in one place and equal values look equal.
static void order_operands(const IrProgram *program, IrInstruction *instruction) {
    static const bool COMMUTES[IR_PURE_COUNT] = {
        [IR_FADD] = true, [IR_FMUL] = true, [IR_FMA] = true, [IR_FEQ] = true, [IR_FNE] = true, [IR_IADD] = true,
        [IR_IMUL] = true, [IR_IEQ] = true,  [IR_AND] = true, [IR_OR] = true,  [IR_XOR] = true,
    };
    IrValue a = instruction->operands[0], b = instruction->operands[1];
    if (!COMMUTES[instruction->operation] || ir_is_constant(program, b, NULL)) return;
    if (ir_is_constant(program, a, NULL) || b < a) {
        instruction->operands[0] = b;
        instruction->operands[1] = a;
    }
}

static IrValue simplify_fma(IrEmitter *emitter, IrValue a, IrValue b, IrValue c) {
    float x, y;
    if (is(emitter, b, ONE)) return ir_emit_pure(emitter, IR_FADD, a, c, 0);
    if (is(emitter, b, MINUS_ONE)) return ir_emit_pure(emitter, IR_FSUB, c, a, 0);
    if (is(emitter, c, SIGN)) return ir_emit_pure(emitter, IR_FMUL, a, b, 0);
    if (constant_float(emitter, a, &x) && constant_float(emitter, b, &y) && (double)x * y == x * y)
        return ir_emit_pure(emitter, IR_FADD, c, ir_float(emitter->program, x * y), 0);
    return 0;
}

static IrValue simplify_division(IrEmitter *emitter, IrValue a, IrValue b) {
    float divisor;
    if (!constant_float(emitter, b, &divisor) || __builtin_bit_cast(uint32_t, divisor) & MANTISSA) return 0;
    if (!isnormal(divisor) || !isnormal(1 / divisor)) return 0;
    return ir_emit_pure(emitter, IR_FMUL, a, ir_float(emitter->program, 1 / divisor), 0);
}

// ir_min and ir_max are `x is NaN ? bound : FMIN(bound, x)`. With a constant bound the machine's own rule will do,
// except that 0 and -0 are equal, and x must win that tie.
static IrValue simplify_bound(IrEmitter *emitter, IrValue condition, IrValue bound, IrValue extreme) {
    IrValue x = inside(emitter, condition, IR_FNE, 0);
    IrInstruction inner = *ir_at(emitter->program, extreme);
    float number;
    if (!x || x != inside(emitter, condition, IR_FNE, 1) || !constant_float(emitter, bound, &number) || isnan(number))
        return 0;
    if (inner.operation != IR_FMIN && inner.operation != IR_FMAX) return 0;
    if (inner.operands[0] != bound || inner.operands[1] != x) return 0;
    if (number != 0) return ir_emit_pure(emitter, inner.operation, x, bound, 0);
    bool least = inner.operation == IR_FMIN;
    IrValue keeps = ir_emit_pure(emitter, IR_FLE, least ? x : bound, least ? bound : x, 0);
    return ir_emit_pure(emitter, IR_SELECT, keeps, x, bound);
}

static IrValue simplify_select(IrEmitter *emitter, IrValue condition, IrValue b, IrValue c) {
    IrValue inner;
    if (b == c) return b;
    if (is(emitter, c, 0)) return ir_emit_pure(emitter, IR_AND, condition, b, 0);
    if (is(emitter, b, IR_TRUE)) return ir_emit_pure(emitter, IR_OR, condition, c, 0);
    if ((inner = inside(emitter, condition, IR_NOT, 0)) && !is(emitter, b, 0))
        return ir_emit_pure(emitter, IR_SELECT, inner, c, b);
    if (inside(emitter, b, IR_SELECT, 0) == condition)
        return ir_emit_pure(emitter, IR_SELECT, condition, inside(emitter, b, IR_SELECT, 1), c);
    if (inside(emitter, c, IR_SELECT, 0) == condition)
        return ir_emit_pure(emitter, IR_SELECT, condition, b, inside(emitter, c, IR_SELECT, 2));
    if ((inner = simplify_bound(emitter, condition, b, c))) return inner;
    if (!is(emitter, b, 0)) return 0;
    return ir_emit_pure(emitter, IR_AND, ir_emit_pure(emitter, IR_NOT, condition, 0, 0), c, 0);
}

// sign() gives the integer `(x < 0) - (0 < x)`, with -1 for true, which is nearly always wanted as a float.
static IrValue simplify_sign(IrEmitter *emitter, IrValue whole) {
    IrValue below = inside(emitter, whole, IR_ISUB, 0), above = inside(emitter, whole, IR_ISUB, 1);
    IrValue x = inside(emitter, below, IR_FLT, 0), zero = inside(emitter, below, IR_FLT, 1);
    if (!x || inside(emitter, above, IR_FLT, 0) != zero || inside(emitter, above, IR_FLT, 1) != x) return 0;
    IrValue rising = ir_emit_pure(emitter, IR_AND, above, ir_word(emitter->program, ONE), 0);
    return ir_emit_pure(emitter, IR_SELECT, below, ir_word(emitter->program, MINUS_ONE), rising);
}

static bool is_whole(const IrEmitter *emitter, IrValue value) {
    uint32_t operation = ir_operation(emitter->program, value);
    return operation == IR_FLOOR || operation == IR_CEIL || operation == IR_TRUNC || operation == IR_ROUND ||
           operation == IR_INT_TO_FLOAT || operation == IR_UINT_TO_FLOAT;
}

static bool are_opposite(const IrEmitter *emitter, IrValue a, IrValue b) {
    return inside(emitter, a, IR_NOT, 0) == b || inside(emitter, b, IR_NOT, 0) == a;
}

// Whether `value` is saturate's FMIN(FMAX(x, 0), 1).
static bool is_saturated(const IrEmitter *emitter, IrValue value) {
    return is(emitter, inside(emitter, value, IR_FMIN, 1), ONE) &&
           is(emitter, inside(emitter, inside(emitter, value, IR_FMIN, 0), IR_FMAX, 1), 0);
}

IrValue ir_simplify(IrEmitter *emitter, IrInstruction *instruction) {
    IrProgram *program = emitter->program;
    order_operands(program, instruction);
    IrValue a = instruction->operands[0], b = instruction->operands[1], c = instruction->operands[2], inner;
    switch (instruction->operation) {
    case IR_FADD: return is(emitter, b, SIGN) ? a : 0;
    case IR_FMUL:
        if (is(emitter, b, MINUS_ONE)) return ir_emit_pure(emitter, IR_FNEG, a, 0, 0);
        return is(emitter, b, ONE) ? a : 0;
    case IR_FDIV: return simplify_division(emitter, a, b);
    case IR_FMA: return simplify_fma(emitter, a, b, c);
    case IR_FMIN: return is(emitter, b, ONE) && is_saturated(emitter, a) ? a : 0;
    case IR_FMAX: return is(emitter, b, 0) && is_saturated(emitter, a) ? a : 0;
    case IR_FNEG:
    case IR_NOT: return inside(emitter, a, instruction->operation, 0);
    case IR_FABS:
        if ((inner = inside(emitter, a, IR_FNEG, 0))) return ir_emit_pure(emitter, IR_FABS, inner, 0, 0);
        return inside(emitter, a, IR_FABS, 0) ? a : 0;
    case IR_FLOOR:
    case IR_CEIL:
    case IR_TRUNC:
    case IR_ROUND: return is_whole(emitter, a) ? a : 0;
    case IR_INT_TO_FLOAT: return simplify_sign(emitter, a);
    case IR_FNE: return a == b && ir_is_never_nan(emitter, a) ? ir_bool(program, false) : 0;
    case IR_IEQ: return a == b ? ir_bool(program, true) : 0;
    case IR_IMUL: return is(emitter, b, 1) ? a : is(emitter, b, 0) ? b : 0;
    case IR_AND:
        if (are_opposite(emitter, a, b)) return ir_bool(program, false);
        return a == b || is(emitter, b, IR_TRUE) ? a : is(emitter, b, 0) ? b : 0;
    case IR_OR:
        if (are_opposite(emitter, a, b)) return ir_bool(program, true);
        return a == b || is(emitter, b, 0) ? a : is(emitter, b, IR_TRUE) ? b : 0;
    case IR_FSUB:
    case IR_IADD:
    case IR_ISUB:
    case IR_XOR:
    case IR_SHL:
    case IR_ISHR:
    case IR_USHR: return is(emitter, b, 0) ? a : 0;
    case IR_SELECT: return simplify_select(emitter, a, b, c);
    default: return 0;
    }
}
