// Follows a prefab's or a scene's references to files, meshes and pictures. As in Unity, one that is broken leaves out
// only what needs it.
#include "api/load/unity.h"

#include "api/load/models.h"
#include "renderer/assets/primitives.h"

#include <stdlib.h>

static const struct {
    int64_t id;
    const char *name;
} BUILT_IN_MESHES[] = {{10202, "cube"},    {10206, "cylinder"}, {10207, "sphere"},
                       {10208, "capsule"}, {10209, "plane"},    {10210, "quad"}};

const Document *loader_document(Loader *loader, const File *file) {
    const Document *document = table_get(&loader->unity.documents, (uintptr_t)file);
    if (!document && (document = assets_document(loader->assets, file, loader->error)))
        table_set(&loader->unity.documents, &loader->arena, (uintptr_t)file, document);
    return document;
}

const Datum *loader_meta(Loader *loader, const File *file) {
    static const Datum NOTHING;
    const Datum *top = table_get(&loader->unity.metas, (uintptr_t)file);
    if (top) return top;
    const File *meta = loader_meta_file(loader, file);
    const Document *document = meta ? loader_document(loader, meta) : NULL;
    top = document ? document_first(document, 0) : NULL;
    table_set(&loader->unity.metas, &loader->arena, (uintptr_t)file, top ? top : &NOTHING);
    return top;
}

const File *link_file(Loader *loader, AssetLink link, const char *what) {
    static const File NO_FILE;
    const UnityReference *reference = &link.reference;
    if (!reference->file_id || !*reference->guid) return reference->file_id ? link.from : NULL;
    if (unity_reference_is_built_in(reference)) {
        loader_warn(loader, "%s: a %s is one of Unity's own (number %lld), which shadercast lacks", link.from->name,
                    what, (long long)reference->file_id);
        return NULL;
    }
    uint64_t key = link_key(link.from, 0, NULL) ^ table_hash_text(reference->guid);
    const File *file = table_get(&loader->unity.files, key);
    if (file) return file == &NO_FILE ? NULL : file;
    file = find_asset(loader, reference, link.from);
    table_set(&loader->unity.files, &loader->arena, key, file ? file : &NO_FILE);
    if (!file && !loader->error->kind)
        loader_warn(loader, "%s: a %s (%s) is missing", link.from->name, what,
                    describe_missing(loader, reference, link.from));
    return file;
}

const Datum *link_fields(Loader *loader, AssetLink link, const char *what, const File **file) {
    const File *found = link_file(loader, link, what);
    const Document *document = found ? loader_document(loader, found) : NULL;
    const DocumentObject *object = document ? document_object(document, link.reference.file_id) : NULL;
    if (file) *file = found;
    if (found && !document) loader_forgive(loader, arena_format(&loader->arena, "that %s is left out", what));
    return object ? &object->fields : NULL;
}

static const Mesh *built_in_mesh(const UnityReference *reference) {
    for (size_t i = 0; unity_reference_is_built_in(reference) && i < COUNT_OF(BUILT_IN_MESHES); i++)
        if (BUILT_IN_MESHES[i].id == reference->file_id) return mesh_built_in(BUILT_IN_MESHES[i].name);
    return NULL;
}

// A file of Unity's own may embed thousands, so all are noted at the first look.
static void note_saved_meshes(Loader *loader, const File *file, const Model *model) {
    EACH_ITEM(node, model->nodes)
        if (node->mesh)
            table_set(&loader->unity.meshes, &loader->arena, link_key(file, strtoll(node->saved_name, NULL, 10), NULL),
                      node->mesh);
}

static const Mesh *find_mesh(Loader *loader, const File *file, int64_t id) {
    AssetKind kind = asset_kind(file->name);
    if (kind != ASSET_MODEL && kind != ASSET_MESH && kind != ASSET_PREFAB && kind != ASSET_SCENE) {
        error_set(loader->error, ERROR_CONTENT, "%s: it is a kind of model that shadercast does not read", file->name);
        return NULL;
    }
    const LoadedModel *model = load_model(loader, file, MODEL_IDLE_SHAPES);
    if (!model) return NULL;
    if (kind != ASSET_MODEL) {
        note_saved_meshes(loader, file, model->asset);
        return table_get(&loader->unity.meshes, link_key(file, id, NULL));
    }
    ptrdiff_t node = prefab_model_part(loader_prefabs(loader), file, CLASS_MESH, id);
    if (node >= 0) return model->asset->nodes.items[node].mesh;
    if (node == MESH_PART_MERGED) return NULL;
    error_set(loader->error, ERROR_CONTENT, "%s: it has no mesh with the fileID %lld", file->name, (long long)id);
    return NULL;
}

const Mesh *link_mesh(Loader *loader, AssetLink link) {
    static const Mesh UNUSABLE;
    const Mesh *mesh = built_in_mesh(&link.reference);
    const File *file = mesh ? NULL : link_file(loader, link, "mesh");
    if (!file) return mesh;
    uint64_t key = link_key(file, link.reference.file_id, NULL);
    if (!(mesh = table_get(&loader->unity.meshes, key))) {
        if (!(mesh = find_mesh(loader, file, link.reference.file_id)))
            loader_forgive(loader, "what shows that is left out");
        table_set(&loader->unity.meshes, &loader->arena, key, mesh ? mesh : &UNUSABLE);
    }
    return mesh == &UNUSABLE ? NULL : mesh;
}

const Texture *link_light_texture(Loader *loader, AssetLink link, TextureShape shape, const char *what) {
    const File *file = link_file(loader, link, what);
    if (!file) return NULL;
    const ImportSettings *settings = loader_import_settings(loader, file);
    ImageOptions options = settings ? settings->image : (ImageOptions){.srgb = true};
    options.shape = shape;
    options.gamma = !loader->linear;
    options.encodes_hdr = false;
    options.convolution = CONVOLVE_NONE;
    const ImageAsset *image = loader->error->kind ? NULL : assets_image(loader->assets, file, options, loader->error);
    if (image) loader_count_texture(loader, image->texture);
    loader_forgive(loader, arena_format(&loader->arena, "that %s is left out", what));
    return image ? image->texture : NULL;
}
