// What a Shader holds beyond its public part.
#pragma once

#include "renderer/assets/shader/answer.h"
#include "renderer/assets/shader/graph.h"

#include <pthread.h>

// One .shader file: the one that was asked for, or one that it names.
typedef struct ShaderFile {
    const File *file;
    bool built_in;
    ShaderDescription description;
    AnswerPart words;
} ShaderFile;

typedef struct LoadedShader {
    Shader shader;
    Sources sources;
    const GeneratedShader *generated;    // For a graph.
    AnswerPart words;                    // Its own file's identifiers, between NULs.
    LIST(const ShaderFile *) pass_files; // Where each of shader.passes is from.
    pthread_mutex_t lock;                // Guards the two below, once it is loaded.
    Arena arena;
    LIST(CacheEntry *) held; // Descriptions and kernels.
} LoadedShader;

// Keeps the reference until the shader is destroyed. On failure it releases it.
bool shader_hold(LoadedShader *loaded, CacheEntry *entry, Error *error);
// Sets `generated`, and gives its file.
const File *shader_generate(LoadedShader *loaded, const File *graph, Helpers *helpers, Error *error);
// Places the error on a line of a file, unless it has a place. A helper finds the line's text. Returns false.
bool shader_locate(const LoadedShader *loaded, const ShaderFile *file, uint32_t line, Error *error);
