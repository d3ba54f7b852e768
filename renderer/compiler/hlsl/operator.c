// Operators. They work on each component, and as in fxc `&&`, `||` and `?:` evaluate all their operands.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/lowering.h"

typedef enum OperatorClass { ARITHMETIC = 1, COMPARISON, BITWISE, SHIFT, LOGICAL } OperatorClass;

typedef struct Operator {
    OperatorClass class;
    IrPure floats, ints, uints;
    bool swap, invert_integers, swap_integers;
} Operator;

static const Operator OPERATORS[TOKEN_KIND_COUNT] = {
    [TOKEN_PLUS] = {ARITHMETIC, IR_FADD, IR_IADD, IR_IADD},
    [TOKEN_MINUS] = {ARITHMETIC, IR_FSUB, IR_ISUB, IR_ISUB},
    [TOKEN_STAR] = {ARITHMETIC, IR_FMUL, IR_IMUL, IR_IMUL},
    [TOKEN_SLASH] = {ARITHMETIC, IR_FDIV, IR_IDIV, IR_UDIV},
    [TOKEN_PERCENT] = {.class = ARITHMETIC, .ints = IR_IREM, .uints = IR_UREM},
    [TOKEN_EQUAL] = {COMPARISON, IR_FEQ, IR_IEQ, IR_IEQ},
    [TOKEN_NOT_EQUAL] =
        {.class = COMPARISON, .floats = IR_FNE, .ints = IR_IEQ, .uints = IR_IEQ, .invert_integers = true},
    [TOKEN_LESS] = {COMPARISON, IR_FLT, IR_ILT, IR_ULT},
    [TOKEN_GREATER] = {.class = COMPARISON, .floats = IR_FLT, .ints = IR_ILT, .uints = IR_ULT, .swap = true},
    [TOKEN_LESS_EQUAL] = {.class = COMPARISON,
                          .floats = IR_FLE,
                          .ints = IR_ILT,
                          .uints = IR_ULT,
                          .invert_integers = true,
                          .swap_integers = true},
    [TOKEN_GREATER_EQUAL] = {COMPARISON, IR_FLE, IR_ILT, IR_ULT, true, true, true},
    [TOKEN_AMPERSAND] = {.class = BITWISE, .ints = IR_AND, .uints = IR_AND},
    [TOKEN_BAR] = {.class = BITWISE, .ints = IR_OR, .uints = IR_OR},
    [TOKEN_CARET] = {.class = BITWISE, .ints = IR_XOR, .uints = IR_XOR},
    [TOKEN_SHIFT_LEFT] = {.class = SHIFT, .ints = IR_SHL, .uints = IR_SHL},
    [TOKEN_SHIFT_RIGHT] = {.class = SHIFT, .ints = IR_ISHR, .uints = IR_USHR},
    [TOKEN_AND] = {.class = LOGICAL, .ints = IR_AND},
    [TOKEN_OR] = {.class = LOGICAL, .ints = IR_OR},
};

static void require_integer(Lowering *lowering, Base base) {
    if (base_is_float(base)) LOWER_FAIL(lowering, "bit operations need integers");
}

Value operator_unary(Lowering *lowering, TokenKind operation, Value operand) {
    value_require_numeric(lowering, operand.type);
    IrProgram *ir = lowering->ir;
    Base base = operation == TOKEN_NOT ? BASE_BOOL : operand.type->base == BASE_BOOL ? BASE_INT : operand.type->base;
    if (operation == TOKEN_TILDE) require_integer(lowering, base);
    operand = value_convert(lowering, operand, type_rebase(operand.type, base));
    if (operation == TOKEN_PLUS) return operand;
    Value result = value_new(lowering, operand.type);
    for (uint32_t i = 0; i < result.type->words; i++) {
        IrValue part = operand.parts[i];
        if (operation != TOKEN_MINUS)
            result.parts[i] = unary(ir, IR_NOT, part);
        else
            result.parts[i] = base_is_float(base) ? negate(ir, part) : binary(ir, IR_ISUB, ir_word(ir, 0), part);
    }
    return result;
}

