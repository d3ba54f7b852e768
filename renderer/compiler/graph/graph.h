// Turns a Shader Graph file, of either format, into ShaderLab.
//
// read.c makes a Graph of each file. target.c finds what it is drawn as. evaluate.c then works back from each output,
// so a node that reaches none is never looked at, and writes a line of HLSL for each result. Most nodes are rows in
// nodes.c; those that call other code are in calls.c. shader.c puts the parts together. The functions and passes that
// the result uses are in renderer/library/urp/include/graph.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/file.h"

typedef LIST(const char *) GraphTexts;

typedef struct GraphShader {
    const char *source;
    GraphTexts warnings;
    GraphTexts subgraphs; // The names of the other files that `source` was made from.
} GraphShader;

// `files` supplies subgraphs and custom functions. The result is in the arena. A fault names its node, and is placed in
// the file that holds it.
bool graph_translate(const File *file, FileFinder files, Arena *arena, GraphShader *shader, Error *error);
// When compiling `source` has failed within a custom function or its call, makes the error name that node.
void graph_blame(const File *source, Error *error);
