// Lists a program's steps for the interpreter. Every lane runs all that any lane needs, so a PHI is only a SELECT, and
// a MEMO's work is simply done.
#include "renderer/formats/row_steps.h"
#include "renderer/compiler/ir/image.h"

enum { MOST_INSTRUCTIONS = 100000 };

typedef struct StepLister {
    const IrProgram *program;
    Arena *arena;
    Preparation preparation;
    RowPlace *places;  // Of each value. Until rows are shared, each of AREA_VALUES has its own.
    uint8_t *channels; // Of each SAMPLE, those that are read.
    uint32_t value_count;
    LIST(uint32_t) uniforms;
    LIST(RowStep) steps;
    LIST(size_t) open_skips;
} StepLister;

static RowPlace place_of(StepLister *lister, IrValue value) {
    const IrInstruction *instruction = ir_at(lister->program, value);
    RowPlace *place = &lister->places[value];
    if (instruction->operation == IR_INPUT) return (RowPlace){.area = AREA_INPUTS, .row = instruction->immediate};
    if (value && value < lister->program->body && !place->row) {
        place->row = lister->uniforms.count;
        *LIST_PUSH(lister->arena, lister->uniforms) = lister->preparation.words[value];
    }
    return *place;
}

static RowPlace new_value(StepLister *lister) { return (RowPlace){.area = AREA_VALUES, .row = lister->value_count++}; }

static void add_step(StepLister *lister, RowStep step) { *LIST_PUSH(lister->arena, lister->steps) = step; }

static void add_copy(StepLister *lister, RowPlace to, RowPlace from) {
    add_step(lister, (RowStep){.operation = IR_OR, .result = to, .operands = {from, from}});
}

static void add_value(StepLister *lister, IrValue at, RowStep step) {
    for (int k = 0; k < 3; k++) step.operands[k] = place_of(lister, ir_at(lister->program, at)->operands[k]);
    step.result = lister->places[at] = new_value(lister);
    add_step(lister, step);
}

// Its channels are four values in a row.
static void add_sample(StepLister *lister, IrValue at) {
    const IrProgram *program = lister->program;
    const IrInstruction *sample = ir_at(program, at);
    unsigned unset = ir_sample_rows(program->interface.textures.items[sample->immediate].shape, sample->detail);
    for (IrValue list = sample->operands[0]; list; list = ir_at(program, list)->operands[1]) {
        const IrInstruction *argument = ir_at(program, list);
        add_copy(lister, (RowPlace){.area = AREA_ARGUMENTS, .row = argument->immediate},
                 place_of(lister, argument->operands[0]));
        unset &= ~(1U << argument->immediate);
    }
    for (; unset; unset &= unset - 1)
        add_step(lister,
                 (RowStep){.operation = IR_XOR, .result = {.area = AREA_ARGUMENTS, .row = __builtin_ctz(unset)}});
    add_step(lister, (RowStep){.operation = STEP_SAMPLE,
                               .first = sample->immediate,
                               .second = sample->detail | lister->channels[at] << 8});
    for (uint32_t channel = 0; channel < 4; channel++) {
        RowPlace value = new_value(lister);
        if (!channel) lister->places[at] = value;
        if (lister->channels[at] >> channel & 1)
            add_copy(lister, value, (RowPlace){.area = AREA_RESULTS, .row = channel});
    }
}

static void open_arm(StepLister *lister, RowPlace condition, bool is_second) {
    *LIST_PUSH(lister->arena, lister->open_skips) = lister->steps.count;
    add_step(lister, (RowStep){.operation = STEP_SKIP, .operands = {condition}, .second = is_second});
}

// Gives its condition.
static RowPlace close_arm(StepLister *lister) {
    RowStep *skip = &lister->steps.items[lister->open_skips.items[--lister->open_skips.count]];
    if ((skip->first = (uint32_t)lister->steps.count) == skip - lister->steps.items + 1) lister->steps.count--;
    return skip->operands[0];
}

