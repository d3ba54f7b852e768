// From what a front end built to what the code generator takes, and across a process boundary in between.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"
#include "renderer/ir/builder.h"

// Optimisations that can be switched off. None of them changes a pixel.
typedef enum IrPass {
    IR_PASS_FOLD = 1 << 0,    // Identities, and reuse of equal values.
    IR_PASS_UNROLL = 1 << 1,  // Short loops of known length.
    IR_PASS_FLATTEN = 1 << 2, // Selects in place of cheap branches.
    IR_PASS_HOIST = 1 << 3,   // Uniform work once a draw; invariant work out of loops.
    IR_PASS_LATTICE = 1 << 4, // Work that depends only on floor() kept from packet to packet.
    IR_PASS_ALL = (1 << 5) - 1,
} IrPass;

// All passes but those listed in SHADERCAST_SKIP_PASSES ("fold,unroll,flatten,hoist,lattice" or "all").
unsigned ir_enabled_passes(void);

// Returns the optimised program, in the same arena and under its `escape`. Optimise a pass's stages last to first:
// `consumer` is the next stage's optimised interface, or NULL, and outputs that it does not read are dropped.
IrProgram *ir_optimise(IrProgram *program, const StageInterface *consumer, unsigned passes);

// An optimised program as flat bytes. Reading trusts nothing: what it returns is safe to generate code from.
void ir_write(const IrProgram *program, Buffer *out);
IrProgram *ir_read(Reader *reader, Arena *arena, Error *error);
void ir_dump(const IrProgram *program, Buffer *out);
