// Branches and loops over many lanes. A condition that does not vary is an ordinary branch. Otherwise each arm runs
// for all lanes if any needs it, and PHIs blend the results; a loop runs until its last lane has left, and each lane's
// results are captured as it leaves.
#include "renderer/compiler/codegen/generator.h"

static RegionFrame *frame_at(const CodeGenerator *generator, size_t outwards) {
    return &generator->frames.items[generator->frames.count - 1 - outwards];
}

static RegionFrame *push_frame(CodeGenerator *generator) {
    RegionFrame outer = *frame_at(generator, 0), *frame = LIST_PUSH(generator->arena, generator->frames);
    *frame = (RegionFrame){outer.mask, outer.reach};
    return frame;
}

static Parts narrow(const CodeGenerator *generator, Parts mask, Parts condition, bool negated) {
    for (unsigned p = 0; p < generator->parts; p++) {
        LLVMValueRef kept = generate_as_words(generator, condition.part[p]);
        if (negated) kept = LLVMBuildNot(generator->builder, kept, "");
        mask.part[p] = mask.part[p] ? LLVMBuildAnd(generator->builder, mask.part[p], kept, "") : kept;
    }
    return mask;
}

static Parts widen_to_quads(const CodeGenerator *generator, Parts mask) {
    for (unsigned p = 0; p < generator->parts; p++)
        for (unsigned flip = 1; flip <= 2; flip++)
            mask.part[p] =
                LLVMBuildOr(generator->builder, mask.part[p], generate_shuffle(generator, mask.part[p], ~0U, flip), "");
    return mask;
}

static LLVMValueRef any_lane(const CodeGenerator *generator, Parts mask) {
    LLVMValueRef merged = mask.part[0];
    for (unsigned p = 1; p < generator->parts; p++) merged = LLVMBuildOr(generator->builder, merged, mask.part[p], "");
    LLVMTypeRef bits = LLVMIntTypeInContext(generator->context, generator->width);
    LLVMValueRef signs = LLVMBuildBitCast(generator->builder, generate_is_true(generator, merged), bits, "");
    return LLVMBuildIsNotNull(generator->builder, signs, "");
}

// Goes on in a new block if `condition` holds, else at `otherwise`.
static void go_on_if(const CodeGenerator *generator, LLVMValueRef condition, LLVMBasicBlockRef otherwise) {
    LLVMBasicBlockRef next = generate_block(generator);
    LLVMBuildCondBr(generator->builder, condition, next, otherwise);
    LLVMPositionBuilderAtEnd(generator->builder, next);
}

static void go_on_at(const CodeGenerator *generator, LLVMBasicBlockRef block) {
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(generator->builder));
    LLVMPositionBuilderAtEnd(generator->builder, block);
}

// Variables. `value` 0 is zero.

static bool is_in_rows(const CodeGenerator *generator, IrValue variable) {
    return generator->varying[variable] && generator->generated[variable].is_wide;
}

// Sets the lanes in `mask`, and keeps the others.
static void assign(CodeGenerator *generator, IrValue variable, IrValue value, Parts mask) {
    bool varies = generator->varying[variable];
    Parts values = generate_operand(generator, value, varies);
    for (unsigned p = 0; p < generate_part_count(generator, varies); p++) {
        LLVMValueRef fresh = values.part[p], slot = is_in_rows(generator, variable)
                                                        ? phase_row(generator, variable, p)
                                                        : generator->generated[variable].variable.part[p];
        if (mask.part[p]) fresh = generate_select(generator, mask.part[p], fresh, generate_read(generator, slot));
        generate_write(generator, slot, fresh);
    }
}

static void start_variable(CodeGenerator *generator, IrValue at, IrValue value) {
    bool varies = generator->varying[at];
    if (is_in_rows(generator, at)) {
        phase_make_rows(generator, at);
        if (value) assign(generator, at, value, (Parts){});
        return;
    }
    Parts initial = value ? generate_operand(generator, value, varies) : (Parts){};
    LLVMValueRef zero = LLVMConstNull(varies ? generator->reals : generator->word);
    for (unsigned p = 0; p < generate_part_count(generator, varies); p++)
        generator->generated[at].variable.part[p] = generate_variable(generator, value ? initial.part[p] : zero);
}

