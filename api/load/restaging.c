// A shader that answers only to a lamp, a light behind it, a shadow or fog is one flat colour on the usual stage, and
// its code does not say so. So a flat subject is tried on the stages that have those.
#include "api/load/probe.h"

#include "api/load/wearer.h"

#include <string.h>

// Ambient light alone gives a ball less contrast than this, and specks cover less of the picture.
static const float LEAST_CONTRAST = 0.025f, LEAST_SHARE = 0.02f;

static bool glance(Loader *loader, Sighting *seen) {
    return probe_subject(loader, (ProbeView){.distance = 1}, &loader->request->output.time, 1, seen);
}

static bool may_restage(const Loader *loader, const RequestFields *given, const Subject *subject) {
    const char *stage = loader->staged.stage;
    return given->find_stage && stage_is_left_to_us(given) && !given->has.lights && subject->material &&
           !subject->is_effect && (!strcmp(stage, "object") || !strcmp(stage, "backdrop") || !strcmp(stage, "pool"));
}

// A model's outline tells what it is, however flat its colour.
static bool is_dull(const Subject *subject, Sighting seen) {
    if (subject->is_model) return seen.share < LEAST_SHARE;
    return seen.share >= LEAST_SHARE && seen.contrast < LEAST_CONTRAST;
}

// NULL stands for the stage that the material gets without its wearer.
static bool is_worth_trying(const char *stage, const Subject *subject, bool needs_scenery) {
    const Shader *shader = subject->material->shader;
    if (!stage) return subject->is_made_for;
    if (needs_scenery != !strcmp(stage, "backdrop")) return false;
    // Most plain colours take fog too, and are better seen without.
    return !shader_is_built_in(shader->file) && (strcmp(stage, "fog") != 0 || strcasestr(shader->name, "fog"));
}

// Just behind the backdrop's wall, so that depth which is measured against it spans the props.
static float close_far_plane(const Scene *scene) { return 3.6f * fmaxf(1, (float)scene->height / (float)scene->width); }

static bool shows_on(Loader *loader, const char *stage, const RequestFields *given, const Subject *subject) {
    RequestFields *request = ARENA_NEW(&loader->arena, RequestFields, 1);
    *request = *given;
    if (stage) FIELD_SET(request, staging, stage);
    if (stage && !strcmp(stage, "backdrop") && !given->camera.has.far && !given->camera.has.fov) {
        FIELD_SET(&request->camera, far, close_far_plane(&loader->scene));
        request->has.camera = true;
    }
    Subject bare = {.request = request,
                    .material = subject->material,
                    .is_own_shader = subject->is_own_shader,
                    .pictures = subject->pictures,
                    .keywords = subject->keywords,
                    .bounds = bounds_empty()};
    Sighting seen;
    return build_scene(loader, &bare) && glance(loader, &seen) && seen.share >= LEAST_SHARE &&
           (subject->is_model || seen.contrast >= 1.5f * LEAST_CONTRAST);
}

bool try_other_stages(Loader *loader, const RequestFields *given, const Subject *subject) {
    static const char *const STAGES[] = {NULL, "backdrop", "fog", "shadow", "lamp", "backlight"};
    if (!may_restage(loader, given, subject)) return true;
    Sighting seen;
    if (!glance(loader, &seen)) return false;
    bool has_tried = false, needs_scenery = strcmp(loader->staged.stage, "object") != 0;
    size_t warnings = loader->warnings.count;
    for (size_t i = 0; is_dull(subject, seen) && i < COUNT_OF(STAGES); i++) {
        if (!is_worth_trying(STAGES[i], subject, needs_scenery)) continue;
        if (shows_on(loader, STAGES[i], given, subject)) return true;
        if (!forget_refusal(loader)) return false;
        loader->warnings.count = warnings;
        has_tried = true;
    }
    return !has_tried || build_scene(loader, subject);
}
