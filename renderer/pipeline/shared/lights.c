#include "renderer/pipeline/shared/lights.h"

static float brightness(const LightPlan *plan) { return vec3_dot(plan->colour.xyz, vec3(0.3f, 0.59f, 0.11f)); }

static LightPlan plan_light(const Scene *scene, const Light *light) {
    Vec4 colour = vec3_extend(light->colour * light->intensity, light->intensity);
    return (LightPlan){.light = light, .colour = scene_colour(scene, colour)};
}

Vec4 light_vector(const Light *light, Mat4 pose) {
    if (light->type == LIGHT_DIRECTIONAL) return vec3_extend(-mat4_column(pose, 2), 0);
    return vec3_extend(mat4_column(pose, 3), 1);
}

Mat4 light_turn(Mat4 pose) {
    for (int i = 0; i < 3; i++) pose.rows[i].w = 0;
    return mat4_transpose(pose);
}

float light_attenuation(const Light *light, Vec3 position, Vec3 point) {
    if (light->type == LIGHT_DIRECTIONAL) return 1;
    float r = vec3_length(point - position) / light->range;
    return 1 / (1 + LIGHT_FALLOFF * r * r);
}

static float importance(const LightPlan *plan, const Object *object) {
    const Light *light = plan->light;
    return brightness(plan) * light_attenuation(light, bounds_centre(light->reach), bounds_centre(object->reach));
}

// Bounds are widened by half, since a vertex shader may move vertices out of them.
bool light_reaches(const Light *light, const Object *object) {
    float distance = bounds_distance(object->reach, bounds_centre(light->reach)) - bounds_radius(light->reach);
    return light->type == LIGHT_DIRECTIONAL || distance < light->range + bounds_radius(object->reach) / 2;
}

static void insert_by_importance(Arena *arena, ObjectPlan *plan, LightPlan *light) {
    float own = importance(light, plan->object);
    LightPlan **place = LIST_PUSH(arena, plan->lights);
    for (; place > plan->lights.items && importance(place[-1], plan->object) < own; place--) *place = place[-1];
    *place = light;
}

void lights_plan(Pipeline *pipeline) {
    static const Light NO_LIGHT = {.start.pose = {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}}};
    const Scene *scene = pipeline->scene;
    size_t count = scene->lights.count;
    pipeline->lights = ARENA_NEW(&pipeline->arena, LightPlan, count + 1);
    pipeline->lights[count] = plan_light(scene, &NO_LIGHT);
    pipeline->main_light = &pipeline->lights[count];
    for (size_t i = count; i-- > 0;) {
        LightPlan *plan = &pipeline->lights[i];
        *plan = plan_light(scene, &scene->lights.items[i]);
        if (plan->light->type == LIGHT_DIRECTIONAL && brightness(plan) >= brightness(pipeline->main_light))
            pipeline->main_light = plan;
    }
    for (ObjectPlan *object = pipeline->objects; object < pipeline->objects + scene->objects.count; object++)
        for (LightPlan *plan = pipeline->lights; plan < pipeline->lights + count; plan++)
            if (plan != pipeline->main_light && light_reaches(plan->light, object->object))
                insert_by_importance(&pipeline->arena, object, plan);
}
