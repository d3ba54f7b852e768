#include "renderer/compiler/ir/emitter.h"

#include <math.h>

bool ir_is_visible(const IrEmitter *emitter, IrValue value) {
    if (ir_has(emitter->program, value, IR_LEAF)) return true;
    return !emitter->facts.items[emitter->facts.items[value].region].closed;
}

bool ir_is_never_nan(const IrEmitter *emitter, IrValue value) {
    uint32_t bits;
    if (ir_is_constant(emitter->program, value, &bits)) return !isnan(__builtin_bit_cast(float, bits));
    return !ir_has(emitter->program, value, IR_LEAF) && emitter->facts.items[value].never_nan;
}

static bool gives_number(const IrEmitter *emitter, const IrInstruction *instruction) {
    const IrValue *operands = instruction->operands;
    switch (instruction->operation) {
    case IR_INT_TO_FLOAT:
    case IR_UINT_TO_FLOAT: return true;
    case IR_FNEG:
    case IR_FABS:
    case IR_FLOOR: return ir_is_never_nan(emitter, operands[0]);
    case IR_FMIN:
    case IR_FMAX: return ir_is_never_nan(emitter, operands[1]);
    case IR_SELECT:
    case IR_PHI: return ir_is_never_nan(emitter, operands[1]) && ir_is_never_nan(emitter, operands[2]);
    default: return false;
    }
}

static IrValue append(IrEmitter *emitter, IrInstruction instruction) {
    IrProgram *program = emitter->program;
    IrValue value = ir_append(program, instruction);
    while (emitter->facts.count <= value) LIST_PUSH(program->arena, emitter->facts);
    IrFact *facts = emitter->facts.items;
    if (ir_has(program, value, IR_CLOSES)) {
        facts[emitter->region].closed = true;
        emitter->region = facts[emitter->region].region;
    }
    facts[value] = (IrFact){.region = emitter->region, .never_nan = gives_number(emitter, &instruction)};
    if (ir_has(program, value, IR_OPENS)) emitter->region = value;
    return value;
}

IrValue ir_emit(IrEmitter *emitter, IrInstruction instruction) {
    IrProgram *program = emitter->program;
    IrValue simpler;
    if (instruction.operation < IR_PURE_COUNT) {
        if (ir_fold(program, &instruction, &simpler)) return simpler;
        if (emitter->simplifies && (simpler = ir_simplify(emitter, &instruction))) return simpler;
    }
    if (!emitter->simplifies || !(IR_OPERATIONS[instruction.operation].traits & IR_MOVABLE))
        return append(emitter, instruction);
    IrValue *equal = ir_index_find(program, &instruction);
    if (!*equal || !ir_is_visible(emitter, *equal)) *equal = append(emitter, instruction);
    return *equal;
}

IrValue ir_emit_pure(IrEmitter *emitter, IrPure operation, IrValue a, IrValue b, IrValue c) {
    return ir_emit(emitter, (IrInstruction){operation, {a, b, c}});
}

void ir_emit_rewind(IrEmitter *emitter, size_t count) {
    emitter->program->code.count = count;
    if (emitter->facts.count > count) emitter->facts.count = count;
}
