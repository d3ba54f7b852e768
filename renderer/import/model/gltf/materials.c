// A glTF's materials. Its colours are linear, and a slot's are sRGB.
#include "renderer/import/model/gltf/document.h"

#include <string.h>

#define GLOSSY "extensions.KHR_materials_pbrSpecularGlossiness"

static const struct {
    const char *path, *property, *place;
    bool is_data;
} MAPS[] = {
    {"normalTexture", "_BumpMap", "_BumpPlace", true},
    {"emissiveTexture", "_EmissionMap", "_EmissionPlace", false},
    {"pbrMetallicRoughness.metallicRoughnessTexture", "_MetallicRoughnessMap", "_MetallicRoughnessPlace", true},
    {"occlusionTexture", "_OcclusionMap", "_OcclusionPlace", true},
};
enum { MTOON_MAPS = 2 }; // MToon has only the first of them.

const cJSON *gltf_base_use(const cJSON *material) {
    return gltf_find(material,
                     gltf_find(material, GLOSSY) ? GLOSSY ".diffuseTexture" : "pbrMetallicRoughness.baseColorTexture");
}

uint32_t gltf_kept_uv_set(const cJSON *material) {
    if (uv_place_is_plain(gltf_uv_place(gltf_base_use(material)))) return 0;
    bool is_read[MESH_UV_SETS] = {};
    for (size_t i = 0; i < COUNT_OF(MAPS); i++)
        if (gltf_find(material, MAPS[i].path)) is_read[gltf_uv_place(gltf_find(material, MAPS[i].path)).set] = true;
    uint32_t spare = is_read[0] ? MESH_UV_SETS - 1 : 0;
    while (spare && is_read[spare]) spare--;
    return spare;
}

static void add_maps(Gltf *gltf, const cJSON *material, ModelSlot *slot, size_t count) {
    const cJSON *base = gltf_base_use(material);
    UvPlace place = gltf_uv_place(base);
    gltf_add_texture(gltf, slot, "_MainTex", gltf_find(base, "index"),
                     uv_place_is_plain(place) ? place : gltf_uv_place(NULL));
    for (size_t i = 0; i < count; i++) {
        const cJSON *use = gltf_find(material, MAPS[i].path);
        place = gltf_uv_place(use);
        ModelTexture *texture = gltf_add_texture(gltf, slot, MAPS[i].property, gltf_find(use, "index"), place);
        if (!texture) continue;
        texture->is_data = MAPS[i].is_data;
        uint32_t set = place.set ? place.set : gltf_kept_uv_set(material);
        slot_set_vector(gltf->importer, slot, MAPS[i].place, vec4(place.turn.x, place.turn.y, (float)set, 0));
    }
}

static void add_colours(Importer *importer, const cJSON *material, ModelSlot *slot) {
    const char *base = gltf_find(material, GLOSSY) ? GLOSSY ".diffuseFactor" : "pbrMetallicRoughness.baseColorFactor";
    const char *mode = gltf_text(material, "alphaMode");
    double strength = gltf_number(material, "extensions.VRMC_materials_hdr_emissiveMultiplier.emissiveMultiplier", 1);
    strength = gltf_number(material, "extensions.KHR_materials_emissive_strength.emissiveStrength", strength);
    Vec3 emission = gltf_vector(material, "emissiveFactor", 0).rgb * (float)strength;
    slot_set_vector(importer, slot, "_Color", colour_to_srgb(gltf_vector(material, base, 1)));
    slot_set_vector(importer, slot, "_EmissionColor", colour_to_srgb(vec3_extend(emission, 1)));
    slot_set_number(importer, slot, "_BumpScale", (float)gltf_number(material, "normalTexture.scale", 1));
    slot_set_number(importer, slot, "_Cull", gltf_number(material, "doubleSided", 0) != 0 ? 0 : 2);
    slot_set_alpha(importer, slot,
                   !strcmp(mode, "MASK")    ? SLOT_CUTOUT
                   : !strcmp(mode, "BLEND") ? SLOT_BLENDED
                                            : SLOT_OPAQUE,
                   (float)gltf_number(material, "alphaCutoff", 0.5));
}

// A primitive with no material, and a specular one, are drawn as a rough non-metal.
static void add_finish(Importer *importer, const cJSON *material, ModelSlot *slot) {
    bool is_metallic = material && !gltf_find(material, GLOSSY);
    float smoothness = is_metallic ? 1 - (float)gltf_number(material, "pbrMetallicRoughness.roughnessFactor", 1) : 0.3f;
    slot_set_number(importer, slot, "_Metallic",
                    is_metallic ? (float)gltf_number(material, "pbrMetallicRoughness.metallicFactor", 1) : 0);
    slot_set_number(importer, slot, "_Glossiness", smoothness);
    slot_set_number(importer, slot, "_Smoothness", smoothness);
    slot_set_number(importer, slot, "_OcclusionStrength", (float)gltf_number(material, "occlusionTexture.strength", 1));
    slot_set_number(importer, slot, "_Unlit", gltf_find(material, "extensions.KHR_materials_unlit") != NULL);
    slot_set_number(importer, slot, "_VertexColor", 1);
}

uint32_t gltf_slot(Gltf *gltf, GltfItem *material) {
    Importer *importer = gltf->importer;
    if (!material) material = &gltf->no_material;
    if (material->slot) return material->slot - 1;
    ModelSlot *slot = importer_add_slot(importer, gltf_keep(gltf, gltf_text(material->json, "name")), SHADING_STANDARD);
    add_colours(importer, material->json, slot);
    if (!vrm_add_mtoon(gltf, material, slot)) add_finish(importer, material->json, slot);
    if (!vrm_has_own_maps(gltf, material))
        add_maps(gltf, material->json, slot, slot->shading == SHADING_MTOON ? MTOON_MAPS : COUNT_OF(MAPS));
    material->slot = (uint32_t)importer->model.slots.count;
    return material->slot - 1;
}
