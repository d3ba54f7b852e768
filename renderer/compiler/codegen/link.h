// Turns the object file of one kernel into the position-independent code that renderer/formats/kernel_image.h
// describes.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"

#include <stdint.h>

// The object comes from LLVM and is trusted. False when it needs a symbol or a relocation that kernels do not have.
bool link_object(const char *bytes, Arena *arena, Buffer *code, uint32_t *entry);
