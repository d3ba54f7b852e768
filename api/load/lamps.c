// Light and Reflection Probe components.
#include "api/load/unity.h"

#include "renderer/base/limits.h"

enum { LIGHT_IS_BAKED = 2, MIXED_SUBTRACTIVE = 1, HARD_SHADOWS = 1 };
enum { PROBE_REALTIME = 1, PROBE_CUSTOM = 2, PROBE_CLEARS_TO_COLOUR = 2 };

#define URP_LIGHT_SCRIPT "474bcb49853aa07438625e644c072ee6"

// Krystek's fit of the Planckian locus, as linear sRGB whose largest part is 1.
static Vec3 colour_of_temperature(double kelvin) {
    double t = maths_clamp(kelvin, 1000, 20000);
    double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    Vec3 xyz = {(float)(1.5 * u / v), 1, (float)((4 - u - 10 * v) / (2 * v))};
    Vec3 rgb = {vec3_dot(xyz, vec3(3.2406f, -1.5372f, -0.4986f)), vec3_dot(xyz, vec3(-0.9689f, 1.8758f, 0.0415f)),
                vec3_dot(xyz, vec3(0.0557f, -0.2040f, 1.0570f))};
    return vec3_max(rgb, 0) / __builtin_reduce_max(rgb);
}

static void read_colour(const Loader *loader, const Datum *fields, Light *light) {
    Vec4 colour = datum_vector(datum_find(fields, "m_Color"), 1);
    const ProjectSettings *project = &loader->unity.project;
    bool has_temperature = project->urp || datum_integer_at(project->graphics, "m_LightsUseColorTemperature", false);
    light->colour = colour.xyz;
    light->filter = 1;
    if (!has_temperature || !datum_integer_at(fields, "m_UseColorTemperature", false)) return;
    light->filter = colour_of_temperature(datum_float_at(fields, "m_ColorTemperature", 6570));
    light->colour = colour_to_srgb(colour_to_linear(colour) * vec3_extend(light->filter, 1)).xyz;
}

static void read_shadows(Loader *loader, const Element *component, Light *light) {
    const Datum *shadows = datum_find(&component->fields, "m_Shadows"), *asset = loader->unity.project.urp;
    int64_t type = datum_integer_at(shadows, "m_Type", 0);
    light->shadows = type;
    light->hard_shadows = type == HARD_SHADOWS;
    light->shadow_strength = (float)maths_clamp(datum_float_at(shadows, "m_Strength", 1), 0, 1);
    light->shadow_bias = datum_float_at(shadows, "m_Bias", light->shadow_bias);
    light->shadow_normal_bias = datum_float_at(shadows, "m_NormalBias", light->shadow_normal_bias);
    light->shadow_near = (float)maths_clamp(datum_float_at(shadows, "m_NearPlane", light->shadow_near), 0.01, 10);
    light->shadow_resolution = (int)maths_clamp(datum_float_at(shadows, "m_Resolution", -1), -1, 3);
    const Element *more = entity_script(element_entity(component), URP_LIGHT_SCRIPT);
    if (!loader_draws_urp(loader) || (more && !datum_integer_at(&more->fields, "m_UsePipelineSettings", true))) return;
    light->shadow_bias = datum_float_at(asset, "m_ShadowDepthBias", 1);
    light->shadow_normal_bias = datum_float_at(asset, "m_ShadowNormalBias", 1);
}

static void read_cookie(Loader *loader, const Element *component, Light *light) {
    const File *file = link_file(loader, component_link(component, "m_Cookie"), "light's cookie texture");
    if (!file) return;
    if (!load_cookie(loader, light, file)) loader_forgive(loader, "that cookie is left out");
    Vec4 size = datum_vector(datum_find(&component->fields, "m_CookieSize2D"),
                             datum_float_at(&component->fields, "m_CookieSize", 10));
    const Element *more = entity_script(element_entity(component), URP_LIGHT_SCRIPT);
    light->cookie_size = more ? datum_vector(datum_find(&more->fields, "m_LightCookieSize"), size).xy : size.xy;
}

// False for a light that the lightmaps hold whole.
static bool read_baking(const Placing *placing, const Element *component, Light *light) {
    const Datum *output = table_get(&placing->baked, (uintptr_t)component);
    if (!placing->loader->scene.lighting.lightmaps.count || !datum_integer_at(output, "isBaked", output != NULL))
        return true;
    bool is_baked = datum_integer_at(&component->fields, "m_Lightmapping", 0) == LIGHT_IS_BAKED;
    light->in_lightmaps =
        is_baked || datum_integer_at(output, "lightmapBakeMode.mixedLightingMode", 0) == MIXED_SUBTRACTIVE;
    return !is_baked || placing->lost_lightmaps;
}

