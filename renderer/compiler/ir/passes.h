// The passes, in the order that ir_optimise runs them. Each keeps every result to the bit.
#pragma once

#include "renderer/compiler/ir/program.h"
#include "renderer/formats/compile_protocol.h"

// Takes a program as built, and returns one in which costly work on the way out of a loop comes after that loop.
const IrProgram *ir_move_exits(const IrProgram *source);
// Takes a program as built and returns a new one in SSA, folded and unrolled as `passes` allows.
IrProgram *ir_make_ssa(const IrProgram *source, unsigned passes);
// Takes an optimised program and returns a new one in SSA, with these values folded in and the branches that they
// decide.
IrProgram *ir_substitute(const IrProgram *source, const FixedValue *values, size_t count, unsigned passes);
// Drops what no wanted output needs, from the code and from the interface, and puts the leaves first.
void ir_prune(IrProgram *program, const StageInterface *consumer);
// Moves work on uniforms before the body, and work that a loop does not change before that loop.
void ir_hoist(IrProgram *program);
// Moves work that only one arm of a branch needs into that arm.
void ir_sink(IrProgram *program);
// Replaces branches that cost more than they skip by selects.
void ir_flatten(IrProgram *program);
// Wraps work that changes only from one noise cell to the next in MEMO regions. No pass can follow it.
void ir_reuse_lattice(IrProgram *program);
// These change no code. One sets `has_long_loops`, and the other `least_packets`, for a program that is much used.
void ir_note_long_loops(IrProgram *program);
void ir_widen_loops(IrProgram *program);

// NULL when code generated from the program is safe to run; else what is wrong, and where.
const char *ir_check(const IrProgram *program, Arena *arena, IrValue *culprit);

// Changes no code: it sets `is_rigid` in a vertex program's interface.
void ir_note_rigid(IrProgram *program);
