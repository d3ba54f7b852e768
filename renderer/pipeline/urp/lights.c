// The values through which shaders see lights.
#include "renderer/pipeline/urp/universal.h"

#include <string.h>

// Unless a spot says otherwise, its fade starts at this share of its radius.
static double inner_cosine(const Light *light) {
    if (light->inner_angle > 0) return maths_cos_degrees(light->inner_angle / 2);
    double slope = maths_tan(light->angle * MATHS_PI / 360) * 46 / 64;
    return 1 / sqrt(1 + slope * slope);
}

// x is 1 / range^2, and y serves older shaders, which fade from 0.8 of the range. z and w map a cosine onto the cone.
static Vec4 attenuation_of(const Light *light) {
    Vec4 attenuation = {0, 1, 0, 1};
    if (light->type == LIGHT_DIRECTIONAL) return attenuation;
    attenuation.xy = (Vec2){1 / fmaxf(light->range * light->range, 1e-4f), 1 / (1 - 0.8f * 0.8f)};
    if (light->type != LIGHT_SPOT) return attenuation;
    double outer = maths_cos_degrees(light->angle / 2), scale = 1 / fmax(inner_cosine(light) - outer, 1e-3);
    attenuation.zw = (Vec2){(float)scale, (float)(-outer * scale)};
    return attenuation;
}

UniversalLight *universal_lights(Shot *shot) {
    UniversalLight *lights = ARENA_NEW(shot->recorder->arena, UniversalLight, shot->scene->lights.count);
    for (size_t i = 0; i < shot->scene->lights.count; i++) {
        const PlacedLight *placed = &shot->lights[i];
        const Light *light = placed->plan->light;
        Vec3 direction = light->type == LIGHT_SPOT ? -mat4_column(placed->pose, 2) : vec3(0, 0, 1);
        lights[i] = (UniversalLight){
            .placed = placed, .attenuation = attenuation_of(light), .direction = vec3_extend(direction, 0)};
    }
    UniversalGlobals *globals = universal_globals(shot);
    const PlacedLight *sun = shot_light(shot, shot->pipeline->main_light);
    globals->shared.light_vector = sun->vector;
    globals->shared.light_colour = sun->colour;
    globals->indices[0] = vec4(0, 1, 2, 3);
    globals->indices[1] = vec4(4, 5, 6, 7);
    globals->lights.data.z = 1;
    return lights;
}

static void set_light(ObjectLights *values, size_t i, const UniversalLight *light) {
    static const float UNITY_TYPES[] = {[LIGHT_SPOT] = 0, [LIGHT_DIRECTIONAL] = 1, [LIGHT_POINT] = 2};
    values->position[i] = light->placed->vector;
    values->colour[i] = light->placed->colour;
    values->attenuation[i] = light->attenuation;
    values->direction[i] = light->direction;
    values->shadow_params[i] = vec4(0, 0, 0, -1);
    values->type[i] = UNITY_TYPES[light->placed->plan->light->type];
    values->cookie_place[i] = light->cookie_place;
    values->to_cookie[i] = light->to_cookie;
}

// Shaders may read past the count, so what the last object left there is cleared.
void universal_apply_lights(Shot *shot, const UniversalLight *lights, const Item *item) {
    ObjectLights *values = &universal_globals(shot)->lights;
    size_t count = item ? item->pixel_lights : 0, slices = 0;
    for (size_t i = count; i < (size_t)values->data.y; i++) values->colour[i] = 0;
    uint32_t cookies = 0;
    for (size_t i = 0; i < count; i++) {
        const UniversalLight *light = &lights[item->object->lights.items[i] - shot->pipeline->lights];
        set_light(values, i, light);
        cookies |= (uint32_t)(light->cookie_place.x != 0) << i;
        if (!light->slices || slices + light->slices > MOST_OBJECT_SLICES) continue;
        values->shadow_params[i] = vec3_extend(light->shadow_params.xyz, (float)slices);
        memcpy(&values->to_shadow[slices], light->to_shadow, light->slices * sizeof(Mat4));
        slices += light->slices;
    }
    memcpy(&values->cookie_bits, &cookies, sizeof cookies);
    values->count.x = (float)count;
    values->data = vec4(0, (float)count, !item || item->object->main_light == shot->pipeline->main_light, 0);
}
