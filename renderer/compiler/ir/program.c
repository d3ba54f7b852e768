// Storing, finding and reordering instructions, and the facts about each operation.
#include "renderer/compiler/ir/program.h"

#include <string.h>

const IrOperationInfo IR_OPERATIONS[IR_OPERATION_COUNT] = {
#define X(name, count, gives_float)                                                                                    \
    {#name,                                                                                                            \
     {IR_VALUE, (count) > 1 ? IR_VALUE : IR_NONE, (count) > 2 ? IR_VALUE : IR_NONE},                                   \
     IR_GIVES | IR_MOVABLE | ((gives_float) ? IR_FLOAT : 0)},
    IR_PURE_OPERATIONS(X)
#undef X
#define X(name, a, b, c, traits) {#name, {IR_##a, IR_##b, IR_##c}, traits},
        IR_OTHER_OPERATIONS(X)
#undef X
};

IrValue ir_append(IrProgram *program, IrInstruction instruction) {
    *LIST_PUSH(program->arena, program->code) = instruction;
    return program->code.count - 1;
}

static IrValue *probe(const IrProgram *program, const IrInstruction *wanted) {
    uint64_t hash = wanted->operation;
    uint32_t words[] = {wanted->operands[0], wanted->operands[1], wanted->operands[2], wanted->immediate,
                        wanted->detail};
    for (size_t i = 0; i < COUNT_OF(words); i++) hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = hash >> 32;; at++) {
        IrValue *entry = &program->index.entries[at & (program->index.capacity - 1)];
        if (!*entry || (*entry < program->code.count && !memcmp(ir_at(program, *entry), wanted, sizeof *wanted)))
            return entry;
    }
}

static void grow_index(IrProgram *program) {
    IrIndex old = program->index;
    size_t capacity = old.capacity ? 2 * old.capacity : 1024;
    program->index = (IrIndex){ARENA_NEW(program->arena, IrValue, capacity), 0, capacity};
    for (size_t i = 0; i < old.capacity; i++) {
        IrValue value = old.entries[i];
        if (!value || value >= program->code.count) continue;
        *probe(program, ir_at(program, value)) = value;
        program->index.count++;
    }
}

IrValue *ir_index_find(IrProgram *program, const IrInstruction *instruction) {
    if (2 * program->index.count >= program->index.capacity) grow_index(program);
    IrValue *entry = probe(program, instruction);
    program->index.count += !*entry;
    return entry;
}

IrValue ir_leaf(IrProgram *program, IrInstruction leaf) {
    IrValue *entry = ir_index_find(program, &leaf);
    if (!*entry) *entry = ir_append(program, leaf);
    return *entry;
}

void ir_reorder(IrProgram *program, const IrValue *order, size_t count, size_t head) {
    IrValue *moved_to = ARENA_NEW(program->arena, IrValue, program->code.count);
    IrInstruction *code = ARENA_NEW(program->arena, IrInstruction, count + 1);
    code[0].operation = IR_NONE;
    for (size_t i = 0; i < count; i++) {
        IrInstruction *instruction = &code[i + 1];
        *instruction = *ir_at(program, order[i]);
        for (int k = 0; k < 3; k++) instruction->operands[k] = moved_to[instruction->operands[k]];
        moved_to[order[i]] = i + 1;
    }
    program->code.items = code;
    program->code.count = program->code.capacity = count + 1;
    program->body = head + 1;
    program->index = (IrIndex){};
}

unsigned ir_sample_rows(TextureShape shape, SampleMode mode) {
    unsigned coordinates = shape == TEXTURE_2D ? 0x3 : shape == TEXTURE_CUBE_ARRAY ? 0xf : 0x7;
    unsigned axes = shape == TEXTURE_2D || shape == TEXTURE_2D_ARRAY ? 0x3 : 0x7;
    switch (mode) {
    case SAMPLE_IMPLICIT: return coordinates;
    case SAMPLE_GRADIENT: return coordinates | axes << SAMPLE_DDX | axes << SAMPLE_DDY;
    case SAMPLE_SIZE: return 1 << SAMPLE_EXTRA;
    default: return coordinates | 1 << SAMPLE_EXTRA;
    }
}

bool ir_reads_quad(const IrProgram *program, IrValue value) {
    const IrInstruction *instruction = ir_at(program, value);
    if (instruction->operation == IR_SAMPLE)
        return instruction->detail == SAMPLE_IMPLICIT || instruction->detail == SAMPLE_BIAS;
    return instruction->operation == IR_DDX || instruction->operation == IR_DDY;
}

unsigned ir_cost(const IrProgram *program, IrValue value) {
    switch (ir_operation(program, value)) {
    case IR_SAMPLE: return 80;
    case IR_IDIV:
    case IR_UDIV:
    case IR_IREM:
    case IR_UREM: return 24;
    case IR_UNIFORM_AT:
    case IR_TABLE_AT:
    case IR_COUNT_BITS:
    case IR_LEADING_ZEROS:
    case IR_REVERSE_BITS: return 12;
    case IR_FDIV:
    case IR_SQRT:
    case IR_FLOAT_TO_INT:
    case IR_FLOAT_TO_UINT:
    case IR_UINT_TO_FLOAT: return 7;
    case IR_DDX:
    case IR_DDY:
    case IR_GET:
    case IR_SET: return 3;
    default: return ir_has(program, value, IR_GIVES) && !ir_has(program, value, IR_LEAF);
    }
}
