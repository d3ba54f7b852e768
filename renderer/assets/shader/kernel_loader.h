// From the code generator's output to a Kernel that can be called.
#pragma once

#include "renderer/formats/kernel.h"

// Loads what codegen_compile wrote, checking it and copying what it needs.
Kernel *kernel_load(Reader *reader, Error *error);
void kernel_destroy(Kernel *kernel);
