#include "renderer/compiler/ir/image.h"

#include "renderer/compiler/ir/analysis.h"

Preparation ir_prepare(const IrProgram *program, Arena *arena) {
    Preparation plan = {.table_word = program->interface.uniform_words,
                        .words = ARENA_NEW(arena, uint32_t, program->body)};
    EACH_ITEM(word, program->table) *LIST_PUSH(arena, plan.prepared) = *word;
    for (IrValue at = 1; at < program->body; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        if (instruction->operation == IR_UNIFORM) {
            plan.words[at] = program->interface.uniforms.items[instruction->immediate].offset + instruction->detail;
            continue;
        }
        plan.words[at] = plan.table_word + (uint32_t)plan.prepared.count;
        *LIST_PUSH(arena, plan.prepared) = instruction->immediate;
        if (!ir_is_pure(program, at)) continue;
        PrepareStep step = {.operation = instruction->operation, .result = plan.words[at]};
        for (int k = 0; k < 3; k++) step.operands[k] = plan.words[instruction->operands[k]];
        *LIST_PUSH(arena, plan.steps) = step;
    }
    return plan;
}

void ir_write_image(const IrProgram *program, const Preparation *preparation, KernelHeader header, const Buffer *code,
                    Buffer *out) {
    header.prepared_words = (uint32_t)preparation->prepared.count;
    header.step_count = (uint32_t)preparation->steps.count;
    header.code_size = (uint32_t)code->size;
    header.cost = ir_estimate_cost(program);
    for (IrValue at = program->body; at < program->code.count; at++) header.reads_quads |= ir_reads_quad(program, at);
    interface_write(&program->interface, out);
    buffer_append(out, &header, sizeof header);
    buffer_append(out, preparation->prepared.items, header.prepared_words * sizeof(uint32_t));
    buffer_append(out, preparation->steps.items, header.step_count * sizeof(PrepareStep));
    buffer_append(out, code->bytes, code->size);
    out->failed |= code->failed;
}
