// Writes a program as renderer/formats/kernel_image.h describes.
#pragma once

#include "renderer/compiler/ir/program.h"
#include "renderer/formats/kernel_image.h"

// The uniform block, and the work that fills it in once a draw.
typedef struct Preparation {
    uint32_t table_word; // Where the constant arrays start.
    uint32_t *words;     // For each value before the body, where it is.
    LIST(uint32_t) prepared;
    LIST(PrepareStep) steps;
} Preparation;

Preparation ir_prepare(const IrProgram *program, Arena *arena);
// The header needs only its entry, scratch size and kind of code.
void ir_write_image(const IrProgram *program, const Preparation *preparation, KernelHeader header, const Buffer *code,
                    Buffer *out);
// The image of an interpreted kernel. It writes nothing for a program that has a loop or an array, or is very long.
void ir_write_row_steps(const IrProgram *program, Arena *arena, Buffer *out);
