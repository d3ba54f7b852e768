// URP's two atlases of shadows: the main light's cascades, and every spot and point light's slices.
#include "renderer/pipeline/urp/universal.h"

// Half the width of each filter, in texels.
static const float FILTER_RADII[] = {
    [SOFTNESS_HARD] = 1, [SOFTNESS_LOW] = 1.5f, [SOFTNESS_MEDIUM] = 2.5f, [SOFTNESS_HIGH] = 3.5f};
static const SlopeBias SLOPE_BIAS = {.usual = 2.5f, .when_shrunk = 2.5f};
enum { FILTER_MARGIN = 4, LARGEST_ATLAS = 8192, SMALLEST_SQUARE = 16 };

void universal_choose_shadows(Pipeline *pipeline) {
    UniversalPlan *plan = pipeline->own;
    bool any = false;
    for (LightPlan *light = pipeline->lights; light < pipeline_black_light(pipeline); light++) {
        if (light->light->type == LIGHT_DIRECTIONAL && light != pipeline->main_light) light->shadow.side = 0;
        if (!light->shadow.side) continue;
        plan->softness_varies |= any && light->shadow.softness != plan->softness;
        if (light->shadow.softness > plan->softness) plan->softness = light->shadow.softness;
        any = true;
    }
}

static bool is_shadowed_lamp(const LightPlan *light) {
    return light->shadow.wanted && light->light->type != LIGHT_DIRECTIONAL;
}

static uint32_t square_within(uint32_t atlas_side, uint32_t squares) {
    return (uint32_t)fmax(SMALLEST_SQUARE, floor(fmin(atlas_side, LARGEST_ATLAS) / shadow_atlas_columns(squares)));
}

void universal_size_shadows(Pipeline *pipeline) {
    enum { LARGEST_LAMP_SQUARE = 1024, USUAL_LAMP_ATLAS = 4096 };
    const Quality *quality = &pipeline->scene->quality;
    UniversalPlan *plan = pipeline->own;
    ShadowPlan *sun = &pipeline->main_light->shadow;
    if (quality->given && sun->side) sun->side = square_within(quality->main_shadow_side, sun->slices);
    uint32_t side = quality->given ? LARGEST_LAMP_SQUARE : 0;
    for (const LightPlan *light = pipeline->lights; light < pipeline_black_light(pipeline); light++) {
        if (!is_shadowed_lamp(light)) continue;
        plan->lamp_squares += light->shadow.slices;
        if (!quality->given && light->shadow.side > side) side = light->shadow.side;
    }
    if (!plan->lamp_squares) return;
    uint32_t largest =
        square_within(quality->given ? quality->other_shadow_side : USUAL_LAMP_ATLAS, plan->lamp_squares);
    for (LightPlan *light = pipeline->lights; light < pipeline_black_light(pipeline); light++)
        if (is_shadowed_lamp(light)) light->shadow.side = side < largest ? side : largest;
}

// The scale and offset that turn a squared distance into how far shadows have faded.
static Vec2 fade_of(const Quality *quality) {
    if (!quality->given) return 0;
    float end = quality->shadow_distance * quality->shadow_distance, kept = 1 - quality->cascade_border;
    float scale = quality->cascade_border < 1e-4f ? 1000 : 1 / (end - kept * kept * end);
    return (Vec2){scale, quality->cascade_border < 1e-4f ? -end * scale : 1 - end * scale};
}

static AtlasValues atlas_values(const ShadowAtlas *atlas) {
    TextureLayout layout = target_layout(atlas->target);
    Vec2 size = {(float)layout.width, (float)layout.height};
    Vec4 half = vec2_join(0.5f / size, 0.5f / size);
    return (AtlasValues){.size = vec2_join(1 / size, size),
                         .offsets = {half * vec4(-1, -1, 1, -1), half * vec4(-1, 1, 1, 1)}};
}

// Casters move themselves, away from the light and in along their normals. A lamp's texel is measured at half its
// range.
static Vec4 caster_bias(const Shot *shot, const PlacedLight *placed, const ShadowSlice *slice) {
    const Light *light = placed->plan->light;
    Vec2 bias = shot->scene->quality.given ? (Vec2){light->shadow_bias, light->shadow_normal_bias} : 1;
    if (light->type == LIGHT_POINT) bias.y = 0;
    float texel = shadow_texel(placed, slice) * (light->type == LIGHT_DIRECTIONAL ? 1 : light->range / 2);
    return vec2_join(-bias * (texel * FILTER_RADII[placed->plan->shadow.softness]), 0);
}

