// A guess at how many instructions a lane will really run. It only steers choices that change no pixel.
#include "renderer/compiler/ir/analysis.h"

#include <math.h>

enum { ASSUMED_ROUNDS = 8, MOST_ROUNDS = 1000 };
// How often a MEMO's work is reused. A loop mostly moves on to another cell.
enum { REUSES = 8, REUSES_IN_LOOP = 2 };
// Of its rounds, for a loop that lanes can also leave early.
static const float SHARE_BEFORE_LEAVING = 0.3f;

typedef struct Counter {
    float start, step; // The step is 0 unless it counts.
    bool is_float;
} Counter;

static float constant_at(const IrProgram *program, IrValue at, bool is_float) {
    uint32_t bits = ir_at(program, at)->immediate;
    if (ir_operation(program, at) != IR_CONSTANT) return NAN;
    return is_float ? __builtin_bit_cast(float, bits) : (float)(int32_t)bits;
}

static Counter *find_counters(const IrProgram *program) {
    Counter *counters = ARENA_NEW(program->arena, Counter, program->code.count);
    for (IrValue at = program->body; at < program->code.count; at++) {
        if (ir_operation(program, at) != IR_NEXT) continue;
        IrValue carry = ir_at(program, at)->operands[0];
        const IrInstruction *sum = ir_at(program, ir_at(program, at)->operands[1]);
        bool is_float = sum->operation == IR_FADD || sum->operation == IR_FSUB;
        if (!is_float && sum->operation != IR_IADD && sum->operation != IR_ISUB) continue;
        for (int k = 0; k < 2; k++)
            if (sum->operands[k] == carry)
                counters[carry] = (Counter){constant_at(program, ir_at(program, carry)->operands[0], is_float),
                                            constant_at(program, sum->operands[!k], is_float), is_float};
    }
    return counters;
}

// For each LOOP, how far its counter goes to the farthest constant that it is compared with; else 0.
static float *count_rounds(const IrProgram *program, const IrPlace *places) {
    const Counter *counters = find_counters(program);
    float *rounds = ARENA_NEW(program->arena, float, program->code.count);
    for (IrValue at = program->body; at < program->code.count; at++) {
        const IrInstruction *test = ir_at(program, at);
        uint32_t operation = test->operation;
        if (operation != IR_ILT && operation != IR_ULT && operation != IR_FLT && operation != IR_FLE) continue;
        for (int k = 0; k < 2; k++) {
            Counter counter = counters[test->operands[k]];
            if (counter.step == 0) continue;
            float *most = &rounds[places[test->operands[k]].region];
            float limit = constant_at(program, test->operands[!k], counter.is_float);
            *most = fmaxf(*most, fabsf((limit - counter.start) / counter.step)); // It passes over NaN.
        }
    }
    return rounds;
}

uint32_t ir_estimate_cost(const IrProgram *program) {
    const IrPlace *places = ir_find_places(program, program->arena);
    const bool *varying = ir_find_varying(program, places, program->arena);
    const float *rounds = count_rounds(program, places);
    double *visits = ARENA_NEW(program->arena, double, program->code.count), cost = 0;
    visits[0] = 1;
    for (IrValue at = program->body; at < program->code.count; at++) {
        visits[at] = visits[places[at].region];
        cost += visits[at] * ir_cost(program, at);
        if (ir_operation(program, at) == IR_MEMO) visits[at] /= visits[at] > 1 ? REUSES_IN_LOOP : REUSES;
        if (ir_operation(program, at) != IR_LOOP) continue;
        float most = rounds[at] > 0 ? fminf(rounds[at], MOST_ROUNDS) : ASSUMED_ROUNDS;
        visits[at] *= varying[at] ? fmaxf(most * SHARE_BEFORE_LEAVING, fminf(most, ASSUMED_ROUNDS)) : most;
    }
    return (uint32_t)fmin(cost, UINT32_MAX);
}
