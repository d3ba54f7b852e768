// Records what a front end says, almost as it says it.
#include "renderer/compiler/ir/program.h"

#include "renderer/formats/evaluate.h"

#include <string.h>

// The most words in one variable, or in all uniforms. Front ends refuse far less; this keeps offsets from wrapping.
enum { MAX_WORDS = 1 << 24 };

IrProgram *ir_create(Arena *arena, Stage stage) {
    IrProgram *program = ARENA_NEW(arena, IrProgram, 1);
    program->arena = arena;
    program->interface.stage = stage;
    ir_append(program, (IrInstruction){IR_NONE});
    return program;
}

StageInterface *ir_interface(IrProgram *program) { return &program->interface; }

size_t ir_size(const IrProgram *program) { return program->code.count; }

IrValue ir_word(IrProgram *program, uint32_t bits) {
    return ir_leaf(program, (IrInstruction){.operation = IR_CONSTANT, .immediate = bits});
}

IrValue ir_float(IrProgram *program, float value) { return ir_word(program, __builtin_bit_cast(uint32_t, value)); }

IrValue ir_bool(IrProgram *program, bool value) { return ir_word(program, value ? IR_TRUE : 0); }

bool ir_is_constant(const IrProgram *program, IrValue value, uint32_t *bits) {
    if (ir_operation(program, value) != IR_CONSTANT) return false;
    if (bits) *bits = ir_at(program, value)->immediate;
    return true;
}

bool ir_fold(IrProgram *program, const IrInstruction *instruction, IrValue *result) {
    uint32_t words[3] = {};
    if (instruction->operation == IR_SELECT && ir_is_constant(program, instruction->operands[0], words)) {
        *result = ir_evaluate(IR_SELECT, words[0], instruction->operands[1], instruction->operands[2]);
        return true;
    }
    for (int k = 0; k < 3; k++)
        if (instruction->operands[k] && !ir_is_constant(program, instruction->operands[k], &words[k])) return false;
    *result = ir_word(program, ir_evaluate(instruction->operation, words[0], words[1], words[2]));
    return true;
}

IrValue ir_apply(IrProgram *program, IrPure operation, IrValue a, IrValue b, IrValue c) {
    IrInstruction instruction = {operation, {a, b, c}};
    IrValue folded;
    return ir_fold(program, &instruction, &folded) ? folded : ir_append(program, instruction);
}

IrValue ir_input(IrProgram *program, Port port) {
    typeof(program->interface.inputs) *inputs = &program->interface.inputs;
    size_t at = 0;
    while (at < inputs->count && !port_equal(&inputs->items[at], &port)) at++;
    if (at == inputs->count) *LIST_PUSH(program->arena, *inputs) = port;
    return ir_leaf(program, (IrInstruction){.operation = IR_INPUT, .immediate = at});
}

void ir_output(IrProgram *program, Port port, IrValue value) {
    ir_append(program, (IrInstruction){IR_OUTPUT, {value}, program->interface.outputs.count});
    *LIST_PUSH(program->arena, program->interface.outputs) = port;
}

static void reserve_words(IrProgram *program, uint64_t words) {
    if (words > MAX_WORDS) longjmp(*program->arena->escape, 1);
}

uint32_t ir_declare_uniform(IrProgram *program, Uniform uniform) {
    StageInterface *interface = &program->interface;
    reserve_words(program, interface->uniform_words + (uint64_t)uniform.elements * uniform.rows * uniform.columns);
    uniform.offset = interface->uniform_words;
    interface->uniform_words += ir_uniform_length(&uniform);
    *LIST_PUSH(program->arena, interface->uniforms) = uniform;
    return interface->uniforms.count - 1;
}

IrValue ir_uniform_word(IrProgram *program, uint32_t uniform, uint32_t index) {
    uint32_t word = ir_clamp_index(index, ir_uniform_length(&program->interface.uniforms.items[uniform]));
    return ir_leaf(program, (IrInstruction){.operation = IR_UNIFORM, .immediate = uniform, .detail = word});
}

IrValue ir_uniform(IrProgram *program, uint32_t uniform, IrValue index) {
    uint32_t word;
    if (ir_is_constant(program, index, &word)) return ir_uniform_word(program, uniform, word);
    return ir_append(program, (IrInstruction){IR_UNIFORM_AT, {index}, uniform});
}

static uint32_t find_texture(IrProgram *program, const TextureSlot *slot) {
    typeof(program->interface.textures) *textures = &program->interface.textures;
    for (size_t i = 0; i < textures->count; i++) {
        const TextureSlot *known = &textures->items[i];
        if (!strcmp(known->name, slot->name) && !strcmp(known->sampler, slot->sampler) && known->shape == slot->shape)
            return i;
    }
    *LIST_PUSH(program->arena, *textures) = *slot;
    return textures->count - 1;
}

void ir_sample(IrProgram *program, const TextureSlot *slot, SampleMode mode,
               const IrValue arguments[SAMPLE_ARGUMENT_COUNT], IrValue channels[4]) {
    // Only fragments come in quads.
    bool lacks_quads = program->interface.stage != STAGE_FRAGMENT;
    if (lacks_quads && (mode == SAMPLE_IMPLICIT || mode == SAMPLE_BIAS)) mode = SAMPLE_LEVEL;
    unsigned rows = ir_sample_rows(slot->shape, mode);
    IrValue list = 0;
    for (uint32_t row = 0; row < SAMPLE_ARGUMENT_COUNT; row++)
        if (rows >> row & 1 && arguments[row])
            list = ir_append(program, (IrInstruction){IR_ARGUMENT, {arguments[row], list}, row});
    IrValue sample = ir_append(program, (IrInstruction){IR_SAMPLE, {list}, find_texture(program, slot), mode});
    for (uint32_t c = 0; c < 4; c++) channels[c] = ir_append(program, (IrInstruction){IR_CHANNEL, {sample}, c});
}

IrVariable ir_variable(IrProgram *program, uint32_t length) {
    reserve_words(program, length);
    return ir_append(program, (IrInstruction){.operation = IR_DECLARE, .immediate = length ? length : 1});
}

IrValue ir_get(IrProgram *program, IrVariable variable, IrValue index) {
    return ir_append(program, (IrInstruction){IR_GET, {variable, index}});
}

void ir_set(IrProgram *program, IrVariable variable, IrValue index, IrValue value) {
    ir_append(program, (IrInstruction){IR_SET, {variable, index, value}});
}

void ir_if(IrProgram *program, IrValue condition) {
    ir_append(program, (IrInstruction){IR_IF, {condition}});
    LIST_PUSH(program->arena, program->else_seen);
}

void ir_else(IrProgram *program) {
    ir_append(program, (IrInstruction){IR_ELSE});
    program->else_seen.items[program->else_seen.count - 1] = true;
}

void ir_end_if(IrProgram *program) {
    if (!program->else_seen.items[--program->else_seen.count]) ir_append(program, (IrInstruction){IR_ELSE});
    ir_append(program, (IrInstruction){IR_END_IF});
}

IrLabel ir_loop(IrProgram *program) { return ir_append(program, (IrInstruction){IR_LOOP}); }

void ir_end_loop(IrProgram *program) { ir_append(program, (IrInstruction){IR_END_LOOP}); }

IrLabel ir_block(IrProgram *program) { return ir_append(program, (IrInstruction){IR_BLOCK}); }

void ir_end_block(IrProgram *program) { ir_append(program, (IrInstruction){IR_END_BLOCK}); }

void ir_jump(IrProgram *program, IrLabel label) {
    ir_append(program, (IrInstruction){.operation = IR_JUMP, .immediate = label});
}