static void add_instruction(StepLister *lister, IrValue at) {
    const IrProgram *program = lister->program;
    const IrInstruction *instruction = ir_at(program, at);
    IrValue first = instruction->operands[0];
    switch (instruction->operation) {
    case IR_UNIFORM_AT: {
        const Uniform *uniform = &program->interface.uniforms.items[instruction->immediate];
        return add_value(
            lister, at,
            (RowStep){.operation = STEP_LOOK_UP, .first = uniform->offset, .second = ir_uniform_length(uniform)});
    }
    case IR_TABLE_AT:
        return add_value(lister, at,
                         (RowStep){.operation = STEP_LOOK_UP,
                                   .first = lister->preparation.table_word + instruction->immediate,
                                   .second = instruction->detail});
    case IR_OUTPUT:
        return add_copy(lister, (RowPlace){.area = AREA_OUTPUTS, .row = instruction->immediate},
                        place_of(lister, first));
    case IR_SAMPLE: return add_sample(lister, at);
    case IR_IF: return open_arm(lister, place_of(lister, first), false);
    case IR_ELSE: return open_arm(lister, close_arm(lister), true);
    case IR_END_IF: close_arm(lister); return;
    case IR_PHI: return add_value(lister, at, (RowStep){.operation = IR_SELECT});
    case IR_CHANNEL:
        lister->places[at] = (RowPlace){.area = AREA_VALUES, .row = lister->places[first].row + instruction->immediate};
        return;
    case IR_KEEP:
    case IR_RECALL: lister->places[at] = place_of(lister, first); return;
    default:
        if (ir_is_pure(program, at)) add_value(lister, at, (RowStep){.operation = instruction->operation});
    }
}

// Lets values whose lives do not overlap share a row, which keeps them in the nearest cache. Gives the number of rows.
static uint32_t share_rows(StepLister *lister) {
    const RowStep **last_use = ARENA_NEW(lister->arena, const RowStep *, lister->value_count);
    uint32_t *rows = ARENA_NEW(lister->arena, uint32_t, lister->value_count), count = 0;
    LIST(uint32_t) spare = {};
    EACH_ITEM(step, lister->steps)
        for (int k = 0; k < 3; k++)
            if (step->operands[k].area == AREA_VALUES) last_use[step->operands[k].row] = step;
    EACH_ITEM(step, lister->steps) {
        if (step->result.area == AREA_VALUES) {
            uint32_t value = step->result.row;
            step->result.row = rows[value] = spare.count ? spare.items[--spare.count] : count++;
        }
        for (int k = 0; k < 3; k++) {
            if (step->operands[k].area != AREA_VALUES) continue;
            uint32_t value = step->operands[k].row;
            step->operands[k].row = rows[value];
            if (last_use[value] != step) continue;
            *LIST_PUSH(lister->arena, spare) = rows[value];
            last_use[value] = NULL;
        }
    }
    return count;
}

// False if the program cannot be interpreted.
static bool survey(StepLister *lister) {
    const IrProgram *program = lister->program;
    for (IrValue at = program->body; at < program->code.count; at++) {
        const IrInstruction *instruction = ir_at(program, at);
        if (instruction->operation == IR_LOOP || instruction->operation == IR_DECLARE) return false;
        if (instruction->operation == IR_CHANNEL)
            lister->channels[instruction->operands[0]] |= 1 << instruction->immediate;
    }
    return program->code.count <= MOST_INSTRUCTIONS;
}

void ir_write_row_steps(const IrProgram *program, Arena *arena, Buffer *out) {
    StepLister lister = {.program = program,
                         .arena = arena,
                         .places = ARENA_NEW(arena, RowPlace, program->code.count),
                         .channels = ARENA_NEW(arena, uint8_t, program->code.count)};
    if (!survey(&lister)) return;
    lister.preparation = ir_prepare(program, arena);
    // The first row stands for the operands that a step lacks.
    *LIST_PUSH(arena, lister.uniforms) = lister.preparation.table_word + (uint32_t)lister.preparation.prepared.count;
    *LIST_PUSH(arena, lister.preparation.prepared) = 0;
    for (IrValue at = program->body; at < program->code.count; at++) add_instruction(&lister, at);
    RowStepsHead head = {.uniform_rows = (uint32_t)lister.uniforms.count,
                         .value_rows = share_rows(&lister),
                         .step_count = (uint32_t)lister.steps.count};
    uint64_t scratch_size = row_steps_scratch(head) * sizeof(Row);
    if (scratch_size > KERNEL_MAX_SCRATCH) return;
    Buffer code = {};
    buffer_append(&code, &head, sizeof head);
    buffer_append(&code, lister.uniforms.items, head.uniform_rows * sizeof(uint32_t));
    buffer_append(&code, lister.steps.items, head.step_count * sizeof(RowStep));
    ir_write_image(program, &lister.preparation,
                   (KernelHeader){.scratch_size = (uint32_t)scratch_size, .is_interpreted = true}, &code, out);
    buffer_destroy(&code);
}
