// A surface must not shadow itself, although filtering compares it with texels up to 1.5 away along each axis.
// Under a directional light, casters are drawn shrunk along their normals by that much, which also moves the edge of
// an object's own shadow round to where the light is no longer grazing. Casters that cannot do so, and those of other
// lights, are pushed back by their slope. A small constant bias, in the receivers' matrix, covers rounding.
#include "renderer/pipeline/shared/shadows.h"

#include "renderer/pipeline/shared/lights.h"

static const float NORMAL_BIAS = 3, SLOPE_BIAS = 3, SLOPE_BIAS_WHEN_SHRUNK = 0.5f; // In texels.
static const float TEXELS_A_PIXEL = 1.5f;

static bool casts(const Item *item) { return item->caster_pass >= 0; }

// Floors and walls are large, and have nothing to shadow on themselves.
static bool can_shadow_itself(const Object *object) {
    Vec3 size = object->mesh->bounds.high - object->mesh->bounds.low;
    return object->mesh->triangle_count > 12 && size.x > 0 && size.y > 0 && size.z > 0;
}

static Bounds overlap_across(Bounds a, Bounds b) {
    Bounds both = {vec3_max(a.low, b.low), vec3_min(a.high, b.high)};
    both.low.z = both.high.z = 0;
    return both.low.x < both.high.x && both.low.y < both.high.y ? both : bounds_empty();
}

static Bounds bounds_seen_from(const Object *object, Mat4 frame) {
    if (object->varies) return bounds_transform(object->reach, frame);
    return mesh_bounds_under(object->mesh, mat4_multiply(frame, object->start.to_world));
}

// What a still camera sees of the scene, in the light's frame.
static Bounds visible_region(const Pipeline *pipeline, Mat4 frame) {
    const Scene *scene = pipeline->scene;
    Mat4 pose = scene->camera.start, to_camera = mat4_inverse(pose);
    Lens lens = camera_lens(scene);
    float farthest = lens.near;
    for (size_t i = 0; i < scene->objects.count; i++)
        farthest = fmaxf(farthest, bounds_transform(scene->objects.items[i].reach, to_camera).high.z);
    Bounds slab = {{-lens.half_width, -lens.half_height, lens.near}, {lens.half_width, lens.half_height, farthest}};
    Bounds region = bounds_empty();
    for (int i = 0; i < 8; i++) {
        Vec3 corner = bounds_corner(slab, i);
        if (!lens.orthographic) corner.xy *= corner.z;
        region = bounds_include(region, mat4_point(frame, mat4_point(pose, corner)));
    }
    return region;
}

// In the light's frame: across, wherever one thing can lie behind another; in depth, the whole scene.
static Bounds shadowed_region(Pipeline *pipeline, Mat4 frame) {
    const Scene *scene = pipeline->scene;
    Bounds *boxes = ARENA_NEW(&pipeline->arena, Bounds, scene->objects.count);
    Bounds all = bounds_empty(), region = bounds_empty();
    for (size_t i = 0; i < scene->objects.count; i++)
        all = bounds_join(all, boxes[i] = bounds_seen_from(&scene->objects.items[i], frame));
    for (size_t i = 0; i < pipeline->items.count; i++) {
        const Item *item = &pipeline->items.items[i];
        size_t caster = item->object - pipeline->objects;
        if (!casts(item)) continue;
        // Any caster but a built-in one may move its vertices, so it gets its own size again on every side.
        bool rigid = shader_pass_is_built_in(item->material->shader, item->caster_pass);
        if (rigid && can_shadow_itself(item->object->object)) {
            region = bounds_join(region, boxes[caster]);
            continue;
        }
        float slack = rigid ? 0 : 2 * bounds_radius(boxes[caster]);
        Bounds box = {boxes[caster].low - slack, boxes[caster].high + slack};
        for (size_t receiver = 0; receiver < scene->objects.count; receiver++)
            if ((receiver != caster || !rigid) && boxes[receiver].high.z > box.low.z)
                region = bounds_join(region, overlap_across(box, boxes[receiver]));
    }
    if (!scene->camera.varies) region = overlap_across(region, visible_region(pipeline, frame));
    region.low.z = all.low.z;
    region.high.z = all.high.z;
    return region;
}

// From clip space to the map's u, v and depth.
static Mat4 shadow_matrix(const View *view) {
    Mat4 to_texture = mat4_pose(vec3(0.5f, 0.5f, 0), 0, vec3(0.5f, -0.5f, 1));
    return mat4_multiply(to_texture, view->view_projection);
}

// The width in the world of a pixel, at the middle of the caster that is nearest to the camera.
static float finest_pixel(const Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    Lens lens = camera_lens(scene);
    float nearest = INFINITY;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        const Item *item = &pipeline->items.items[n];
        Bounds reach = item->object->object->reach;
        float distance =
            fmaxf(vec3_length(bounds_centre(reach) - mat4_column(scene->camera.start, 3)), bounds_radius(reach));
        if (casts(item)) nearest = fminf(nearest, distance);
    }
    return 2 * lens.half_height * (lens.orthographic ? 1 : nearest) / (float)scene->height;
}

