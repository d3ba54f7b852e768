// The parts of the grammar, a file each, as parse.c calls them.
#pragma once

#include "renderer/compiler/shaderlab/lexer.h"

// properties.c: the braces after `Properties`.
void parse_properties(LabLexer *lexer, ShaderPropertyList *properties);

// state.c and fixed.c: each takes one command if it is theirs, and says whether it was.
void state_set_defaults(StateValue state[STATE_FIELD_COUNT]);
bool parse_state_command(LabLexer *lexer, StateValue state[STATE_FIELD_COUNT]);
bool parse_fixed_command(LabLexer *lexer, FixedFunction *fixed);

// Unity's numbers for what the parser itself sets.
enum { UNITY_ZERO = 0, UNITY_ONE = 1, UNITY_SOURCE_ALPHA = 5, UNITY_ONE_MINUS_SOURCE_ALPHA = 10 };
enum { UNITY_LESS_EQUAL = 4, UNITY_ALWAYS = 8, UNITY_MASK_RGB = 14, UNITY_MASK_RGBA = 15 };
void state_set_blend(StateValue state[STATE_FIELD_COUNT], int source, int destination);

// code.c: the next token opens a block of HLSL or GLSL, which this reads to its end.
CodeBlock parse_code_block(LabLexer *lexer);
DirectiveList scan_directives(LabLexer *lexer, const File *file);

// pragmas.c: fills in the rest of `program` from its blocks, and the pass's keywords and refusal.
void read_pragmas(LabLexer *lexer, FileFinder includes, PassProgram *program, ShaderPass *pass);
// Adds the keyword sets that a pragma such as multi_compile_fwdbase stands for, if it is one.
void add_pipeline_keywords(Arena *arena, ShaderPass *pass, const char *pragma);
void remove_keyword(ShaderPass *pass, const char *keyword);
// Keeps the pass's first refusal, but one that is only about the platform gives way.
void refuse_pass(ShaderPass *pass, Refusal refusal);

// surface.c
void read_surface_pragma(Arena *arena, const Directive *directive, SurfaceOptions *options, ShaderPass *pass);
typedef enum SurfacePass { SURFACE_BASE, SURFACE_ADD, SURFACE_CASTER, SURFACE_PASS_COUNT } SurfacePass;
// Makes `pass` one of those that a surface shader stands for. False when the options ask for no such pass.
bool make_surface_pass(Arena *arena, const SurfaceOptions *options, SurfacePass kind, ShaderPass *pass);

// A copy of a list that can grow without disturbing the original.
#define LIST_DETACH(list) ((list).capacity = (list).count)
