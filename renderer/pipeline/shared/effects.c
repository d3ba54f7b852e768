#include "renderer/pipeline/shared/effects.h"

#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/volume.h"

static const Program *effect_program(Pipeline *pipeline, const Material *material, size_t pass) {
    return plan_program(pipeline, (Program){.material = material, .pass = pass, .image_effect = true});
}

static bool plan_bloom(Pipeline *pipeline, Error *error) {
    const Bloom *bloom = &pipeline->scene->bloom;
    Material *material = plan_own_material(pipeline, "Bloom.shader", error);
    if (!material) return false;
    plan_set_vector(pipeline, material, "_Settings", vec4(bloom->threshold, bloom->radius, bloom->intensity, 0));
    for (size_t pass = 0; pass < BLOOM_PASS_COUNT; pass++)
        pipeline->bloom[pass] = effect_program(pipeline, material, pass);
    return true;
}

static bool plan_post(Pipeline *pipeline, size_t index, Error *error) {
    const PostEffect *effect = &pipeline->scene->post.items[index];
    const Shader *shader = effect->material->shader;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (pass->kind == PASS_DRAW && (effect->pass < 0 ? role_draws_surface(pass->role) : (size_t)effect->pass == i))
            *LIST_PUSH(&pipeline->arena, pipeline->post[index]) = effect_program(pipeline, effect->material, i);
    }
    if (pipeline->post[index].count) return true;
    if (effect->pass < 0) return error_set(error, ERROR_CONTENT, "the shader \"%s\" has no pass to draw", shader->name);
    error_set(error, ERROR_REQUEST, "the shader \"%s\" has no pass %d that draws; its %zu passes count from 0",
              shader->name, effect->pass, shader->passes.count);
    return error_point_to(error, "/post/%zu/pass", index);
}

bool effects_plan(Pipeline *pipeline, Error *error) {
    const Scene *scene = pipeline->scene;
    pipeline->post = ARENA_NEW(&pipeline->arena, ProgramList, scene->post.count);
    for (size_t i = 0; i < scene->post.count; i++)
        if (!plan_post(pipeline, i, error)) return false;
    return volume_plan(pipeline, error) && (scene->bloom.intensity == 0 || plan_bloom(pipeline, error));
}

bool effects_need_copy(Pipeline *pipeline, Error *error) {
    if (pipeline->copy) return true;
    const Material *material = plan_own_material(pipeline, "Copy.shader", error);
    if (material) pipeline->copy = effect_program(pipeline, material, 0);
    return material;
}

bool effects_plan_copy(Pipeline *pipeline, Error *error) {
    for (size_t i = 0; i < pipeline->scene->post.count; i++)
        if (!program_overwrites(pipeline->post[i].items[0])) return effects_need_copy(pipeline, error);
    return true;
}

bool effects_exist(const Pipeline *pipeline) {
    return pipeline->volume[VOLUME_FINISH] || pipeline->bloom[0] || pipeline->scene->post.count;
}

// Into a target, or without one into the picture.
static void end_blits(Recorder *recorder, Target *target, uint8_t *pixels) {
    const Scene *scene = recorder->pipeline->scene;
    RasterPass pass = {.width = target ? target_layout(target).width : scene->width,
                       .height = target ? target_layout(target).height : scene->height,
                       .samples = 1,
                       .clear_coverage = background_colour(scene).w < 1 ? 0 : 1};
    if (!target) pass.outputs = (RasterOutputs){.picture = pixels, .srgb = !scene->gamma};
    graph_end_pass(recorder->graph, (GraphPass){.raster = pass, .colour = target});
}

static Target *blit_to_level(Recorder *recorder, BloomPass pass, Target *image, size_t level, TextureLayout layout) {
    Target *target = graph_target(recorder->graph, pass == BLOOM_GROW ? "bloom grown" : "bloom shrunk", level, layout);
    recorder_blit_image(recorder, recorder->pipeline->bloom[pass], image);
    end_blits(recorder, target, NULL);
    return target;
}

static TextureLayout shrink(TextureLayout layout, uint32_t factor) {
    layout.width = (layout.width + factor - 1) / factor;
    layout.height = (layout.height + factor - 1) / factor;
    return layout;
}

// Halves the bright parts down to a few pixels, then doubles back up, mixing each level in. The glow's width is so a
// share of the picture, whatever its size.
static void blit_bloom(Recorder *recorder, Target *image) {
    enum { MOST_BLOOM_LEVELS = 10, SMALLEST_SIDE = 12, QUARTER_FROM = 400 };
    Target *shrunk[MOST_BLOOM_LEVELS];
    TextureLayout layout = target_layout(image);
    layout = shrink(layout, layout.height >= QUARTER_FROM ? 4 : 2);
    shrunk[0] = blit_to_level(recorder, BLOOM_EXTRACT, image, 0, layout);
    size_t level = 0;
    for (; level + 1 < MOST_BLOOM_LEVELS && layout.height > SMALLEST_SIDE; level++) {
        layout = shrink(layout, 2);
        shrunk[level + 1] = blit_to_level(recorder, BLOOM_SHRINK, shrunk[level], level + 1, layout);
    }
    Target **glow = &recorder->globals->textures[SOURCE_BLOOM].target;
    *glow = shrunk[level];
    while (level-- > 0) *glow = blit_to_level(recorder, BLOOM_GROW, shrunk[level], level, target_layout(shrunk[level]));
    recorder_blit_image(recorder, recorder->pipeline->bloom[BLOOM_ADD], image);
}

static void blit_post(Recorder *recorder, const ProgramList *passes, Target *image) {
    recorder->globals->textures[SOURCE_GRAB].target = image;
    for (size_t i = 0; i < MOST_NAMED_GRABS; i++) recorder->globals->named_grabs[i].target = image;
    if (!program_overwrites(passes->items[0])) recorder_blit_image(recorder, recorder->pipeline->copy, image);
    for (size_t i = 0; i < passes->count; i++) recorder_blit_image(recorder, passes->items[i], image);
}

void effects_record(Recorder *recorder, Target *image, uint8_t *pixels) {
    const Pipeline *pipeline = recorder->pipeline;
    const Scene *scene = pipeline->scene;
    size_t volumes = pipeline->volume[VOLUME_FINISH] != NULL, own = volumes + (pipeline->bloom[0] != NULL);
    size_t count = own + scene->post.count;
    for (size_t i = 0; i < count; i++) {
        if (i < volumes)
            volume_blit(recorder, image);
        else if (i < own)
            blit_bloom(recorder, image);
        else
            blit_post(recorder, &pipeline->post[i - own], image);
        image = i + 1 < count ? recorder_next_scratch(recorder) : NULL;
        end_blits(recorder, image, pixels);
    }
}
