#include "renderer/pipeline/lights.h"

#include "renderer/pipeline/environment.h"

static float brightness(Vec3 colour) { return vec3_dot(colour, vec3(0.3f, 0.59f, 0.11f)); }

static LightPlan plan_light(const Scene *scene, const Light *light) {
    Mat4 rotation = light->start.pose;
    for (int i = 0; i < 3; i++) rotation.rows[i].w = 0;
    LightPlan plan = {light, .direction = mat4_column(rotation, 2)};
    LightValues *values = &plan.values;
    values->colour = scene_colour(scene, vec3_extend(light->colour * light->intensity, light->intensity));
    values->from_world = mat4_transpose(rotation);
    if (light->type == LIGHT_DIRECTIONAL) {
        values->position = vec3_extend(-plan.direction, 0);
        return plan;
    }
    values->position = vec3_extend(light_position(light), 1);
    values->position_range = vec3_extend(light_position(light), 1 / light->range);
    values->from_world = mat4_inverse(mat4_multiply(light->start.pose, mat4_scaling(light->range)));
    if (light->type == LIGHT_SPOT)
        values->from_world.rows[3] = values->from_world.rows[2] * (float)(2 * maths_tan(light->angle * MATHS_PI / 360));
    return plan;
}

static float attenuation_at(const Light *light, Vec3 point) {
    if (light->type == LIGHT_DIRECTIONAL) return 1;
    float r = vec3_length(point - light_position(light)) / light->range;
    return 1 / (1 + LIGHT_FALLOFF * r * r);
}

static float importance(const LightPlan *plan, const ObjectPlan *object) {
    return brightness(plan->values.colour.xyz) * attenuation_at(plan->light, bounds_centre(object->reach));
}

// Bounds are widened by half, since a vertex shader may move vertices out of them.
bool light_reaches(const Light *light, const ObjectPlan *object) {
    return light->type == LIGHT_DIRECTIONAL ||
           bounds_distance(object->reach, light_position(light)) < light->range + bounds_radius(object->reach) / 2;
}

static void insert_by_importance(Arena *arena, ObjectPlan *object, LightPlan *light) {
    LightPlan **place = LIST_PUSH(arena, object->lights);
    for (; place > object->lights.items && importance(place[-1], object) < importance(light, object); place--)
        *place = place[-1];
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
        if (plan->light->type == LIGHT_DIRECTIONAL &&
            brightness(plan->values.colour.xyz) >= brightness(pipeline->main_light->values.colour.xyz))
            pipeline->main_light = plan;
    }
    for (ObjectPlan *object = pipeline->objects; object < pipeline->objects + scene->objects.count; object++)
        for (LightPlan *plan = pipeline->lights; plan < pipeline->lights + count; plan++)
            if (plan != pipeline->main_light && light_reaches(plan->light, object))
                insert_by_importance(&pipeline->arena, object, plan);
}

void lights_apply(const Pipeline *pipeline, const LightPlan *light, const Texture *shadow_map, Globals *globals) {
    LightType type = light->light->type;
    bool directional = type == LIGHT_DIRECTIONAL;
    const CacheEntry *lookups = directional ? NULL : pipeline->lookups;
    globals->light = light->values;
    globals->textures[SOURCE_LIGHT] =
        (SourceTexture){lookup_texture(lookups, type == LIGHT_SPOT ? LOOKUP_COOKIE : LOOKUP_FALLOFF), 1};
    globals->textures[SOURCE_SPOT_FALLOFF] = (SourceTexture){lookup_texture(lookups, LOOKUP_FALLOFF), 1};
    globals->textures[SOURCE_DIRECTIONAL_SHADOW] = (SourceTexture){directional ? shadow_map : NULL, 1};
    globals->textures[SOURCE_SHADOW] = (SourceTexture){directional ? NULL : shadow_map, 1};
}

bool item_has_vertex_lights(const Item *item) {
    const LightList *lights = &item->object->lights;
    for (size_t i = 0; i < lights->count && !item->adds_lights; i++)
        if (lights->items[i]->light->type != LIGHT_DIRECTIONAL) return true;
    return false;
}

// Unity's model for LightMode Vertex, in view space.
static void add_view_light(VertexLightValues *values, const LightPlan *plan, Mat4 view) {
    const Light *light = plan->light;
    int i = (int)values->count.x;
    if (i == VERTEX_LIGHTS) return;
    values->count.x++;
    values->colour[i] = plan->values.colour;
    values->position[i] = mat4_apply(view, plan->values.position);
    if (light->type == LIGHT_DIRECTIONAL) return;
    float range_squared = light->range * light->range;
    values->attenuation[i].zw = (Vec2){LIGHT_FALLOFF / range_squared, range_squared};
    if (light->type != LIGHT_SPOT) return;
    double outer = maths_cos_degrees(light->angle / 2), inner = maths_cos_degrees(light->angle / 4);
    values->attenuation[i].xy = (Vec2){(float)outer, (float)(1 / (inner - outer))};
    values->direction[i] = mat4_apply(view, vec3_extend(-plan->direction, 0));
}

static void add_base_light(const Scene *scene, const Item *item, const LightPlan *plan, Globals *globals) {
    VertexLightValues *values = &globals->vertex_lights;
    const Light *light = plan->light;
    int i = (int)values->count.x;
    if (light->type != LIGHT_DIRECTIONAL && i < BASE_VERTEX_LIGHTS) {
        values->count.x++;
        values->x[i] = light_position(light).x;
        values->y[i] = light_position(light).y;
        values->z[i] = light_position(light).z;
        values->falloff[i] = LIGHT_FALLOFF / (light->range * light->range);
        values->colour[i] = plan->values.colour;
        return;
    }
    Vec3 centre = bounds_centre(item->object->reach);
    Vec3 towards = vec3_normalise(plan->values.position.xyz - centre * plan->values.position.w);
    Vec4 colour = scene->gamma ? colour_to_linear(plan->values.colour) : plan->values.colour;
    harmonics_add_light(&globals->harmonics, towards, colour.xyz * attenuation_at(light, centre));
}

void lights_apply_lesser(const Pipeline *pipeline, const Item *item, LightMode mode, Globals *globals) {
    VertexLightValues *values = &globals->vertex_lights;
    *values = (VertexLightValues){.falloff = 1};
    for (int i = 0; i < VERTEX_LIGHTS; i++) {
        values->position[i] = values->direction[i] = vec4(0, 0, 1, 0);
        values->attenuation[i] = vec4(-1, 1, 0, 0);
    }
    const LightList *lights = &item->object->lights;
    if (mode == LIGHT_MODE_FORWARD_BASE) {
        for (size_t i = 0; i < lights->count && !item->adds_lights; i++)
            add_base_light(pipeline->scene, item, lights->items[i], globals);
    } else if (mode != LIGHT_MODE_FORWARD_ADD) {
        if (pipeline->main_light->light->intensity != 0)
            add_view_light(values, pipeline->main_light, globals->view.matrix);
        for (size_t i = 0; i < lights->count; i++) add_view_light(values, lights->items[i], globals->view.matrix);
    }
}
