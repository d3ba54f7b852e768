// One pass of a parsed shader, for one set of keywords, to optimised IR: the text that Unity would give its compiler
// is put together, and goes through the HLSL front end.
#pragma once

#include "renderer/compiler/ir/builder.h"
#include "renderer/compiler/shaderlab/parse.h"

typedef struct CompileInput {
    const File *file;
    FileFinder files; // The user's. Built-in includes are added here.
    const PassProgram *program;
    TextList keywords; // Exactly those to define, and the pipeline's macros.
    unsigned passes;   // IrPass bits.
} CompileInput;

// The programs live in the arena. One is NULL when the pass has no such stage.
bool compile_variant(const CompileInput *input, Arena *arena, IrProgram *stages[STAGE_COUNT], Error *error);