// Half the size of what a directional light's map holds, with a margin for the filter and for moved vertices.
static Vec3 half_size(const LightPlan *plan) {
    static const float MARGIN = 1.15f;
    Bounds region = plan->shadow.region;
    return plan->light->varies ? (Vec3)(bounds_radius(region) * MARGIN) : (region.high - region.low) * (MARGIN / 2);
}

static Bounds whole_scene(const Scene *scene) {
    Bounds all = bounds_empty();
    for (size_t i = 0; i < scene->objects.count; i++) all = bounds_join(all, scene->objects.items[i].reach);
    return all;
}

static uint32_t fit_directional(Pipeline *pipeline, LightPlan *plan, uint32_t usual_side) {
    const Light *light = plan->light;
    plan->shadow.region =
        light->varies ? whole_scene(pipeline->scene) : shadowed_region(pipeline, light_turn(light->start.pose));
    Vec3 half = half_size(plan);
    float across = fmaxf(half.x, half.y);
    if (bounds_are_empty(plan->shadow.region) || !(across > 0) || !isfinite(half.z + across)) return 0;
    double largest = usual_side < 1536 ? fmin(4 * usual_side, 2048) : 4096;
    return (uint32_t)maths_clamp(TEXELS_A_PIXEL * 2 * across / finest_pixel(pipeline), 128, largest) / 64 * 64;
}

void shadows_plan(Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    bool any_caster = false;
    for (size_t i = 0; i < pipeline->items.count; i++) any_caster |= casts(&pipeline->items.items[i]);
    // About a texel for each pixel, so that a thumbnail's shadows cost in proportion.
    uint32_t side = (uint32_t)maths_clamp((scene->width + scene->height) / 2.0, 256, 2048) / 64 * 64;
    for (size_t i = 0; any_caster && i < scene->lights.count; i++) {
        LightPlan *plan = &pipeline->lights[i];
        if (!plan->light->shadows) continue;
        plan->shadow.faces = plan->light->type == LIGHT_POINT ? CUBE_FACES : 1;
        switch (plan->light->type) {
        case LIGHT_DIRECTIONAL: plan->shadow.side = fit_directional(pipeline, plan, side); break;
        case LIGHT_SPOT: plan->shadow.side = side; break;
        case LIGHT_POINT: plan->shadow.side = side < 384 ? 256 : side * 2 / 3; break;
        }
    }
}

static ShadowMap directional_map(const PlacedLight *light) {
    const LightPlan *plan = light->plan;
    Vec3 half = half_size(plan), centre = bounds_centre(plan->shadow.region);
    Mat4 turn = light_turn(light->pose);
    if (plan->light->varies) centre = mat4_point(turn, centre);
    float across = fmaxf(half.x, half.y), depth = half.z + across / 4, side = (float)plan->shadow.side;
    ShadowMap map = {.lens = {.orthographic = true,
                              .half_width = fmaxf(half.x, across / 2),
                              .half_height = fmaxf(half.y, across / 2),
                              .near = -depth,
                              .far = depth},
                     .normal_bias = NORMAL_BIAS * 2 * across / side};
    map.views[0] = view_through(mat4_multiply(mat4_transpose(turn), mat4_translation(centre)), map.lens);
    map.from_world = shadow_matrix(&map.views[0]);
    map.from_world.rows[2].w += fmaxf(across / side / depth, 1e-5f);
    return map;
}

static Lens lens_of(const Light *light, double degrees) {
    float slope = (float)maths_tan(degrees * MATHS_PI / 360);
    return (Lens){
        .half_width = slope, .half_height = slope, .near = fminf(0.05f, light->range / 100), .far = light->range};
}

ShadowMap shadow_map_of(const PlacedLight *placed) {
    const Light *light = placed->plan->light;
    if (light->type == LIGHT_DIRECTIONAL) return directional_map(placed);
    ShadowMap map = {.lens = lens_of(light, light->type == LIGHT_SPOT ? fmin(light->angle, 170) : 90)};
    if (light->type == LIGHT_SPOT) {
        map.views[0] = view_through(placed->pose, map.lens);
        map.from_world = shadow_matrix(&map.views[0]);
        map.from_world.rows[2] *= 1 + SHADOW_PERSPECTIVE_BIAS;
        return map;
    }
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        map.views[face] = view_through(cube_face_pose(face, placed->vector.xyz), map.lens);
    return map;
}

void shadow_draw_casters(Shot *shot, const PlacedLight *light, const ShadowMap *map, uint32_t face) {
    Duty duty = light->plan->shadow.faces > 1 ? DUTY_CUBE_SHADOW : DUTY_FLAT_SHADOW;
    shot->recorder->globals->view = map->views[face];
    for (const PlacedItem *placed = shot->all.first; placed < shot->all.end; placed++) {
        const Program *caster = placed->item->duties[duty];
        if (!caster || !light_reaches(light->plan->light, placed->item->object->object)) continue;
        RenderState *state = &shot_draw(shot, placed, caster)->state;
        bool shrunk = map->normal_bias != 0 && caster->uses & USE_SHADOW_BIAS && caster->uses & USE_NORMALS;
        state->offset_factor = shrunk ? SLOPE_BIAS_WHEN_SHRUNK : SLOPE_BIAS;
        state->offset_units = 0;
        state->depth_clamp = map->lens.orthographic;
    }
}
