#include "renderer/pipeline/shared/lights.h"

#include <stdlib.h>

static float brightness(const LightPlan *plan) { return vec3_dot(plan->colour.xyz, vec3(0.3f, 0.59f, 0.11f)); }

Vec4 light_colour(const Pipeline *pipeline, Vec4 glow) {
    const Scene *scene = pipeline->scene;
    Vec4 colour = vec3_extend(glow.xyz, 1);
    bool linear = pipeline->descriptor->linear_intensity || scene->quality.linear_intensity;
    return linear ? scene_colour(scene, colour) * glow.w : scene_colour(scene, colour * glow.w);
}

static LightPlan plan_light(const Pipeline *pipeline, const Light *light) {
    return (LightPlan){.light = light, .colour = light_colour(pipeline, vec3_extend(light->colour, light->intensity))};
}

Vec4 light_vector(const Light *light, Mat4 pose) {
    if (light->type == LIGHT_DIRECTIONAL) return vec3_extend(-mat4_column(pose, 2), 0);
    return vec3_extend(mat4_column(pose, 3), 1);
}

Mat4 light_turn(Mat4 pose) {
    for (int i = 0; i < 3; i++) pose.rows[i].w = 0;
    return mat4_transpose(pose);
}

Mat4 light_cookie_matrix(const Light *light, Mat4 pose) {
    Vec3 scale = vec3(1 / light->cookie_size.x, 1 / light->cookie_size.y, 1);
    return mat4_multiply(mat4_pose(vec3(0.5f, 0.5f, 0), 0, scale), mat4_inverse(pose));
}

float light_attenuation(const Light *light, Vec3 position, Vec3 point) {
    if (light->type == LIGHT_DIRECTIONAL) return 1;
    float r = vec3_length(point - position) / light->range;
    return 1 / (1 + LIGHT_FALLOFF * r * r);
}

static Vec4 light_sphere(const Light *light) {
    float radius = light->type == LIGHT_DIRECTIONAL ? INFINITY : light->range + bounds_radius(light->reach);
    return vec3_extend(bounds_centre(light->reach), radius);
}

static bool sphere_meets(Vec4 sphere, Bounds bounds, float slack) {
    Vec3 gap = sphere.xyz - vec3_min(vec3_max(sphere.xyz, bounds.low), bounds.high);
    return !(vec3_dot(gap, gap) >= (sphere.w + slack) * (sphere.w + slack));
}

static bool light_takes(const Light *light, const Object *object) {
    return !(light->unlit_layers >> object->layer & 1) && !(light->in_lightmaps && object->lightmap);
}

bool light_reaches(const Light *light, const Object *object) {
    return light_takes(light, object) &&
           sphere_meets(light_sphere(light), object->reach, bounds_radius(object->reach) / 2);
}

typedef struct Candidate {
    LightPlan *plan;
    int rank;
    float strength;
} Candidate;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->rank != b->rank) return a->rank - b->rank;
    if (a->strength != b->strength) return a->strength > b->strength ? -1 : 1;
    return (a->plan > b->plan) - (a->plan < b->plan);
}

static Candidate candidate(LightPlan *plan, const Object *object) {
    static const int RANKS[] = {[IMPORTANCE_PIXEL] = 0, [IMPORTANCE_AUTO] = 1, [IMPORTANCE_VERTEX] = 2};
    const Light *light = plan->light;
    float strength =
        brightness(plan) * light_attenuation(light, bounds_centre(light->reach), bounds_centre(object->reach));
    return (Candidate){.plan = plan, .rank = RANKS[light->importance], .strength = isnan(strength) ? 0 : strength};
}

// `spheres` and `candidates` each have a place for every light.
static void list_lights(Pipeline *pipeline, ObjectPlan *plan, const Vec4 *spheres, Candidate *candidates) {
    const Object *object = plan->object;
    LightPlan *main_light = pipeline->main_light;
    plan->main_light = light_takes(main_light->light, object) ? main_light : pipeline_black_light(pipeline);
    float slack = bounds_radius(object->reach) / 2;
    size_t count = 0;
    for (size_t i = 0; i < pipeline->scene->lights.count; i++) {
        LightPlan *light = &pipeline->lights[i];
        if (sphere_meets(spheres[i], object->reach, slack) && light != main_light && light_takes(light->light, object))
            candidates[count++] = candidate(light, object);
    }
    if (!count) return;
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    plan->lights = (LightList){.items = ARENA_NEW(&pipeline->arena, LightPlan *, count), .count = count};
    for (size_t i = 0; i < count; i++) plan->lights.items[i] = candidates[i].plan;
}

static bool outshines(const LightPlan *plan, const LightPlan *other) {
    if (plan->light->is_sun != other->light->is_sun) return plan->light->is_sun;
    return brightness(plan) >= brightness(other);
}

void lights_plan(Pipeline *pipeline) {
    static const Light NO_LIGHT = {.start.pose = {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}}};
    const Scene *scene = pipeline->scene;
    size_t count = scene->lights.count;
    pipeline->lights = ARENA_NEW(&pipeline->arena, LightPlan, count + 1);
    *(pipeline->main_light = pipeline_black_light(pipeline)) = plan_light(pipeline, &NO_LIGHT);
    Vec4 *spheres = ARENA_NEW(&pipeline->arena, Vec4, count);
    for (size_t i = count; i-- > 0;) {
        const Light *light = &scene->lights.items[i];
        LightPlan *plan = &pipeline->lights[i];
        *plan = plan_light(pipeline, light);
        spheres[i] = light_sphere(light);
        if (light->type == LIGHT_DIRECTIONAL && outshines(plan, pipeline->main_light)) pipeline->main_light = plan;
    }
    Candidate *candidates = ARENA_NEW(&pipeline->arena, Candidate, count);
    for (ObjectPlan *object = pipeline->objects; object < pipeline->objects + scene->objects.count; object++)
        if (object->seen) list_lights(pipeline, object, spheres, candidates);
}
