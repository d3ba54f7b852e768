// Makes sure that the subject is seen: keeps a displaced mesh in frame, finds a time at which it shows, or else says
// that nothing is drawn. Probes are spared where the answer is plain.
#include "api/load/probe.h"

#include "api/load/particle_stage.h"
#include "api/load/unseen.h"
#include "api/staging/traits.h"
#include "renderer/pipeline/usage.h"

enum { FIRST_CUTOUT_QUEUE = 2450, MOST_TIMES = 12 };

static const float FILL = 0.86f, GOOD_SHARE_OF_BEST = 0.7f;
static const ProbeView GLANCE = {.distance = 1}, FINE = {.is_fine = true, .distance = 1};
// Seconds. They are fixed, so that each frame of an animation is framed as its still is.
static const double SOME_TIMES[] = {0, 0.1, 0.25, 0.4, 0.6, 0.85, 1.3, 2.1, 3.4, 5.5, 8.9};
static const double FRAMING_TIMES[] = {0, 0.37, 0.83, 1.57, 4.4};

static bool look_over(Loader *loader, ProbeView view, const double *times, size_t count, Sighting *most) {
    Sighting each[MOST_TIMES];
    *most = (Sighting){};
    if (!probe_subject(loader, view, times, count, each)) return false;
    for (size_t i = 0; i < count; i++) {
        most->share = fmaxf(most->share, each[i].share);
        most->reach = fmaxf(most->reach, each[i].reach);
    }
    return true;
}

// Framing.

static bool fits(Sighting sighting) { return sighting.share > 0 && sighting.reach < 1; }

// Leaves 1 for what fills the picture from anywhere, or is never seen.
static bool find_distance(Loader *loader, size_t time_count, float *distance) {
    static const float STEPS[] = {1.5f, 2.25f, 3.5f, 6, 12, 30};
    Sighting seen;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if (!look_over(loader, (ProbeView){.distance = STEPS[i]}, FRAMING_TIMES, time_count, &seen)) return false;
        if (!fits(seen)) continue;
        float nearer = fmaxf(1, STEPS[i] * seen.reach / FILL);
        if (!look_over(loader, (ProbeView){.distance = nearer}, FRAMING_TIMES, time_count, &seen)) return false;
        *distance = fits(seen) ? nearer : STEPS[i];
        break;
    }
    return true;
}

static bool keep_in_frame(Loader *loader, MaterialUsage usage, bool *is_seen) {
    size_t time_count = usage.vertices_move ? COUNT_OF(FRAMING_TIMES) : 1;
    Sighting seen;
    float distance = 1;
    if (!look_over(loader, GLANCE, FRAMING_TIMES, time_count, &seen) ||
        (!fits(seen) && !find_distance(loader, time_count, &distance)))
        return false;
    *is_seen = seen.share > 0 && !pipeline_summary(loader->pipeline).animated;
    if (distance == 1) return true;
    camera_step_back(&loader->scene.camera, distance);
    FIELD_SET(&loader->staged.scene->camera, position, loader->scene.camera.position);
    FIELD_SET(&loader->staged.scene->camera, far, loader->scene.camera.far);
    return loader_prepare(loader);
}

// Only a shader of the user's can move a mesh out of the frame that was fitted to it.
static bool may_leave_frame(const Loader *loader, MaterialUsage usage) {
    const Scene *scene = &loader->scene;
    return loader->staged.frames_subject && usage.is_foreign && usage.may_displace && usage.colours &&
           scene->objects.count && !scene->objects.items->mesh->screen && !scene->camera.orthographic_size &&
           !shader_is_built_in(loader->subject->material.shader->file);
}

// Time.

static bool find_time(Loader *loader, double start, double *found) {
    double times[COUNT_OF(SOME_TIMES)];
    Sighting each[COUNT_OF(SOME_TIMES)];
    for (size_t i = 0; i < COUNT_OF(times); i++) times[i] = start + SOME_TIMES[i];
    if (!probe_subject(loader, GLANCE, times, COUNT_OF(times), each)) return false;
    float best = 0;
    for (size_t i = 0; i < COUNT_OF(times); i++) best = fmaxf(best, each[i].strength);
    size_t first = 0;
    // The start has the better right, so it need only show half as well.
    while (each[first].strength < best * (first ? GOOD_SHARE_OF_BEST : GOOD_SHARE_OF_BEST / 2)) first++;
    *found = times[first];
    return true;
}

bool may_seek(const Loader *loader) {
    return loader->staged.scene->find_time && loader->loaded.encoding.frames == 1 &&
           pipeline_summary(loader->pipeline).animated;
}

