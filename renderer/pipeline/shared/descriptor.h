// All that sets one render pipeline apart from another. Each has a folder, and a row in renderer/pipeline/pipeline.c.
#pragma once

#include "renderer/formats/dialect.h"
#include "renderer/pipeline/shared/globals.h"

typedef struct Pipeline Pipeline;
typedef struct Shot Shot;

typedef struct PipelineDescriptor {
    ShaderDialect dialect;       // Its name, tags, light modes and macros.
    const char *const *keywords; // What the bits of Program.keywords turn on.
    size_t keyword_count;
    // Its own values and textures, beside those that every pipeline has. They lie in a struct of this size, whose first
    // member is Globals.
    GlobalNames globals;
    size_t globals_size;
    bool linear_intensity; // A light's intensity always multiplies its decoded colour.

    // Once for a scene, with its items and lights known: chooses programs and compiles them. See plan.h.
    bool (*plan)(Pipeline *pipeline, Error *error);
    // For each picture: records its passes. See shot.h.
    void (*record)(Shot *shot);
} PipelineDescriptor;
