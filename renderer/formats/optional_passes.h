// Which optimisations are in use.
#pragma once

// Optimisations that can be switched off. None of them changes a pixel.
typedef enum IrPass {
    IR_PASS_FOLD = 1 << 0,    // Identities, and reuse of equal values.
    IR_PASS_UNROLL = 1 << 1,  // Short loops of known length.
    IR_PASS_FLATTEN = 1 << 2, // Selects in place of cheap branches.
    IR_PASS_HOIST = 1 << 3,   // Uniform work once a draw; invariant work out of loops.
    IR_PASS_LATTICE = 1 << 4, // Work that depends only on floor() kept from packet to packet.
    IR_PASS_ALL = (1 << 5) - 1,
} IrPass;

// True unless SHADERCAST_SKIP_PASSES is "all", or lists the name. docs/architecture.md has the names.
bool optimisation_is_on(const char *name);
unsigned ir_enabled_passes(void);
