// In `for (...) if (hit) return shade(p);` a packet would shade again in each round in which one of its lanes hits. So
// an arm that always leaves its loop moves to after that loop, where it runs once for all the lanes that took it:
//
//     BLOCK done { BLOCK hit { LOOP { IF c { hand over; JUMP hit } } JUMP done } take over; the arm }
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

enum { LEAST_COST = 30, MOST_HANDED_WORDS = 64, MOST_EXITS = 8 };

typedef struct Exit {
    IrValue arm;                      // Its IF or ELSE.
    IrValue needs[MOST_HANDED_WORDS]; // The values and variables that it takes from the loop.
    uint32_t need_count, words;
    IrVariable handover;
    IrLabel label;
} Exit;

typedef struct Copying {
    const IrProgram *source;
    const IrPlace *places;
    IrProgram *out;
    IrValue *copies;
    const Exit **exits; // By arm.
    unsigned depth;
} Copying;

static bool is_arm(const IrProgram *program, IrValue at) {
    return ir_operation(program, at) == IR_IF || ir_operation(program, at) == IR_ELSE;
}

static bool is_variable(const IrProgram *program, IrValue at) { return ir_operation(program, at) == IR_DECLARE; }

static uint32_t words_of(const IrProgram *program, IrValue need) {
    return is_variable(program, need) ? ir_at(program, need)->immediate : 1;
}

static bool add_need(const IrProgram *program, Exit *exit, IrValue need) {
    for (uint32_t i = 0; i < exit->need_count; i++)
        if (exit->needs[i] == need) return true;
    if ((exit->words += words_of(program, need)) > MOST_HANDED_WORDS) return false;
    exit->needs[exit->need_count++] = need;
    return true;
}

static bool plan_exit(const Copying *copying, IrValue loop, Exit *exit) {
    const IrProgram *source = copying->source;
    IrValue end = copying->places[exit->arm].partner;
    if (ir_operation(source, end - 1) != IR_JUMP) return false;
    uint64_t cost = 0;
    for (IrValue at = exit->arm + 1; at < end; at++) {
        const IrInstruction *instruction = ir_at(source, at);
        if (instruction->operation == IR_JUMP && instruction->immediate > loop && instruction->immediate < exit->arm)
            return false;
        for (int k = 0; k < 3; k++) {
            IrValue operand = instruction->operands[k];
            bool is_from_loop = operand > loop && operand < exit->arm && !ir_has(source, operand, IR_LEAF);
            if (is_from_loop && !add_need(source, exit, operand)) return false;
        }
        if (ir_has(source, at, IR_MOVABLE)) cost += ir_cost(source, at);
    }
    return cost >= LEAST_COST;
}

static size_t plan_exits(const Copying *copying, IrValue loop, Exit **exits) {
    const IrProgram *source = copying->source;
    size_t count = 0;
    for (IrValue at = loop + 1; at < copying->places[loop].partner && count < MOST_EXITS; at++) {
        if (ir_operation(source, at) == IR_LOOP) at = copying->places[at].partner;
        if (!is_arm(source, at)) continue;
        Exit exit = {at};
        if (!plan_exit(copying, loop, &exit)) continue;
        *(exits[count++] = ARENA_NEW(source->arena, Exit, 1)) = exit;
        at = copying->places[at].partner - 1;
    }
    return count;
}

static void hand_over(const Copying *copying, const Exit *exit) {
    IrProgram *out = copying->out;
    for (uint32_t i = 0, word = 0; i < exit->need_count; i++) {
        IrValue need = exit->needs[i], copy = copying->copies[need];
        for (uint32_t k = 0; k < words_of(copying->source, need); k++) {
            IrValue value = is_variable(copying->source, need) ? ir_get(out, copy, ir_word(out, k)) : copy;
            ir_set(out, exit->handover, ir_word(out, word++), value);
        }
    }
    ir_jump(out, exit->label);
}

