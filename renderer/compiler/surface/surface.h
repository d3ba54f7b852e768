// Makes a surface shader into a function for each stage. The code is the same HLSL for every shader:
// the prologue goes before the author's and the stages after it, and macros fit them to what the author wrote.
#pragma once

#include "renderer/compiler/hlsl/hlsl.h"
#include "renderer/compiler/shaderlab/parse.h"
#include "renderer/library/library.h"

#define SURFACE_PROLOGUE "surface-prologue.hlsl"
#define SURFACE_STAGES "surface-stages.hlsl"

// Each adds "NAME=tokens" macros, in an arena that has an `escape`.

// Those that the options alone decide, which the author's code and includes may test.
void surface_define_options(const SurfaceOptions *options, Arena *arena, TextList *defines);
// The rest, from `unit`, which is the prologue and the author's code. An error has no place.
bool surface_define_code(const SurfaceOptions *options, HlslUnit *unit, Arena *arena, TextList *defines, Error *error);
// The name of each stage's function in SURFACE_STAGES, or NULL.
const char *const *surface_entries(const SurfaceOptions *options);
