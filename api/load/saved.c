// Values that files bring: a Unity .mat, and a shader's default textures.
#include "api/load/loader.h"

#include "api/load/absent.h"
#include "api/load/urp_material.h"
#include "api/problem/text.h"
#include "api/staging/samples.h"
#include "renderer/assets/shader/graph.h"
#include "renderer/formats/built_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTICLE_SURFACE_ID = 210, PARTICLE_UNLIT_ID = 211 };
enum { DEEPEST_VARIANT = 16 };

const File *find_asset(Loader *loader, const UnityReference *reference, const File *from) {
    return files_find(loader->request->files, FILE_BY_GUID, reference->guid, from->name, loader->error);
}

const char *describe_missing(Loader *loader, const UnityReference *reference, const File *from) {
    const char *wanted = arena_format(&loader->arena, "%s.meta", reference->guid);
    const File *meta = files_find(loader->request->files, FILE_BY_GUID, wanted, from->name, &(Error){});
    if (!meta) return arena_format(&loader->arena, "GUID %s", reference->guid);
    return arena_format(&loader->arena, "%.*s, GUID %s", (int)(strlen(meta->name) - strlen(".meta")), meta->name,
                        reference->guid);
}

// The standard particle shaders have twins for distortion, so that other materials are spared its GrabPass.
static const File *built_in_shader(const MaterialAsset *asset) {
    int64_t id = asset->shader.file_id;
    for (size_t i = 0; (id == PARTICLE_SURFACE_ID || id == PARTICLE_UNLIT_ID) && i < asset->keywords.count; i++)
        if (!strcmp(asset->keywords.items[i], "EFFECT_BUMP")) return unity_shader_by_id(-id);
    return unity_shader_by_id(id);
}

static Shader *load_saved_shader(Loader *loader, const MaterialAsset *asset, const File *mat) {
    const UnityReference *reference = &asset->shader;
    bool built_in = unity_reference_is_built_in(reference);
    bool sought = reference->file_id && !is_refused_by_guid(asset);
    const File *file = built_in ? built_in_shader(asset) : sought ? find_asset(loader, reference, mat) : NULL;
    if (file) return load_shader_file(loader, file);
    const char *name = unity_built_in_shader(reference);
    if (built_in)
        error_set(loader->error, ERROR_CONTENT, "%s: it uses Unity's built-in shader %s, which shadercast lacks",
                  mat->name, name ? name : arena_format(&loader->arena, "number %lld", (long long)reference->file_id));
    else
        refuse_absent_shader(loader, asset, mat,
                             reference->file_id ? describe_missing(loader, reference, mat) : "none");
    return NULL;
}

// A texture that the request replaces is not missed.
bool request_replaces_texture(const LoadedMaterial *material, const char *property) {
    const PropertyFields *given = material_fields_property(material->fields, property);
    return given && given->file;
}

static const char *built_in_texture(int64_t file_id) {
    switch (file_id) {
    case 10300: return "sample:particle";
    case 10305: return "sample:unity-checker";
    case 10307: return "sample:white-particle";
    case 10309: return "sample:unity-gray-checker";
    default: return NULL;
    }
}

// One of the objects in a file of Unity's own.
static bool use_saved_texture(Loader *loader, LoadedMaterial *material, TextureUse *use, const File *file, int64_t id) {
    bool used = texture_use_file(loader, material, use, file);
    use->options.object_id = id;
    return used;
}

// What a clone holds for a file that was never fetched.
static bool is_lfs_pointer(const File *file) {
    static const char START[] = "version https://git-lfs";
    return !strncmp(file->bytes, START, strlen(START));
}

static bool load_saved_texture(Loader *loader, LoadedMaterial *material, const SavedProperty *saved, const File *mat) {
    TextureUse *use = texture_use(loader, material, saved->name);
    *use = (TextureUse){
        .property = saved->name,
        .value = {.tiling = {saved->value[0], saved->value[1]}, .offset = {saved->value[2], saved->value[3]}}};
    const UnityReference *reference = &saved->texture;
    if (!reference->file_id || request_replaces_texture(material, saved->name)) return true;
    if (unity_reference_is_built_in(reference)) {
        const char *sample = built_in_texture(reference->file_id);
        if (sample) return (use->value.texture = sample_texture(sample, loader->linear, loader->error));
        loader_warn(loader, "%s: the texture for %s is one of Unity's own (number %lld), which shadercast lacks",
                    mat->name, saved->name, (long long)reference->file_id);
        return true;
    }
    if (!*reference->guid) return use_saved_texture(loader, material, use, mat, reference->file_id);
    const File *file = find_asset(loader, reference, mat);
    if (file && is_lfs_pointer(file)) {
        loader_warn(loader, "%s: the texture for %s is missing: %s is a Git LFS pointer (run `git lfs pull`)",
                    mat->name, saved->name, file->name);
        return true;
    }
    if (file && text_has_extension(file->name, "asset"))
        return use_saved_texture(loader, material, use, file, reference->file_id);
    if (file && asset_kind(file->name) == ASSET_IMAGE) return texture_use_file(loader, material, use, file);
    if (file)
        loader_warn(loader, "%s: the texture for %s, %s, is of a kind that shadercast does not read", mat->name,
                    saved->name, file->name);
    else
        loader_warn(loader, "%s: the texture for %s (%s) is missing", mat->name, saved->name,
                    describe_missing(loader, reference, mat));
    return !loader->error->kind;
}

static SavedKind kind_of(const ShaderProperty *declared) {
    return declared->type >= PROPERTY_2D      ? SAVED_TEXTURE
           : declared->type >= PROPERTY_COLOR ? SAVED_VECTOR
                                              : SAVED_NUMBER;
}

