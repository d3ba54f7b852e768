// A ray marcher's loop is one long chain, in which a packet mostly waits for its own results. More packets at once fill
// that time, but each costs as much again to compile, which only a kernel that is much used repays.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

// In instructions. Shorter programs get all the packets in any case.
enum { SHORTEST = 450, LONGEST_FOR_FOUR = 2000, LONGEST_FOR_TWO = 10000, MOST_ARRAY_WORDS = 256 };
enum { MANY_REPEATS = 4 };

static bool is_mostly_repeated(const IrProgram *program) {
    return ir_estimate_cost(program) / MANY_REPEATS > program->code.count - program->body;
}

static uint32_t packets_worth_having(const IrProgram *program) {
    size_t length = program->code.count - program->body, in_loops = 0, depth = 0, array_words = 0;
    if (program->interface.stage != STAGE_FRAGMENT || length <= SHORTEST || length > LONGEST_FOR_TWO) return 0;
    for (IrValue at = program->body; at < program->code.count; at++) {
        uint32_t operation = ir_operation(program, at);
        depth += (operation == IR_LOOP) - (operation == IR_END_LOOP);
        in_loops += depth > 0;
        if (operation == IR_DECLARE) array_words += ir_at(program, at)->immediate;
    }
    if ((8 * in_loops < length && !is_mostly_repeated(program)) || array_words > MOST_ARRAY_WORDS) return 0;
    return length <= LONGEST_FOR_FOUR ? 4 : 2;
}

void ir_note_long_loops(IrProgram *program) {
    program->interface.has_long_loops = packets_worth_having(program) && is_mostly_repeated(program);
}

void ir_widen_loops(IrProgram *program) { program->least_packets = packets_worth_having(program); }
