// The materials that renderers refer to: .mat files, embedded ones, a model's own and Unity's.
#include "api/load/unity.h"

#include "api/load/models.h"
#include "api/problem/text.h"
#include "renderer/base/path.h"
#include "renderer/formats/built_in.h"

#include <string.h>

enum { PARTICLES_DEFAULT_ID = 10308, SPRITES_DEFAULT_ID = 10754 };

typedef enum Wearing { ON_MESH, ON_SPRITE, ON_PARTICLES } Wearing;

static const MaterialFields AS_SAVED = {};

// Unity's own are files of ours.
static const File *material_file(Loader *loader, AssetLink link) {
    const File *own =
        unity_reference_is_built_in(&link.reference) ? unity_material_by_id(link.reference.file_id) : NULL;
    return own ? own : link_file(loader, link, "material");
}

// Where a .mat file has one material, its id is of no account.
static int64_t id_within(const File *file, AssetLink link) {
    return asset_kind(file->name) == ASSET_MATERIAL ? 0 : link.reference.file_id;
}

static const ModelSlot *find_slot(Loader *loader, const File *file, int64_t id, const LoadedModel **model) {
    ptrdiff_t slot = prefab_model_part(loader_prefabs(loader), file, CLASS_MATERIAL, id);
    *model = loader->error->kind ? NULL : load_model(loader, file, MODEL_IDLE_SHAPES);
    if (*model && slot >= 0) return &(*model)->asset->slots.items[slot];
    error_set(loader->error, ERROR_CONTENT, "%s: it has no material with the fileID %lld", file->name, (long long)id);
    return NULL;
}

static LoadedMaterial *load_linked(Loader *loader, const File *file, int64_t id, const MaterialFields *dress) {
    if (dress->mat || dress->effect || (dress->shader && !file)) return load_material(loader, dress, NULL, NULL);
    if (!file) return NULL;
    if (text_has_extension(file->name, "sbsar"))
        error_set(loader->error, ERROR_CONTENT, "%s: Substance materials are not read", file->name);
    if (loader->error->kind) return NULL;
    if (asset_kind(file->name) != ASSET_MODEL)
        return load_material_over(loader, dress, (LoadedMaterial){.mat = file, .mat_id = id});
    const LoadedModel *model;
    const ModelSlot *slot = find_slot(loader, file, id, &model);
    return slot ? load_material(loader, dress, model, slot) : NULL;
}

static LoadedMaterial *load_or_stand_in(Loader *loader, LoadedMaterial wanted) {
    const MaterialFields *dress = wanted.fields;
    bool is_requested = dress->mat || dress->effect || dress->shader;
    LoadedMaterial *loaded = load_linked(loader, wanted.mat, wanted.mat_id, dress);
    if (!loaded && !is_requested && loader_forgive(loader, "a plain material stands in")) {
        *(loaded = ARENA_NEW(&loader->arena, LoadedMaterial, 1)) = wanted;
        if (wanted.mat && asset_kind(wanted.mat->name) == ASSET_MODEL) loaded->mat = NULL;
        if (!make_stand_in(loader, loaded)) return NULL;
        *LIST_PUSH(&loader->arena, loader->materials) = loaded;
    }
    if (!loaded) return NULL;
    loaded->is_linked = !is_requested;
    loaded->is_sprite = wanted.is_sprite;
    loaded->is_particle = wanted.is_particle;
    return loaded;
}

static const Material *load_once(Loader *loader, AssetLink link, const MaterialFields *dress, Wearing wearing,
                                 const File *picture) {
    const File *file = dress && (dress->mat || dress->effect) ? NULL : material_file(loader, link);
    if (!file && wearing) file = unity_material_by_id(wearing == ON_SPRITE ? SPRITES_DEFAULT_ID : PARTICLES_DEFAULT_ID);
    int64_t id = file ? id_within(file, link) : 0;
    uint64_t key = link_key(file, id, dress) ^ link_key(picture, wearing == ON_SPRITE, NULL);
    LoadedMaterial *loaded = table_get(&loader->unity.materials, key);
    if (loaded) return &loaded->material;
    LoadedMaterial wanted = {.fields = dress ? dress : &AS_SAVED,
                             .mat = file,
                             .mat_id = id,
                             .is_sprite = wearing == ON_SPRITE,
                             .is_particle = wearing == ON_PARTICLES};
    if (loader->error->kind || !(loaded = load_or_stand_in(loader, wanted))) return NULL;
    table_set(&loader->unity.materials, &loader->arena, key, loaded);
    TextureUse *use = wearing == ON_SPRITE || picture ? texture_use(loader, loaded, "_MainTex") : NULL;
    if (use) *use = (TextureUse){.property = use->property, .value = TEXTURE_VALUE_DEFAULT};
    return !picture || texture_use_file(loader, loaded, use, picture) ? &loaded->material : NULL;
}

static void warn_if_empty(Loader *loader, AssetLink link, const MaterialFields *dress) {
    if (!link.reference.file_id && !(dress && (dress->mat || dress->effect || dress->shader)))
        loader_warn(loader, "%s: a renderer has an empty slot for a material; a plain material stands in",
                    link.from->name);
}

const Material *link_material(Loader *loader, AssetLink link, const MaterialFields *dress) {
    warn_if_empty(loader, link, dress);
    return load_once(loader, link, dress, ON_MESH, NULL);
}

const Material *link_particle_material(Loader *loader, AssetLink link, const MaterialFields *dress,
                                       const File *picture) {
    warn_if_empty(loader, link, dress);
    return load_once(loader, link, dress, ON_PARTICLES, picture);
}

const Material *link_sprite_material(Loader *loader, AssetLink link, const MaterialFields *dress, const File *picture) {
    return load_once(loader, link, dress, ON_SPRITE, picture);
}

const Material *link_sky_material(Loader *loader, AssetLink link) {
    const File *file = material_file(loader, link);
    LoadedMaterial *loaded = file ? load_linked(loader, file, id_within(file, link), &AS_SAVED) : NULL;
    if (loaded) loaded->is_linked = true;
    loader_forgive(loader, "the default sky stands in");
    return loaded ? &loaded->material : NULL;
}

const char *link_material_name(Loader *loader, AssetLink link) {
    const File *file = material_file(loader, link);
    if (!file) return "";
    const LoadedModel *model;
    const char *name = path_base_name(file->name);
    AssetKind kind = asset_kind(file->name);
    if (kind == ASSET_MESH || kind == ASSET_PREFAB || kind == ASSET_SCENE)
        return datum_text(datum_find(link_fields(loader, link, "material", NULL), "m_Name"));
    const char *dot = strrchr(name, '.');
    if (kind != ASSET_MODEL) return dot ? arena_copy(&loader->arena, name, (size_t)(dot - name)) : name;
    const ModelSlot *slot = find_slot(loader, file, link.reference.file_id, &model);
    loader_forgive(loader, "a plain material stands in");
    return slot ? slot->name : "";
}