void settle_time(Loader *loader, double time) {
    double start = loader_start_time(loader);
    loader->scene.time_shift = time - start;
    if (time != start) FIELD_SET(loader->staged.scene, time, time);
    FIELD_CLEAR(loader->staged.scene, find_time);
}

static bool seek(Loader *loader) {
    double found;
    if (!find_time(loader, loader_start_time(loader), &found)) return false;
    settle_time(loader, found);
    return true;
}

// Whether anything shows.

static bool is_trusted(const Loader *loader, const Material *material, bool is_large) {
    MaterialUsage usage = pipeline_usage(loader->pipeline, material);
    bool is_ours = !usage.is_foreign || shader_is_built_in(material->shader->file);
    // Black, as behind a `screen`, is also what a shader gives when its inputs are missing.
    const Background *background = &loader->scene.background;
    bool is_on_black = background->kind == BACKGROUND_COLOUR && !vec3_length(background->colour.xyz);
    if (background_is_sky(background->kind) && traits_sky_would_cover(material)) return false;
    if (usage.overwrites && !usage.may_displace && !is_on_black) return true;
    bool is_solid = usage.overwrites || material_queue(material) < FIRST_CUTOUT_QUEUE;
    return usage.stands_alone && (is_ours || is_large) && (is_solid || staging_file(material->shader->file->name));
}

static bool surely_shows(const Loader *loader) {
    const Scene *scene = &loader->scene;
    bool is_large = subject_is_large(scene);
    EACH_ITEM(object, scene->objects) {
        if (!object_is_subject(scene, object) || loader->staged.role != ROLE_OBJECT) continue;
        for (uint32_t slot = 0; slot < object->material_count && slot < object->mesh->submesh_count; slot++)
            if (object->materials[slot] && is_trusted(loader, object->materials[slot], is_large) &&
                submesh_facing(scene, object, slot) == FACING_FRONT)
                return true;
    }
    return false;
}

// The first frame's time, then some of the others'.
static size_t sample_frames(Loader *loader, double times[static MOST_TIMES]) {
    Output output = loader->request->output;
    output.time = loader_start_time(loader);
    const Encoding *encoding = &loader->loaded.encoding;
    uint32_t frames = encoding->frames ? encoding->frames : (uint32_t)(10 * encoding->fps) + 1;
    size_t count = !pipeline_summary(loader->pipeline).animated ? 1 : frames < MOST_TIMES ? frames : MOST_TIMES;
    for (size_t i = 0; i < count; i++) times[i] = output_frame_time(&output, i ? i * (frames - 1) / (count - 1) : 0);
    return count;
}

static bool check_seen(Loader *loader, bool *is_seen) {
    double times[MOST_TIMES];
    size_t count = sample_frames(loader, times);
    Sighting seen;
    bool looked = look_over(loader, GLANCE, times, 1, &seen) &&
                  (seen.share > 0 || count == 1 || look_over(loader, GLANCE, times, count, &seen)) &&
                  (seen.share > 0 || look_over(loader, FINE, times, count, &seen));
    *is_seen = seen.share > 0;
    return looked;
}

static bool explain_unseen(Loader *loader) {
    loader->is_unseen = true;
    double start = loader_start_time(loader), found = start;
    if (pipeline_summary(loader->pipeline).animated && !find_time(loader, start, &found)) return false;
    if (found != start)
        loader_warn(loader, "nothing is drawn at time %g; it shows at time %g", start, found);
    else
        loader_warn(loader, "nothing is drawn: %s", unseen_cause(loader));
    return true;
}

// A sky is always seen, and a request may be meant to have nothing else.
static bool has_subject(const Loader *loader) {
    bool found =
        *loader->staged.stage || (loader->request->fields->scene && loader->scene.background.kind != BACKGROUND_SKYBOX);
    EACH_ITEM(object, loader->scene.objects) found |= object_is_subject(&loader->scene, object);
    return found && loader->staged.role != ROLE_BACKGROUND;
}

bool show_subject(Loader *loader) {
    if (!has_subject(loader)) return true;
    if (!show_particles(loader)) return false;
    MaterialUsage usage =
        loader->subject ? pipeline_usage(loader->pipeline, &loader->subject->material) : (MaterialUsage){};
    bool is_seen = false;
    if (may_leave_frame(loader, usage) && !keep_in_frame(loader, usage, &is_seen)) return false;
    if (is_seen || surely_shows(loader)) return true;
    if (may_seek(loader) && !seek(loader)) return false;
    return check_seen(loader, &is_seen) && (is_seen || explain_unseen(loader));
}
