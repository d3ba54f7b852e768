// Writes SSA instructions, simplifying each as it comes and reusing an equal one that is still visible.
#pragma once

#include "renderer/compiler/ir/program.h"

typedef struct IrFact {
    IrValue region;
    bool closed;    // For a marker: its region has ended.
    bool never_nan; // Read as a float.
} IrFact;

typedef struct IrEmitter {
    IrProgram *program;
    bool simplifies; // Constants are folded either way.
    IrValue region;
    LIST(IrFact) facts; // By instruction. Leaves that were made behind the emitter's back have none.
} IrEmitter;

// Any instruction. Markers open and close regions.
IrValue ir_emit(IrEmitter *emitter, IrInstruction instruction);
IrValue ir_emit_pure(IrEmitter *emitter, IrPure operation, IrValue a, IrValue b, IrValue c);
bool ir_is_visible(const IrEmitter *emitter, IrValue value);
bool ir_is_never_nan(const IrEmitter *emitter, IrValue value);
// Forgets everything from this instruction on. The region must be the one that it was then.
void ir_emit_rewind(IrEmitter *emitter, size_t count);

// A cheaper way to the same bits, or 0. It may put the operands of `instruction` in a standard order.
IrValue ir_simplify(IrEmitter *emitter, IrInstruction *instruction);
