#include "renderer/formats/optional_passes.h"

#include "renderer/base/arena.h"

#include <stdlib.h>
#include <string.h>

bool optimisation_is_on(const char *name) {
    const char *skipped = getenv("SHADERCAST_SKIP_PASSES");
    return !skipped || !(strstr(skipped, name) || !strcmp(skipped, "all"));
}

unsigned ir_enabled_passes(void) {
    static const char *const NAMES[] = {"fold", "unroll", "flatten", "hoist", "lattice"};
    unsigned passes = 0;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) passes |= (unsigned)optimisation_is_on(NAMES[i]) << i;
    return passes;
}
