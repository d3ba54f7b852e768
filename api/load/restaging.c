// A shader that answers only to a lamp, a shadow, a stencil or what it touches shows little on the usual stage. So it
// is tried on the stages that have those, and stays on the first where it is clear.
#include "api/load/tile.h"

#include "api/load/wearer.h"
#include "api/staging/inputs.h"
#include "api/staging/traits.h"
#include "renderer/pipeline/usage.h"

#include <string.h>

// So that a special stage is not chosen for a little noise.
static const float MARGIN = 1.5f;
static const float LEAST_VARIETY = 0.12f, WIDE = 0.3f, MOST_DETAIL = 0.25f;
enum { STEEP_DEGREES = 40, LARGE_SCALE = 16 };

// What is known of a material on its first stage.
typedef enum Sign {
    POOR = 1 << 0, // It is not clear.
    BLANK = 1 << 1,
    EVEN = 1 << 2, // Nearly all of it has one colour.
    WORN = 1 << 3,
    BUILT_IN = 1 << 4,
    AMONG_PROPS = 1 << 5,
    IN_POOL = 1 << 6,
    PARTICLES = 1 << 7,
    MODEL = 1 << 8,
    TESTS_STENCIL = 1 << 9,
    MASKS = 1 << 10,
    READS_DEPTH = 1 << 11,
    READS_SCENE = 1 << 12,
    READS_NORMALS = 1 << 13,
    BY_POSITION = 1 << 14, // It reads no texture coordinates, so a small mesh may show little of its pattern.
    FOGGY = 1 << 15,
    CARD = 1 << 16,
    FAINT = 1 << 17, // Or blank.
    LEVEL = 1 << 18, // It is seen from above.
    INSIDE_OUT = 1 << 19,
    READS_PICTURE = 1 << 20, // That of what is behind it.
    UNDRAWN = 1 << 21,       // The camera draws none of its passes.
} Sign;

typedef enum Aim {
    AIM_CLEAR,   // The subject is clear there.
    AIM_SEEN,    // It is not blank.
    AIM_STRONG,  // Nor is it faint.
    AIM_VARIETY, // It is clear, and no longer even.
    AIM_PATTERN, // It is clear and wide, and not so fine as to blur.
    AIM_DETAIL,  // The same, with more detail than it had.
} Aim;

typedef struct StageTrial {
    const char *stage;      // NULL for the one that the material gets without its wearer.
    unsigned with, without; // Signs.
    Aim aim;
    bool keeps_wearer, is_shallow, is_large;
} StageTrial;

static const StageTrial TRIALS[] = {
    {"stencil", BLANK | TESTS_STENCIL | WORN, LEVEL, AIM_SEEN, .keeps_wearer = true},
    {"stencil", BLANK | TESTS_STENCIL, 0, AIM_SEEN},
    {"stencil", POOR | TESTS_STENCIL, FAINT},
    {"mask", BLANK | MASKS | WORN, LEVEL, AIM_SEEN, .keeps_wearer = true},
    {"mask", POOR | MASKS, 0, AIM_SEEN},
    {"floor", BLANK | UNDRAWN, 0, AIM_SEEN},
    {"lining", POOR | INSIDE_OUT, BUILT_IN | FAINT | MODEL, AIM_SEEN},
    {"pattern", FAINT | READS_PICTURE, PARTICLES | LEVEL, AIM_STRONG, .keeps_wearer = true},
    {"contact", READS_DEPTH, IN_POOL | PARTICLES | CARD, .keeps_wearer = true},
    {"ground", BY_POSITION, BUILT_IN | MODEL, AIM_DETAIL},
    {"ground", BY_POSITION, BUILT_IN | READS_NORMALS | AMONG_PROPS | WORN, AIM_PATTERN},
    {"sprite", BLANK | PARTICLES, 0, AIM_SEEN},
    {NULL, POOR | WORN, MODEL | AMONG_PROPS},
    {"dark", FAINT, PARTICLES | READS_PICTURE, AIM_STRONG, .keeps_wearer = true},
    {"backdrop", FAINT | AMONG_PROPS, BUILT_IN | PARTICLES | IN_POOL, AIM_STRONG, .keeps_wearer = true,
     .is_large = true},
    {"pool", FAINT | IN_POOL | WORN, BUILT_IN, AIM_STRONG, .keeps_wearer = true, .is_large = true},
    {NULL, FAINT | WORN, 0, AIM_STRONG},
    {"pattern", FAINT | READS_PICTURE, PARTICLES, AIM_STRONG},
    {NULL, BLANK | WORN, 0, AIM_SEEN},
    {NULL, POOR | WORN | AMONG_PROPS},
    {"backdrop", POOR | READS_SCENE, BUILT_IN, .is_shallow = true},
    {"contact", READS_DEPTH, IN_POOL | PARTICLES | CARD, AIM_SEEN, .keeps_wearer = true},
    {"sprite", POOR, BUILT_IN | READS_NORMALS | AMONG_PROPS | CARD | FAINT},
    {"dark", BLANK, PARTICLES | READS_PICTURE, AIM_SEEN},
    {"sprite", BLANK, BUILT_IN | IN_POOL, AIM_SEEN},
    {"ground", BLANK, BUILT_IN | IN_POOL, AIM_SEEN},
    {"fog", POOR | FOGGY, BUILT_IN | AMONG_PROPS},
    {"sidelight", EVEN | READS_NORMALS, BUILT_IN | AMONG_PROPS | MODEL | POOR | CARD, AIM_VARIETY},
    {"shadow", POOR, BUILT_IN | AMONG_PROPS | LEVEL},
    {"lamp", POOR, BUILT_IN | AMONG_PROPS | LEVEL},
    {"backlight", POOR, BUILT_IN | AMONG_PROPS | LEVEL},
    {"distance", POOR, BUILT_IN | AMONG_PROPS | READS_NORMALS},
};

