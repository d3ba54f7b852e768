// A scene made ready to draw, by one of the render pipelines.
#pragma once

#include "renderer/scene/scene.h"

// How the pipeline of this name, such as "builtin", reads shaders. NULL gives the first; an unknown name gives NULL.
const ShaderDialect *pipeline_dialect(const char *name);
// Each in turn, then NULL.
const ShaderDialect *pipeline_dialect_at(size_t index);

// A scene with its passes chosen, its shaders compiled and every name bound. Any number of threads may use one.
typedef struct Pipeline Pipeline;

// It blocks, so call it on a loader thread. The scene and all that it points to must outlive the pipeline, unchanged.
Pipeline *pipeline_prepare(const Scene *scene, Error *error);
// After its frames. NULL is allowed.
void pipeline_destroy(Pipeline *pipeline);

typedef struct PipelineSummary {
    bool animated;       // False when every time gives the same picture.
    bool transparent;    // False promises that every alpha is 255.
    size_t frame_memory; // About what one Frame holds, without the caller's pixels.
    double frame_cost;   // Rough CPU seconds a picture, for telling small work from large.
} PipelineSummary;
PipelineSummary pipeline_summary(const Pipeline *pipeline);

// Whether any compiled pass of a material reads a uniform or a texture of this name.
bool pipeline_reads(const Pipeline *pipeline, const Material *material, const char *name);
