#include "renderer/pipeline/shared/volume.h"

enum { MOST_LEVELS = 16, URP_LEVELS = 6 };

// URP stops at a few levels. Post Processing's diffusion says how far short of a single pixel to stop.
static double bloom_levels(const Scene *scene) {
    double halvings = maths_log2(fmax(1, floor(fmax(scene->width, scene->height) / 2)));
    if (scene->volume.kind == VOLUME_URP) return fmin(halvings - 1, URP_LEVELS);
    return halvings + fmin(scene->volume.bloom.diffusion, 10) - 10;
}

static bool differs(Vec4 a, Vec4 b) { return __builtin_reduce_or(a != b); }

static bool grades(const Grading *grading) {
    Grading plain = VOLUME_DEFAULT.grading;
    return grading->contrast != 0 || grading->hue_shift != 0 || grading->saturation != 0 || grading->temperature != 0 ||
           grading->tint != 0 || differs(vec3_extend(grading->filter, 1), 1) || differs(grading->lift, plain.lift) ||
           differs(grading->gamma, plain.gamma) || differs(grading->gain, plain.gain);
}

static void set_values(Pipeline *pipeline, Material *material) {
    const Scene *scene = pipeline->scene;
    const VolumeBloom *bloom = &scene->volume.bloom;
    const Grading *grading = &scene->volume.grading;
    const Vignette *vignette = &scene->volume.vignette;
    double levels = bloom_levels(scene);
    float aspect = vignette->rounded ? (float)scene->width / (float)scene->height : 1;
    const struct {
        const char *name;
        Vec4 value;
    } values[] = {
        {"_Bloom",
         {bloom->intensity, bloom->threshold, bloom->clamp,
          scene->volume.kind == VOLUME_URP ? bloom->scatter : bloom->soft_knee}},
        {"_BloomTint", vec3_extend(bloom->tint, (float)(0.5 + levels - floor(levels)))},
        {"_Adjustment", {grading->exposure, grading->contrast, grading->hue_shift, grading->saturation}},
        {"_Balance", {grading->temperature, grading->tint, scene->camera.low_range ? 1 : 65504, 0}},
        {"_Filter", vec3_extend(grading->filter, 1)},
        {"_Lift", grading->lift},
        {"_Gamma", grading->gamma},
        {"_Gain", grading->gain},
        {"_Vignette", {vignette->intensity, vignette->smoothness, vignette->roundness, aspect}},
        {"_VignetteColour", vec3_extend(vignette->colour, 1)},
        {"_VignetteCentre", vec2_join(vignette->centre, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) plan_set_vector(pipeline, material, values[i].name, values[i].value);
}

// Unless URP is set to grade in HDR, it maps tones first.
static TextList volume_keywords(const Volume *volume, Arena *arena) {
    static const char *const TONES[] = {[TONE_NEUTRAL] = "TONE_NEUTRAL", [TONE_ACES] = "TONE_ACES"};
    TextList keywords = {};
    if (volume->bloom.intensity > 0) *LIST_PUSH(arena, keywords) = "BLOOM";
    if (volume->vignette.intensity > 0) *LIST_PUSH(arena, keywords) = "VIGNETTE";
    if (volume->grading.tone_mapping != TONE_NONE) *LIST_PUSH(arena, keywords) = TONES[volume->grading.tone_mapping];
    bool before = volume->kind == VOLUME_POST_PROCESSING || volume->grading.high_range;
    if (grades(&volume->grading)) *LIST_PUSH(arena, keywords) = before ? "GRADE_BEFORE" : "GRADE_AFTER";
    return keywords;
}

bool volume_plan(Pipeline *pipeline, Error *error) {
    const Volume *volume = &pipeline->scene->volume;
    if (volume->kind == VOLUME_NONE) return true;
    TextList keywords = volume_keywords(volume, &pipeline->arena);
    if (!keywords.count && volume->grading.exposure == 0) return true;
    Material *material = plan_own_material(pipeline, "Volume.shader", error);
    if (!material) return false;
    material->keywords = keywords;
    if (volume->kind == VOLUME_POST_PROCESSING) *LIST_PUSH(&pipeline->arena, material->keywords) = "POST_PROCESSING";
    set_values(pipeline, material);
    for (VolumePass pass = volume->bloom.intensity > 0 ? 0 : VOLUME_FINISH; pass < VOLUME_PASS_COUNT; pass++)
        if (pass != VOLUME_BLUR_DOWN || volume->kind == VOLUME_URP)
            pipeline->volume[pass] =
                plan_program(pipeline, (Program){.material = material, .pass = pass, .image_effect = true});
    return true;
}

static Target *blit_to_level(Recorder *recorder, VolumePass pass, Target *image, size_t level) {
    static const char *const NAMES[] = {"glow", "glow shrunk", "glow blurred", "glow grown"};
    TextureLayout layout = {.shape = TEXTURE_2D,
                            .format = TEXTURE_HDR,
                            .width = (uint32_t)fmax(1, recorder->width >> (level + 1)),
                            .height = (uint32_t)fmax(1, recorder->height >> (level + 1))};
    Target *target = graph_target(recorder->graph, NAMES[pass], level, layout);
    recorder_blit_image(recorder, recorder->pipeline->volume[pass], image);
    recorder_end_fill(recorder, target, 0);
    return target;
}

static void record_bloom(Recorder *recorder, Target *image) {
    size_t count = (size_t)maths_clamp(bloom_levels(recorder->pipeline->scene), 1, MOST_LEVELS);
    Target *levels[MOST_LEVELS] = {blit_to_level(recorder, VOLUME_EXTRACT, image, 0)};
    for (size_t i = 1; i < count; i++) {
        levels[i] = blit_to_level(recorder, VOLUME_SHRINK, levels[i - 1], i);
        if (recorder->pipeline->volume[VOLUME_BLUR_DOWN])
            levels[i] = blit_to_level(recorder, VOLUME_BLUR_DOWN, levels[i], i);
    }
    Target **glow = &recorder->globals->textures[SOURCE_BLOOM].target;
    *glow = levels[count - 1];
    for (size_t i = count - 1; i-- > 0;) *glow = blit_to_level(recorder, VOLUME_GROW, levels[i], i);
}

void volume_blit(Recorder *recorder, Target *image) {
    if (recorder->pipeline->volume[VOLUME_EXTRACT]) record_bloom(recorder, image);
    recorder_blit_image(recorder, recorder->pipeline->volume[VOLUME_FINISH], image);
}
