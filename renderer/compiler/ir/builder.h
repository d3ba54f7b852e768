// How a front end writes one shader stage: scalar code for one lane, with variables and structured control flow, and
// every function inlined. ir_optimise then makes SSA of it, folds, unrolls and keeps what it can in registers.
//
// A value or a variable can be used until the end of the `if` arm or loop that it was made in; constants, inputs and
// uniforms anywhere. Blocks do not end anything's life, but a value that a jump may have skipped must not be used.
//
// Nothing here returns an error: the arena must have an `escape`, which is taken when memory runs out.
#pragma once

#include "renderer/formats/interface.h"
#include "renderer/formats/operations.h"

typedef struct IrProgram IrProgram;
typedef uint32_t IrValue; // Zero is no value.
typedef uint32_t IrVariable;
typedef uint32_t IrLabel;

IrProgram *ir_create(Arena *arena, Stage stage);
StageInterface *ir_interface(IrProgram *program);
// Instructions so far, for the front end to hold against its limit.
size_t ir_size(const IrProgram *program);

IrValue ir_word(IrProgram *program, uint32_t bits);
IrValue ir_float(IrProgram *program, float value);
IrValue ir_bool(IrProgram *program, bool value);
// Operations on constants are folded at once. Operands that the operation lacks are zero.
IrValue ir_apply(IrProgram *program, IrPure operation, IrValue a, IrValue b, IrValue c);
bool ir_is_constant(const IrProgram *program, IrValue value, uint32_t *bits);

// Declaring is cheap, and whatever is never read is dropped from the interface.
IrValue ir_input(IrProgram *program, Port port);
// Outputs are written once, outside all control flow.
void ir_output(IrProgram *program, Port port, IrValue value);
// Fills in `offset`, and returns the number that ir_uniform takes.
uint32_t ir_declare_uniform(IrProgram *program, Uniform uniform);
// The uniform's word at an integer index, which is clamped.
IrValue ir_uniform(IrProgram *program, uint32_t uniform, IrValue index);
// Arguments that are absent count as zero.
void ir_sample(IrProgram *program, const TextureSlot *slot, SampleMode mode,
               const IrValue arguments[SAMPLE_ARGUMENT_COUNT], IrValue channels[4]);

// A variable is `length` words, zero each time that this point is reached. Indices are integers and are clamped.
IrVariable ir_variable(IrProgram *program, uint32_t length);
IrValue ir_get(IrProgram *program, IrVariable variable, IrValue index);
void ir_set(IrProgram *program, IrVariable variable, IrValue index, IrValue value);

// `condition` is a bool. ir_else is optional.
void ir_if(IrProgram *program, IrValue condition);
void ir_else(IrProgram *program);
void ir_end_if(IrProgram *program);
// A loop repeats until a jump leaves it. A block runs once. ir_jump goes to just after the end of any enclosing loop
// or block: `break` jumps out of a loop, `continue` out of a block round its body, `return` out of a block round the
// function. A `for` is: loop { if (!condition) jump loop; block { body } step }.
IrLabel ir_loop(IrProgram *program);
void ir_end_loop(IrProgram *program);
IrLabel ir_block(IrProgram *program);
void ir_end_block(IrProgram *program);
void ir_jump(IrProgram *program, IrLabel label);