static void read_variable(CodeGenerator *generator, IrValue at, IrValue variable) {
    generator->generated[at].rows = generator->generated[variable].rows;
    if (is_in_rows(generator, variable)) return;
    for (unsigned p = 0; p < generate_part_count(generator, generator->varying[variable]); p++)
        generator->generated[at].value.part[p] =
            generate_read(generator, generator->generated[variable].variable.part[p]);
}

// The first instruction after `at` that is not the given operation.
static IrValue end_of_run(const CodeGenerator *generator, IrValue at, uint32_t operation) {
    IrValue end = at + 1;
    while (end < generator->program->code.count && ir_operation(generator->program, end) == operation) end++;
    return end;
}

static void leave_phase_if_wide(CodeGenerator *generator, IrValue marker) {
    if (generator->generated[marker].is_wide) phase_leave(generator);
}

// Branches

static IrValue end_of_if(const CodeGenerator *generator, IrValue start) {
    return generator->places[generator->places[start].partner].partner;
}

// Which operand of a PHI its variable starts from, so that an arm that is skipped has nothing to do. 0 for neither.
static int preset_operand(const CodeGenerator *generator, IrValue start, IrValue phi) {
    const IrValue *operands = ir_at(generator->program, phi)->operands;
    return operands[2] < start ? 2 : operands[1] < start;
}

static LLVMValueRef any_lane_of_group(CodeGenerator *generator, IrValue condition, bool negated) {
    LLVMValueRef seen = phase_variable(generator, generate_word(generator, 0));
    Parts lanes = narrow(generator, (Parts){}, generate_operand(generator, condition, true), negated);
    LLVMValueRef now = LLVMBuildZExt(generator->builder, any_lane(generator, lanes), generator->word, "");
    LLVMValueRef so_far = LLVMBuildOr(generator->builder, generate_read(generator, seen), now, "");
    generate_write(generator, seen, so_far);
    return LLVMBuildIsNotNull(generator->builder, so_far, "");
}

static void open_arm(CodeGenerator *generator, IrValue start, IrValue arm) {
    IrValue condition = ir_at(generator->program, start)->operands[0];
    bool second = arm != start;
    RegionFrame *frame = push_frame(generator);
    const RegionFrame *outer = frame_at(generator, 1);
    LLVMValueRef taken;
    if (generator->varying[start] && generator->generated[start].is_wide) {
        if (generator->places[arm].partner == arm + 1) return;
        taken = any_lane_of_group(generator, condition, second);
    } else if (generator->varying[start]) {
        Parts lanes = generate_operand(generator, condition, true);
        frame->mask = narrow(generator, outer->mask, lanes, second);
        bool same = outer->reach.part[0] == outer->mask.part[0];
        frame->reach = same ? frame->mask : narrow(generator, outer->reach, lanes, second);
        if (generator->places[arm].partner == arm + 1) return;
        taken = any_lane(generator, frame->reach);
        if (generator->generated[arm].reads_quad) frame->reach = widen_to_quads(generator, frame->reach);
    } else {
        if (second && generator->places[arm].partner == arm + 1) return;
        taken = generate_is_true(generator, generate_operand(generator, condition, false).part[0]);
        if (second) taken = LLVMBuildNot(generator->builder, taken, "");
    }
    leave_phase_if_wide(generator, start);
    frame->exit = generate_block(generator);
    go_on_if(generator, taken, frame->exit);
}

