// Dead code removal: starts from the outputs that the next stage reads, and keeps what they need.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

#include <string.h>

static bool is_wanted(const Port *output, const StageInterface *consumer) {
    if (!consumer) return true;
    bool rasteriser_reads = !strcmp(output->semantic, "SV_POSITION") || !strcmp(output->semantic, "SV_EMITTED") ||
                            strstr(output->semantic, "SV_CLIPDISTANCE") || strstr(output->semantic, "SV_CULLDISTANCE");
    if (rasteriser_reads && consumer->stage == STAGE_FRAGMENT) return true;
    if (strstr(output->semantic, "TESSFACTOR") && consumer->stage == STAGE_DOMAIN) return true;
    for (size_t i = 0; i < consumer->inputs.count; i++) {
        const Port *input = &consumer->inputs.items[i];
        if (input->component == output->component && !strcmp(input->semantic, output->semantic)) return true;
    }
    return false;
}

// A discard that never happens must not cost the rasteriser its early depth test.
static bool is_idle_discard(const IrProgram *program, const Port *port, IrValue value) {
    uint32_t bits;
    return !strcmp(port->semantic, "SV_DISCARD") && ir_is_constant(program, value, &bits) && !bits;
}

static void mark_outputs(const IrProgram *program, const StageInterface *consumer, bool *live) {
    for (IrValue at = 1; at < program->code.count; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        if (instruction->operation != IR_OUTPUT) continue;
        const Port *port = &program->interface.outputs.items[instruction->immediate];
        live[at] = is_wanted(port, consumer) && !is_idle_discard(program, port, instruction->operands[0]);
    }
}

// Whether a NEXT moves its CARRY on by a constant.
static bool counts(const IrProgram *program, const IrInstruction *next) {
    const IrInstruction *step = ir_at(program, next->operands[1]);
    uint32_t operation = step->operation, bits;
    return (operation == IR_IADD || operation == IR_ISUB || operation == IR_FADD || operation == IR_FSUB) &&
           step->operands[0] == next->operands[0] && ir_is_constant(program, step->operands[1], &bits) && bits;
}

// A loop that no counter ends may be endless. It stays although nothing reads its results, so that it runs into the
// deadline instead of giving a picture that the shader never reaches.
static void mark_uncounted_loops(const IrProgram *program, const IrPlace *places, bool *live) {
    bool *from_counter = ARENA_NEW(program->arena, bool, program->code.count);
    for (IrValue at = 1; at < program->code.count; at++)
        if (ir_operation(program, at) == IR_NEXT)
            from_counter[ir_at(program, at)->operands[0]] = counts(program, ir_at(program, at));
    for (IrValue at = 1; at < program->code.count; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        for (int k = 0; k < 3 && ir_is_pure(program, at); k++)
            from_counter[at] |= from_counter[instruction->operands[k]];
        if (instruction->operation == IR_LOOP) live[at] = true;
        if (instruction->operation == IR_BREAK && from_counter[instruction->operands[0]])
            live[places[at].region] = false;
    }
}

// The earlier instruction that this one serves, if it matters exactly when that one does.
static IrValue master_of(const IrProgram *program, const IrPlace *places, IrValue at) {
    switch (ir_operation(program, at)) {
    case IR_SET:
    case IR_CAPTURE:
    case IR_NEXT: return ir_at(program, at)->operands[0];
    case IR_BREAK: return places[at].region;
    case IR_END_IF:
    case IR_END_LOOP: return places[at].partner;
    default: return 0;
    }
}

static bool mark(bool *live, IrValue value) { return value && !live[value] && (live[value] = true); }

static void mark_needed(const IrProgram *program, const IrPlace *places, bool *live) {
    for (bool changed = true; changed;) {
        changed = false;
        bool has_phi = false; // It needs its branch, even an empty one.
        for (IrValue at = program->code.count - 1; at; at--) {
            uint32_t operation = ir_operation(program, at);
            if (live[master_of(program, places, at)] || (operation == IR_END_IF && has_phi)) mark(live, at);
            has_phi = operation != IR_END_IF && (has_phi || (operation == IR_PHI && live[at]));
            if (!live[at]) continue;
            for (int k = 0; k < 3; k++) changed |= mark(live, ir_at(program, at)->operands[k]);
            if (!ir_has(program, at, IR_LEAF)) changed |= mark(live, places[at].region);
            if (ir_has(program, at, IR_OPENS | IR_CLOSES)) changed |= mark(live, places[at].partner);
        }
    }
}

// Keeps the items that two operations name by their immediates, in order, and returns how many there are.
static size_t compact(IrProgram *program, uint32_t operation, uint32_t other, void *items, size_t count, size_t size) {
    uint32_t *number = ARENA_NEW(program->arena, uint32_t, count), kept = 0;
    for (IrValue at = 1; at < program->code.count; at++)
        if (ir_operation(program, at) == operation || ir_operation(program, at) == other)
            number[ir_at(program, at)->immediate] = 1;
    for (size_t i = 0; i < count; i++) {
        if (!number[i]) continue;
        memmove((char *)items + kept * size, (char *)items + i * size, size);
        number[i] = kept++;
    }
    for (IrValue at = 1; at < program->code.count; at++)
        if (ir_operation(program, at) == operation || ir_operation(program, at) == other)
            ir_at(program, at)->immediate = number[ir_at(program, at)->immediate];
    return kept;
}

// The source program shares its lists, and may be optimised again.
#define COMPACT(program, operation, other, list)                                                                       \
    ((list).items = (void *)arena_copy((program)->arena, (list).items, (list).count * sizeof *(list).items),           \
     (list).capacity = (list).count =                                                                                  \
         compact(program, operation, other, (list).items, (list).count, sizeof *(list).items))

static void compact_interface(IrProgram *program) {
    StageInterface *interface = &program->interface;
    COMPACT(program, IR_INPUT, IR_INPUT, interface->inputs);
    COMPACT(program, IR_OUTPUT, IR_OUTPUT, interface->outputs);
    COMPACT(program, IR_SAMPLE, IR_SAMPLE, interface->textures);
    COMPACT(program, IR_UNIFORM, IR_UNIFORM_AT, interface->uniforms);
    interface->uniform_words = 0;
    for (size_t i = 0; i < interface->uniforms.count; i++) {
        interface->uniforms.items[i].offset = interface->uniform_words;
        interface->uniform_words += ir_uniform_length(&interface->uniforms.items[i]);
    }
}

void ir_prune(IrProgram *program, const StageInterface *consumer) {
    const IrPlace *places = ir_find_places(program, program->arena);
    bool *live = ARENA_NEW(program->arena, bool, program->code.count);
    mark_outputs(program, consumer, live);
    mark_uncounted_loops(program, places, live);
    mark_needed(program, places, live);

    IrValue *order = ARENA_NEW(program->arena, IrValue, program->code.count);
    size_t count = 0;
    for (IrValue at = 1; at < program->code.count; at++)
        if (live[at] && ir_has(program, at, IR_LEAF)) order[count++] = at;
    size_t head = count;
    for (IrValue at = 1; at < program->code.count; at++)
        if (live[at] && !ir_has(program, at, IR_LEAF)) order[count++] = at;
    ir_reorder(program, order, count, head);
    compact_interface(program);
}