static void take_over(const Copying *copying, const Exit *exit) {
    IrProgram *out = copying->out;
    for (uint32_t i = 0, word = 0; i < exit->need_count; i++) {
        IrValue need = exit->needs[i], *copy = &copying->copies[need];
        if (!is_variable(copying->source, need)) {
            *copy = ir_get(out, exit->handover, ir_word(out, word++));
            continue;
        }
        *copy = ir_variable(out, words_of(copying->source, need));
        for (uint32_t k = 0; k < words_of(copying->source, need); k++) {
            IrValue value = ir_get(out, exit->handover, ir_word(out, word++));
            ir_set(out, *copy, ir_word(out, k), value);
        }
    }
}

static void copy_instruction(const Copying *copying, IrValue at) {
    IrInstruction instruction = *ir_at(copying->source, at);
    for (int k = 0; k < 3; k++) instruction.operands[k] = copying->copies[instruction.operands[k]];
    if (instruction.operation == IR_JUMP) instruction.immediate = copying->copies[instruction.immediate];
    copying->copies[at] = ir_append(copying->out, instruction);
}

static void copy_range(Copying *copying, IrValue from, IrValue to);

static void copy_loop(Copying *copying, IrValue loop) {
    IrProgram *out = copying->out;
    Exit *exits[MOST_EXITS];
    size_t count = plan_exits(copying, loop, exits);
    for (size_t i = 0; i < count; i++) {
        exits[i]->handover = ir_variable(out, exits[i]->words);
        ir_at(out, exits[i]->handover)->detail = IR_HANDOVER;
        copying->exits[exits[i]->arm] = exits[i];
    }
    IrLabel done = count ? ir_block(out) : 0;
    for (size_t i = count; i--;) exits[i]->label = ir_block(out);
    copy_instruction(copying, loop);
    copy_range(copying, loop + 1, copying->places[loop].partner + 1);
    copying->copies[loop] = done;
    for (size_t i = 0; i < count; i++) {
        ir_jump(out, done);
        ir_end_block(out);
        take_over(copying, exits[i]);
        copy_range(copying, exits[i]->arm + 1, copying->places[exits[i]->arm].partner);
    }
    if (count) ir_end_block(out);
}

static void copy_range(Copying *copying, IrValue from, IrValue to) {
    if (++copying->depth > IR_MAX_DEPTH) longjmp(*copying->source->arena->escape, 1);
    for (IrValue at = from; at < to; at++) {
        if (ir_has(copying->source, at, IR_LEAF)) continue;
        if (ir_operation(copying->source, at) == IR_LOOP) {
            copy_loop(copying, at);
            at = copying->places[at].partner;
            continue;
        }
        copy_instruction(copying, at);
        if (!copying->exits[at]) continue;
        hand_over(copying, copying->exits[at]);
        at = copying->places[at].partner - 1;
    }
    copying->depth--;
}

// The first loop from which on nothing reads a quad, where it would see what lanes hold after they have left; else 0.
static IrValue first_free_loop(const IrProgram *program) {
    IrValue first = 0;
    for (IrValue at = program->code.count - 1, depth = 0; at && !ir_reads_quad(program, at); at--) {
        depth += ir_operation(program, at) == IR_END_LOOP;
        if (ir_operation(program, at) == IR_LOOP && !--depth) first = at;
    }
    return first;
}

const IrProgram *ir_move_exits(const IrProgram *source) {
    Arena *arena = source->arena;
    IrValue first = first_free_loop(source), count = source->code.count;
    if (!first) return source;
    Copying copying = {source, ir_find_places(source, arena), ir_create(arena, source->interface.stage),
                       ARENA_NEW(arena, IrValue, count), ARENA_NEW(arena, const Exit *, count)};
    copying.out->interface = source->interface;
    for (IrValue at = 1; at < count; at++)
        if (at < first || ir_has(source, at, IR_LEAF)) copy_instruction(&copying, at);
    copy_range(&copying, first, count);
    return copying.out;
}
