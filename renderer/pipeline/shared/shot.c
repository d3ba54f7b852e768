#include "renderer/pipeline/shared/shot.h"

#include "renderer/pipeline/shared/ambient.h"
#include "renderer/pipeline/shared/background.h"
#include "renderer/pipeline/shared/effects.h"
#include "renderer/pipeline/shared/lights.h"

#include <stdlib.h>
#include <string.h>

static int compare_placed(const void *left, const void *right) {
    const PlacedItem *a = left, *b = right;
    bool a_opaque = a->item->queue <= LAST_OPAQUE_QUEUE, b_opaque = b->item->queue <= LAST_OPAQUE_QUEUE;
    if (a_opaque != b_opaque) return a_opaque ? -1 : 1;
    int64_t a_layer = a->item->object->object->sort_order, b_layer = b->item->object->object->sort_order;
    if (a_layer != b_layer) return a_layer < b_layer ? -1 : 1;
    if (a->item->queue != b->item->queue) return a->item->queue < b->item->queue ? -1 : 1;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Opaque queues go from front to back and the others from back to front. Screens are in front of everything.
static float sort_order(const Shot *shot, const Item *item, const ObjectState *state) {
    if (state->mesh->screen) return INFINITY;
    Mat4 eye = shot->eye.pose;
    Vec3 offset = mat4_point(state->to_world, bounds_centre(state->mesh->bounds)) - mat4_column(eye, 3);
    float distance = shot->eye.lens.orthographic ? vec3_dot(offset, mat4_column(eye, 2)) : vec3_length(offset);
    distance += item->object->object->sort_bias;
    if (isnan(distance)) return 0;
    return item->queue <= LAST_OPAQUE_QUEUE ? distance : -distance;
}

static void place_items(Shot *shot) {
    const Pipeline *pipeline = shot->pipeline;
    Arena *arena = shot->recorder->arena;
    PlacedItem *seen = ARENA_NEW(arena, PlacedItem, pipeline->items.count);
    PlacedItem *casters = ARENA_NEW(arena, PlacedItem, pipeline->items.count);
    size_t seen_count = 0, opaque_count = 0, caster_count = 0;
    EACH_ITEM(item, pipeline->items) {
        const Object *object = item->object->object;
        const ObjectState *state = snapshot_object(shot->snapshot, object);
        if (state->hidden || shot->eye.hidden_layers >> object->layer & 1) continue;
        if (item->duties[DUTY_SHADOW] || item->duties[DUTY_OTHER_SHADOW])
            casters[caster_count++] = (PlacedItem){.item = item, .state = state};
        if (!item->object->seen || !(state->mesh->screen || frustum_meets(&shot->frustum, state->bounds))) continue;
        seen[seen_count++] = (PlacedItem){.item = item, .state = state, .order = sort_order(shot, item, state)};
        opaque_count += item->queue <= LAST_OPAQUE_QUEUE;
    }
    qsort(seen, seen_count, sizeof *seen, compare_placed);
    shot->opaque = (PlacedItems){.first = seen, .end = seen + opaque_count};
    shot->transparent = (PlacedItems){.first = shot->opaque.end, .end = seen + seen_count};
    shot->casters = (PlacedItems){.first = casters, .end = casters + caster_count};
}

static void place_lights(Shot *shot) {
    size_t count = shot->scene->lights.count + 1;
    shot->lights = ARENA_NEW(shot->recorder->arena, PlacedLight, count);
    for (size_t i = 0; i < count; i++) {
        const LightPlan *plan = &shot->pipeline->lights[i];
        LightState state = plan->light->varies ? snapshot_light(shot->snapshot, plan->light) : plan->light->start;
        Vec4 colour = plan->light->cues.count ? light_colour(shot->pipeline, state.glow) : plan->colour;
        shot->lights[i] = (PlacedLight){.plan = plan,
                                        .pose = state.pose,
                                        .vector = light_vector(plan->light, state.pose),
                                        .colour = state.hidden ? 0 : colour};
    }
}

static void set_fog(const Scene *scene, Globals *globals) {
    static const float LN_2 = 0.69314718f;
    const Fog *fog = &scene->fog;
    if (fog->mode == FOG_OFF) return;
    float depth = fog->end - fog->start, scale = fabsf(depth) > 1e-4f ? 1 / depth : 0;
    globals->fog_colour = scene_colour(scene, fog->colour);
    globals->fog_params = vec4(fog->density / sqrtf(LN_2), fog->density / LN_2, -scale, fog->end * scale);
}

Eye camera_eye(const Snapshot *snapshot) {
    const Scene *scene = snapshot->scene;
    return (Eye){.pose = snapshot->camera,
                 .lens = camera_lens(scene),
                 .width = scene->width,
                 .height = scene->height,
                 .samples = scene->samples,
                 .hidden_layers = scene->camera.hidden_layers,
                 .clear = background_colour(scene),
                 .sees_background = true};
}

void shot_begin(Shot *shot) {
    Recorder *recorder = shot->recorder;
    const Eye *eye = &shot->eye;
    shot->pipeline = recorder->pipeline;
    shot->scene = recorder->pipeline->scene;
    shot->view = view_through(eye->pose, eye->lens);
    shot->frustum = frustum_of(&shot->view, true);
    shot->camera = (RasterPass){.width = eye->width,
                                .height = eye->height,
                                .samples = eye->samples,
                                .clear_colour = {eye->clear.x, eye->clear.y, eye->clear.z, eye->clear.w},
                                .clear_coverage = eye->clear.w};
    recorder->width = eye->width;
    recorder->height = eye->height;
    memset(recorder->globals, 0, shot->pipeline->descriptor->globals_size);
    globals_set_time(recorder->globals, shot->snapshot->time, shot->scene->frame_seconds);
    recorder->globals->camera = camera_values(eye->pose, eye->lens, eye->width, eye->height);
    set_fog(shot->scene, recorder->globals);
    ambient_begin(shot);
    place_items(shot);
    place_lights(shot);
}

Draw *shot_draw(Shot *shot, const PlacedItem *placed, const Program *program) {
    if (shot->current != placed->state) shot->current_values = object_values(placed->state->to_world);
    shot->current = placed->state;
    shot->recorder->globals->object = shot->current_values;
    VertexData vertices = mesh_vertex_data(placed->state->mesh, placed->item->submesh);
    return recorder_draw(shot->recorder, program, &vertices, placed->item->object->object->varies & VARIES_SHAPE);
}

Draw *shot_draw_seen(Shot *shot, const PlacedItem *placed, const Program *program) {
    if (placed->state->mesh->screen && program->uses & USE_ONLY_VERTEX_IDS)
        return recorder_blit(shot->recorder, program);
    shot->recorder->globals->view = placed->state->mesh->screen ? view_of_screen() : shot->view;
    return shot_draw(shot, placed, program);
}

void shot_draw_duty(Shot *shot, Duty duty) {
    for (const PlacedItem *placed = shot->opaque.first; placed < shot->opaque.end; placed++)
        if (placed->item->duties[duty]) shot_draw_seen(shot, placed, placed->item->duties[duty]);
}

void shot_draw_picture(Shot *shot) {
    if (shot->pixels) background_record_picture(shot->recorder);
}

void shot_draw_sky(Shot *shot) {
    if (shot->eye.sees_background && (shot->pipeline->sky_is_seen || !shot->pixels))
        background_record_sky(shot->recorder, shot->eye.pose, shot->eye.lens);
}

void shot_copy_camera(Shot *shot, Target *colour, Target *depth) {
    GraphPass pass = {.raster = shot->camera, .colour = colour, .depth = depth};
    pass.raster.keep = true;
    graph_end_pass(shot->recorder->graph, pass);
    shot->camera.resume = true;
}

void shot_end(Shot *shot) {
    GraphPass pass = {.raster = shot->camera};
    bool has_effects = shot->pixels && effects_exist(shot->pipeline);
    if (has_effects) {
        pass.colour = recorder_next_scratch(shot->recorder);
        pass.raster.outputs.alpha_is_coverage = true;
    } else if (shot->pixels) {
        pass.raster.outputs = (RasterOutputs){.picture = shot->pixels, .srgb = !shot->scene->gamma};
    } else {
        pass.colour = shot->cube;
        pass.part = pass.raster.outputs.layer = shot->face;
    }
    graph_end_pass(shot->recorder->graph, pass);
    if (has_effects) effects_record(shot->recorder, pass.colour, shot->pixels);
}
