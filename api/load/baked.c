// A scene's LightingData asset: lightmaps, light probes, and which components they were baked for.
#include "api/load/unity.h"

#include "renderer/assets/primitives.h"

static const float *read_harmonics(Arena *arena, const Datum *datum) {
    if (datum_count(datum) != BAKED_HARMONICS) return NULL;
    float *numbers = ARENA_NEW(arena, float, BAKED_HARMONICS);
    for (size_t i = 0; i < BAKED_HARMONICS; i++)
        numbers[i] = (float)maths_clamp(datum_number(datum_item(datum, i), 0), -1e6, 1e6);
    return numbers;
}

// `values` runs beside `ids`, though old files lack some such lists.
static void note_components(Placing *placing, const Datum *ids, const Datum *values) {
    for (size_t i = 0; i < datum_count(ids); i++) {
        const Datum *id = datum_item(ids, i), *value = datum_item(values, i);
        const Element *element = prefab_element(placing->prefab, datum_integer_at(id, "targetPrefab", 0),
                                                datum_integer_at(id, "targetObject", 0));
        table_set(&placing->baked, &placing->loader->arena, (uintptr_t)element, value ? value : id);
    }
}

static const Texture *load_map(Placing *placing, const Datum *reference) {
    return link_light_texture(placing->loader, file_link(placing->lighting_data, reference), TEXTURE_2D,
                              "lightmap texture");
}

// Without all of them, the scene is lit as if it had never been baked.
static void load_lightmaps(Placing *placing, const Datum *list) {
    Loader *loader = placing->loader;
    DATUM_EACH(saved, list) {
        Lightmap map = {.colour = load_map(placing, datum_find(saved, "m_Lightmap"))};
        if (!map.colour) {
            loader->scene.lighting.lightmaps.count = 0;
            return;
        }
        map.direction = load_map(placing, datum_find(saved, "m_DirLightmap"));
        *LIST_PUSH(&loader->arena, loader->scene.lighting.lightmaps) = map;
    }
}

static void load_light_probes(Loader *loader, const Datum *probes) {
    const Datum *positions = datum_find(probes, "m_Data.m_Positions"),
                *values = datum_find(probes, "m_BakedCoefficients");
    for (size_t i = 0; i < datum_count(positions); i++) {
        LightProbe probe = {.position = datum_vector(datum_item(positions, i), 0).xyz,
                            .harmonics = read_harmonics(&loader->arena, datum_item(values, i))};
        if (probe.harmonics) *LIST_PUSH(&loader->arena, loader->scene.lighting.light_probes) = probe;
    }
}

bool load_baked_light(Placing *placing) {
    Loader *loader = placing->loader;
    const RequestFields *request = loader->request->fields;
    const Datum *settings = document_first(placing->prefab->document, CLASS_LIGHTMAP_SETTINGS);
    const Datum *reference = datum_find(settings, "m_LightingDataAsset");
    AssetLink link =
        file_link(placing->prefab->file, reference ? reference : datum_find(settings, "m_LightmapSnapshot"));
    if (unity_reference_is_built_in(&link.reference))
        return true; // A new scene's, which holds the default sky's light.
    const Datum *data = link_fields(loader, link, "file of baked light", &placing->lighting_data);
    if (!data) return !loader->error->kind;
    note_components(placing, datum_find(data, "m_BakedReflectionProbes"),
                    datum_find(data, "m_BakedReflectionProbeCubemaps"));
    // What was baked is not the light that such a request asks for.
    if (request->has.lights || request->has.ambient) return true;
    note_components(placing, datum_find(data, "m_LightmappedRendererDataIDs"),
                    datum_find(data, "m_LightmappedRendererData"));
    note_components(placing, datum_find(data, "m_Lights"), datum_find(data, "m_LightBakingOutputs"));
    loader->scene.lighting.baked_sky = read_harmonics(&loader->arena, datum_find(data, "m_BakedAmbientProbeInLinear"));
    load_lightmaps(placing, datum_find(data, "m_Lightmaps"));
    load_light_probes(loader, link_fields(loader, file_link(placing->lighting_data, datum_find(data, "m_LightProbes")),
                                          "set of light probes", NULL));
    return !loader->error->kind;
}

// Unity unwraps some meshes as it imports them, and keeps the result only in its Library folder.
static bool has_lightmap_uvs(Loader *loader, AssetLink link, const Mesh *mesh) {
    if (unity_reference_is_built_in(&link.reference))
        return mesh->uvs[1] || mesh == mesh_built_in("plane") || mesh == mesh_built_in("quad");
    const File *file = link_file(loader, link, "mesh");
    return !file || !datum_integer_at(loader_meta(loader, file), "ModelImporter.meshes.generateSecondaryUV", false);
}

void give_lightmap(Placing *placing, const Element *renderer, AssetLink mesh, Object *object) {
    Loader *loader = placing->loader;
    const Datum *baked = table_get(&placing->baked, (uintptr_t)renderer);
    uint64_t index = (uint64_t)datum_integer_at(baked, "lightmapIndex", -1);
    if (index >= loader->scene.lighting.lightmaps.count) return;
    if (has_lightmap_uvs(loader, mesh, object->mesh)) {
        object->lightmap = (uint32_t)index + 1;
        object->lightmap_tiling = datum_vector(datum_find(baked, "lightmapST"), vec4(1, 1, 0, 0));
    } else if (!placing->lost_lightmaps) {
        placing->lost_lightmaps = true;
        loader_warn(loader,
                    "%s: lightmaps are skipped on meshes that Unity unwraps itself, such as that of \"%.100s\"; those "
                    "are lit as moving objects are",
                    placing->prefab->file->name, element_entity(renderer)->name);
    }
}
