// What a Shader holds beyond its public part.
#pragma once

#include "renderer/assets/shader/answer.h"
#include "renderer/assets/shader/shader.h"

#include <pthread.h>

// One .shader file: the one that was asked for, or one that it names.
typedef struct ShaderFile {
    const File *file;
    bool built_in;
    ShaderDescription description;
} ShaderFile;

typedef struct LoadedShader {
    Shader shader;
    Sources sources;
    LIST(const ShaderFile *) pass_files; // Where each of shader.passes is from.
    pthread_mutex_t lock;                // Guards the two below, once it is loaded.
    Arena arena;
    LIST(CacheEntry *) held; // Descriptions and kernels.
} LoadedShader;

// Keeps the reference until the shader is destroyed. On failure it releases it.
bool shader_hold(LoadedShader *loaded, CacheEntry *entry, Error *error);
