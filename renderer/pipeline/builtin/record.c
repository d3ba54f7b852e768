// One picture in the order of Unity's forward path: depth textures and shadow maps, the opaque queues, the sky, the
// transparent queues, and image effects.
#include "renderer/pipeline/builtin/forward.h"
#include "renderer/pipeline/shared/ambient.h"

static RasterPass prepass_of(const Shot *shot) {
    return (RasterPass){.width = shot->eye.width,
                        .height = shot->eye.height,
                        .samples = 1,
                        .clear_colour = {0.5f, 0.5f, 1, 1},
                        .clear_coverage = 1};
}

static Target *record_depth(Shot *shot) {
    Target *depth = recorder_picture_target(shot->recorder, "depth", 0, TEXTURE_DEPTH);
    shot_draw_duty(shot, DUTY_DEPTH);
    graph_end_pass(shot->recorder->graph, (GraphPass){.raster = prepass_of(shot), .depth = depth});
    return depth;
}

static void record_normals(Shot *shot) {
    Recorder *recorder = shot->recorder;
    Target *normals = recorder_picture_target(recorder, "depth and normals", 0, TEXTURE_RGBA8);
    shot_draw_duty(shot, DUTY_DEPTH_NORMALS);
    graph_end_pass(recorder->graph, (GraphPass){.raster = prepass_of(shot), .colour = normals});
    recorder->globals->textures[SOURCE_NORMALS].target = normals;
}

static void record_shadow_mask(Shot *shot, ForwardLight *light, size_t number) {
    const ForwardPlan *plan = shot->pipeline->own;
    forward_apply_light(shot, light);
    shot->recorder->globals->textures[SOURCE_DIRECTIONAL_SHADOW].target = light->shadow_map;
    recorder_blit(shot->recorder, plan->masks[mask_pass_of(shot->pipeline, light->placed->plan)]);
    light->shadow_mask = recorder_picture_target(shot->recorder, "shadow mask", number, TEXTURE_RGBA8);
    recorder_end_fill(shot->recorder, light->shadow_mask, 0);
}

// A named grab is taken once, by the first object that asks. The first of the others is the likeliest to stay the same
// from picture to picture, so nothing else is drawn into its target.
static void record_grab(Shot *shot, SourceId grab) {
    Recorder *recorder = shot->recorder;
    Target **grabbed = &globals_texture(recorder->globals, grab)->target;
    if (grab.source == SOURCE_NAMED_GRAB) {
        if (*grabbed) return;
        *grabbed = recorder_picture_target(recorder, "named grab", grab.number, TEXTURE_HDR);
    } else {
        *grabbed = *grabbed ? recorder_next_scratch(recorder)
                            : recorder_picture_target(recorder, "first grab", 0, TEXTURE_HDR);
    }
    shot_copy_camera(shot, *grabbed, NULL);
}

static void record_step(Shot *shot, const ForwardLight *lights, const PlacedItem *placed, const ItemStep *step) {
    if (!step->program) return record_grab(shot, step->grab);
    forward_apply_light(shot, &lights[step->light - shot->pipeline->lights]);
    ambient_apply(shot, placed);
    if (step->role == ROLE_EXTRA_LIGHT) shot->recorder->globals->harmonics = (Harmonics){};
    if (step->program->uses & (USE_LESSER_LIGHTS | USE_AMBIENT)) forward_apply_lesser_lights(shot, placed, step->role);
    shot_draw_seen(shot, placed, step->program);
}

// The steps that come before the extra lights at the end.
static size_t count_first_steps(const Item *item) {
    size_t count = item->steps.count;
    while (count && item->steps.items[count - 1].role == ROLE_EXTRA_LIGHT) count--;
    return count;
}

// Opaque neighbours of one material all draw before any adds its extra lights. In Unity's pictures, surfaces that
// coincide each add theirs.
static void record_items(Shot *shot, const ForwardLight *lights, PlacedItems items) {
    for (const PlacedItem *first = items.first, *end; first < items.end; first = end) {
        end = first + 1;
        while (end < items.end && end->item->queue <= LAST_OPAQUE_QUEUE && end->item->material == first->item->material)
            end++;
        for (const PlacedItem *placed = first; placed < end; placed++)
            for (size_t i = 0, count = count_first_steps(placed->item); i < count; i++)
                record_step(shot, lights, placed, &placed->item->steps.items[i]);
        for (const PlacedItem *placed = first; placed < end; placed++)
            for (size_t i = count_first_steps(placed->item); i < placed->item->steps.count; i++)
                record_step(shot, lights, placed, &placed->item->steps.items[i]);
    }
}

void forward_record(Shot *shot) {
    Recorder *recorder = shot->recorder;
    const Pipeline *pipeline = shot->pipeline;
    const ForwardPlan *plan = pipeline->own;
    recorder->globals->textures[SOURCE_DITHER].texture = lookup_texture(plan->lookups, LOOKUP_DITHER);
    recorder->globals->textures[SOURCE_DITHER_2D].texture = lookup_texture(plan->lookups, LOOKUP_DITHER_2D);
    size_t count = shot->scene->lights.count + 1;
    ForwardLight *lights = ARENA_NEW(recorder->arena, ForwardLight, count);
    ForwardLight *main_light = &lights[pipeline->main_light - pipeline->lights];
    for (size_t i = 0; i < count; i++) lights[i] = forward_light(&shot->lights[i]);
    forward_apply_light(shot, main_light);
    Target *depth = record_depth(shot);
    for (size_t i = 0; i < count; i++)
        if (shadow_is_in_view(shot, &shot->lights[i])) forward_record_shadow(shot, &lights[i], i, depth);
    recorder->globals->textures[SOURCE_DEPTH].target = depth;
    forward_apply_light(shot, main_light);
    record_normals(shot);
    for (size_t i = 0; i < shot->scene->lights.count; i++)
        if (pipeline->lights[i].shadow.masked) record_shadow_mask(shot, &lights[i], i);

    shot_draw_picture(shot);
    record_items(shot, lights, shot->opaque);
    forward_apply_light(shot, main_light);
    shot_draw_sky(shot);
    record_items(shot, lights, shot->transparent);
    forward_apply_light(shot, main_light);
    ambient_apply(shot, NULL);
    shot_end(shot);
}
