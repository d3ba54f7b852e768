// A pass with no program runs fixed-function.hlsl, which macros fit to its commands.
#pragma once

#include "renderer/compiler/shaderlab/parse.h"
#include "renderer/library/library.h"

#define FIXED_FUNCTION_SOURCE "fixed-function.hlsl"
#define FIXED_FUNCTION_VERTEX_ENTRY "fixed_vertex"
#define FIXED_FUNCTION_FRAGMENT_ENTRY "fixed_fragment"

// Adds "NAME=tokens" macros, in an arena that has an `escape`.
void fixed_function_define(const FixedFunction *fixed, Arena *arena, TextList *defines);
