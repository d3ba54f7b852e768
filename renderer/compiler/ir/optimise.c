// The order of the passes.
#include "renderer/compiler/ir/optimise.h"

#include "renderer/compiler/ir/passes.h"

static IrProgram *optimise_ssa(IrProgram *program, const StageInterface *consumer, unsigned passes) {
    ir_prune(program, consumer);
    ir_note_rigid(program);
    if (passes & IR_PASS_HOIST) {
        // Flattening would remove an arm that only hands values over, before their work could sink into it.
        ir_hoist(program);
        ir_sink(program);
    }
    if (passes & IR_PASS_FLATTEN) ir_flatten(program);
    if (passes & IR_PASS_HOIST) {
        // Flattening has brought more work directly into loops.
        ir_hoist(program);
        ir_sink(program);
    }
    if (passes & IR_PASS_LATTICE) ir_reuse_lattice(program);
    ir_note_long_loops(program);
    return program;
}

IrProgram *ir_optimise(IrProgram *program, const StageInterface *consumer, unsigned passes) {
    const IrProgram *source = passes & IR_PASS_HOIST ? ir_move_exits(program) : program;
    return optimise_ssa(ir_make_ssa(source, passes), consumer, passes);
}

IrProgram *ir_specialise(const IrProgram *program, const FixedValue *values, size_t count,
                         const StageInterface *consumer, unsigned passes) {
    IrProgram *special = optimise_ssa(ir_substitute(program, values, count, passes), consumer, passes);
    ir_widen_loops(special);
    return special;
}
