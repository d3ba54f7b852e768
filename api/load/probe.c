// Two small copies of the scene, each with its own pipeline. Their shaders are the scene's, so nothing is compiled.
#include "api/load/probe.h"

#include "renderer/pipeline/frame.h"

#include <stdlib.h>

enum { GLANCE_SIDE = 32, CLOSE_SIDE = 128, FINE_SIDE = 512, MANY_TRIANGLES = 20000 };

typedef struct ProbeSide {
    Scene scene;
    Pipeline *pipeline;
    Frame *frame;
    uint8_t *pixels;
} ProbeSide;

bool object_is_subject(const Scene *scene, const Object *object) { return !scene_node(scene, object->node)->prop; }

bool subject_is_large(const Scene *scene) {
    size_t triangles = 0;
    EACH_ITEM(object, scene->objects) triangles += object_is_subject(scene, object) ? object->mesh->triangle_count : 0;
    return triangles > MANY_TRIANGLES;
}

void camera_step_back(Camera *camera, float distance) {
    if (distance == 1) return;
    Vec3 position = camera->pivot + (camera->position - camera->pivot) * distance;
    camera->start = mat4_multiply(mat4_translation(position - camera->position), camera->start);
    camera->position = position;
    camera->far *= distance;
}

// A glance has the output's shape at any size, so that all sizes are framed alike.
static Scene shrink(const Scene *whole, ProbeView view) {
    Scene scene = *whole;
    double shorter = fmin(whole->width, whole->height), longer = fmax(whole->width, whole->height);
    double side = view.is_close ? CLOSE_SIDE : GLANCE_SIDE;
    double scale = view.is_fine ? fmin(1, FINE_SIDE / longer) : fmin(side / shorter, 4 * side / longer);
    if (view.is_sharp) scale *= 2;
    scene.width = (uint32_t)fmax(1, round(whole->width * scale));
    scene.height = (uint32_t)fmax(1, round(whole->height * scale));
    if (!view.is_fine) scene.samples = 1;
    scene.bloom = (Bloom){};
    camera_step_back(&scene.camera, view.distance);
    return scene;
}

static void remove_subject(Loader *loader, Scene *scene) {
    scene->post.count = 0;
    if (loader->staged.role == ROLE_POST) return;
    const Object *objects = scene->objects.items;
    scene->objects.items = ARENA_NEW(&loader->arena, Object, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        scene->objects.items[i] = objects[i];
        if (object_is_subject(scene, &objects[i])) scene->objects.items[i].material_count = 0;
    }
}

static bool open_side(Loader *loader, ProbeSide *side) {
    Error *error = loader->error;
    return (side->pipeline = prepare_with_textures(loader, &side->scene)) &&
           (side->frame = frame_create(side->pipeline, error)) &&
           ((side->pixels = malloc((size_t)side->scene.width * side->scene.height * 4)) || error_out_of_memory(error));
}

static void close_side(ProbeSide *side) {
    free(side->pixels);
    frame_destroy(side->frame);
    pipeline_destroy(side->pipeline);
}

static bool draw_side(Loader *loader, ProbeSide *side, double time) {
    Job *job = frame_begin(side->frame, time, side->pixels);
    if (job_run_here(job)) return true;
    *loader->error = job->error;
    return false;
}

bool probe_subject(Loader *loader, ProbeView view, const double *times, size_t count, Sighting *sightings) {
    ProbeSide with = {.scene = shrink(&loader->scene, view)};
    with.scene.post.count = loader->staged.role == ROLE_POST;
    if (with.scene.post.count) with.scene.samples = 1; // With an effect, bright edges resolve differently.
    ProbeSide without = with;
    remove_subject(loader, &without.scene);
    bool drawn = open_side(loader, &with) && open_side(loader, &without);
    for (size_t i = 0; drawn && i < count; i++) {
        bool is_unchanged = i && !pipeline_summary(without.pipeline).animated;
        drawn = draw_side(loader, &with, times[i]) && (is_unchanged || draw_side(loader, &without, times[i]));
        if (drawn) sightings[i] = sighting_of(with.pixels, without.pixels, with.scene.width, with.scene.height);
    }
    close_side(&with);
    close_side(&without);
    return drawn;
}
