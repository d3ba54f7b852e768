// A kernel's per-draw work.
#include "renderer/formats/kernel.h"

#include "renderer/formats/evaluate.h"

#include <string.h>

void kernel_prepare(const Kernel *kernel, uint32_t *uniforms) {
    memcpy(uniforms + kernel->interface.uniform_words, kernel->prepared, kernel->prepared_words * sizeof *uniforms);
    for (size_t i = 0; i < kernel->step_count; i++) {
        const PrepareStep *step = &kernel->steps[i];
        uniforms[step->result] = ir_evaluate(step->operation, uniforms[step->operands[0]], uniforms[step->operands[1]],
                                             uniforms[step->operands[2]]);
    }
}
