// Optimised IR to SIMD machine code. This is the only module that links LLVM, so that the serving process need not.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/cpu.h"
#include "renderer/base/error.h"
#include "renderer/compiler/ir/builder.h"

// Appends the bytes that kernel_load takes. `program` comes from ir_read. Several threads may compile at once.
bool codegen_compile(const IrProgram *program, CpuLevel cpu, Buffer *out, Error *error);
