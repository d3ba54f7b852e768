// Testing a packet's lanes and branching costs more than a few operations do, and is often mispredicted.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

enum { VARYING_ALLOWANCE = 28, UNIFORM_ALLOWANCE = 2, NEVER = 1 << 20 };

// Only lanes that leave are captured, so a select on the same condition has nothing to decide.
static void capture_directly(IrProgram *program) {
    IrValue leaving = 0;
    for (IrValue at = program->body; at < program->code.count; at++) {
        IrInstruction *instruction = ir_at(program, at);
        if (instruction->operation == IR_BREAK) leaving = instruction->operands[0];
        if (instruction->operation != IR_CAPTURE) continue;
        const IrInstruction *choice = ir_at(program, instruction->operands[1]);
        if (choice->operation == IR_SELECT && choice->operands[0] == leaving)
            instruction->operands[1] = choice->operands[1];
    }
}

void ir_flatten(IrProgram *program) {
    const IrPlace *places = ir_find_places(program, program->arena);
    const bool *varying = ir_find_varying(program, places, program->arena);
    // What each region would cost if it always ran.
    uint64_t *costs = ARENA_NEW(program->arena, uint64_t, program->code.count);
    bool *dropped = ARENA_NEW(program->arena, bool, program->code.count), flattening = false;
    for (IrValue at = program->body; at < program->code.count; at++) {
        IrInstruction *instruction = ir_at(program, at);
        uint64_t *cost = &costs[places[at].region];
        if (instruction->operation == IR_END_IF) {
            IrValue start = places[at].partner, middle = places[start].partner;
            uint64_t arms = costs[start] + costs[middle];
            flattening = arms <= (varying[start] ? VARYING_ALLOWANCE : UNIFORM_ALLOWANCE);
            dropped[start] = dropped[middle] = dropped[at] = flattening;
            *cost += flattening ? arms : NEVER;
        } else if (instruction->operation == IR_PHI) {
            if (flattening) instruction->operation = IR_SELECT;
            *cost += 1;
        } else if (instruction->operation != IR_IF && instruction->operation != IR_ELSE) {
            *cost += ir_has(program, at, IR_MOVABLE) ? ir_cost(program, at) : NEVER;
        }
    }
    IrValue *order = ARENA_NEW(program->arena, IrValue, program->code.count);
    size_t count = 0;
    for (IrValue at = 1; at < program->code.count; at++)
        if (!dropped[at]) order[count++] = at;
    ir_reorder(program, order, count, program->body - 1);
    capture_directly(program);
}
