// Runs the kernels of renderer/formats/row_steps.h.
#pragma once

#include "renderer/formats/row_steps.h"

struct InterpretedCode {
    RowStepsHead head;
    const uint32_t *uniform_words;
    const RowStep *steps;
    size_t input_rows, output_rows;
    atomic_uint_least64_t packets_run;
};

// Fills in the kernel's code, once its interface and sizes are known. False unless every step stays within those.
bool interpreter_load(Reader *reader, Arena *arena, Kernel *kernel);
