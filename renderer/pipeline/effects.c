#include "renderer/pipeline/effects.h"

#include "renderer/pipeline/background.h"

static const Program *effect_program(Pipeline *pipeline, const Material *material, size_t pass) {
    return plan_program(pipeline, (Program){material, .pass = pass, .image_effect = true});
}

static bool plan_bloom(Pipeline *pipeline, Error *error) {
    const Bloom *bloom = &pipeline->scene->bloom;
    Material *material = plan_own_material(pipeline, "Bloom.shader", error);
    if (!material) return false;
    Vec4 *settings = ARENA_NEW(&pipeline->arena, Vec4, 1);
    *settings = vec4(bloom->threshold, bloom->radius, bloom->intensity, 0);
    *LIST_PUSH(&pipeline->arena, material->properties) =
        (Property){"_Settings", .numbers = (const float *)settings, .elements = 1, .components = 4};
    for (size_t pass = 0; pass < BLOOM_PASS_COUNT; pass++)
        pipeline->bloom[pass] = effect_program(pipeline, material, pass);
    return true;
}

static bool plan_post(Pipeline *pipeline, size_t index, Error *error) {
    const PostEffect *effect = &pipeline->scene->post.items[index];
    const Shader *shader = effect->material->shader;
    for (size_t i = 0; i < shader->passes.count; i++) {
        const ShaderPass *pass = &shader->passes.items[i];
        if (pass->kind == PASS_DRAW && (effect->pass < 0 ? pass_is_in_base(pass) : (size_t)effect->pass == i))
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
    return scene->bloom.intensity == 0 || plan_bloom(pipeline, error);
}

bool effects_plan_copy(Pipeline *pipeline, Error *error) {
    for (size_t i = 0; i < pipeline->scene->post.count && !pipeline->copy; i++) {
        if (program_overwrites(pipeline->post[i].items[0])) continue;
        const Material *material = plan_own_material(pipeline, "Copy.shader", error);
        if (!material) return false;
        pipeline->copy = effect_program(pipeline, material, 0);
    }
    return true;
}

bool effects_exist(const Pipeline *pipeline) { return pipeline->bloom[0] || pipeline->scene->post.count; }

static void blit(Recorder *recorder, const Program *program, const Texture *image) {
    recorder->globals.textures[SOURCE_IMAGE].texture = image;
    recorder_blit(recorder, program)->coverage = COVERAGE_FROM_ALPHA;
}

static void end_blits(Recorder *recorder, uint32_t width, uint32_t height, RasterOutputs outputs) {
    float coverage = background_colour(recorder->pipeline->scene).w < 1 ? 0 : 1;
    recorder_end_pass(recorder, (RasterPass){width, height, 1, .clear_coverage = coverage, .outputs = outputs});
}

static const Texture *blit_to_level(Recorder *recorder, BloomPass pass, const Texture *image, size_t target,
                                    TextureLayout layout) {
    Texture *level = recorder_target(recorder, target, layout);
    blit(recorder, recorder->pipeline->bloom[pass], image);
    end_blits(recorder, layout.width, layout.height, (RasterOutputs){.colour = level});
    return level;
}

static TextureLayout shrink(TextureLayout layout, uint32_t factor) {
    layout.width = (layout.width + factor - 1) / factor;
    layout.height = (layout.height + factor - 1) / factor;
    return layout;
}

// Halves the bright parts down to a few pixels, then doubles back up, mixing each level in. The glow's width is so a
// share of the picture, whatever its size.
static void blit_bloom(Recorder *recorder, const Texture *image) {
    enum { SMALLEST_SIDE = 12, QUARTER_FROM = 400 };
    const Texture *shrunk[MOST_BLOOM_LEVELS];
    TextureLayout layout = texture_layout(image);
    layout = shrink(layout, layout.height >= QUARTER_FROM ? 4 : 2);
    shrunk[0] = blit_to_level(recorder, BLOOM_EXTRACT, image, TARGET_BLOOM_SHRUNK, layout);
    size_t level = 0;
    for (; level + 1 < MOST_BLOOM_LEVELS && layout.height > SMALLEST_SIDE; level++) {
        layout = shrink(layout, 2);
        shrunk[level + 1] =
            blit_to_level(recorder, BLOOM_SHRINK, shrunk[level], TARGET_BLOOM_SHRUNK + level + 1, layout);
    }
    const Texture **glow = &recorder->globals.textures[SOURCE_BLOOM].texture;
    *glow = shrunk[level];
    while (level-- > 0)
        *glow = blit_to_level(recorder, BLOOM_GROW, shrunk[level], TARGET_BLOOM_GROWN + level,
                              texture_layout(shrunk[level]));
    blit(recorder, recorder->pipeline->bloom[BLOOM_ADD], image);
}

static void blit_post(Recorder *recorder, const ProgramList *passes, const Texture *image) {
    for (Source source = SOURCE_GRAB; source < SOURCE_COUNT; source++)
        recorder->globals.textures[source].texture = image;
    if (!program_overwrites(passes->items[0])) blit(recorder, recorder->pipeline->copy, image);
    for (size_t i = 0; i < passes->count; i++) blit(recorder, passes->items[i], image);
}

void effects_record(Recorder *recorder, const Texture *image, RasterOutputs last) {
    const Pipeline *pipeline = recorder->pipeline;
    const Scene *scene = pipeline->scene;
    size_t blooms = pipeline->bloom[0] != NULL, count = blooms + scene->post.count;
    for (size_t i = 0; i < count; i++) {
        if (i < blooms)
            blit_bloom(recorder, image);
        else
            blit_post(recorder, &pipeline->post[i - blooms], image);
        RasterOutputs outputs = i + 1 == count ? last : (RasterOutputs){.colour = recorder_next_scratch(recorder)};
        end_blits(recorder, scene->width, scene->height, outputs);
        image = outputs.colour;
    }
}
