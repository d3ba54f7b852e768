// Orders runs of arithmetic so that an instruction seldom follows the one that it waits for. Source order finishes one
// component's exp() before it begins the next, and a processor cannot hold enough waiting instructions to look past it.
#include "renderer/compiler/codegen/generator.h"

// Time is counted in vector instructions. Looking further ahead would keep more values than there are registers.
enum { A_CYCLE = 3, LOOK_AHEAD = 96 };

static uint32_t cycles_of(uint32_t operation) {
    switch (operation) {
    case IR_FDIV: return 11;
    case IR_SQRT: return 16;
    case IR_FMUL:
    case IR_FMA:
    case IR_IMUL:
    case IR_FLOOR:
    case IR_SELECT:
    case IR_INT_TO_FLOAT:
    case IR_FLOAT_TO_INT: return 4;
    default: return 2;
    }
}

static bool may_move(const IrProgram *program, IrValue at) {
    return ir_is_pure(program, at) || ir_operation(program, at) == IR_CHANNEL;
}

// `done` has the time of each result, which is UINT32_MAX until it is placed.
static uint32_t time_ready(const IrProgram *program, const uint32_t *done, IrValue at) {
    uint32_t time = 0;
    for (int i = 0; i < 3; i++)
        if (done[ir_at(program, at)->operands[i]] > time) time = done[ir_at(program, at)->operands[i]];
    return time;
}

// Takes the first that is ready, or else the one that will be soonest.
static void schedule_run(const CodeGenerator *generator, IrValue *run, size_t count, uint32_t *done) {
    const IrProgram *program = generator->program;
    for (size_t i = 0; i < count; i++) done[run[i]] = UINT32_MAX;
    uint32_t now = 0;
    for (size_t next = 0; next < count; next++) {
        size_t best = next;
        uint32_t soonest = time_ready(program, done, run[next]);
        for (size_t i = next + 1; soonest > now && i < count && run[i] < run[next] + LOOK_AHEAD; i++) {
            uint32_t time = time_ready(program, done, run[i]);
            if (time < soonest) best = i, soonest = time;
        }
        IrValue chosen = run[best];
        for (; best > next; best--) run[best] = run[best - 1];
        run[next] = chosen;
        now = soonest > now ? soonest : now;
        bool is_vector = generator->varying[chosen] && ir_is_pure(program, chosen);
        done[chosen] = now + (is_vector ? A_CYCLE * cycles_of(ir_operation(program, chosen)) : 0);
        now += is_vector ? generator->parts : 0;
    }
    for (size_t i = 0; i < count; i++) done[run[i]] = 0;
}

const IrValue *schedule_body(const CodeGenerator *generator) {
    const IrProgram *program = generator->program;
    IrValue *order = ARENA_NEW(generator->arena, IrValue, program->code.count);
    uint32_t *done = ARENA_NEW(generator->arena, uint32_t, program->code.count);
    for (IrValue at = 0; at < program->code.count; at++) order[at] = at;
    for (IrValue start = program->body, end; start < program->code.count; start = end + 1) {
        for (end = start; end < program->code.count && may_move(program, end);) end++;
        schedule_run(generator, order + start, end - start, done);
    }
    return order;
}
