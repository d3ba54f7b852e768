// The order of the passes.
#include "renderer/compiler/ir/optimise.h"

#include "renderer/compiler/ir/passes.h"

IrProgram *ir_optimise(IrProgram *program, const StageInterface *consumer, unsigned passes) {
    program = ir_make_ssa(program, passes);
    ir_prune(program, consumer);
    if (passes & IR_PASS_HOIST) ir_hoist(program);
    if (passes & IR_PASS_FLATTEN) ir_flatten(program);
    if (passes & IR_PASS_HOIST) {
        // Flattening has brought more work directly into loops.
        ir_hoist(program);
        ir_sink(program);
    }
    if (passes & IR_PASS_LATTICE) ir_reuse_lattice(program);
    return program;
}
