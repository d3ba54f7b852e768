// Copies a program through the emitter with some uniforms and textures as constants. MEMO regions are dissolved, since
// they are made last.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/emitter.h"
#include "renderer/compiler/ir/passes.h"
#include "renderer/formats/optional_passes.h"

typedef struct Substitution {
    const IrProgram *source;
    const IrPlace *places;
    const FixedValue **uniforms, **textures; // By index, or NULL.
    IrValue *copies;
    IrEmitter out;
} Substitution;

static bool is_decided(const Substitution *work, IrValue condition, bool *holds) {
    uint32_t bits = 0;
    bool known = ir_is_constant(work->out.program, work->copies[condition], &bits);
    *holds = (int32_t)bits < 0;
    return known;
}

// The colour that a SAMPLE gives whatever its arguments, or NULL.
static const uint32_t *fixed_colour(const Substitution *work, const IrInstruction *sample) {
    const FixedValue *value = work->textures[sample->immediate];
    return value && (sample->detail <= SAMPLE_GRADIENT || sample->detail == SAMPLE_FETCH) ? value->words : NULL;
}

// What stands for an instruction without its being copied, or 0.
static IrValue replacement(Substitution *work, const IrInstruction *instruction) {
    IrProgram *program = work->out.program;
    const IrValue *operands = instruction->operands;
    const uint32_t *colour;
    switch (instruction->operation) {
    case IR_UNIFORM:
        if (work->uniforms[instruction->immediate] && instruction->detail < 4)
            return ir_word(program, work->uniforms[instruction->immediate]->words[instruction->detail]);
        return ir_leaf(program, *instruction);
    case IR_CONSTANT:
    case IR_INPUT: return ir_leaf(program, *instruction);
    case IR_CHANNEL:
        colour = fixed_colour(work, ir_at(work->source, operands[0]));
        return colour ? ir_word(program, colour[instruction->immediate]) : 0;
    case IR_KEEP:
    case IR_RECALL: return work->copies[operands[0]];
    default: return 0;
    }
}

// For the markers of a branch that is decided: the instruction after which to go on. Otherwise 0.
static IrValue pass_marker(const Substitution *work, IrValue at) {
    const IrPlace *places = work->places;
    uint32_t operation = ir_operation(work->source, at);
    if (operation == IR_MEMO || operation == IR_END_MEMO) return at;
    if (operation != IR_IF && operation != IR_ELSE && operation != IR_END_IF) return 0;
    IrValue start = operation == IR_IF ? at : places[operation == IR_ELSE ? places[at].partner : at].partner;
    bool holds;
    if (!is_decided(work, ir_at(work->source, start)->operands[0], &holds)) return 0;
    return operation == IR_END_IF || (operation == IR_IF && holds) ? at : places[at].partner;
}

static IrValue copy(Substitution *work, IrInstruction instruction) {
    for (int k = 0; k < 3; k++) instruction.operands[k] = work->copies[instruction.operands[k]];
    return ir_emit(&work->out, instruction);
}

// Those that take a value out of an arm must follow the END_IF at once. The others become SELECTs in their turn.
static void copy_phis(Substitution *work, IrValue end) {
    for (IrValue at = end + 1; at < work->source->code.count && ir_operation(work->source, at) == IR_PHI; at++) {
        const IrInstruction *phi = ir_at(work->source, at);
        if (!ir_is_visible(&work->out, work->copies[phi->operands[1]]) ||
            !ir_is_visible(&work->out, work->copies[phi->operands[2]]))
            work->copies[at] = copy(work, *phi);
    }
}

static void copy_code(Substitution *work) {
    for (IrValue at = 1; at < work->source->code.count; at++) {
        IrValue passed = pass_marker(work, at);
        IrInstruction instruction = *ir_at(work->source, at);
        if (passed) at = passed;
        if (passed || work->copies[at] || (work->copies[at] = replacement(work, &instruction))) continue;
        if (instruction.operation == IR_PHI) instruction.operation = IR_SELECT;
        work->copies[at] = copy(work, instruction);
        if (instruction.operation == IR_END_IF) copy_phis(work, at);
    }
}

IrProgram *ir_substitute(const IrProgram *source, const FixedValue *values, size_t count, unsigned passes) {
    Arena *arena = source->arena;
    const StageInterface *interface = &source->interface;
    IrProgram *program = ir_create(arena, interface->stage);
    program->interface = *interface;
    program->table = source->table;
    Substitution work = {.source = source,
                         .places = ir_find_places(source, arena),
                         .uniforms = ARENA_NEW(arena, const FixedValue *, interface->uniforms.count),
                         .textures = ARENA_NEW(arena, const FixedValue *, interface->textures.count),
                         .copies = ARENA_NEW(arena, IrValue, source->code.count),
                         .out = {.program = program, .simplifies = passes & IR_PASS_FOLD}};
    for (const FixedValue *value = values; value < values + count; value++)
        if (value->stage == interface->stage &&
            value->index < (value->is_texture ? interface->textures.count : interface->uniforms.count))
            (value->is_texture ? work.textures : work.uniforms)[value->index] = value;
    copy_code(&work);
    return program;
}
