#include "renderer/pipeline/shared/shadow_fit.h"

#include "renderer/pipeline/shared/items.h"

// Fitting closely compares every object with every other, and gains little among more than this.
enum { MOST_FITTED_OBJECTS = 256 };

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

static Bounds bounds_seen_from(const Object *object, Mat4 frame, bool closely) {
    if (object->varies || !closely) return bounds_transform(object->reach, frame);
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

Bounds shadow_fit_region(Pipeline *pipeline, Mat4 frame) {
    const Scene *scene = pipeline->scene;
    Bounds *boxes = ARENA_NEW(&pipeline->arena, Bounds, scene->objects.count);
    bool closely = scene->objects.count <= MOST_FITTED_OBJECTS;
    Bounds all = bounds_empty(), region = bounds_empty();
    for (size_t i = 0; i < scene->objects.count; i++)
        all = bounds_join(all, boxes[i] = bounds_seen_from(&scene->objects.items[i], frame, closely));
    for (size_t i = 0; i < pipeline->items.count; i++) {
        const Item *item = &pipeline->items.items[i];
        size_t caster = item->object - pipeline->objects;
        if (!item_casts(item)) continue;
        // Any caster but a built-in one may move its vertices, so it gets its own size again on every side.
        bool rigid = shader_pass_is_built_in(item->material->shader, item->caster_pass);
        if (!closely || (rigid && can_shadow_itself(item->object->object))) {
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

float shadow_finest_pixel(const Pipeline *pipeline) {
    const Scene *scene = pipeline->scene;
    Lens lens = camera_lens(scene);
    float nearest = INFINITY;
    for (size_t n = 0; n < pipeline->items.count; n++) {
        const Item *item = &pipeline->items.items[n];
        Bounds reach = item->object->object->reach;
        float distance =
            fmaxf(vec3_length(bounds_centre(reach) - mat4_column(scene->camera.start, 3)), bounds_radius(reach));
        if (item_casts(item)) nearest = fminf(nearest, distance);
    }
    return 2 * lens.half_height * (lens.orthographic ? 1 : nearest) / (float)scene->height;
}
