#include "api/load/particle_stage.h"

#include "api/load/probe.h"
#include "renderer/base/limits.h"
#include "renderer/pipeline/pipeline.h"
#include "renderer/scene/reach.h"

enum { MOMENTS = 16, NO_SIZE_LIMIT = 1000 };
// Below this share of a glance, chance decides which pixels are hit.
static const float TELLING_SHARE = 0.01f;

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

// From the front and a little above, unless the effect lies flat, stands flat or points away.
static Vec3 choose_view(const Scene *scene) {
    Bounds bounds = bounds_empty();
    EACH_ITEM(object, scene->objects)
        bounds = bounds_join(bounds, object->emitter.kind ? outline_bounds(object->outline) : object->start.bounds);
    Vec3 extent = bounds.high - bounds.low;
    if (extent.z > 1.5f * fmaxf(extent.x, extent.y)) return vec3(12, -65, 0);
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
    if (loader->staged.is_effect) loader->staged.view = choose_view(scene);
    if (is_staged(loader)) {
        request->has.particles = true;
        if (!fields->has.prewarm) FIELD_SET(fields, prewarm, particles->fullest);
        if (!fields->has.replay) FIELD_SET(fields, replay, particles->life);
        // Framing comes much nearer than a game's camera would.
        if (!fields->has.max_size && !request->camera.has.position) FIELD_SET(fields, max_size, NO_SIZE_LIMIT);
    }
    particles->prewarm = fields->prewarm;
    particles->replay = fields->replay;
    particles->most_size = fields->max_size;
    return true;
}

typedef struct Showing {
    double prewarm;
    Sighting sighting;
} Showing;

static bool find_best_moment(Loader *loader, bool may_move, Showing *best) {
    SceneParticles *particles = &loader->scene.particles;
    double times[1 + MOMENTS] = {may_move ? 0 : loader->request->output.time};
    Sighting each[1 + MOMENTS];
    size_t count = may_move ? COUNT_OF(times) : 1, found = 0;
    for (size_t i = 1; i < count; i++)
        times[i] = particles_sample_time(particles, ((double)i - 0.5) / MOMENTS) - particles->prewarm;
    if (!probe_subject(loader, (ProbeView){.distance = 1}, times, count, each)) return false;
    for (size_t i = 1; i < count; i++)
        if (each[i].strength > each[found].strength && (each[i].share >= TELLING_SHARE || !each[0].share)) found = i;
    *best = (Showing){.prewarm = particles->prewarm + (may_move ? times[found] : 0), .sighting = each[found]};
    return true;
}

bool show_particles(Loader *loader) {
    // No other background can beat an effect that changes the pixels it covers by this much.
    static const float PLAIN_CONTRAST = 0.2f;
    if (!is_staged(loader) || !loader->staged.is_effect) return true;
    const RequestFields *given = loader->request->fields;
    Scene *scene = &loader->scene;
    Background backgrounds[COUNT_OF(BACKGROUNDS)] = {scene->background};
    Showing best, other;
    size_t chosen = 0;
    if (!find_best_moment(loader, !given->particles.has.prewarm, &best)) return false;
    bool is_faint = best.sighting.strength <= PLAIN_CONTRAST * best.sighting.share;
    for (size_t i = 1; is_faint && !given->has.background && i < COUNT_OF(BACKGROUNDS); i++) {
        scene->background = backgrounds[i] = BACKGROUNDS[i].background;
        if (!find_best_moment(loader, !given->particles.has.prewarm, &other)) return false;
        if (other.sighting.strength * BACKGROUNDS[i].favour > best.sighting.strength * BACKGROUNDS[chosen].favour)
            best = other, chosen = i;
    }
    scene->background = backgrounds[chosen];
    RequestFields *staged = loader->staged.scene;
    staged->particles.prewarm = scene->particles.prewarm = best.prewarm;
    if (!chosen) return true;
    const JsonPath *path = staged->background.path;
    staged->background = (MaterialFields){};
    record_read_text(&BACKGROUND_SHAPE, BACKGROUNDS[chosen].text, path, &loader->arena, &staged->background);
    pipeline_destroy(loader->pipeline);
    return (loader->pipeline = pipeline_prepare(scene, loader->error));
}

const char *particles_unseen_cause(const Loader *loader) {
    const Scene *scene = &loader->scene;
    bool any = scene->particles.systems.count;
    EACH_ITEM(object, scene->objects) {
        if (!object_is_subject(scene, object)) continue;
        if (!object->emitter.kind || object->outline.count) return NULL;
        any = true;
    }
    return any ? "its particle systems and trails emit only as they move, or when a script or a collision tells them to"
               : NULL;
}
