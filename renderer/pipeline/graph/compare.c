// Whether two passes, or two of their draws, give the same result.
// A false "no" costs only time, so plain data is compared as bytes.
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

static bool same_shape(const Draw *a, const Draw *b) {
    if (a->deforms || b->deforms || a->stages[STAGE_FRAGMENT].kernel != b->stages[STAGE_FRAGMENT].kernel) return false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stage != STAGE_FRAGMENT && !same_stage(&a->stages[stage], &b->stages[stage])) return false;
    return same_vertices(&a->vertices, &b->vertices) && SAME(a, b, state) && a->mirrored == b->mirrored;
}

static bool compare_draw(Draw *now, const Draw *before) {
    now->keeps_shape = same_shape(now, before);
    return now->repeats = now->keeps_shape && now->coverage == before->coverage &&
                          same_stage(&now->stages[STAGE_FRAGMENT], &before->stages[STAGE_FRAGMENT]);
}

static bool same_settings(const RasterPass *a, const RasterPass *b) {
    return a->width == b->width && a->height == b->height && a->samples == b->samples && SAME(a, b, clear_colour) &&
           SAME(a, b, clear_coverage) && a->resume == b->resume && a->outputs.picture == b->outputs.picture &&
           a->outputs.left == b->outputs.left && a->outputs.bottom == b->outputs.bottom &&
           a->outputs.alpha_is_coverage == b->outputs.alpha_is_coverage;
}

// Each must come from the pass that took the place of the one that it came from before.
static bool same_sources(const RecordedPass *now, const RecordedPass *before) {
    if (now->inputs.count != before->inputs.count || (now->resumed && now->resumed->earlier != before->resumed))
        return false;
    for (size_t i = 0; i < now->inputs.count; i++)
        if (now->inputs.items[i].pass->earlier != before->inputs.items[i].pass) return false;
    return true;
}

static bool is_unchanged(const RecordedPass *pass) { return pass->stamp == pass->earlier->stamp; }

bool pass_compare(RecordedPass *pass, const RecordedPass *earlier) {
    if (pass->part != earlier->part || !SAME(pass, earlier, targets) ||
        !same_settings(&pass->raster, &earlier->raster) || !same_sources(pass, earlier))
        return false;
    pass->earlier = earlier;
    bool same = pass->draws.count == earlier->draws.count && !pass->demand.varies &&
                (!pass->resumed || is_unchanged(pass->resumed));
    for (size_t i = 0; i < pass->inputs.count; i++) same &= is_unchanged(pass->inputs.items[i].pass);
    for (size_t i = 0; i < pass->draws.count && i < earlier->draws.count; i++)
        same &= compare_draw(&pass->draws.items[i], &earlier->draws.items[i]);
    return same;
}
