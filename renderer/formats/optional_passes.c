#include "renderer/formats/optional_passes.h"

#include "renderer/base/arena.h"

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
