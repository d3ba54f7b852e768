// The flat form of a kernel, which kernel_load reads:
//
//     interface, KernelHeader, prepared words, PrepareStep[], code
//
// The uniform block is the interface's words, then the prepared words. Machine code is position-independent, and starts
// with one 8-byte address for each of KERNEL_IMPORTS, which the loader fills in.
#pragma once

#include "renderer/formats/kernel.h"

// Exact library functions, which stand in for instructions that the baseline CPU lacks.
#define KERNEL_IMPORTS(X) X(fmaf) X(floorf) X(ceilf) X(truncf) X(roundevenf) X(memset)

enum {
#define X(name) IMPORT_##name,
    KERNEL_IMPORTS(X)
#undef X
        IMPORT_COUNT
};

enum { KERNEL_MAX_SCRATCH = 32 << 20 };

typedef struct KernelHeader {
    uint32_t prepared_words, step_count, code_size;
    uint32_t entry; // Where in the code the kernel starts.
    uint32_t scratch_size, cost, reads_quads;
    uint32_t is_interpreted; // The code is then as row_steps.h describes.
} KernelHeader;
