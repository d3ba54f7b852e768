// Joins an entry point's parameters and result to the stage's ports, by their semantics.
#pragma once

#include "renderer/compiler/hlsl/lowering.h"

// One word of a parameter or a result.
typedef struct Pin {
    Port port; // With no semantic if the word goes nowhere.
    Base base;
    bool is_vface;
} Pin;

// All of a stage's inputs, or all of its outputs, word by word.
typedef struct Signature {
    bool is_output;
    LIST(Pin) pins;
} Signature;

// signature.c
// Adds a pin for each word of the type.
void signature_add(Lowering *lowering, Signature *signature, const Name *name, const Type *type, Linkage linkage);
// Gives each semantic the spelling that the stage's interface uses, once all have been added.
void signature_settle(Lowering *lowering, Signature *signature);
IrValue signature_read(Lowering *lowering, const Pin *pin);
// Writes each port once. `parts` has a value for each pin.
void signature_write(Lowering *lowering, const Signature *signature, const IrValue *parts, uint16_t vertex);

// entry.c
// The last overload with a body. It fails with this place when there is none.
Function *entry_find(HlslUnit *unit, const char *name, Position position);
void lower_entry(Lowering *lowering, Function *entry);
// Reads the stage's inputs as a function's arguments.
Call entry_arguments(Lowering *lowering, const Function *entry);
// A function's result and its `out` arguments, as outputs with a value for each pin.
typedef struct EntryOutputs {
    Signature signature;
    LIST(IrValue) parts;
} EntryOutputs;
EntryOutputs entry_outputs(Lowering *lowering, const Function *entry, const Call *call, Place result);

// hull.c
void lower_hull(Lowering *lowering, Function *entry);
