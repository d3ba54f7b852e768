// What a prepared pipeline says about itself.
#include "renderer/pipeline/pipeline.h"
#include "renderer/pipeline/shared/background.h"

enum { HDR_TEXEL_BYTES = 8, DEPTH_TEXEL_BYTES = 4, KEPT_PIXEL_BYTES = 16, VERTEX_BYTES = 160, DRAW_BYTES = 2048 };
enum { ROUND_BYTES = 96 << 20 };

// Rough figures for one core.
static const double SECONDS_AN_INSTRUCTION = 0.05e-9, SECONDS_A_PIXEL = 1e-9, SECONDS_A_TRIANGLE = 50e-9;

static double stage_seconds(const Program *program, Stage stage) {
    const Kernel *kernel = program->stages[stage].kernel;
    return kernel ? kernel->cost * SECONDS_AN_INSTRUCTION : 0;
}

// An object is taken to cover half the picture, less where many share it.
static void add_items(const Pipeline *pipeline, double pixels, PipelineSummary *summary) {
    double share = 0.5 / sqrt((double)pipeline->items.count + 1e-9);
    size_t all_geometry = 0, largest_draw = 0;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        const Item *item = &pipeline->items.items[n];
        const Mesh *mesh = item->object->object->mesh;
        const Emitter *emitter = &item->object->object->emitter;
        const Submesh made = {.vertex_count = (uint32_t)emitter->most_vertices,
                              .triangle_count = (uint32_t)emitter->most_triangles};
        const Submesh *submesh = emitter->kind ? &made : &mesh->submeshes[item->submesh];
        double covered = mesh->screen ? pixels : pixels * share;
        for (Duty duty = 0; duty < DUTY_COUNT; duty++) {
            if (!item->duties[duty]) continue;
            summary->frame_memory += DRAW_BYTES;
            summary->frame_cost += submesh->triangle_count * SECONDS_A_TRIANGLE;
        }
        for (size_t i = 0; i < item->steps.count; i++) {
            const Program *program = item->steps.items[i].program;
            if (!program) continue;
            size_t bytes = (size_t)submesh->vertex_count * VERTEX_BYTES;
            all_geometry += bytes;
            if (bytes > largest_draw) largest_draw = bytes;
            summary->frame_memory += DRAW_BYTES;
            summary->frame_cost += covered * (SECONDS_A_PIXEL + stage_seconds(program, STAGE_FRAGMENT)) +
                                   submesh->vertex_count * stage_seconds(program, STAGE_VERTEX) +
                                   submesh->triangle_count * SECONDS_A_TRIANGLE;
        }
    }
    // The rasteriser takes much geometry in rounds, and keeps the pixels in between.
    if (all_geometry > ROUND_BYTES) all_geometry = ROUND_BYTES + largest_draw + (size_t)pixels * KEPT_PIXEL_BYTES;
    summary->frame_memory += all_geometry;
}

static void add_targets(const Pipeline *pipeline, size_t pixels, PipelineSummary *summary) {
    const Scene *scene = pipeline->scene;
    size_t grabs = pipeline_samples(pipeline, SOURCE_GRAB) + pipeline_samples(pipeline, SOURCE_OPAQUE) +
                   pipeline->grab_names.count;
    size_t effects = scene->post.count + (pipeline->bloom[0] != NULL) + (pipeline->volume[VOLUME_FINISH] != NULL);
    size_t depths = pipeline_samples(pipeline, SOURCE_DEPTH) + pipeline_samples(pipeline, SOURCE_NORMALS);
    size_t depth_texels = depths * pixels;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const ShadowPlan *shadow = &pipeline->lights[i].shadow;
        if (shadow->masked) depth_texels += pixels;
        if (shadow->wanted) depth_texels += (size_t)shadow->side * shadow->side * shadow->slices;
    }
    summary->frame_memory += (grabs + (effects < 2 ? effects : 2)) * pixels * HDR_TEXEL_BYTES +
                             (grabs ? pixels * KEPT_PIXEL_BYTES : 0) + depth_texels * DEPTH_TEXEL_BYTES;
    summary->frame_cost += (double)((1 + grabs + effects) * pixels + depth_texels) * SECONDS_A_PIXEL;
    for (size_t e = 0; e < scene->post.count; e++)
        for (size_t i = 0; i < pipeline->post[e].count; i++)
            summary->frame_cost += (double)pixels * stage_seconds(pipeline->post[e].items[i], STAGE_FRAGMENT);
}

PipelineSummary pipeline_summary(const Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    size_t pixels = (size_t)scene->width * scene->height;
    PipelineSummary summary = {
        .animated = pipeline->uses & USE_TIME || scene->varies,
        .frame_memory = scene->snapshot_size,
        .transparent = background_colour(scene).w < 1,
    };
    add_items(pipeline, (double)pixels, &summary);
    add_targets(pipeline, pixels, &summary);
    return summary;
}

bool pipeline_reads(const Pipeline *pipeline, const Material *material, const char *name) {
    const MaterialPlan *plan = table_get(&pipeline->materials, (uintptr_t)material);
    for (size_t i = 0; plan && i < plan->programs.count; i++)
        if (program_reads(plan->programs.items[i], name)) return true;
    return false;
}
