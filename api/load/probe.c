// Two small copies of the scene, each with its own pipeline. Their shaders are the scene's, so nothing is compiled.
#include "api/load/probe.h"

#include "renderer/pipeline/frame.h"

#include <stdlib.h>

enum { GLANCE_SIDE = 32, CLOSE_SIDE = 128, FINE_SIDE = 512 };
// A grab or an image effect takes the whole frame through half floats, which moves some pixels by this much.
enum { ROUNDING = 1 };

typedef struct ProbeSide {
    Scene scene;
    Pipeline *pipeline;
    Frame *frame;
    uint8_t *pixels;
} ProbeSide;

bool object_is_subject(const Scene *scene, const Object *object) { return !scene_node(scene, object->node)->prop; }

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

static bool open_side(ProbeSide *side, Error *error) {
    return (side->pipeline = pipeline_prepare(&side->scene, error)) &&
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

static int distance_between(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int channel = 0; channel < 4 && (a[3] || b[3]); channel++)
        if (abs(a[channel] - b[channel]) > largest) largest = abs(a[channel] - b[channel]);
    return largest;
}

static float reach_of(uint32_t at, uint32_t side) { return (fabsf(2 * (float)at + 1 - (float)side) + 1) / (float)side; }

// Of sums of three channels.
static float deviation(uint64_t count, uint64_t sum, uint64_t squares) {
    return count ? sqrtf((float)(count * squares - sum * sum)) / (float)count / (3 * 255) : 0;
}

static Sighting compare(const ProbeSide *with, const ProbeSide *without) {
    uint32_t width = with->scene.width, height = with->scene.height, changed = 0, levels = 0;
    uint64_t sum = 0, squares = 0;
    float reach = 0, count = (float)(width * height);
    for (uint32_t i = 0; i < width * height; i++) {
        int apart = distance_between(with->pixels + 4 * i, without->pixels + 4 * i);
        if (apart <= ROUNDING) continue;
        const uint8_t *pixel = with->pixels + 4 * i;
        uint64_t brightness = pixel[0] + pixel[1] + pixel[2];
        sum += brightness;
        squares += brightness * brightness;
        changed++;
        levels += apart;
        reach = fmaxf(reach, fmaxf(reach_of(i % width, width), reach_of(i / width, height)));
    }
    return (Sighting){.share = (float)changed / count,
                      .strength = (float)levels / 255 / count,
                      .contrast = deviation(changed, sum, squares),
                      .reach = reach};
}

bool probe_subject(Loader *loader, ProbeView view, const double *times, size_t count, Sighting *sightings) {
    ProbeSide with = {.scene = shrink(&loader->scene, view)};
    with.scene.post.count = loader->staged.role == ROLE_POST;
    if (with.scene.post.count) with.scene.samples = 1; // With an effect, bright edges resolve differently.
    ProbeSide without = with;
    remove_subject(loader, &without.scene);
    bool drawn = open_side(&with, loader->error) && open_side(&without, loader->error);
    for (size_t i = 0; drawn && i < count; i++) {
        bool is_unchanged = i && !pipeline_summary(without.pipeline).animated;
        drawn = draw_side(loader, &with, times[i]) && (is_unchanged || draw_side(loader, &without, times[i]));
        if (drawn) sightings[i] = compare(&with, &without);
    }
    close_side(&with);
    close_side(&without);
    return drawn;
}
