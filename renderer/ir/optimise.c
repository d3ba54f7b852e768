// The order of the passes.
#include "renderer/ir/optimise.h"

#include "renderer/ir/passes.h"

#include <stdlib.h>
#include <string.h>

unsigned ir_enabled_passes(void) {
    static const char *const NAMES[] = {"fold", "unroll", "flatten", "hoist", "lattice"};
    const char *skipped = getenv("SHADERCAST_SKIP_PASSES");
    unsigned passes = IR_PASS_ALL;
    for (size_t i = 0; skipped && i < COUNT_OF(NAMES); i++)
        if (strstr(skipped, NAMES[i]) || !strcmp(skipped, "all")) passes &= ~(1U << i);
    return passes;
}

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
