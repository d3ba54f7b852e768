#include "renderer/pipeline/forward.h"

#include "renderer/pipeline/background.h"
#include "renderer/pipeline/effects.h"
#include "renderer/pipeline/lights.h"
#include "renderer/pipeline/shadows.h"
#include "renderer/scene/snapshot.h"

#include <stdlib.h>

// An item at this picture's time.
typedef struct Placed {
    const Item *item;
    const ObjectValues *values;
    float order; // Within its queue.
} Placed;

typedef struct Forward {
    Recorder *recorder;
    const Pipeline *pipeline;
    const Scene *scene;
    Mat4 eye;
    View view;
    Harmonics harmonics;
    Placed *placed; // In the order of drawing.
    size_t count, opaque_count;
    RasterPass pass; // The camera's, without its outputs.
} Forward;

static int compare_placed(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    if (a->item->queue != b->item->queue) return a->item->queue < b->item->queue ? -1 : 1;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Opaque queues go from front to back and the others from back to front. Screens are in front of everything.
static float sort_order(const Forward *forward, const Item *item, const ObjectValues *values) {
    const Mesh *mesh = item->object->object->mesh;
    if (mesh->screen) return INFINITY;
    Vec3 offset = mat4_point(values->to_world, bounds_centre(mesh->bounds)) - mat4_column(forward->eye, 3);
    bool orthographic = forward->scene->camera.orthographic_size != 0;
    float distance = orthographic ? vec3_dot(offset, mat4_column(forward->eye, 2)) : vec3_length(offset);
    if (isnan(distance)) return 0;
    return item->queue <= LAST_OPAQUE_QUEUE ? distance : -distance;
}

static void place_items(Forward *forward, const Snapshot *snapshot) {
    const Pipeline *pipeline = forward->pipeline;
    const Scene *scene = forward->scene;
    Arena *arena = &forward->recorder->arena;
    ObjectValues *values = ARENA_NEW(arena, ObjectValues, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++)
        values[i] = object_values(snapshot_object(snapshot, &scene->objects.items[i])->to_world);
    forward->count = pipeline->items.count;
    forward->placed = ARENA_NEW(arena, Placed, forward->count);
    for (size_t i = 0; i < forward->count; i++) {
        const Item *item = &pipeline->items.items[i];
        const ObjectValues *own = &values[item->object - pipeline->objects];
        forward->placed[i] = (Placed){item, own, sort_order(forward, item, own)};
        forward->opaque_count += item->queue <= LAST_OPAQUE_QUEUE;
    }
    qsort(forward->placed, forward->count, sizeof *forward->placed, compare_placed);
}

// Unity keeps these three colours of a new scene even while the sky gives the light.
static void set_ambient(Forward *forward, const Environment *environment) {
    const Scene *scene = forward->scene;
    Globals *globals = &forward->recorder->globals;
    AmbientValues *ambient = &globals->ambient;
    if (scene->has_ambient) {
        Vec4 given = vec3_extend(scene->ambient, 1), linear = colour_to_linear(given);
        ambient->sky = ambient->equator = ambient->ground = ambient->mean = scene->gamma ? given : linear;
        for (int channel = 0; channel < 3; channel++) forward->harmonics.a[channel].w = linear[channel];
    } else {
        ambient->sky = scene_colour(scene, vec4(0.212f, 0.227f, 0.259f, 1));
        ambient->equator = scene_colour(scene, vec4(0.114f, 0.125f, 0.133f, 1));
        ambient->ground = scene_colour(scene, vec4(0.047f, 0.043f, 0.035f, 1));
    }
    if (environment) {
        forward->harmonics = environment->harmonics;
        ambient->mean = environment->mean;
    }
    ambient->half_flat = ambient->sky / 2;
    globals->harmonics = forward->harmonics;
    globals->textures[SOURCE_REFLECTION] =
        (SourceTexture){environment ? environment->reflections : NULL, ambient->mean};
}

static Draw *draw_placed(Forward *forward, const Placed *placed, const Program *program) {
    forward->recorder->globals.object = *placed->values;
    return recorder_draw(forward->recorder, program, &placed->item->vertices);
}

static void record_shadow_map(Forward *forward, size_t index) {
    Recorder *recorder = forward->recorder;
    const LightPlan *light = &forward->pipeline->lights[index];
    const ShadowPlan *shadow = &light->shadow;
    bool cube = shadow->faces > 1;
    TextureLayout layout = {cube ? TEXTURE_CUBE : TEXTURE_2D, TEXTURE_DEPTH, shadow->side, shadow->side};
    Texture *map = recorder_target(recorder, TARGET_SHADOW + 2 * index, layout);
    lights_apply(forward->pipeline, light, NULL, &recorder->globals);
    recorder->globals.shadow_bias = shadow->bias;
    for (uint32_t face = 0; face < shadow->faces; face++) {
        recorder->globals.view = shadow->views[face];
        for (const Placed *placed = forward->placed; placed < forward->placed + forward->count; placed++) {
            const Program *caster = cube ? placed->item->cube_caster : placed->item->depth_caster;
            if (caster && light_reaches(light->light, placed->item->object))
                shadow_caster_state(light, caster, &draw_placed(forward, placed, caster)->state);
        }
        recorder_end_pass(recorder,
                          (RasterPass){shadow->side, shadow->side, 1, .outputs = {.depth = map, .layer = face}});
    }
    recorder->globals.shadow_bias = 0;
}

static void record_depth_texture(Forward *forward, Source source, bool kept) {
    Recorder *recorder = forward->recorder;
    bool normals = source == SOURCE_DEPTH_NORMALS;
    RasterPass pass = {forward->scene->width, forward->scene->height, 1, {0.5f, 0.5f, 1, 1}, 1};
    TextureLayout layout = {TEXTURE_2D, normals ? TEXTURE_RGBA8 : TEXTURE_DEPTH, pass.width, pass.height};
    Texture *texture = recorder_target(recorder, normals ? TARGET_DEPTH_NORMALS : TARGET_DEPTH, layout);
    if (!kept) {
        recorder->globals.view = forward->view;
        for (const Placed *placed = forward->placed; placed < forward->placed + forward->opaque_count; placed++) {
            const Program *program = normals ? placed->item->depth_normals : placed->item->depth_caster;
            if (program) draw_placed(forward, placed, program);
        }
        pass.outputs = normals ? (RasterOutputs){.colour = texture} : (RasterOutputs){.depth = texture};
        recorder_end_pass(recorder, pass);
    }
    recorder->globals.textures[source].texture = texture;
}

// A named grab is taken once, by the first object that asks. One that nothing reads is not taken at all.
static void record_grab(Forward *forward, Source source) {
    Recorder *recorder = forward->recorder;
    const Texture **grabbed = &recorder->globals.textures[source].texture;
    if (!pipeline_samples(forward->pipeline, source) || (source != SOURCE_GRAB && *grabbed)) return;
    RasterPass pass = forward->pass;
    pass.keep = true;
    bool backdrop = !pass.resume && !forward->pipeline->moves && !(recorder->uses & USE_TIME);
    if (source != SOURCE_GRAB)
        pass.outputs.colour = recorder_picture_target(recorder, TARGET_NAMED_GRAB + source - SOURCE_NAMED_GRAB);
    else
        pass.outputs.colour =
            backdrop ? recorder_picture_target(recorder, TARGET_BACKDROP) : recorder_next_scratch(recorder);
    recorder_end_pass(recorder, pass);
    if (backdrop) recorder->backdrop_end = recorder->passes.count;
    *grabbed = pass.outputs.colour;
    forward->pass.resume = true;
}

static void apply_light(Forward *forward, const LightPlan *light) {
    Recorder *recorder = forward->recorder;
    size_t map = TARGET_SHADOW + 2 * (light - forward->pipeline->lights);
    lights_apply(forward->pipeline, light, light->shadow.sampled ? recorder->targets[map] : NULL, &recorder->globals);
    if (light->shadow.masked) recorder->globals.textures[SOURCE_SHADOW].texture = recorder->targets[map + 1];
    recorder->globals.harmonics = forward->harmonics;
}

static void record_shadow_mask(Forward *forward, size_t index) {
    Recorder *recorder = forward->recorder;
    TextureLayout layout = {TEXTURE_2D, TEXTURE_RGBA8, forward->scene->width, forward->scene->height};
    Texture *mask = recorder_target(recorder, TARGET_SHADOW + 2 * index + 1, layout);
    apply_light(forward, &forward->pipeline->lights[index]);
    recorder_blit(recorder, forward->pipeline->shadow_mask);
    recorder_end_pass(recorder,
                      (RasterPass){layout.width, layout.height, 1, .clear_coverage = 1, .outputs = {.colour = mask}});
}

static void record_items(Forward *forward, size_t first, size_t end) {
    Globals *globals = &forward->recorder->globals;
    for (const Placed *placed = forward->placed + first; placed < forward->placed + end; placed++) {
        const Item *item = placed->item;
        globals->view = item->object->object->mesh->screen ? view_of_screen() : forward->view;
        for (size_t s = 0; s < item->steps.count; s++) {
            const Step *step = &item->steps.items[s];
            if (!step->program) {
                record_grab(forward, step->grab);
                continue;
            }
            apply_light(forward, step->light);
            if (step->mode == LIGHT_MODE_FORWARD_ADD) globals->harmonics = (Harmonics){};
            if (step->program->uses & (USE_VERTEX_LIGHTS | USE_AMBIENT))
                lights_apply_lesser(forward->pipeline, item, step->mode, globals);
            draw_placed(forward, placed, step->program);
        }
    }
}

static void record_camera(Forward *forward, uint8_t *pixels) {
    Recorder *recorder = forward->recorder;
    const Pipeline *pipeline = forward->pipeline;
    const Scene *scene = forward->scene;
    Vec4 clear = background_colour(scene);
    forward->pass =
        (RasterPass){scene->width, scene->height, scene->samples, {clear.x, clear.y, clear.z, clear.w}, clear.w};

    if (pipeline->picture) recorder_blit(recorder, pipeline->picture);
    record_items(forward, 0, forward->opaque_count);
    apply_light(forward, pipeline->main_light);
    if (pipeline->sky_is_seen) background_record_sky(recorder, forward->eye, camera_lens(scene));
    record_items(forward, forward->opaque_count, forward->count);

    RasterOutputs picture = {pixels, .srgb = !scene->gamma};
    forward->pass.outputs = picture;
    if (effects_exist(pipeline))
        forward->pass.outputs = (RasterOutputs){.colour = recorder_next_scratch(recorder), .alpha_is_coverage = true};
    recorder_end_pass(recorder, forward->pass);
    apply_light(forward, pipeline->main_light);
    effects_record(recorder, forward->pass.outputs.colour, picture);
}

void forward_record(Recorder *recorder, const Shot *shot) {
    const Pipeline *pipeline = recorder->pipeline;
    const Scene *scene = pipeline->scene;
    Snapshot snapshot = scene_snapshot(scene, shot->time, &recorder->arena);
    Forward forward = {recorder, pipeline, scene, snapshot.camera};
    Lens lens = camera_lens(scene);
    forward.view = view_through(forward.eye, lens);
    globals_set_time(&recorder->globals, shot->time, scene->frame_seconds);
    recorder->globals.camera = camera_values(forward.eye, lens, scene->width, scene->height);
    recorder->globals.textures[SOURCE_DITHER].texture = lookup_texture(pipeline->lookups, LOOKUP_DITHER);
    recorder->globals.textures[SOURCE_DITHER_2D].texture = lookup_texture(pipeline->lookups, LOOKUP_DITHER_2D);
    set_ambient(&forward, shot->environment);
    place_items(&forward, &snapshot);

    for (size_t i = 0; i < scene->lights.count; i++)
        if (pipeline->lights[i].shadow.sampled && (!shot->repeat || pipeline->shadows_vary))
            record_shadow_map(&forward, i);
    lights_apply(pipeline, pipeline->main_light, NULL, &recorder->globals);
    for (Source source = SOURCE_DEPTH; source <= SOURCE_DEPTH_NORMALS; source++)
        if (pipeline_samples(pipeline, source))
            record_depth_texture(&forward, source, shot->repeat && !pipeline->opaque_varies);
    for (size_t i = 0; i < scene->lights.count; i++)
        if (pipeline->lights[i].shadow.masked && (!shot->repeat || pipeline->shadows_vary || pipeline->opaque_varies))
            record_shadow_mask(&forward, i);
    record_camera(&forward, shot->pixels);
}
