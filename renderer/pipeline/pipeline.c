// The list of pipelines, and a prepared scene's life.
#include "renderer/pipeline/pipeline.h"

#include "renderer/base/limits.h"
#include "renderer/pipeline/builtin/builtin.h"
#include "renderer/pipeline/shared/items.h"
#include "renderer/pipeline/shared/lights.h"
#include "renderer/pipeline/shared/probes.h"
#include "renderer/pipeline/urp/urp.h"

#include <stdlib.h>
#include <string.h>

static const PipelineDescriptor *const PIPELINES[] = {&BUILTIN_PIPELINE, &URP_PIPELINE};

static const PipelineDescriptor *find_pipeline(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PIPELINES); i++)
        if (!name || strcmp(PIPELINES[i]->dialect.name, name) == 0) return PIPELINES[i];
    return NULL;
}

const ShaderDialect *pipeline_dialect(const char *name) {
    const PipelineDescriptor *descriptor = find_pipeline(name);
    return descriptor ? &descriptor->dialect : NULL;
}

const ShaderDialect *pipeline_dialect_at(size_t index) {
    return index < COUNT_OF(PIPELINES) ? &PIPELINES[index]->dialect : NULL;
}

static bool plan_within_memory(Pipeline *pipeline, Error *error) {
    jmp_buf escape;
    pipeline->arena = (Arena){.limit = limits.memory, .escape = &escape};
    if (setjmp(escape)) return error_out_of_memory(error);
    items_plan(pipeline);
    lights_plan(pipeline);
    probes_assign(pipeline);
    bool planned = pipeline->descriptor->plan(pipeline, error);
    pipeline->arena.escape = NULL;
    return planned;
}

Pipeline *pipeline_prepare(const Scene *scene, Error *error) {
    Pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        error_out_of_memory(error);
        return NULL;
    }
    pipeline->scene = scene;
    pipeline->descriptor = find_pipeline(scene->pipeline);
    if (plan_within_memory(pipeline, error)) return pipeline;
    pipeline_destroy(pipeline);
    return NULL;
}

void pipeline_destroy(Pipeline *pipeline) {
    if (!pipeline) return;
    for (size_t i = 0; i < pipeline->own_shaders.count; i++) shader_destroy(pipeline->own_shaders.items[i]);
    for (size_t i = 0; i < pipeline->held.count; i++) cache_release(pipeline->held.items[i]);
    arena_destroy(&pipeline->arena);
    free(pipeline);
}