static void close_arm(CodeGenerator *generator, IrValue start, int operand) {
    IrValue end = end_of_if(generator, start), last = end_of_run(generator, end, IR_PHI);
    Parts lanes = {};
    if (generator->varying[start] && last > end + 1)
        lanes = narrow(generator, lanes,
                       generate_operand(generator, ir_at(generator->program, start)->operands[0], true), operand == 2);
    for (IrValue phi = end + 1; phi < last; phi++) {
        int preset = preset_operand(generator, start, phi);
        IrValue value = ir_at(generator->program, phi)->operands[operand];
        // With no preset, the second arm overwrites the lanes that are its own.
        if (preset != operand) assign(generator, phi, value, preset || operand == 2 ? lanes : (Parts){});
    }
    leave_phase_if_wide(generator, start);
    LLVMBasicBlockRef exit = frame_at(generator, 0)->exit;
    generator->frames.count--;
    if (!exit) return;
    LLVMBuildBr(generator->builder, exit);
    go_on_at(generator, exit);
}

static void open_if(CodeGenerator *generator, IrValue start) {
    IrValue end = end_of_if(generator, start);
    for (IrValue phi = end + 1, last = end_of_run(generator, end, IR_PHI); phi < last; phi++) {
        int preset = preset_operand(generator, start, phi);
        start_variable(generator, phi, preset ? ir_at(generator->program, phi)->operands[preset] : 0);
    }
    open_arm(generator, start, start);
}

// Loops

// What only changes when a lane leaves is kept in memory, so that the loop's own work has the registers.
static Parts start_in_memory(CodeGenerator *generator, Parts initial) {
    uint32_t offset = generate_scratch(generator, generator->lanes * WORD_BYTES);
    Parts places = {};
    for (unsigned p = 0; p < generator->parts; p++) {
        places.part[p] = generate_offset(generator, generator->scratch, offset + p * generator->width * WORD_BYTES);
        generate_write(generator, places.part[p], initial.part[p]);
    }
    return places;
}

static Parts every_part(LLVMValueRef value) { return (Parts){{value, value, value, value}}; }

static void start_slot(CodeGenerator *generator, IrValue slot) {
    if (generator->varying[slot] && !generator->generated[slot].is_wide)
        generator->generated[slot].variable = start_in_memory(generator, every_part(LLVMConstNull(generator->reals)));
    else
        start_variable(generator, slot, 0);
}

static void read_loop_mask(const CodeGenerator *generator, IrValue loop) {
    RegionFrame *frame = frame_at(generator, 0);
    for (unsigned p = 0; p < generator->parts; p++)
        frame->mask.part[p] = generate_as_words(generator, generate_read(generator, frame->remaining.part[p]));
    frame->reach = generator->generated[loop].reads_quad ? widen_to_quads(generator, frame->mask) : frame->mask;
}

static void open_loop(CodeGenerator *generator, IrValue loop) {
    for (IrValue carry = loop + 1, last = end_of_run(generator, loop, IR_CARRY); carry < last; carry++)
        start_variable(generator, carry, ir_at(generator->program, carry)->operands[0]);
    leave_phase_if_wide(generator, loop);
    RegionFrame *frame = push_frame(generator);
    if (generator->varying[loop])
        frame->remaining = start_in_memory(
            generator, frame->mask.part[0] ? frame->mask : every_part(LLVMConstAllOnes(generator->words)));
    frame->head = generate_block(generator);
    frame->exit = generate_block(generator);
    LLVMBuildBr(generator->builder, frame->head);
    go_on_at(generator, frame->head);
    if (generator->varying[loop]) read_loop_mask(generator, loop);
}

static void capture(CodeGenerator *generator, IrValue at, Parts lanes) {
    for (IrValue each = at + 1, last = end_of_run(generator, at, IR_CAPTURE); each < last; each++) {
        const IrValue *operands = ir_at(generator->program, each)->operands;
        assign(generator, operands[0], operands[1], lanes);
    }
}

static void leave_together(CodeGenerator *generator, IrValue at, IrValue condition, bool negated) {
    IrValue loop = generator->places[at].region;
    LLVMValueRef leaves = generate_is_true(generator, generate_operand(generator, condition, false).part[0]);
    leave_phase_if_wide(generator, at);
    LLVMBasicBlockRef stay = generate_block(generator);
    generate_seldom(generator, negated ? LLVMBuildNot(generator->builder, leaves, "") : leaves, stay);
    if (generator->varying[loop]) read_loop_mask(generator, loop);
    capture(generator, at, generator->varying[loop] ? frame_at(generator, 0)->mask : (Parts){});
    leave_phase_if_wide(generator, at);
    LLVMBuildBr(generator->builder, frame_at(generator, 0)->exit);
    go_on_at(generator, stay);
}

