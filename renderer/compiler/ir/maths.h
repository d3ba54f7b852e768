// HLSL's maths functions, each defined once as pure operations, so that folding, per-draw work and vector code agree
// to the bit on every CPU.
#pragma once

#include "renderer/compiler/ir/builder.h"

// As in Direct3D, min and max return the operand that is not NaN, and saturate takes NaN to 0.
IrValue ir_min(IrProgram *program, IrValue a, IrValue b);
IrValue ir_max(IrProgram *program, IrValue a, IrValue b);
IrValue ir_saturate(IrProgram *program, IrValue x);

IrValue ir_sin(IrProgram *program, IrValue x);
IrValue ir_cos(IrProgram *program, IrValue x);
IrValue ir_tan(IrProgram *program, IrValue x);
IrValue ir_asin(IrProgram *program, IrValue x);
IrValue ir_acos(IrProgram *program, IrValue x);
IrValue ir_atan(IrProgram *program, IrValue x);
IrValue ir_atan2(IrProgram *program, IrValue y, IrValue x);
IrValue ir_exp2(IrProgram *program, IrValue x);
IrValue ir_log2(IrProgram *program, IrValue x);
// exp2(y * log2(x)), as on a GPU: NaN for a negative x.
IrValue ir_pow(IrProgram *program, IrValue x, IrValue y);
