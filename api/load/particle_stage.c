#include "api/load/particle_stage.h"

#include "api/load/probe.h"
#include "renderer/base/limits.h"
#include "renderer/pipeline/pipeline.h"
#include "renderer/scene/reach.h"

enum { MOMENTS = 16, NO_SIZE_LIMIT = 1000 };
// Below this share of a glance, chance decides which pixels are hit.
static const float TELLING_SHARE = 0.01f;
// An effect that changes the pixels it covers by this much needs no other background.
static const float PLAIN_CONTRAST = 0.2f;

// Most effects are made to be seen against the dark, so another must show one several times as strongly.
static const struct {
    const char *text;
    Background background;
    float favour;
} BACKGROUNDS[] = {
    {EFFECT_BACKGROUND, {}, 1},
    {"#c8ccd2", {.kind = BACKGROUND_COLOUR, .colour = {0xc8 / 255.f, 0xcc / 255.f, 0xd2 / 255.f, 1}}, 0.25f},
    {"sky", {.kind = BACKGROUND_SKY}, 0.1f},
};

static bool is_staged(const Loader *loader) { return *loader->staged.stage && loader->scene.particles.systems.count; }

static bool has_only_emitters(const Scene *scene) {
    EACH_ITEM(object, scene->objects)
        if (!object->emitter.kind) return false;
    return true;
}

// From the front and a little above, unless the effect lies flat, stands flat or points away.
static Vec3 choose_view(const Scene *scene) {
    Bounds bounds = bounds_empty();
    EACH_ITEM(object, scene->objects) bounds = bounds_join(bounds, outline_bounds(object->outline));
    Vec3 extent = bounds.high - bounds.low;
    if (extent.z > 1.5f * fmaxf(extent.x, extent.y) || extent.x < 0.2f * fminf(extent.y, extent.z))
        return vec3(12, -65, 0);
    if (extent.y < 0.4f * fminf(extent.x, extent.z)) return vec3(35, 0, 0);
    return vec3(extent.z < 0.4f * fminf(extent.x, extent.y) ? 0 : 15, 0, 0);
}

static bool check_counts(Loader *loader) {
    const Scene *scene = &loader->scene;
    if (!limit_check(&limits.particles, scene->particles.most_alive, ERROR_CONTENT, "the scene", loader->error))
        return false;
    EACH_ITEM(object, scene->objects) {
        const char *name = scene_node(scene, object->node)->name;
        if (object->emitter.kind &&
            !limit_check(&limits.triangles, object->emitter.most_triangles, ERROR_CONTENT,
                         arena_format(&loader->arena, "what \"%.100s\" emits", name ? name : ""), loader->error))
            return false;
    }
    return true;
}

bool pose_with_particles(Loader *loader) {
    Scene *scene = &loader->scene;
    SceneParticles *particles = &scene->particles;
    RequestFields *request = loader->staged.scene;
    ParticleFields *fields = &request->particles;
    scene_pose(scene, &loader->arena);
    if (!check_counts(loader)) return false;
    if (loader->staged.is_effect && has_only_emitters(scene)) loader->staged.view = choose_view(scene);
    if (is_staged(loader)) {
        request->has.particles = true;
        if (!fields->has.prewarm) FIELD_SET(fields, prewarm, particles->fullest);
        if (!fields->has.replay) FIELD_SET(fields, replay, particles->life);
        // Framing comes much nearer than a game's camera would.
        if (!fields->has.max_size) FIELD_SET(fields, max_size, NO_SIZE_LIMIT);
    }
    particles->prewarm = fields->prewarm;
    particles->replay = fields->replay;
    particles->most_size = fields->max_size;
    return true;
}

// An effect through its cycle, on one background.
typedef struct Showing {
    double best_time; // With the prewarm that it had.
    Sighting best;
    float reach;      // At any time.
    double last_time; // At which it showed.
} Showing;

static float contrast(Sighting sighting) { return sighting.share > 0 ? sighting.strength / sighting.share : 0; }
// A bright flash counts for more than the wide haze that follows it.
static float fullness(Sighting sighting) { return sighting.strength * sqrtf(contrast(sighting)); }

static bool shows(Sighting sighting, Sighting best) {
    static const float FAINT = 0.02f;
    return contrast(sighting) > fminf(FAINT, contrast(best) / 10);
}

static bool watch_cycle(Loader *loader, float distance, Showing *showing) {
    const SceneParticles *particles = &loader->scene.particles;
    double times[1 + MOMENTS] = {particles->fullest - particles->prewarm};
    Sighting each[1 + MOMENTS];
    for (size_t i = 1; i <= MOMENTS; i++)
        times[i] = particles_sample_time(particles, ((double)i - 0.5) / MOMENTS) - particles->prewarm;
    if (!probe_subject(loader, (ProbeView){.distance = distance}, times, COUNT_OF(times), each)) return false;
    *showing = (Showing){.best_time = times[0], .best = each[0]};
    for (size_t i = 0; i <= MOMENTS; i++) {
        if (each[i].share >= TELLING_SHARE) showing->reach = fmaxf(showing->reach, each[i].reach);
        if (fullness(each[i]) <= fullness(showing->best) || (each[i].share < TELLING_SHARE && each[0].share > 0))
            continue;
        showing->best_time = times[i];
        showing->best = each[i];
    }
    showing->last_time = showing->best_time;
    for (size_t i = 1; i <= MOMENTS; i++)
        if (shows(each[i], showing->best)) showing->last_time = fmax(showing->last_time, times[i]);
    return true;
}