static Mat4 record_slice(Shot *shot, const PlacedLight *light, const ShadowSlice *slice, const ShadowAtlas *atlas,
                         uint32_t square) {
    UniversalGlobals *globals = universal_globals(shot);
    globals->shadow_bias = caster_bias(shot, light, slice);
    globals->caster_direction = vec3_extend(-mat4_column(light->pose, 2), 0);
    globals->caster_position = vec3_extend(mat4_column(light->pose, 3), 1);
    shadow_draw_casters(shot, light, slice, slice->lens.orthographic ? DUTY_SHADOW : DUTY_OTHER_SHADOW, SLOPE_BIAS);
    globals->shadow_bias = 0;
    return shadow_end_square(shot, atlas, square, slice);
}

static Vec2 strength_and_softness(const LightPlan *plan) {
    return (Vec2){fminf(plan->light->shadow_strength, 1), (float)plan->shadow.softness};
}

// Beyond the last cascade a matrix of zeroes gives depth 0, which shaders take as lit.
static void record_sun(Shot *shot, const PlacedLight *light) {
    const ShadowPlan *shadow = &light->plan->shadow;
    UniversalGlobals *globals = universal_globals(shot);
    ShadowAtlas atlas = shadow_atlas(shot, "main shadows", 0, shadow->side, shadow->slices, FILTER_MARGIN);
    SunValues *values = &globals->sun;
    for (uint32_t i = 0; i < shadow->slices; i++) {
        ShadowSlice slice = shadow_slice(shot, light, i, FILTER_MARGIN);
        values->to_shadow[i] = record_slice(shot, light, &slice, &atlas, i);
        values->spheres[i] = slice.sphere;
        values->radii[i] = slice.sphere.w * slice.sphere.w;
    }
    values->shadow_params = vec2_join(strength_and_softness(light->plan), fade_of(&shot->scene->quality));
    values->atlas = atlas_values(&atlas);
    globals->shared.textures[SOURCE_DIRECTIONAL_SHADOW].target = atlas.target;
}

static void record_lamp(Shot *shot, UniversalLight *light, const ShadowAtlas *atlas, uint32_t first_square) {
    const LightPlan *plan = light->placed->plan;
    Mat4 *matrices = ARENA_NEW(shot->recorder->arena, Mat4, plan->shadow.slices);
    for (uint32_t i = 0; i < plan->shadow.slices; i++) {
        ShadowSlice slice = shadow_slice(shot, light->placed, i, FILTER_MARGIN);
        matrices[i] = record_slice(shot, light->placed, &slice, atlas, first_square + i);
    }
    light->slices = plan->shadow.slices;
    light->to_shadow = matrices;
    light->shadow_params = vec2_join(strength_and_softness(plan), (Vec2){plan->light->type == LIGHT_POINT, 0});
}

void universal_record_shadows(Shot *shot, UniversalLight *lights) {
    const UniversalPlan *plan = shot->pipeline->own;
    UniversalGlobals *globals = universal_globals(shot);
    if (shot->pipeline->main_light->shadow.wanted) record_sun(shot, shot_light(shot, shot->pipeline->main_light));
    ShadowAtlas atlas = {};
    uint32_t square = 0;
    for (UniversalLight *light = lights; light < lights + shot->scene->lights.count; light++) {
        const LightPlan *lamp = light->placed->plan;
        if (!is_shadowed_lamp(lamp)) continue;
        if (!atlas.target)
            atlas = shadow_atlas(shot, "additional shadows", 0, lamp->shadow.side, plan->lamp_squares, 0);
        if (shadow_is_in_view(shot, light->placed)) record_lamp(shot, light, &atlas, square);
        square += lamp->shadow.slices;
    }
    if (!atlas.target) return;
    globals->lamp_atlas = atlas_values(&atlas);
    globals->lamp_fade = vec2_join(fade_of(&shot->scene->quality), 0);
    globals->shared.textures[SOURCE_SHADOW].target = atlas.target;
}