static TextList graph_attribute(const Shader *shader, const ShaderProperty *property, const char *name) {
    for (size_t i = 0; shader_generated(shader) && i < property->attributes.count; i++)
        if (!strcmp(property->attributes.items[i].name, name)) return property->attributes.items[i].arguments;
    return (TextList){};
}

// The properties of a graph from 2018, by the hashes of the other names that they may have.
static Table index_other_names(Loader *loader, const Shader *shader) {
    Table properties = {};
    EACH_ITEM(property, shader->properties) {
        TextList names = graph_attribute(shader, property, "SavedAs");
        EACH_ITEM(name, names) table_set(&properties, &loader->arena, table_hash_text(*name), property);
    }
    return properties;
}

// A graph names its own, which stand wherever a .mat says nothing.
static bool load_graph_textures(Loader *loader, LoadedMaterial *material) {
    const Shader *shader = material->material.shader;
    EACH_ITEM(property, shader->properties) {
        TextList asset = graph_attribute(shader, property, "DefaultTexture");
        bool is_wanted = asset.count == 2;
        for (size_t i = 0; is_wanted && i < material->textures.count; i++)
            is_wanted = strcmp(material->textures.items[i].property, property->name) != 0;
        if (!is_wanted) continue;
        SavedProperty saved = {
            .name = property->name, .value = {1, 1}, .texture.file_id = strtoll(asset.items[1], NULL, 10)};
        snprintf(saved.texture.guid, sizeof saved.texture.guid, "%s", asset.items[0]);
        if (!load_saved_texture(loader, material, &saved, shader->file)) return false;
        texture_use(loader, material, property->name)->optional = true;
    }
    return true;
}

// A variant's parents come first.
static const MaterialAsset *load_saved_values(Loader *loader, LoadedMaterial *material, const File *mat, int depth) {
    const MaterialAsset *asset = assets_material(loader->assets, mat, depth ? 0 : material->mat_id, loader->error);
    if (!asset) return NULL;
    if (!material->material.shader && !(material->material.shader = load_saved_shader(loader, asset, mat))) return NULL;
    if (!(asset = upgrade_urp_material(loader, asset, material->material.shader, mat))) return NULL;
    if (asset->parent.file_id) {
        const File *parent = depth < DEEPEST_VARIANT ? find_asset(loader, &asset->parent, mat) : NULL;
        if (!parent) loader_warn(loader, "%s: its parent material (GUID %s) is missing", mat->name, asset->parent.guid);
        if (loader->error->kind || (parent && !load_saved_values(loader, material, parent, depth + 1))) return NULL;
    }
    Table renamed = index_other_names(loader, material->material.shader);
    for (size_t i = 0; i < asset->property_count; i++) {
        SavedProperty saved = asset->properties[i];
        const ShaderProperty *declared = shader_property(material->material.shader, saved.name);
        if (!declared && (declared = table_get(&renamed, table_hash_text(saved.name)))) saved.name = declared->name;
        if (!declared || kind_of(declared) != saved.kind) continue;
        if (saved.kind != SAVED_TEXTURE)
            set_numbers(loader, material, saved.name, saved.value, saved.kind == SAVED_VECTOR ? 4 : 1)->saved = true;
        else if (!load_saved_texture(loader, material, &saved, mat))
            return NULL;
    }
    return asset;
}

bool load_saved_material(Loader *loader, LoadedMaterial *loaded, const File *mat) {
    const MaterialAsset *asset = load_saved_values(loader, loaded, mat, 0);
    if (!asset || !load_graph_textures(loader, loaded)) return false;
    loaded->mat = mat;
    Material *material = &loaded->material;
    material->saved_keywords = true;
    for (size_t i = 0; i < asset->keywords.count; i++)
        *LIST_PUSH(&loader->arena, material->keywords) = asset->keywords.items[i];
    for (size_t i = 0; i < asset->disabled_passes.count; i++)
        *LIST_PUSH(&loader->arena, material->disabled_passes) = asset->disabled_passes.items[i];
    material->has_queue = asset->queue >= 0;
    material->queue = asset->queue;
    return true;
}

bool load_default_textures(Loader *loader, LoadedMaterial *material) {
    const Shader *shader = material->material.shader;
    if (shader_is_built_in(shader->file)) return true;
    if (shader_generated(shader)) return load_graph_textures(loader, material);
    // They are a convenience of Unity's editor, so nothing about them is an error. Most .meta files have none.
    Error ignored = {};
    const char *name = arena_format(&loader->arena, "%s.meta", shader->file->name);
    const File *meta = files_find(loader->request->files, FILE_BY_PATH, name, NULL, &ignored);
    const ImportSettings *settings = meta && strstr(meta->bytes, "fileID") && strstr(meta->bytes, "type: ")
                                         ? assets_import_settings(loader->assets, meta, &ignored)
                                         : NULL;
    for (size_t i = 0; settings && i < settings->reference_count; i++) {
        const NamedReference *named = &settings->references[i];
        const ShaderProperty *declared = shader_property(shader, named->name);
        if (!declared || declared->type < PROPERTY_2D || !named->reference.file_id) continue;
        const File *file =
            files_find(loader->request->files, FILE_BY_GUID, named->reference.guid, meta->name, &ignored);
        if (!file || asset_kind(file->name) != ASSET_IMAGE) continue;
        TextureUse *use = texture_use(loader, material, named->name);
        if (!texture_use_file(loader, material, use, file)) return false;
        use->optional = true;
    }
    return true;
}