bool place_light(Placing *placing, const Element *component) {
    static const LightType TYPES[] = {LIGHT_SPOT, LIGHT_DIRECTIONAL, LIGHT_POINT};
    static const LightImportance IMPORTANCES[] = {IMPORTANCE_AUTO, IMPORTANCE_PIXEL, IMPORTANCE_VERTEX,
                                                  IMPORTANCE_AUTO};
    Loader *loader = placing->loader;
    const Datum *fields = &component->fields;
    uint64_t type = (uint64_t)datum_integer_at(fields, "m_Type", 2);
    Light light = LIGHT_DEFAULT;
    // Area lights exist only in lightmaps.
    if (type >= COUNT_OF(TYPES) || loader->request->fields->has.lights || !read_baking(placing, component, &light))
        return true;
    light.node = placing_node(placing, element_entity(component));
    light.type = TYPES[type];
    read_colour(loader, fields, &light);
    light.intensity = fmaxf(datum_float_at(fields, "m_Intensity", 1), 0);
    light.range = fmaxf(datum_float_at(fields, "m_Range", light.range), 1e-4f);
    light.angle = (float)maths_clamp(datum_float_at(fields, "m_SpotAngle", light.angle), 1, 179);
    light.inner_angle = (float)maths_clamp(datum_float_at(fields, "m_InnerSpotAngle", 0), 0, light.angle);
    light.unlit_layers = layers_outside(datum_find(fields, "m_CullingMask"));
    light.importance = IMPORTANCES[datum_integer_at(fields, "m_RenderMode", 0) & 3];
    light.is_sun = component == placing->sun;
    read_shadows(loader, component, &light);
    read_cookie(loader, component, &light);
    *LIST_PUSH(&loader->arena, loader->scene.lights) = light;
    return !loader->error->kind && limit_check(&limits.lights, loader->scene.lights.count, ERROR_CONTENT,
                                               placing->prefab->file->name, loader->error);
}

// One that was never baked reflects nothing in Unity either.
bool place_reflection_probe(Placing *placing, const Element *component) {
    Loader *loader = placing->loader;
    const Datum *fields = &component->fields;
    int64_t mode = datum_integer_at(fields, "m_Mode", 0);
    AssetLink link = mode == PROBE_CUSTOM
                         ? component_link(component, "m_CustomBakedTexture")
                         : file_link(placing->lighting_data, table_get(&placing->baked, (uintptr_t)component));
    if (placing->fields || loader->request->fields->has.ambient) return true;
    const Texture *cube =
        mode == PROBE_REALTIME ? NULL : link_light_texture(loader, link, TEXTURE_CUBE, "reflection probe's texture");
    if (mode != PROBE_REALTIME && !cube) return !loader->error->kind;
    Vec3 position = mat4_column(scene_node(&loader->scene, placing_node(placing, element_entity(component)))->rest, 3);
    Vec3 centre = position + datum_vector(datum_find(fields, "m_BoxOffset"), 0).xyz;
    Vec3 half = __builtin_elementwise_abs(datum_vector(datum_find(fields, "m_BoxSize"), 10).xyz) / 2;
    float near = fmaxf(datum_float_at(fields, "m_NearClip", 0.3f), 1e-3f);
    *LIST_PUSH(&loader->arena, loader->scene.lighting.reflection_probes) = (ReflectionProbe){
        .position = position,
        .box = {.low = centre - half, .high = centre + half},
        .importance = (int16_t)datum_integer_at(fields, "m_Importance", 1),
        .intensity = datum_float_at(fields, "m_IntensityMultiplier", 1),
        .blend_distance = datum_float_at(fields, "m_BlendDistance", 1),
        .box_projection = datum_integer_at(fields, "m_BoxProjection", false),
        .cube = cube,
        .near = near,
        .far = fmaxf(datum_float_at(fields, "m_FarClip", 1000), 2 * near),
        .hidden_layers = layers_outside(datum_find(fields, "m_CullingMask")),
        .clears_to_colour = datum_integer_at(fields, "m_ClearFlags", 1) == PROBE_CLEARS_TO_COLOUR,
        .colour = datum_vector(datum_find(fields, "m_BackGroundColor"), 0),
    };
    return true;
}
