// Values, and conversions between types.
#include "renderer/compiler/hlsl/arithmetic.h"
#include "renderer/compiler/hlsl/lowering.h"

Value value_new(Lowering *lowering, const Type *type) {
    lower_spend(lowering, type->words);
    return (Value){type, ARENA_NEW(lowering->arena, IrValue, type->words)};
}

Value value_scalar(Lowering *lowering, Base base, IrValue part) {
    Value value = value_new(lowering, type_scalar(base));
    value.parts[0] = part;
    return value;
}

Value value_zero(Lowering *lowering, const Type *type) {
    Value value = value_new(lowering, type);
    IrValue zero = ir_word(lowering->ir, 0);
    for (uint32_t i = 0; i < type->words; i++) value.parts[i] = zero;
    return value;
}

IrValue value_convert_part(Lowering *lowering, IrValue part, Base from, Base to) {
    IrProgram *ir = lowering->ir;
    if (from == BASE_OBJECT || to == BASE_OBJECT) return from == to ? part : ir_word(ir, 0);
    ScalarType source = base_scalar(from), target = base_scalar(to);
    if (source == target) return part;
    if (source == SCALAR_BOOL)
        return binary(ir, IR_AND, part, target == SCALAR_FLOAT ? ir_float(ir, 1) : ir_word(ir, 1));
    if (target == SCALAR_BOOL)
        return source == SCALAR_FLOAT ? with_word(ir, IR_FNE, part, 0)
                                      : unary(ir, IR_NOT, with_word(ir, IR_IEQ, part, 0));
    if (source == SCALAR_FLOAT) return unary(ir, target == SCALAR_INT ? IR_FLOAT_TO_INT : IR_FLOAT_TO_UINT, part);
    if (target == SCALAR_FLOAT) return unary(ir, source == SCALAR_INT ? IR_INT_TO_FLOAT : IR_UINT_TO_FLOAT, part);
    return part;
}

const Base *value_bases(Lowering *lowering, const Type *type) {
    Base *bases = ARENA_NEW(lowering->arena, Base, type->words);
    type_flatten(type, bases);
    return bases;
}

[[noreturn]] static void cannot_convert(Lowering *lowering, const Type *from, const Type *to) {
    LOWER_FAIL(lowering, "cannot convert from %s to %s", type_name(lowering->arena, from),
               type_name(lowering->arena, to));
}

static Value convert_numeric(Lowering *lowering, Value value, const Type *to) {
    const Type *from = value.type;
    bool same_columns = from->kind != TYPE_MATRIX || to->kind != TYPE_MATRIX || from->columns == to->columns;
    if (base_scalar(from->base) == base_scalar(to->base) && from->words >= to->words && same_columns)
        return (Value){to, value.parts};
    Value result = value_new(lowering, to);
    for (uint32_t i = 0; i < to->words; i++) {
        uint32_t source = same_columns ? i : i / to->columns * from->columns + i % to->columns;
        result.parts[i] = from->words == 1 && i
                              ? result.parts[0]
                              : value_convert_part(lowering, value.parts[source], from->base, to->base);
    }
    return result;
}

// Word for word, or one word into all.
static Value convert_flat(Lowering *lowering, Value value, const Type *to) {
    Value result = value_new(lowering, to);
    const Base *sources = value_bases(lowering, value.type), *targets = value_bases(lowering, to);
    for (uint32_t i = 0; i < to->words; i++) {
        uint32_t source = value.type->words == 1 ? 0 : i;
        result.parts[i] = value_convert_part(lowering, value.parts[source], sources[source], targets[i]);
    }
    return result;
}

Value value_convert(Lowering *lowering, Value value, const Type *type) {
    if (type_equal(value.type, type)) return value;
    if (type_conversion_cost(value.type, type) >= COST_IMPOSSIBLE) cannot_convert(lowering, value.type, type);
    if (type_is_numeric(value.type) && type_is_numeric(type)) return convert_numeric(lowering, value, type);
    if (type->is_interface) return value;
    if (type_is_unsized(type)) return value_assemble(lowering, type, &value, 1);
    if (value.type->words == type->words || value.type->kind != TYPE_ARRAY) return convert_flat(lowering, value, type);

    Value result = value_new(lowering, type);
    for (uint32_t i = 0; i < type->length; i++) {
        Value element = {value.type->element, value.parts + i * value.type->element->words};
        element = value_convert(lowering, element, type->element);
        for (uint32_t k = 0; k < type->element->words; k++)
            result.parts[i * type->element->words + k] = element.parts[k];
    }
    return result;
}

Value value_cast(Lowering *lowering, Value value, const Type *type) {
    const Type *from = value.type;
    if (type->kind == TYPE_VOID) return value_new(lowering, type);
    bool flat = (type_is_aggregate(from) || type_is_aggregate(type)) && !type_is_unsized(type) && !type->is_interface &&
                !type_equal(from, type) && (from->words == 1 || from->words >= type->words);
    return flat ? convert_flat(lowering, value, type) : value_convert(lowering, value, type);
}

IrValue value_to_scalar(Lowering *lowering, Value value, Base base) {
    return value_convert(lowering, value, type_scalar(base)).parts[0];
}

Value value_assemble(Lowering *lowering, const Type *type, const Value *values, size_t count) {
    size_t given = 0;
    for (size_t i = 0; i < count; i++) given += values[i].type->words;
    if (type_is_unsized(type) && type->element->words && given)
        type = unit_array(lowering->unit, lowering->position, type->element,
                          (given + type->element->words - 1) / type->element->words);
    if (given != type->words || type_is_unsized(type))
        LOWER_FAIL(lowering, "%s needs %u numbers, but is given %zu", type_name(lowering->arena, type), type->words,
                   given);

    Value result = value_new(lowering, type);
    const Base *targets = type_is_numeric(type) ? NULL : value_bases(lowering, type);
    for (size_t i = 0, at = 0; i < count; i++) {
        const Type *from = values[i].type;
        const Base *sources = type_is_numeric(from) ? NULL : value_bases(lowering, from);
        for (uint32_t k = 0; k < from->words; k++, at++)
            result.parts[at] = value_convert_part(lowering, values[i].parts[k], sources ? sources[k] : from->base,
                                                  targets ? targets[at] : type->base);
    }
    return result;
}

void value_require_numeric(Lowering *lowering, const Type *type) {
    if (!type_is_numeric(type))
        LOWER_FAIL(lowering, "expected a scalar, a vector or a matrix, but found %s", type_name(lowering->arena, type));
}

const Type *value_common_type(Lowering *lowering, const Type *a, const Type *b) {
    value_require_numeric(lowering, a);
    value_require_numeric(lowering, b);
    const Type *common = type_common(a, b);
    if (!common) cannot_convert(lowering, b, a);
    return common;
}
