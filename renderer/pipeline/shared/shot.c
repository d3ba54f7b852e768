#include "renderer/pipeline/shared/shot.h"

#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/effects.h"
#include "renderer/pipeline/shared/lights.h"

#include <stdlib.h>

static int compare_placed(const void *left, const void *right) {
    const PlacedItem *a = left, *b = right;
    if (a->item->queue != b->item->queue) return a->item->queue < b->item->queue ? -1 : 1;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Opaque queues go from front to back and the others from back to front. Screens are in front of everything.
static float sort_order(const Shot *shot, const Item *item, const ObjectState *state) {
    if (state->mesh->screen) return INFINITY;
    Mat4 eye = shot->snapshot.camera;
    Vec3 offset = mat4_point(state->to_world, bounds_centre(state->mesh->bounds)) - mat4_column(eye, 3);
    bool orthographic = shot->scene->camera.orthographic_size != 0;
    float distance = orthographic ? vec3_dot(offset, mat4_column(eye, 2)) : vec3_length(offset);
    if (isnan(distance)) return 0;
    return item->queue <= LAST_OPAQUE_QUEUE ? distance : -distance;
}

static void place_items(Shot *shot) {
    const Pipeline *pipeline = shot->pipeline;
    Arena *arena = shot->recorder->arena;
    PlacedItem *placed = ARENA_NEW(arena, PlacedItem, pipeline->items.count);
    size_t count = 0, opaque_count = 0;
    ObjectValues *values = NULL;
    for (size_t i = 0; i < pipeline->items.count; i++) {
        const Item *item = &pipeline->items.items[i];
        const ObjectState *state = snapshot_object(&shot->snapshot, item->object->object);
        if (state->hidden) continue;
        if (!count || placed[count - 1].state != state)
            *(values = ARENA_NEW(arena, ObjectValues, 1)) = object_values(state->to_world);
        placed[count++] =
            (PlacedItem){.item = item, .state = state, .values = values, .order = sort_order(shot, item, state)};
        opaque_count += item->queue <= LAST_OPAQUE_QUEUE;
    }
    qsort(placed, count, sizeof *placed, compare_placed);
    shot->all = (PlacedItems){.first = placed, .end = placed + count};
    shot->opaque = (PlacedItems){.first = placed, .end = placed + opaque_count};
    shot->transparent = (PlacedItems){.first = shot->opaque.end, .end = shot->all.end};
}

static void place_lights(Shot *shot) {
    size_t count = shot->scene->lights.count + 1;
    shot->lights = ARENA_NEW(shot->recorder->arena, PlacedLight, count);
    for (size_t i = 0; i < count; i++) {
        const LightPlan *plan = &shot->pipeline->lights[i];
        LightState state = plan->light->varies ? snapshot_light(&shot->snapshot, plan->light) : plan->light->start;
        shot->lights[i] = (PlacedLight){.plan = plan,
                                        .pose = state.pose,
                                        .vector = light_vector(plan->light, state.pose),
                                        .colour = state.hidden ? 0 : plan->colour};
    }
}

// Unity keeps these three colours of a new scene even while the sky gives the light.
static void set_ambient(Shot *shot, const Environment *environment) {
    const Scene *scene = shot->scene;
    Globals *globals = shot->recorder->globals;
    AmbientValues *ambient = &globals->ambient;
    if (scene->lighting.reflection == REFLECT_AMBIENT) {
        Vec4 given = vec3_extend(scene->lighting.sky, 1), linear = colour_to_linear(given);
        ambient->sky = ambient->equator = ambient->ground = ambient->mean = scene->gamma ? given : linear;
        for (int channel = 0; channel < 3; channel++) shot->harmonics.a[channel].w = linear[channel];
    } else {
        ambient->sky = scene_colour(scene, vec4(0.212f, 0.227f, 0.259f, 1));
        ambient->equator = scene_colour(scene, vec4(0.114f, 0.125f, 0.133f, 1));
        ambient->ground = scene_colour(scene, vec4(0.047f, 0.043f, 0.035f, 1));
    }
    if (environment) {
        shot->harmonics = environment->harmonics;
        ambient->mean = environment->mean;
    }
    ambient->half_flat = ambient->sky / 2;
    globals->harmonics = shot->harmonics;
    globals->textures[SOURCE_REFLECTION] =
        (SourceTexture){.texture = environment ? environment->reflections : NULL, .colour = ambient->mean};
}

void shot_begin(Shot *shot, double time, const Environment *environment) {
    Recorder *recorder = shot->recorder;
    const Scene *scene = shot->scene = recorder->pipeline->scene;
    shot->pipeline = recorder->pipeline;
    shot->snapshot = scene_snapshot(scene, time, recorder->arena);
    Lens lens = camera_lens(scene);
    shot->view = view_through(shot->snapshot.camera, lens);
    Vec4 clear = background_colour(scene);
    shot->camera = (RasterPass){.width = scene->width,
                                .height = scene->height,
                                .samples = scene->samples,
                                .clear_colour = {clear.x, clear.y, clear.z, clear.w},
                                .clear_coverage = clear.w};
    globals_set_time(recorder->globals, time, scene->frame_seconds);
    recorder->globals->camera = camera_values(shot->snapshot.camera, lens, scene->width, scene->height);
    set_ambient(shot, environment);
    place_items(shot);
    place_lights(shot);
}

Draw *shot_draw(Shot *shot, const PlacedItem *placed, const Program *program) {
    shot->recorder->globals->object = *placed->values;
    VertexData vertices = mesh_vertex_data(placed->state->mesh, placed->item->submesh);
    return recorder_draw(shot->recorder, program, &vertices, placed->item->object->object->varies & VARIES_SHAPE);
}

Draw *shot_draw_seen(Shot *shot, const PlacedItem *placed, const Program *program) {
    shot->recorder->globals->view = placed->state->mesh->screen ? view_of_screen() : shot->view;
    return shot_draw(shot, placed, program);
}

void shot_draw_duty(Shot *shot, Duty duty) {
    for (const PlacedItem *placed = shot->opaque.first; placed < shot->opaque.end; placed++)
        if (placed->item->duties[duty]) shot_draw_seen(shot, placed, placed->item->duties[duty]);
}

void shot_copy_camera(Shot *shot, Target *colour, Target *depth) {
    GraphPass pass = {.raster = shot->camera, .colour = colour, .depth = depth};
    pass.raster.keep = true;
    graph_end_pass(shot->recorder->graph, pass);
    shot->camera.resume = true;
}

Target *shot_end_camera(Shot *shot) {
    GraphPass pass = {.raster = shot->camera};
    if (effects_exist(shot->pipeline)) {
        pass.colour = recorder_next_scratch(shot->recorder);
        pass.raster.outputs.alpha_is_coverage = true;
    } else {
        pass.raster.outputs = (RasterOutputs){.picture = shot->pixels, .srgb = !shot->scene->gamma};
    }
    graph_end_pass(shot->recorder->graph, pass);
    return pass.colour;
}
