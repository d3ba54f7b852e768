// Code motion. Nothing traps, so work may move to where it runs although its branch is not taken.
#include "renderer/compiler/ir/analysis.h"
#include "renderer/compiler/ir/passes.h"

// Puts each instruction just before its anchor, which is itself if it stays and 0 for the end of the head.
// Those with one anchor keep their order.
static void move_to_anchors(IrProgram *program, const IrValue *anchors) {
    size_t count = program->code.count, head = 0;
    uint32_t *starts = ARENA_NEW(program->arena, uint32_t, count + 1);
    IrValue *order = ARENA_NEW(program->arena, IrValue, count);
    for (IrValue at = 1; at < count; at++) {
        starts[anchors[at] + 1]++;
        head += !anchors[at];
    }
    for (size_t i = 0; i < count; i++) starts[i + 1] += starts[i];
    for (IrValue at = 1; at < count; at++)
        if (anchors[at] != at) order[starts[anchors[at]]++] = at;
    for (IrValue at = 1; at < count; at++)
        if (anchors[at] == at) order[starts[at]] = at;
    ir_reorder(program, order, count - 1, head);
}

static bool is_per_draw(const IrProgram *program, const IrValue *anchors, IrValue at) {
    if (!ir_is_pure(program, at) && ir_operation(program, at) != IR_PHI) return false;
    for (int k = 0; k < 3; k++) {
        IrValue operand = ir_at(program, at)->operands[k];
        if (anchors[operand] || ir_operation(program, operand) == IR_INPUT) return false;
    }
    return true;
}

static bool is_invariant(const IrProgram *program, const IrValue *anchors, IrValue at, IrValue loop) {
    for (int k = 0; k < 3; k++)
        if (anchors[ir_at(program, at)->operands[k]] > loop) return false;
    return true;
}

void ir_hoist(IrProgram *program) {
    const IrPlace *places = ir_find_places(program, program->arena);
    IrValue *anchors = ARENA_NEW(program->arena, IrValue, program->code.count);
    for (IrValue at = program->body; at < program->code.count; at++) {
        if (is_per_draw(program, anchors, at)) {
            if (ir_operation(program, at) == IR_PHI) ir_at(program, at)->operation = IR_SELECT;
            continue;
        }
        anchors[at] = at;
        if (!ir_has(program, at, IR_MOVABLE)) continue;
        for (IrValue loop = places[at].region;
             ir_operation(program, loop) == IR_LOOP && is_invariant(program, anchors, at, loop);
             loop = places[loop].region)
            anchors[at] = loop;
    }
    move_to_anchors(program, anchors);
}

// Where a value is used: the span from its first use to its last.
typedef struct Uses {
    IrValue first, last;
} Uses;

static void add_use(Uses *uses, IrValue where) {
    if (!uses->first || where < uses->first) uses->first = where;
    if (where > uses->last) uses->last = where;
}

// The first instruction of the innermost arm that holds every use and is reached from `at` through branches alone.
static IrValue find_sole_arm(const IrProgram *program, const IrPlace *places, IrValue at, Uses uses) {
    IrValue arm = 0;
    // A marker that closes an arm stands for that arm's end.
    IrValue region = ir_has(program, uses.first, IR_CLOSES) ? places[uses.first - 1].region : places[uses.first].region;
    if (ir_has(program, uses.first, IR_CLOSES) && ir_has(program, uses.first - 1, IR_OPENS)) region = uses.first - 1;
    for (; region > at; region = places[region].region) {
        if (ir_operation(program, region) == IR_LOOP)
            arm = 0;
        else if (!arm && uses.last <= places[region].partner)
            arm = region + 1;
    }
    return arm;
}

void ir_sink(IrProgram *program) {
    const IrPlace *places = ir_find_places(program, program->arena);
    IrValue *anchors = ARENA_NEW(program->arena, IrValue, program->code.count);
    Uses *uses = ARENA_NEW(program->arena, Uses, program->code.count);
    for (IrValue at = program->code.count - 1, end_if = 0; at >= program->body; at--) {
        const IrInstruction *instruction = ir_at(program, at);
        // A derivative needs its whole quad, so it stays out of branches that it was not written in.
        bool sinks = ir_has(program, at, IR_MOVABLE) && !ir_reads_quad(program, at) && uses[at].first;
        IrValue arm = sinks ? find_sole_arm(program, places, at, uses[at]) : 0;
        anchors[at] = arm ? arm : at;
        if (instruction->operation != IR_PHI) {
            for (int k = 0; k < 3; k++) add_use(&uses[instruction->operands[k]], anchors[at]);
            continue;
        }
        if (!end_if || end_if > at)
            for (end_if = at; ir_operation(program, end_if) == IR_PHI;) end_if--;
        add_use(&uses[instruction->operands[0]], at);
        add_use(&uses[instruction->operands[1]], places[places[end_if].partner].partner);
        add_use(&uses[instruction->operands[2]], end_if);
    }
    move_to_anchors(program, anchors);
}