static IrValue apply(IrProgram *ir, TokenKind operation, Base base, IrValue a, IrValue b) {
    const Operator *row = &OPERATORS[operation];
    bool is_float = base_is_float(base), swap = row->swap != (row->swap_integers && !is_float);
    IrValue first = swap ? b : a, second = swap ? a : b;
    if (is_float)
        return operation == TOKEN_PERCENT ? float_remainder(ir, a, b) : binary(ir, row->floats, first, second);
    // One known operand is enough for `0 && x` to switch a branch off.
    uint32_t bits;
    if (row->class == LOGICAL && ir_is_constant(ir, a, &bits)) return (bits != 0) == (operation == TOKEN_AND) ? b : a;
    if (row->class == LOGICAL && ir_is_constant(ir, b, &bits)) return (bits != 0) == (operation == TOKEN_AND) ? a : b;
    IrValue result = binary(ir, base == BASE_UINT ? row->uints : row->ints, first, second);
    return row->invert_integers ? unary(ir, IR_NOT, result) : result;
}

static const Type *operand_type(Lowering *lowering, OperatorClass class, const Type *left, const Type *right) {
    const Type *common = value_common_type(lowering, left, right);
    if (class == BITWISE || class == SHIFT) require_integer(lowering, common->base);
    if (class == LOGICAL) return type_rebase(common, BASE_BOOL);
    Base base = class == SHIFT ? left->base : common->base;
    return type_rebase(common, base == BASE_BOOL && class != BITWISE ? BASE_INT : base);
}

Value operator_binary(Lowering *lowering, TokenKind operation, Value left, Value right) {
    OperatorClass class = OPERATORS[operation].class;
    const Type *type = operand_type(lowering, class, left.type, right.type);
    left = value_convert(lowering, left, type);
    right = value_convert(lowering, right, type);
    Value result = value_new(lowering, class == COMPARISON ? type_rebase(type, BASE_BOOL) : type);
    for (uint32_t i = 0; i < type->words; i++)
        result.parts[i] = apply(lowering->ir, operation, type->base, left.parts[i], right.parts[i]);
    return result;
}

Value operator_multiply_add(Lowering *lowering, Value a, Value b, Value c, bool minus_product, bool minus_c) {
    const Type *product = value_common_type(lowering, a.type, b.type);
    if (!base_is_float(product->base)) {
        Value whole = operator_binary(lowering, TOKEN_STAR, a, b);
        if (minus_product) return operator_binary(lowering, TOKEN_MINUS, c, whole);
        return operator_binary(lowering, minus_c ? TOKEN_MINUS : TOKEN_PLUS, whole, c);
    }
    const Type *type = value_common_type(lowering, product, c.type);
    a = value_convert(lowering, value_convert(lowering, a, product), type);
    b = value_convert(lowering, value_convert(lowering, b, product), type);
    c = value_convert(lowering, c, type);
    IrProgram *ir = lowering->ir;
    Value result = value_new(lowering, type);
    for (uint32_t i = 0; i < type->words; i++)
        result.parts[i] = fuse(ir, minus_product ? negate(ir, a.parts[i]) : a.parts[i], b.parts[i],
                               minus_c ? negate(ir, c.parts[i]) : c.parts[i]);
    return result;
}

Value operator_select(Lowering *lowering, Value condition, Value when_true, Value when_false) {
    value_require_numeric(lowering, condition.type);
    const Type *type = when_true.type, *test = type_scalar(BASE_BOOL);
    if (type_is_numeric(type)) {
        type = value_common_type(lowering, type, when_false.type);
        type = value_common_type(lowering, type, type_rebase(condition.type, BASE_BOOL));
        test = type_rebase(type, BASE_BOOL);
    }
    condition = value_convert(lowering, condition, test);
    when_true = value_convert(lowering, when_true, type);
    when_false = value_convert(lowering, when_false, type);
    const Base *bases = type_is_numeric(type) ? NULL : value_bases(lowering, type);
    for (uint32_t i = 0; bases && i < type->words; i++)
        if (bases[i] == BASE_OBJECT) texture_note_choice(lowering, when_true.parts[i], when_false.parts[i]);
    Value result = value_new(lowering, type);
    for (uint32_t i = 0; i < type->words; i++)
        result.parts[i] =
            choose(lowering->ir, condition.parts[i % test->words], when_true.parts[i], when_false.parts[i]);
    return result;
}
