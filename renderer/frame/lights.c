#include "renderer/frame/lights.h"

#include "renderer/frame/environment.h"

#include <stdlib.h>

// Light falls as 1 / (1 + FALLOFF r^2), where r is distance over range.
static const float FALLOFF = 25;

static float brightness(Vec3 colour) { return vec3_dot(colour, vec3(0.3f, 0.59f, 0.11f)); }

static LightPlan plan_light(const Scene *scene, const Light *light) {
    Mat4 rotation = mat4_rotation(light->rotation);
    LightPlan plan = {light, .direction = mat4_column(rotation, 2)};
    LightValues *values = &plan.values;
    values->colour = scene_colour(scene, vec3_extend(light->colour * light->intensity, light->intensity));
    values->from_world = mat4_transpose(rotation);
    if (light->type == LIGHT_DIRECTIONAL) {
        values->position = vec3_extend(-plan.direction, 0);
        return plan;
    }
    values->position = vec3_extend(light->position, 1);
    values->position_range = vec3_extend(light->position, 1 / light->range);
    values->from_world = mat4_inverse(mat4_pose(light->position, light->rotation, light->range));
    if (light->type == LIGHT_SPOT)
        values->from_world.rows[3] = values->from_world.rows[2] * (float)(2 * maths_tan(light->angle * MATHS_PI / 360));
    return plan;
}

static float attenuation_at(const Light *light, Vec3 point) {
    if (light->type == LIGHT_DIRECTIONAL) return 1;
    float r = vec3_length(point - light->position) / light->range;
    return 1 / (1 + FALLOFF * r * r);
}

static float importance(const LightPlan *plan, const ObjectPlan *object) {
    return brightness(plan->values.colour.xyz) * attenuation_at(plan->light, bounds_centre(object->reach));
}

// Bounds are widened by half, since a vertex shader may move vertices out of them.
bool light_reaches(const Light *light, const ObjectPlan *object) {
    return light->type == LIGHT_DIRECTIONAL ||
           bounds_distance(object->reach, light->position) < light->range + bounds_radius(object->reach) / 2;
}

static void insert_by_importance(Arena *arena, ObjectPlan *object, LightPlan *light) {
    LightPlan **place = LIST_PUSH(arena, object->lights);
    for (; place > object->lights.items && importance(place[-1], object) < importance(light, object); place--)
        *place = place[-1];
    *place = light;
}

void lights_plan(Pipeline *pipeline) {
    static const Light NO_LIGHT = {.rotation = {90, 0, 0}};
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

typedef struct LightTextures {
    Texture *falloff; // By r^2.
    Texture *cookie;  // Across a spot's cone.
} LightTextures;

enum { FALLOFF_WIDTH = 1024, COOKIE_SIDE = 64 };

// The last fifth of the range fades to nothing, which the last texel holds.
static float falloff_texel(uint32_t x, [[maybe_unused]] uint32_t y) {
    double squared = (x + 0.5) / FALLOFF_WIDTH, last = (FALLOFF_WIDTH - 0.5) / FALLOFF_WIDTH;
    return (float)(fmin((last - squared) / (last - 0.8 * 0.8), 1) / (1 + FALLOFF * squared));
}

// A disc with a soft rim, which ends before the outermost texels so that clamping gives darkness.
static float cookie_texel(uint32_t x, uint32_t y) {
    double middle = (COOKIE_SIDE - 1) / 2.0, across = x - middle, up = y - middle;
    double inside = maths_clamp((1 - sqrt(across * across + up * up) / middle) / 0.25, 0, 1);
    return (float)(inside * inside * (3 - 2 * inside));
}

static Texture *tabulate(uint32_t width, uint32_t height, float (*texel)(uint32_t, uint32_t), Error *error) {
    Texture *texture = texture_create((TextureLayout){TEXTURE_2D, TEXTURE_HDR, width, height}, error);
    if (!texture) return NULL;
    Vec4 row[FALLOFF_WIDTH];
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) row[x] = texel(x, y);
        texture_write_row(texture, 0, 0, y, row);
    }
    texture_finish(texture, 1);
    return texture;
}

static void destroy_textures(void *data) {
    LightTextures *textures = data;
    texture_destroy(textures->falloff);
    texture_destroy(textures->cookie);
    free(textures);
}

static bool build_textures([[maybe_unused]] void *context, CacheValue *value, Error *error) {
    LightTextures *textures = malloc(sizeof *textures);
    if (!textures) return error_out_of_memory(error);
    *textures = (LightTextures){tabulate(FALLOFF_WIDTH, 1, falloff_texel, error),
                                tabulate(COOKIE_SIDE, COOKIE_SIDE, cookie_texel, error)};
    if (!textures->falloff || !textures->cookie) {
        destroy_textures(textures);
        return false;
    }
    size_t size = texture_memory_size(textures->falloff) + texture_memory_size(textures->cookie);
    *value = (CacheValue){textures, size, destroy_textures};
    return true;
}

bool lights_load_textures(Pipeline *pipeline, Error *error) {
    static const char NAME[] = "light textures";
    if (!pipeline_samples(pipeline, SOURCE_LIGHT) && !pipeline_samples(pipeline, SOURCE_SPOT_FALLOFF)) return true;
    Hash key = hash_of(NAME, sizeof NAME);
    pipeline->light_textures = cache_acquire(&key, build_textures, NULL, error);
    return pipeline->light_textures;
}

void lights_apply(const Pipeline *pipeline, const LightPlan *light, const Texture *shadow_map, Globals *globals) {
    LightType type = light->light->type;
    bool directional = type == LIGHT_DIRECTIONAL;
    LightTextures lookups = {};
    if (pipeline->light_textures && !directional)
        lookups = *(const LightTextures *)cache_data(pipeline->light_textures);
    globals->light = light->values;
    globals->textures[SOURCE_LIGHT] = (SourceTexture){type == LIGHT_SPOT ? lookups.cookie : lookups.falloff, 1};
    globals->textures[SOURCE_SPOT_FALLOFF] = (SourceTexture){lookups.falloff, 1};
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
    values->attenuation[i].zw = (Vec2){FALLOFF / range_squared, range_squared};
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
        values->x[i] = light->position.x;
        values->y[i] = light->position.y;
        values->z[i] = light->position.z;
        values->falloff[i] = FALLOFF / (light->range * light->range);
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