// Most plain colours take fog too, through Unity's macros, and are better seen without.
static bool is_about_fog(const Subject *subject) {
    const Shader *shader = subject->material->shader;
    return subject->is_in_fog || shader_spells(shader, "unity_FogColor") || shader_spells(shader, "unity_FogParams");
}

static unsigned signs_of_shader(const Subject *subject, Inputs inputs) {
    const Shader *shader = subject->material->shader;
    bool is_by_screen = shader_spells(shader, "ComputeScreenPos") || shader_spells(shader, "_ScreenParams");
    return BUILT_IN * shader_is_built_in(shader->file) | TESTS_STENCIL * (traits_stencil_mark(subject) != 0) |
           MASKS * traits_is_mask(subject) | READS_DEPTH * inputs.depth | READS_SCENE * inputs.scene |
           READS_NORMALS * inputs.normals |
           BY_POSITION * (!inputs.coordinates && !inputs.scene && !inputs.primitives && !is_by_screen) |
           FOGGY * is_about_fog(subject) | INSIDE_OUT * traits_is_inside_out(subject) |
           READS_PICTURE * (inputs.opaque_picture || traits_grabs(subject));
}

static unsigned signs_of_picture(const Tile *tile) {
    const Subject *subject = &tile->subject;
    const Staged *staged = &tile->loader->staged;
    MaterialUsage usage = pipeline_usage(tile->loader->pipeline, &tile->loader->subject->material);
    return UNDRAWN * !usage.is_drawn | FAINT * (tile->look >= LOOK_FAINT) | LEVEL * (staged->view.x > STEEP_DEGREES) |
           POOR * (tile->look != LOOK_CLEAR) | BLANK * (tile->look == LOOK_BLANK) |
           EVEN * (tile->seen.variety < LEAST_VARIETY) | WORN * subject->is_made_for |
           AMONG_PROPS * (strcmp(staged->stage, "object") != 0) | IN_POOL * !strcmp(staged->stage, "pool") |
           PARTICLES * subject->is_effect | MODEL * subject->is_model |
           CARD * !strcmp(staged->scene->objects.items->mesh, "quad");
}

// Just behind the backdrop's wall, so that depth which is measured against it spans the props.
static float close_far_plane(const Scene *scene) { return 3.6f * fmaxf(1, (float)scene->height / (float)scene->width); }

static Subject restage(const Tile *tile, const StageTrial *trial) {
    const Subject *old = &tile->subject;
    RequestFields *request = tile_copy_request(tile, trial->keeps_wearer ? old->request : tile->given);
    if (trial->stage) FIELD_SET(request, staging, trial->stage);
    if (trial->is_large) FIELD_SET(&request->subject, scale, LARGE_SCALE);
    if (trial->is_shallow && !request->camera.has.far && !request->camera.has.fov) {
        FIELD_SET(&request->camera, far, close_far_plane(&tile->loader->scene));
        request->has.camera = true;
    }
    Subject subject = trial->keeps_wearer ? *old
                                          : (Subject){.material = old->material,
                                                      .is_own_shader = old->is_own_shader,
                                                      .pictures = old->pictures,
                                                      .keywords = old->keywords,
                                                      .bounds = bounds_empty()};
    subject.request = request;
    return subject;
}

static bool is_better(const Tile *tried, const Tile *first, const StageTrial *trial) {
    Aim aim = trial->aim;
    Sighting seen = tried->seen;
    Look look = tile_look(tried, seen, trial->stage ? MARGIN : 1);
    if (aim == AIM_SEEN) return look != LOOK_BLANK;
    if (aim == AIM_STRONG) return look < LOOK_FAINT;
    if (look != LOOK_CLEAR || aim == AIM_CLEAR) return look == LOOK_CLEAR;
    if (aim == AIM_VARIETY) return seen.variety > MARGIN * LEAST_VARIETY;
    return seen.share > WIDE && seen.detail < MOST_DETAIL &&
           (aim == AIM_PATTERN || seen.detail > MARGIN * first->seen.detail);
}

static bool is_on_a_mesh(const char *stage) {
    return !strcmp(stage, "object") || !strcmp(stage, "backdrop") || !strcmp(stage, "pool") ||
           !strcmp(stage, "occluder");
}

bool try_other_stages(Tile *tile) {
    Loader *loader = tile->loader;
    Inputs inputs;
    if (!is_on_a_mesh(loader->staged.stage)) return true;
    if (!inputs_find(tile->subject.material, tile->subject.keywords, &inputs, loader->error)) return false;
    unsigned signs = signs_of_shader(&tile->subject, inputs) | signs_of_picture(tile);
    size_t warnings = loader->warnings.count;
    bool has_tried = false;
    for (const StageTrial *trial = TRIALS; trial < TRIALS + COUNT_OF(TRIALS); trial++) {
        if (trial->with & ~signs || trial->without & signs) continue;
        Tile tried = *tile;
        tried.subject = restage(tile, trial);
        if (build_scene(loader, &tried.subject) && tile_judge(&tried) && is_better(&tried, tile, trial)) {
            *tile = tried;
            return true;
        }
        if (!forget_refusal(loader)) return false;
        loader->warnings.count = warnings;
        has_tried = true;
    }
    return !has_tried || build_scene(loader, &tile->subject);
}
