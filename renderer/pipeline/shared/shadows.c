#include "renderer/pipeline/shared/shadows.h"

#include "renderer/pipeline/shared/items.h"
#include "renderer/pipeline/shared/lights.h"
#include "renderer/pipeline/shared/shadow_fit.h"

// Half the size of what a sun's one map holds, with a margin for the filter and for moved vertices.
static Vec3 half_size(const ShadowPlan *shadow) {
    static const float MARGIN = 1.15f;
    Bounds region = shadow->region;
    return shadow->fitted ? (region.high - region.low) * (MARGIN / 2) : (Vec3)(bounds_radius(region) * MARGIN);
}

static uint32_t fit_sun(Pipeline *pipeline, LightPlan *plan, uint32_t usual_side) {
    static const float TEXELS_A_PIXEL = 1;
    ShadowPlan *shadow = &plan->shadow;
    shadow->fitted = !plan->light->varies;
    if (shadow->fitted) shadow->region = shadow_fit_region(pipeline, light_turn(plan->light->start.pose));
    Vec3 half = half_size(shadow);
    float across = fmaxf(half.x, half.y);
    if (bounds_are_empty(shadow->region) || !(across > 0) || !isfinite(half.z + across)) return 0;
    double largest = usual_side < 1536 ? fmin(4 * usual_side, 2048) : 4096;
    return (uint32_t)maths_clamp(TEXELS_A_PIXEL * 2 * across / shadow_finest_pixel(pipeline), 128, largest) / 64 * 64;
}

static bool is_allowed(const Scene *scene, const Light *light) {
    const Quality *quality = &scene->quality;
    if (!light->shadows || !(light->shadow_strength > 0)) return false;
    if (!quality->given) return true;
    if (!(quality->shadow_distance > scene->camera.near)) return false;
    if (light->type == LIGHT_DIRECTIONAL) return quality->main_shadows;
    float distance = bounds_distance(light->reach, mat4_column(scene->camera.start, 3)) - light->range;
    return quality->other_shadows && (scene->camera.varies || distance < quality->shadow_distance);
}

static void plan_shadow(Pipeline *pipeline, LightPlan *plan, Bounds whole_scene) {
    const Scene *scene = pipeline->scene;
    const Quality *quality = &scene->quality;
    // About a texel for each pixel, so that a thumbnail's shadows cost in proportion.
    uint32_t side = (uint32_t)maths_clamp((scene->width + scene->height) / 2.0, 256, 2048) / 64 * 64;
    ShadowPlan *shadow = &plan->shadow;
    *shadow = (ShadowPlan){.side = side, .slices = 1, .region = whole_scene};
    if (!plan->light->hard_shadows) shadow->softness = quality->given ? quality->softness : SOFTNESS_LOW;
    if (plan->light->type == LIGHT_POINT) {
        shadow->slices = CUBE_FACES;
        shadow->side = side < 384 ? 256 : side * 2 / 3;
    } else if (plan->light->type == LIGHT_DIRECTIONAL && quality->given) {
        shadow->slices = (uint32_t)maths_clamp(quality->cascades, 1, MOST_CASCADES);
    } else if (plan->light->type == LIGHT_DIRECTIONAL) {
        shadow->side = fit_sun(pipeline, plan, side);
    }
}

void shadows_plan(Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    bool any_caster = false;
    Bounds all = bounds_empty();
    EACH_ITEM(item, pipeline->items) {
        any_caster |= item_casts(item);
        all = bounds_join(all, item->object->object->reach);
    }
    for (size_t i = 0; any_caster && i < scene->lights.count; i++)
        if (is_allowed(scene, &scene->lights.items[i])) plan_shadow(pipeline, &pipeline->lights[i], all);
}

bool shadow_is_in_view(const Shot *shot, const PlacedLight *light) {
    if (!light->plan->shadow.wanted) return false;
    float range = light->plan->light->range;
    Bounds lit = {.low = light->vector.xyz - range, .high = light->vector.xyz + range};
    return light->plan->light->type == LIGHT_DIRECTIONAL || frustum_meets(&shot->frustum, lit);
}

