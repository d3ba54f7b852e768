// Turns one stage's IR into a kernel. Kernels are cached by the hash of their IR, so variants and shaders that have a
// stage in common share it.
//
// Making machine code takes longer than a still's shading. So a kernel is interpreted, with the same results, until the
// lanes that it has shaded and is about to shade would have paid for that.
#pragma once

#include "renderer/assets/shader/answer.h"
#include "renderer/formats/kernel.h"

typedef struct KernelOrder {
    Helpers *helpers;
    const Question *question;
    const AnswerPart *ir;
    double lanes; // 0 if that is unknown.
} KernelOrder;

bool kernel_needs_machine_code(double lanes);
// Gives the entry that holds the kernel, or NULL.
CacheEntry *kernel_acquire(const KernelOrder *order, const Kernel **kernel, Error *error);
