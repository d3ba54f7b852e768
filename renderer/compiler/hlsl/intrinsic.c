// Calls an intrinsic: converts its arguments as its row says, and applies it to each component or to the whole.
#include "renderer/compiler/hlsl/intrinsic.h"

static Base operand_base(Operands operands, Base base) {
    if (operands == OPERANDS_UINT) return BASE_UINT;
    if (operands == OPERANDS_FLOAT) return base_is_float(base) ? base : BASE_FLOAT;
    return base == BASE_BOOL ? BASE_INT : base;
}

static void unify(Lowering *lowering, Operands operands, Value *values, size_t count) {
    const Type *type = values[0].type;
    for (size_t i = 0; i < count; i++) type = value_common_type(lowering, type, values[i].type);
    type = type_rebase(type, operand_base(operands, type->base));
    for (size_t i = 0; i < count; i++) values[i] = value_convert(lowering, values[i], type);
}

Value intrinsic_call(Lowering *lowering, const Intrinsic *row, const Call *call) {
    call_require(lowering, call, row->fewest, row->most);
    IrProgram *ir = lowering->ir;
    Value values[MAX_OPERANDS] = {};
    size_t count = row->has_outputs ? 1 : call->count < MAX_OPERANDS ? call->count : MAX_OPERANDS;
    for (size_t i = 0; i < count; i++) values[i] = call_value(lowering, call, i);
    if (count && row->operands) unify(lowering, row->operands, values, count);
    if (row->whole) return row->whole(&(IntrinsicCall){lowering, ir, row, call, values[0], values[1], values[2]});

    static const Base BASES[] = {
        [GIVES_BOOL] = BASE_BOOL, [GIVES_INT] = BASE_INT, [GIVES_UINT] = BASE_UINT, [GIVES_FLOAT] = BASE_FLOAT};
    const Type *type = values[0].type;
    if (!type) return value_new(lowering, &VOID_TYPE);
    Value result = value_new(lowering, row->outcome ? type_rebase(type, BASES[row->outcome]) : type);
    for (uint32_t i = 0; i < type->words; i++) {
        Lane lane = {ir, type->base, values[0].parts[i], count > 1 ? values[1].parts[i] : 0,
                     count > 2 ? values[2].parts[i] : 0};
        if (row->has_operation)
            result.parts[i] = ir_apply(ir, row->operation, lane.a, 0, 0);
        else
            result.parts[i] = row->lane ? row->lane(lane) : row->function(ir, lane.a);
    }
    return result;
}
