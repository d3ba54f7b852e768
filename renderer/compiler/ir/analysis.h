// Facts that passes and the code generator derive from a program. Each result has one item for each instruction.
#pragma once

#include "renderer/compiler/ir/program.h"

typedef struct IrPlace {
    IrValue region;  // The marker that opened the region round it, or 0. Markers stand outside their own region.
    IrValue partner; // For a marker that opens, the one that closes; for an END, the IF, LOOP, MEMO or BLOCK.
} IrPlace;

// Markers must pair up.
IrPlace *ir_find_places(const IrProgram *program, Arena *arena);

// Whether each value may differ between the lanes of a packet. A LOOP varies when its lanes may leave it apart.
bool *ir_find_varying(const IrProgram *program, const IrPlace *places, Arena *arena);

// Rough machine instructions for each vector, with loops counted as often as they are likely to run.
uint32_t ir_estimate_cost(const IrProgram *program);
