// Whether two passes give the same result. A false "no" costs only time, so plain data is compared as bytes.
#include "renderer/pipeline/graph/recording.h"

#include <string.h>

static bool same_bytes(const void *a, const void *b, size_t size) { return !size || memcmp(a, b, size) == 0; }
#define SAME(a, b, field) same_bytes(&(a)->field, &(b)->field, sizeof((a)->field))

static bool same_vertices(const VertexData *a, const VertexData *b) {
    return a->indices == b->indices && a->triangle_count == b->triangle_count && a->first_vertex == b->first_vertex &&
           a->vertex_count == b->vertex_count && a->attribute_count == b->attribute_count &&
           same_bytes(a->attributes, b->attributes, a->attribute_count * sizeof *a->attributes);
}

// What a sampler reads is either immutable or one of the pass's inputs.
static bool same_sampler(const Sampler *left, const Sampler *right) {
    const TextureSampler *a = (const TextureSampler *)left, *b = (const TextureSampler *)right;
    return a == b || (a->texture == b->texture && SAME(a, b, colour) && SAME(a, b, state));
}

static bool same_stage(const DrawStage *a, const DrawStage *b) {
    if (!a->kernel || a->kernel != b->kernel) return a->kernel == b->kernel;
    const StageInterface *interface = &a->kernel->interface;
    for (size_t i = 0; i < interface->textures.count; i++)
        if (!same_sampler(a->samplers[i], b->samplers[i])) return false;
    return same_bytes(a->uniforms, b->uniforms, interface->uniform_words * sizeof *a->uniforms);
}

static bool same_draw(const Draw *a, const Draw *b) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (!same_stage(&a->stages[stage], &b->stages[stage])) return false;
    return same_vertices(&a->vertices, &b->vertices) && SAME(a, b, state) && a->mirrored == b->mirrored &&
           a->coverage == b->coverage;
}

static bool same_settings(const RasterPass *a, const RasterPass *b) {
    return a->width == b->width && a->height == b->height && a->samples == b->samples && SAME(a, b, clear_colour) &&
           SAME(a, b, clear_coverage) && a->resume == b->resume && a->draw_count == b->draw_count &&
           a->outputs.left == b->outputs.left && a->outputs.bottom == b->outputs.bottom &&
           a->outputs.alpha_is_coverage == b->outputs.alpha_is_coverage;
}

static bool same_inputs(const RecordedPass *a, const RecordedPass *b) {
    if (a->inputs.count != b->inputs.count || (a->resumed && a->resumed->stamp != b->resumed->stamp)) return false;
    for (size_t i = 0; i < a->inputs.count; i++)
        if (a->inputs.items[i].pass->stamp != b->inputs.items[i].pass->stamp) return false;
    return true;
}

bool pass_repeats(const RecordedPass *pass, const RecordedPass *earlier) {
    if (pass->deforms || earlier->deforms || pass->raster.outputs.picture || pass->part != earlier->part ||
        !SAME(pass, earlier, targets) || !same_settings(&pass->raster, &earlier->raster) || !same_inputs(pass, earlier))
        return false;
    for (size_t i = 0; i < pass->draws.count; i++)
        if (!same_draw(&pass->draws.items[i], &earlier->draws.items[i])) return false;
    return true;
}
