// Short names for the operations that formulas are written in.
#pragma once

#include "renderer/compiler/ir/maths.h"

static inline IrValue unary(IrProgram *ir, IrPure operation, IrValue a) { return ir_apply(ir, operation, a, 0, 0); }

static inline IrValue binary(IrProgram *ir, IrPure operation, IrValue a, IrValue b) {
    return ir_apply(ir, operation, a, b, 0);
}

static inline IrValue with_word(IrProgram *ir, IrPure operation, IrValue a, uint32_t b) {
    return binary(ir, operation, a, ir_word(ir, b));
}

static inline IrValue add(IrProgram *ir, IrValue a, IrValue b) { return binary(ir, IR_FADD, a, b); }
static inline IrValue subtract(IrProgram *ir, IrValue a, IrValue b) { return binary(ir, IR_FSUB, a, b); }
static inline IrValue multiply(IrProgram *ir, IrValue a, IrValue b) { return binary(ir, IR_FMUL, a, b); }
static inline IrValue divide(IrProgram *ir, IrValue a, IrValue b) { return binary(ir, IR_FDIV, a, b); }
static inline IrValue less(IrProgram *ir, IrValue a, IrValue b) { return binary(ir, IR_FLT, a, b); }
static inline IrValue negate(IrProgram *ir, IrValue a) { return unary(ir, IR_FNEG, a); }
static inline IrValue scale(IrProgram *ir, IrValue a, float factor) { return multiply(ir, a, ir_float(ir, factor)); }
static inline IrValue reciprocal(IrProgram *ir, IrValue a) { return divide(ir, ir_float(ir, 1), a); }
static inline IrValue fuse(IrProgram *ir, IrValue a, IrValue b, IrValue c) { return ir_apply(ir, IR_FMA, a, b, c); }

// Known conditions choose at once, so that a texture's handle stays a constant.
static inline IrValue choose(IrProgram *ir, IrValue condition, IrValue a, IrValue b) {
    uint32_t bits;
    if (ir_is_constant(ir, condition, &bits)) return bits ? a : b;
    return a == b ? a : ir_apply(ir, IR_SELECT, condition, a, b);
}

// `%` and fmod: it has a's sign even when the quotient rounds up to a whole number.
static inline IrValue float_remainder(IrProgram *ir, IrValue a, IrValue b) {
    IrValue size = unary(ir, IR_FABS, a), period = unary(ir, IR_FABS, b);
    IrValue rest = fuse(ir, unary(ir, IR_FLOOR, divide(ir, size, period)), negate(ir, period), size);
    return binary(ir, IR_OR, binary(ir, IR_FMAX, ir_float(ir, 0), rest), with_word(ir, IR_AND, a, 0x80000000));
}