static ShadowSlice slice_through(Mat4 pose, Lens lens) {
    View view = view_through(pose, lens);
    Mat4 to_texture = mat4_pose(vec3(0.5f, 0.5f, 0), 0, vec3(0.5f, -0.5f, 1));
    return (ShadowSlice){.lens = lens, .view = view, .from_world = mat4_multiply(to_texture, view.view_projection)};
}

// `centre` is in the light's frame.
static ShadowSlice sun_slice(const PlacedLight *light, Vec3 centre, Lens lens) {
    lens.orthographic = true;
    return slice_through(mat4_multiply(mat4_transpose(light_turn(light->pose)), mat4_translation(centre)), lens);
}

static ShadowSlice whole_sun_slice(const PlacedLight *light) {
    const ShadowPlan *shadow = &light->plan->shadow;
    Vec3 half = half_size(shadow), centre = bounds_centre(shadow->region);
    float across = fmaxf(half.x, half.y), depth = half.z + across / 4;
    Lens lens = {.half_width = fmaxf(half.x, across / 2),
                 .half_height = fmaxf(half.y, across / 2),
                 .near = -depth,
                 .far = depth};
    ShadowSlice slice = sun_slice(light, shadow->fitted ? centre : mat4_point(light_turn(light->pose), centre), lens);
    slice.sphere.w = 1e18f;
    return slice;
}

// The smallest round the part of the view between two depths. It keeps its size however the camera turns.
static Vec4 sphere_between(const Eye *eye, float near, float far) {
    float spread = eye->lens.half_width * eye->lens.half_width + eye->lens.half_height * eye->lens.half_height;
    float middle = eye->lens.orthographic ? (near + far) / 2 : fminf((near + far) * (1 + spread) / 2, far);
    float radius = sqrtf((far - middle) * (far - middle) + spread * (eye->lens.orthographic ? 1 : far * far));
    return vec3_extend(mat4_point(eye->pose, vec3(0, 0, middle)), radius);
}

float shadow_sphere_offset(Lens lens) {
    return lens.orthographic ? 0 : (float)(0.5 - maths_atan2(lens.half_height, 1) / MATHS_PI);
}

// The cascades end where the corners of the view leave that sphere.
static float cascades_end(const Shot *shot) {
    Lens lens = shot->eye.lens;
    float offset = shadow_sphere_offset(lens), distance = fminf(shot->scene->quality.shadow_distance, lens.far);
    float corner = 1 + lens.half_width * lens.half_width + lens.half_height * lens.half_height;
    float share = lens.orthographic ? 1 : (offset + sqrtf(offset * offset + corner * (1 - 2 * offset))) / corner;
    return fmaxf(distance * share, lens.near + 1e-3f);
}

// It moves by whole texels, so that edges keep still while the camera moves, and reaches back to the farthest caster.
static ShadowSlice cascade_slice(const Shot *shot, const PlacedLight *light, uint32_t number, float widening) {
    const Quality *quality = &shot->scene->quality;
    const ShadowPlan *shadow = &light->plan->shadow;
    float near = shot->eye.lens.near, depth = cascades_end(shot) - near;
    float start = number ? quality->splits[number - 1] : 0,
          end = number + 1 < shadow->slices ? quality->splits[number] : 1;
    Vec4 sphere = sphere_between(&shot->eye, near + start * depth, near + end * depth);
    Mat4 turn = light_turn(light->pose);
    float half = sphere.w * widening, texel = 2 * half / (float)shadow->side;
    Vec3 centre = mat4_point(turn, sphere.xyz);
    centre.xy = __builtin_elementwise_roundeven(centre.xy / texel) * texel;
    float back = (float)maths_clamp(centre.z - bounds_transform(shadow->region, turn).low.z, half, 1000 * half);
    ShadowSlice slice =
        sun_slice(light, centre, (Lens){.half_width = half, .half_height = half, .near = -back, .far = half});
    slice.sphere = sphere;
    return slice;
}

