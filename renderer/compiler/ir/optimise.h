// From what a front end built to what the code generator takes, and across a process boundary in between.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"
#include "renderer/compiler/ir/builder.h"
#include "renderer/formats/compile_protocol.h"
#include "renderer/formats/optional_passes.h"

// Returns the optimised program, in the same arena and under its `escape`. Optimise a pass's stages last to first:
// `consumer` is the next stage's optimised interface, or NULL, and outputs that it does not read are dropped.
IrProgram *ir_optimise(IrProgram *program, const StageInterface *consumer, unsigned passes);

// Optimises an optimised program again, given the values of some of its uniforms and textures. With those values the
// result gives the same bits.
IrProgram *ir_specialise(const IrProgram *program, const FixedValue *values, size_t count,
                         const StageInterface *consumer, unsigned passes);

// An optimised program as flat bytes. Reading trusts nothing: what it returns is safe to generate code from.
void ir_write(const IrProgram *program, Buffer *out);
IrProgram *ir_read(Reader *reader, Arena *arena, Error *error);
void ir_dump(const IrProgram *program, Buffer *out);
