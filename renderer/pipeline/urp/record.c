// One picture in URP's order: shadows, prepasses, the opaque queues, the sky, copies of depth and colour, the
// transparent queues, and effects.
#include "renderer/pipeline/shared/ambient.h"
#include "renderer/pipeline/urp/universal.h"

static void set_camera(Shot *shot) {
    UniversalGlobals *globals = universal_globals(shot);
    const Globals *shared = &globals->shared;
    Vec2 size = shared->camera.screen_params.xy;
    globals->screen_size = vec2_join(size, 1 / size);
    globals->time_parameters = vec4(shared->time.y, shared->sin_time.w, shared->cos_time.w, 0);
    Vec4 mean = 1;
    for (int channel = 0; channel < 3; channel++)
        mean[channel] = (shot->harmonics.a[channel].w + shot->harmonics.b[channel].z / 3) *
                        shot->scene->lighting.reflection_intensity;
    globals->environment_colour = shot->scene->gamma ? colour_to_srgb(mean) : mean;
}

static void apply_item(Shot *shot, const UniversalLight *lights, const PlacedItem *placed) {
    UniversalGlobals *globals = universal_globals(shot);
    ambient_apply(shot, placed);
    universal_apply_lights(shot, lights, placed ? placed->item : NULL);
    if (!placed) return;
    globals->bounds_low = vec3_extend(placed->state->bounds.low, 0);
    globals->bounds_high = vec3_extend(placed->state->bounds.high, 0);
}

static void record_prepass(Shot *shot, const UniversalLight *lights, Duty duty, GraphPass pass) {
    for (const PlacedItem *placed = shot->opaque.first; placed < shot->opaque.end; placed++) {
        if (!placed->item->duties[duty]) continue;
        apply_item(shot, lights, placed);
        shot_draw_seen(shot, placed, placed->item->duties[duty]);
    }
    pass.raster = (RasterPass){.width = shot->eye.width, .height = shot->eye.height, .samples = 1, .clear_coverage = 1};
    graph_end_pass(shot->recorder->graph, pass);
}

static void record_items(Shot *shot, const UniversalLight *lights, PlacedItems items) {
    for (const PlacedItem *placed = items.first; placed < items.end; placed++) {
        apply_item(shot, lights, placed);
        for (size_t i = 0; i < placed->item->steps.count; i++)
            shot_draw_seen(shot, placed, placed->item->steps.items[i].program);
    }
    apply_item(shot, lights, NULL);
}

static Target *record_smaller(Shot *shot, Target *opaque) {
    uint32_t divisor = shot->scene->quality.opaque_downsampling;
    TextureLayout layout = target_layout(opaque);
    layout.width = layout.width > divisor ? layout.width / divisor : 1;
    layout.height = layout.height > divisor ? layout.height / divisor : 1;
    Target *smaller = graph_target(shot->recorder->graph, "opaque, smaller", 0, layout);
    recorder_blit_image(shot->recorder, shot->pipeline->copy, opaque);
    recorder_end_fill(shot->recorder, smaller, 0);
    return smaller;
}

void universal_record(Shot *shot) {
    const UniversalPlan *plan = shot->pipeline->own;
    Recorder *recorder = shot->recorder;
    UniversalGlobals *globals = universal_globals(shot);
    SourceTexture *textures = globals->shared.textures;
    set_camera(shot);
    UniversalLight *lights = universal_lights(shot);
    universal_record_shadows(shot, lights);
    universal_record_cookies(shot, lights);

    Target *normals = recorder_picture_target(recorder, "normals", 0, TEXTURE_HDR);
    Target *depth = recorder_picture_target(recorder, "depth", 0, TEXTURE_DEPTH);
    Target *opaque = recorder_picture_target(recorder, "opaque", 0, TEXTURE_HDR);
    record_prepass(shot, lights, DUTY_DEPTH_NORMALS, (GraphPass){.colour = normals});
    textures[SOURCE_NORMALS].target = normals;
    if (plan->has_depth_prepass) {
        record_prepass(shot, lights, DUTY_DEPTH, (GraphPass){.depth = depth});
        textures[SOURCE_DEPTH].target = depth;
    }

    shot_draw_picture(shot);
    globals->alpha_to_mask = shot->eye.samples > 1;
    globals->pass_data.w = 1;
    record_items(shot, lights, shot->opaque);
    globals->alpha_to_mask = globals->pass_data = 0;
    shot_draw_sky(shot);
    shot_copy_camera(shot, opaque, plan->has_depth_prepass ? NULL : depth);
    textures[SOURCE_OPAQUE].target = plan->shrinks_opaque_texture ? record_smaller(shot, opaque) : opaque;
    textures[SOURCE_DEPTH].target = depth;
    record_items(shot, lights, shot->transparent);
    shot_end(shot);
}
