// A .unity file: its objects, then its settings for light, fog and the sky. The request's own fields come after.
#include "api/load/unity.h"

#include "api/load/motion.h"

enum { SKYBOX_COMPONENT = 45, DEFAULT_SKYBOX_ID = 10304, CLEARS_TO_SKY = 1, CLEARS_TO_COLOUR = 2 };

static Vec3 colour_at(const Datum *fields, const char *path, Vec3 otherwise) {
    return datum_vector(datum_find(fields, path), vec3_extend(otherwise, 1)).xyz;
}

static Fog read_fog(const Datum *settings) {
    if (!datum_integer_at(settings, "m_Fog", false)) return (Fog){};
    return (Fog){.mode = (FogMode)maths_clamp(datum_float_at(settings, "m_FogMode", FOG_EXP2), FOG_LINEAR, FOG_EXP2),
                 .colour = datum_vector(datum_find(settings, "m_FogColor"), FOG_DEFAULT.colour),
                 .density = datum_float_at(settings, "m_FogDensity", FOG_DEFAULT.density),
                 .start = datum_float_at(settings, "m_LinearFogStart", FOG_DEFAULT.start),
                 .end = datum_float_at(settings, "m_LinearFogEnd", FOG_DEFAULT.end)};
}

static void read_lighting(Loader *loader, const File *file, const Datum *settings, bool has_sky) {
    Lighting *lighting = &loader->scene.lighting;
    // Unity 4 had one colour and no modes.
    int64_t mode = datum_integer_at(settings, "m_AmbientMode", settings ? -1 : 0);
    lighting->ambient = mode == 1 ? AMBIENT_GRADIENT : mode == 0 && has_sky ? AMBIENT_SKY : AMBIENT_FLAT;
    lighting->sky = colour_at(settings, "m_AmbientSkyColor", colour_at(settings, "m_AmbientLight", lighting->sky));
    lighting->equator = colour_at(settings, "m_AmbientEquatorColor", lighting->equator);
    lighting->ground = colour_at(settings, "m_AmbientGroundColor", lighting->ground);
    lighting->sky_intensity = fmaxf(datum_float_at(settings, "m_AmbientIntensity", 1), 0);
    lighting->reflection_intensity = fmaxf(datum_float_at(settings, "m_ReflectionIntensity", 1), 0);
    bool is_custom = datum_integer_at(settings, "m_DefaultReflectionMode", 0);
    lighting->reflection = is_custom || !has_sky ? REFLECT_CUBE : REFLECT_SKY;
    AssetLink link = file_link(file, is_custom ? datum_find(settings, "m_CustomReflection") : NULL);
    lighting->cube = link_light_texture(loader, link, TEXTURE_CUBE, "reflection texture");
}

static AssetLink find_sky(const Placing *placing, const Datum *settings, const Element *camera) {
    const Element *own = camera ? entity_component(element_entity(camera), SKYBOX_COMPONENT) : NULL;
    AssetLink link = own && component_is_enabled(own) ? component_link(own, "m_CustomSkybox") : (AssetLink){};
    return link.reference.file_id ? link : file_link(placing->prefab->file, datum_find(settings, "m_SkyboxMaterial"));
}

static void load_sky(const Placing *placing, const Datum *settings, const Element *camera) {
    Loader *loader = placing->loader;
    Background *background = &loader->scene.background;
    const Datum *fields = camera ? &camera->fields : NULL;
    AssetLink link = find_sky(placing, settings, camera);
    bool has_sky = link.reference.file_id || !settings;
    bool is_default = unity_reference_is_built_in(&link.reference) && link.reference.file_id == DEFAULT_SKYBOX_ID;
    if (link.reference.file_id && !is_default) background->material = link_sky_material(loader, link);
    int64_t clears = datum_integer_at(fields, "m_ClearFlags", CLEARS_TO_SKY);
    background->kind = !has_sky || clears != CLEARS_TO_SKY ? BACKGROUND_COLOUR
                       : background->material              ? BACKGROUND_SKYBOX
                                                           : BACKGROUND_SKY;
    // A screen shows no alpha, and is black where nothing clears it.
    Vec3 colour = colour_at(fields, "m_BackGroundColor", vec3(0x31, 0x4D, 0x79) / 255);
    background->colour = vec3_extend(clears <= CLEARS_TO_COLOUR ? colour : 0, 1);
    if (!loader->error->kind) read_lighting(loader, placing->prefab->file, settings, has_sky);
}

static const Prefab *open_scene(Loader *loader, const RequestFields *request) {
    const JsonPath *path = &(JsonPath){.name = "scene"};
    const File *file = loader_find(loader, request->scene);
    if (!file) {
        loader_refuse_file(loader, path, request->scene, "");
        return NULL;
    }
    if (asset_kind(file->name) != ASSET_SCENE) {
        loader_refuse(loader, path, "%s is not a .unity file; give a prefab or a model as \"mesh\"", file->name);
        return NULL;
    }
    const Prefab *prefab = open_prefab(loader, file);
    if (!prefab) json_point_to(path, loader->error);
    return prefab;
}

bool load_scene_file(Loader *loader) {
    const RequestFields *request = loader->request->fields;
    if (!request->has.scene)
        return !request->camera.has.name ||
               loader_refuse(loader, FIELD_PATH(&request->camera, name), "a camera has a name only in a \"scene\"");
    Placing *placing = loader->unity.scene = ARENA_NEW(&loader->arena, Placing, 1);
    *placing = (Placing){.loader = loader, .prefab = open_scene(loader, request)};
    if (!placing->prefab || !choose_camera(placing) || !load_baked_light(placing)) return false;
    const Datum *settings = document_first(placing->prefab->document, CLASS_RENDER_SETTINGS);
    placing->sun = prefab_element(placing->prefab, 0, datum_integer_at(settings, "m_Sun.fileID", 0));
    NodeId root = scene_add_node(&loader->scene, &loader->arena, NODE_DEFAULT);
    if (!place_nodes(placing, root) || !place_components(placing)) return false;
    loader->scene.fog = read_fog(settings);
    load_sky(placing, settings, placing->camera);
    return !loader->error->kind;
}
