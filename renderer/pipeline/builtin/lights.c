// The values through which shaders see lights: one for each pass, and lesser ones at vertices or in the ambient light.
#include "renderer/pipeline/shared/lights.h"

#include "renderer/pipeline/builtin/forward.h"

ForwardLight forward_light(const PlacedLight *placed) {
    const Light *light = placed->plan->light;
    LightValues values = {.from_world = light_turn(placed->pose)};
    if (light->type != LIGHT_DIRECTIONAL) {
        values.position_range = vec3_extend(placed->vector.xyz, 1 / light->range);
        values.from_world = mat4_inverse(mat4_multiply(placed->pose, mat4_scaling(light->range)));
    }
    if (light->type == LIGHT_SPOT)
        values.from_world.rows[3] = values.from_world.rows[2] * (float)(2 * maths_tan(light->angle * MATHS_PI / 360));
    if (light->type == LIGHT_DIRECTIONAL && light->cookie.texture)
        values.from_world = light_cookie_matrix(light, placed->pose);
    return (ForwardLight){.placed = placed, .values = values};
}

void forward_apply_light(Shot *shot, const ForwardLight *light) {
    const ForwardPlan *plan = shot->pipeline->own;
    LightType type = light->placed->plan->light->type;
    bool directional = type == LIGHT_DIRECTIONAL;
    const CacheEntry *lookups = directional ? NULL : plan->lookups;
    Globals *globals = shot->recorder->globals;
    forward_globals(shot)->light = light->values;
    globals->light_vector = light->placed->vector;
    globals->light_colour = light->placed->colour;
    SourceTexture *textures = globals->textures;
    Lookup cookie = type == LIGHT_SPOT ? LOOKUP_COOKIE : LOOKUP_FALLOFF;
    textures[SOURCE_COOKIE] = (SourceTexture){.texture = lookup_texture(lookups, cookie), .colour = 1};
    const TextureValue *own = &light->placed->plan->light->cookie;
    if (own->texture) textures[SOURCE_COOKIE] = (SourceTexture){.texture = own->texture, .state = &own->sampler};
    textures[SOURCE_FALLOFF] = (SourceTexture){.texture = lookup_texture(lookups, LOOKUP_FALLOFF), .colour = 1};
    // Cascades are drawn only for their mask.
    textures[SOURCE_DIRECTIONAL_SHADOW] =
        (SourceTexture){.target = directional && !shot->scene->quality.given ? light->shadow_map : NULL, .colour = 1};
    textures[SOURCE_SHADOW] =
        (SourceTexture){.target = directional ? light->shadow_mask : light->shadow_map, .colour = 1};
}

bool item_has_vertex_lights(const Item *item) {
    const LightList *lights = &item->object->lights;
    for (size_t i = item->pixel_lights; i < lights->count; i++)
        if (lights->items[i]->light->type != LIGHT_DIRECTIONAL) return true;
    return false;
}

// Unity's model for LightMode Vertex, in view space.
static void add_view_light(VertexLightValues *values, const PlacedLight *placed, Mat4 view) {
    const Light *light = placed->plan->light;
    int i = (int)values->count.x;
    if (i == VERTEX_LIGHTS) return;
    values->count.x++;
    values->colour[i] = placed->colour;
    values->position[i] = mat4_apply(view, placed->vector);
    if (light->type == LIGHT_DIRECTIONAL) return;
    float range_squared = light->range * light->range;
    values->attenuation[i].zw = (Vec2){LIGHT_FALLOFF / range_squared, range_squared};
    if (light->type != LIGHT_SPOT) return;
    double outer = maths_cos_degrees(light->angle / 2), inner = maths_cos_degrees(light->angle / 4);
    values->attenuation[i].xy = (Vec2){(float)outer, (float)(1 / (inner - outer))};
    values->direction[i] = mat4_apply(view, vec3_extend(-mat4_column(placed->pose, 2), 0));
}

static void add_base_light(Shot *shot, const Item *item, const PlacedLight *placed) {
    ForwardGlobals *globals = forward_globals(shot);
    VertexLightValues *values = &globals->vertex_lights;
    const Light *light = placed->plan->light;
    int i = (int)values->count.x;
    if (light->type != LIGHT_DIRECTIONAL && i < BASE_VERTEX_LIGHTS) {
        values->count.x++;
        values->x[i] = placed->vector.x;
        values->y[i] = placed->vector.y;
        values->z[i] = placed->vector.z;
        values->falloff[i] = LIGHT_FALLOFF / (light->range * light->range);
        values->colour[i] = placed->colour;
        return;
    }
    Vec3 centre = bounds_centre(item->object->object->reach);
    Vec3 towards = vec3_normalise(placed->vector.xyz - centre * placed->vector.w);
    Vec4 colour = shot->scene->gamma ? colour_to_linear(placed->colour) : placed->colour;
    // As in Unity, a light that is smaller than the object counts for its share of it.
    float share =
        light->type == LIGHT_DIRECTIONAL ? 1 : fminf(light->range / bounds_radius(item->object->object->reach), 1);
    colour *= share * share;
    harmonics_add_light(&globals->shared.harmonics, towards,
                        colour.xyz * light_attenuation(light, placed->vector.xyz, centre));
}

void forward_apply_lesser_lights(Shot *shot, const PlacedItem *placed, PassRole role) {
    VertexLightValues *values = &forward_globals(shot)->vertex_lights;
    *values = (VertexLightValues){.falloff = 1};
    for (int i = 0; i < VERTEX_LIGHTS; i++) {
        values->position[i] = values->direction[i] = vec4(0, 0, 1, 0);
        values->attenuation[i] = vec4(-1, 1, 0, 0);
    }
    const Item *item = placed->item;
    const LightList *lights = &item->object->lights;
    if (role == ROLE_LIT) {
        for (size_t i = item->pixel_lights; i < lights->count; i++)
            add_base_light(shot, item, shot_light(shot, lights->items[i]));
    } else if (role != ROLE_EXTRA_LIGHT) {
        Mat4 view = placed->state->mesh->screen ? mat4_identity() : shot->view.matrix;
        const LightPlan *main_light = item->object->main_light;
        if (main_light->light->intensity != 0) add_view_light(values, shot_light(shot, main_light), view);
        for (size_t i = 0; i < lights->count; i++) add_view_light(values, shot_light(shot, lights->items[i]), view);
    }
}