ShadowSlice shadow_slice(const Shot *shot, const PlacedLight *placed, uint32_t number, uint32_t margin) {
    const Light *light = placed->plan->light;
    bool given = shot->scene->quality.given;
    float side = (float)placed->plan->shadow.side, widening = side / fmaxf(side - 2 * (float)margin, side / 2);
    if (light->type == LIGHT_DIRECTIONAL)
        return given ? cascade_slice(shot, placed, number, widening) : whole_sun_slice(placed);
    double degrees = light->type == LIGHT_SPOT ? fmin(light->angle, 170) : 90;
    float slope = (float)maths_tan(degrees * MATHS_PI / 360) * widening, near = fminf(0.05f, light->range / 100);
    if (given) near = (float)maths_clamp(light->shadow_near, near, light->range / 2);
    Lens lens = {.half_width = slope, .half_height = slope, .near = near, .far = light->range};
    return slice_through(light->type == LIGHT_SPOT ? placed->pose : cube_face_pose(number, placed->vector.xyz), lens);
}

float shadow_texel(const PlacedLight *light, const ShadowSlice *slice) {
    return 2 * fmaxf(slice->lens.half_width, slice->lens.half_height) / (float)light->plan->shadow.side;
}

// A vertex shader may move vertices out of their bounds. Unity's own maps make no allowance, but ours are tighter.
static bool may_cast_into(const Shot *shot, const Frustum *frustum, const PlacedItem *placed) {
    Bounds bounds = placed->state->bounds;
    float slack = shot->scene->quality.given ? 0 : 2 * bounds_radius(bounds);
    return frustum_meets(frustum, (Bounds){.low = bounds.low - slack, .high = bounds.high + slack});
}

void shadow_draw_casters(Shot *shot, const PlacedLight *light, const ShadowSlice *slice, Duty duty, SlopeBias bias) {
    Frustum frustum = frustum_of(&slice->view, !slice->lens.orthographic);
    shot->recorder->globals->view = slice->view;
    for (const PlacedItem *placed = shot->casters.first; placed < shot->casters.end; placed++) {
        const Program *caster = placed->item->duties[duty];
        const Object *object = placed->item->object->object;
        if (!caster || !may_cast_into(shot, &frustum, placed) || !light_reaches(light->plan->light, object)) continue;
        RenderState *state = &shot_draw(shot, placed, caster)->state;
        state->offset_factor =
            caster->uses & USE_SHADOW_BIAS && caster->uses & USE_NORMALS ? bias.when_shrunk : bias.usual;
        state->offset_units = 0;
        state->depth_clamp = slice->lens.orthographic;
        if (object->casting == CASTING_TWO_SIDED) state->cull = CULL_OFF;
    }
}

uint32_t shadow_atlas_columns(uint32_t squares) { return (uint32_t)ceil(sqrt(squares)); }

ShadowAtlas shadow_atlas(Shot *shot, const char *name, size_t number, uint32_t side, uint32_t squares, uint32_t rim) {
    uint32_t columns = shadow_atlas_columns(squares), rows = (squares + columns - 1) / columns;
    TextureLayout layout = {.shape = TEXTURE_2D,
                            .format = TEXTURE_DEPTH,
                            .width = columns * side + 2 * rim,
                            .height = rows * side + 2 * rim};
    return (ShadowAtlas){.target = graph_target(shot->recorder->graph, name, number, layout),
                         .side = side,
                         .columns = columns,
                         .rim = rim};
}

Mat4 shadow_end_square(Shot *shot, const ShadowAtlas *atlas, uint32_t square, const ShadowSlice *slice) {
    uint32_t side = atlas->side, left = atlas->rim + square % atlas->columns * side;
    uint32_t bottom = atlas->rim + square / atlas->columns * side;
    RasterPass pass = {.width = side, .height = side, .samples = 1, .outputs = {.left = left, .bottom = bottom}};
    graph_end_pass(shot->recorder->graph,
                   (GraphPass){.raster = pass, .depth = atlas->target, .part = square, .demand = atlas->demand});
    TextureLayout layout = target_layout(atlas->target);
    Vec3 size = vec3((float)layout.width, (float)layout.height, 1);
    Mat4 place = mat4_pose(vec3((float)left, (float)bottom, 0) / size, 0, vec3((float)side, (float)side, 1) / size);
    return mat4_multiply(place, slice->from_world);
}
