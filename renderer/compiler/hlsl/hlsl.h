// HLSL with fxc's lenient rules: preprocessed tokens are parsed once, and any entry point is then lowered to IR.
//
// Parsing checks the syntax of everything. Names and types inside a function are checked when an entry point reaches
// it, and so is what we cannot run (UAVs, atomics). `half`, `fixed` and `min16float` are built in as 32-bit
// floats, and so are sampler2D_half, sampler2D_float, samplerCUBE_half and the like, and the tex2D family.
//
// Everything lives in the arena, which need not have an `escape`. Errors are ERROR_CONTENT, with their place.
#pragma once

#include "renderer/compiler/ir/builder.h"
#include "renderer/compiler/preprocess/preprocess.h"

typedef struct HlslUnit HlslUnit;

// A Preprocessed can be parsed only once.
HlslUnit *hlsl_parse(Arena *arena, Preprocessed *source, Error *error);
// Makes `name` the constant false wherever it is not declared: Unity lets `if` test a keyword that is off.
void hlsl_assume_false(HlslUnit *unit, const char *name);
// The program is ready for ir_optimise. A missing entry point is an error with no place, for the caller to locate.
IrProgram *hlsl_lower(HlslUnit *unit, const char *entry, Stage stage, Error *error);

// What follows describes a unit to a generator of code. Results live in its arena.

// A struct's member, a function's parameter, or a function's result.
typedef struct HlslField {
    const char *name;
    const char *type;     // Without typedefs, `fixed` as `half`: "float3", "half4x4", "Input". Of an array's elements.
    const char *semantic; // In upper case, or "".
    int rows, columns;    // A scalar is 1 by 1 and a vector one row. Zero for anything but numbers.
    int elements;         // Zero unless it is an array.
    ScalarType scalar;
    Interpolation interpolation;
    bool centroid;
    bool in, out, has_default; // Parameters only.
} HlslField;

typedef struct HlslFields {
    const HlslField *items;
    size_t count;
} HlslFields;

typedef struct HlslFunction {
    HlslField result;
    HlslFields parameters;
    const struct HlslFunction *next; // The overload declared before this one.
    const struct Function *declaration;
} HlslFunction;

// False when there is no such struct. Inherited members come first.
bool hlsl_find_struct(HlslUnit *unit, const char *name, HlslFields *members);
// The last overload with a body, or NULL.
const HlslFunction *hlsl_find_function(HlslUnit *unit, const char *name);
bool hlsl_has_global(const HlslUnit *unit, const char *name);

typedef enum HlslUse { HLSL_READ = 1 << 0, HLSL_WRITTEN = 1 << 1 } HlslUse;
// How a function and those it calls treat one member of a struct parameter, in any branch, as HlslUse bits. Copying or
// assigning the whole struct counts for every member.
unsigned hlsl_member_use(HlslUnit *unit, const HlslFunction *function, size_t parameter, const char *member);