static bool choose_background(Loader *loader, Showing *showing) {
    if (loader->request->fields->has.background || contrast(showing->best) > PLAIN_CONTRAST) return true;
    Scene *scene = &loader->scene;
    Background dark = scene->background;
    size_t chosen = 0;
    for (size_t i = 1; i < COUNT_OF(BACKGROUNDS); i++) {
        Showing other;
        scene->background = BACKGROUNDS[i].background;
        if (!watch_cycle(loader, 1, &other)) return false;
        if (other.best.strength * BACKGROUNDS[i].favour > showing->best.strength * BACKGROUNDS[chosen].favour)
            *showing = other, chosen = i;
    }
    scene->background = chosen ? BACKGROUNDS[chosen].background : dark;
    MaterialFields *field = &loader->staged.scene->background;
    const JsonPath *path = field->path;
    *field = (MaterialFields){};
    record_read_text(&BACKGROUND_SHAPE, BACKGROUNDS[chosen].text, path, &loader->arena, field);
    return true;
}

static void move_camera(Loader *loader, Vec3 position) {
    Camera *camera = &loader->scene.camera;
    camera->position = position;
    camera->rotation = rotation_towards(position, camera->pivot);
    camera->start = mat4_pose(position, camera->rotation, 1);
    FIELD_SET(&loader->staged.scene->camera, position, position);
}

// A flat mesh that is seen from the side may have only the other one.
static bool try_other_side(Loader *loader, Showing *showing) {
    Vec3 pivot = loader->scene.camera.pivot, offset = loader->scene.camera.position - pivot;
    if (showing->best.share > 0 || fabsf(offset.x) <= fabsf(offset.z)) return true;
    move_camera(loader, pivot + offset * vec3(-1, 1, 1));
    return watch_cycle(loader, 1, showing);
}

// Framing by size cannot know that much of a particle's picture is clear.
static bool find_distance(Loader *loader, Showing *showing, float *distance) {
    static const float FILL = 0.92f, NEAREST = 0.4f, WORTH_MOVING = 0.85f;
    float wanted = fmaxf(showing->reach / FILL, NEAREST);
    if (!showing->reach || wanted > WORTH_MOVING) return true;
    if (!watch_cycle(loader, wanted, showing)) return false;
    *distance = showing->reach < 1 ? wanted : (1 + 2 * wanted) / 3;
    return true;
}

static bool improve_view(Loader *loader, Showing *showing) {
    const CameraFields *given = &loader->request->fields->camera;
    const Camera *camera = &loader->scene.camera;
    float distance = 1;
    if (given->has.position || given->has.rotation || given->has.orthographic_size) return true;
    if (!try_other_side(loader, showing) || !find_distance(loader, showing, &distance)) return false;
    if (distance != 1) move_camera(loader, camera->pivot + (camera->position - camera->pivot) * distance);
    return true;
}

// Particles often live on long after they have faded or left the frame, which would leave much of an animation blank.
static bool cut_blank_tail(Loader *loader, const Showing *showing) {
    enum { STEPS = 12 };
    static const double NOTICEABLE = 0.5; // Seconds.
    SceneParticles *particles = &loader->scene.particles;
    double step = (particles->cycle - particles->prewarm - showing->last_time) / STEPS, times[STEPS];
    if (!particles->all_end || loader->request->fields->particles.has.replay || !(showing->best.share > 0) ||
        step * STEPS < fmin(particles->cycle / 8, NOTICEABLE))
        return true;
    Sighting each[STEPS];
    for (size_t i = 0; i < STEPS; i++) times[i] = showing->last_time + step * (double)i;
    if (!probe_subject(loader, (ProbeView){.is_close = true, .distance = 1}, times, STEPS, each)) return false;
    size_t kept = STEPS;
    while (kept > 1 && !shows(each[kept - 1], showing->best)) kept--;
    if (kept < STEPS) loader->staged.scene->particles.replay = particles->replay = times[kept] + particles->prewarm;
    return fit_length(loader);
}

// A still of a gap between two bursts is blank.
static bool warn_of_gap(Loader *loader, const Showing *showing) {
    static const float BLANK = 0.02f;
    double time = loader_start_time(loader);
    Sighting then;
    if (loader->loaded.encoding.frames != 1 || time == 0) return true;
    if (!probe_subject(loader, (ProbeView){.distance = 1}, &time, 1, &then)) return false;
    if (then.strength < BLANK * showing->best.strength)
        loader_warn(loader, "next to nothing is drawn at time %g; the effect is fullest at time 0", time);
    return true;
}

// The choices are made with the usual prewarm, so that giving another changes nothing else.
bool show_particles(Loader *loader) {
    if (!is_staged(loader) || !loader->staged.is_effect || !(loader->scene.particles.cycle > 0)) return true;
    SceneParticles *particles = &loader->scene.particles;
    ParticleFields *fields = &loader->staged.scene->particles;
    Showing showing;
    particles->prewarm = particles->fullest;
    if (!watch_cycle(loader, 1, &showing) || !improve_view(loader, &showing) || !choose_background(loader, &showing) ||
        !cut_blank_tail(loader, &showing))
        return false;
    bool is_given = loader->request->fields->particles.has.prewarm;
    particles->prewarm = is_given ? fields->prewarm : particles->prewarm + showing.best_time;
    if (!is_given && !warn_of_gap(loader, &showing)) return false;
    fields->prewarm = particles->prewarm;
    return loader_prepare(loader);
}

const char *particles_unseen_cause(const Loader *loader) {
    const Scene *scene = &loader->scene;
    bool any = scene->particles.systems.count;
    EACH_ITEM(object, scene->objects) {
        if (!object_is_subject(scene, object) || !object->material_count) continue;
        if (!object->emitter.kind || object->outline.count) return NULL;
        any = true;
    }
    return any ? "its particle systems and trails emit only as they move, or when a script or a collision tells them to"
               : NULL;
}