// Neighbours mostly leave in the same round, so all that leaving takes is kept off the path on which nobody does.
static void leave_apart(CodeGenerator *generator, IrValue at, IrValue condition, bool negated) {
    const RegionFrame *frame = frame_at(generator, 0);
    read_loop_mask(generator, generator->places[at].region);
    Parts leaving = narrow(generator, frame->mask, generate_operand(generator, condition, true), negated);
    LLVMBasicBlockRef stay = generate_block(generator);
    generate_seldom(generator, any_lane(generator, leaving), stay);
    capture(generator, at, leaving);
    read_loop_mask(generator, generator->places[at].region);
    Parts staying = narrow(generator, frame->mask, leaving, true);
    for (unsigned p = 0; p < generator->parts; p++)
        generate_write(generator, frame->remaining.part[p], staying.part[p]);
    LLVMBuildCondBr(generator->builder, any_lane(generator, staying), stay, frame->exit);
    go_on_at(generator, stay);
}

static void break_loop(CodeGenerator *generator, IrValue at) {
    const IrProgram *program = generator->program;
    IrValue loop = generator->places[at].region, condition = ir_at(program, at)->operands[0];
    bool negated = ir_operation(program, condition) == IR_NOT;
    if (negated) condition = ir_at(program, condition)->operands[0];
    // In `while (i < n && x < 4)`, the counter's half needs no vectors.
    const IrValue *halves = ir_at(program, condition)->operands;
    if (ir_operation(program, condition) == (negated ? IR_AND : IR_OR) &&
        generator->varying[halves[0]] != generator->varying[halves[1]]) {
        leave_together(generator, at, halves[generator->varying[halves[0]]], negated);
        condition = halves[generator->varying[halves[1]]];
    }
    (generator->varying[condition] ? leave_apart : leave_together)(generator, at, condition, negated);
    if (generator->varying[loop]) read_loop_mask(generator, loop);
}

void generate_unless_stopped(const CodeGenerator *generator, LLVMBasicBlockRef running, LLVMBasicBlockRef stopped) {
    LLVMValueRef stop = generate_load(generator, generator->word, generator->stop, 0);
    LLVMSetOrdering(stop, LLVMAtomicOrderingMonotonic);
    LLVMBuildCondBr(generator->builder, LLVMBuildIsNull(generator->builder, stop, ""), running, stopped);
}

static void close_loop(CodeGenerator *generator, IrValue end) {
    leave_phase_if_wide(generator, end);
    const RegionFrame *frame = frame_at(generator, 0);
    generate_unless_stopped(generator, frame->head, frame->exit);
    go_on_at(generator, frame->exit);
    generator->frames.count--;
}

void generate_control(CodeGenerator *generator, IrValue at) {
    const IrInstruction *instruction = ir_at(generator->program, at);
    switch (instruction->operation) {
    case IR_IF: open_if(generator, at); break;
    case IR_ELSE: {
        IrValue start = generator->places[generator->places[at].partner].partner;
        close_arm(generator, start, 1);
        open_arm(generator, start, at);
        break;
    }
    case IR_END_IF: close_arm(generator, generator->places[at].partner, 2); break;
    case IR_PHI:
    case IR_CARRY: read_variable(generator, at, at); break;
    case IR_SLOT: start_slot(generator, at); break;
    case IR_LOOP: open_loop(generator, at); break;
    case IR_BREAK: break_loop(generator, at); break;
    case IR_NEXT: assign(generator, instruction->operands[0], instruction->operands[1], (Parts){}); break;
    case IR_END_LOOP: close_loop(generator, at); break;
    case IR_RESULT: read_variable(generator, at, instruction->operands[0]); break;
    default: break;
    }
}
