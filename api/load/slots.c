// What a model's material slots wear: the project's .mat for each, or else the look that the file gives it.
#include "api/load/models.h"

#include "api/staging/traits.h"
#include "renderer/base/path.h"

#include <string.h>

// Returns whether the .meta file maps the slot. `*mat` is then NULL if that material is missing.
static bool find_mapped_material(Loader *loader, const LoadedModel *model, const ModelSlot *slot, const File **mat) {
    DATUM_EACH(entry, datum_find(model->importer, "externalObjects")) {
        UnityReference reference = datum_reference(datum_find(entry, "second"));
        if (!reference.file_id || strcmp(datum_text(datum_find(entry, "first.name")), slot->name) != 0) continue;
        const char *type = datum_text(datum_find(entry, "first.type"));
        if (*type && strcmp(type, "UnityEngine:Material") != 0) continue;
        *mat = files_find(loader->request->files, FILE_BY_GUID, reference.guid, model->file->name, loader->error);
        if (*mat && asset_kind((*mat)->name) == ASSET_MATERIAL) return true;
        loader_warn(loader, "%s: the material for the slot \"%s\" (GUID %s) is missing", model->file->name, slot->name,
                    reference.guid);
        *mat = NULL;
        return true;
    }
    return false;
}

static const char *stem_of(Arena *arena, const char *path) {
    const char *name = path_base_name(path), *dot = strrchr(name, '.');
    return arena_copy(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

// With external materials, which were all that Unity had until 2017, the .meta file says what they are named after.
static const char *legacy_name(Loader *loader, const LoadedModel *model, const ModelSlot *slot) {
    enum { BY_TEXTURE, BY_MATERIAL, BY_MODEL_AND_MATERIAL, BY_TEXTURE_OR_BOTH };
    if (!model->importer || datum_integer_at(model->importer, "materials.materialLocation", 0)) return slot->name;
    if (model->asset->missing_files.count) return "defaultMat"; // An OBJ without its library has no other.
    int64_t naming = datum_integer_at(model->importer, "materials.materialName", BY_MATERIAL);
    const ModelTexture *texture = model_base_texture(slot);
    if (texture && (naming == BY_TEXTURE || naming == BY_TEXTURE_OR_BOTH))
        return stem_of(&loader->arena, texture->path);
    if (naming < BY_MODEL_AND_MATERIAL) return slot->name;
    return arena_format(&loader->arena, "%s-%s", stem_of(&loader->arena, model->file->name), slot->name);
}

// As Unity searches: in a Materials folder beside the model or above it, then anywhere.
static const File *find_named_material(Loader *loader, const LoadedModel *model, const char *stem) {
    Files *files = loader->request->files;
    char *name = arena_format(&loader->arena, "Materials/%s.mat", stem);
    for (char *at = name + strlen("Materials/"); (at = strpbrk(at, "/\\:*?\"<>|"));) *at = '_';
    Path folder = path_folder(model->file->name);
    for (; *folder.text && strcmp(folder.text, "/") != 0; folder = path_folder(folder.text)) {
        const File *mat = files_find(files, FILE_BY_PATH, path_join(folder.text, name).text, NULL, loader->error);
        if (mat || loader->error->kind) return mat;
        if (!strcmp(path_base_name(folder.text), "Assets")) break;
    }
    Error ambiguity = {};
    const File *mat = files_find(files, FILE_BY_PATH, name, model->file->name, &ambiguity);
    if (ambiguity.kind) loader_warn(loader, "%s: %s", model->file->name, ambiguity.message);
    return mat;
}

static bool imports_materials(const LoadedModel *model) {
    return datum_integer_at(model->importer, "materials.importMaterials", 1) &&
           datum_integer_at(model->importer, "materials.materialImportMode", 1);
}

const File *find_slot_material(Loader *loader, const LoadedModel *model, const ModelSlot *slot) {
    const File *mat = NULL;
    if (model->file == staging_file(model->file->name) || !imports_materials(model) ||
        find_mapped_material(loader, model, slot, &mat))
        return mat;
    const char *name = legacy_name(loader, model, slot);
    mat = find_named_material(loader, model, name);
    return mat || name == slot->name || loader->error->kind ? mat : find_named_material(loader, model, slot->name);
}

// The request did not ask for this .mat, so one that cannot be used leaves the slot as the model has it.
static bool load_found_material(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model,
                                const ModelSlot *slot) {
    const File *mat = find_slot_material(loader, model, slot);
    if (!mat || load_saved_material(loader, loaded, mat)) return !loader->error->kind;
    if (loader->error->kind != ERROR_CONTENT || loaded->material.shader || loader->error->place.line) return false;
    loader_warn(loader, "%s", loader->error->message);
    *loader->error = (Error){};
    return true;
}

static bool load_slot_texture(Loader *loader, LoadedMaterial *material, const char *property, const LoadedModel *model,
                              const ModelTexture *texture) {
    if (!property || !texture || request_replaces_texture(material, property)) return true;
    const File *file = texture->image ? &model->asset->images.items[texture->image - 1]
                                      : files_find(loader->request->files, FILE_BY_PATH, texture->path,
                                                   model->file->name, loader->error);
    if (!file) {
        loader_warn(loader, "%s: its texture %s is missing", model->file->name, texture->path);
        return !loader->error->kind;
    }
    TextureUse *use = texture_use(loader, material, property);
    use->value.tiling = (Vec2){texture->tiling[0], texture->tiling[1]};
    use->value.offset = (Vec2){texture->offset[0], texture->offset[1]};
    if (!texture_use_file(loader, material, use, file)) return false;
    if (texture->is_data) use->options.srgb = false;
    if (!use->has_settings) use->value.sampler = texture->sampler;
    return true;
}

static const char *main_texture_of(const Shader *shader) {
    for (size_t i = 0; i < shader->properties.count; i++)
        if (property_is_main_texture(&shader->properties.items[i])) return shader->properties.items[i].name;
    return shader_spells(shader, "_MainTex") ? "_MainTex" : NULL;
}

// Where materials are not imported, Unity gives every slot its Default-Material, or URP's grey one.
static bool load_own_look(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model, const ModelSlot *slot) {
    const char *shader = slot->shading == SHADING_MTOON ? "stage/mtoon.shader" : "stage/model.shader";
    if (!(loaded->material.shader = load_shader_file(loader, staging_file(shader)))) return false;
    if (!imports_materials(model))
        return set_numbers(loader, loaded, "_Glossiness", (float[]){0.5f}, 1) &&
               set_numbers(loader, loaded, "_BaseColor", (float[]){0.5f, 0.5f, 0.5f, 1}, 4);
    for (size_t i = 0; i < model->asset->missing_files.count; i++)
        loader_warn(loader, "%s: its file %s is missing", model->file->name, model->asset->missing_files.items[i]);
    EACH_ITEM(value, slot->values) {
        const ShaderProperty *declared = shader_property(loaded->material.shader, value->property);
        if (declared && declared->type < PROPERTY_2D)
            set_numbers(loader, loaded, value->property, value->numbers, declared->type >= PROPERTY_COLOR ? 4 : 1);
    }
    EACH_ITEM(texture, slot->textures)
        if (!load_slot_texture(loader, loaded, texture->property, model, texture)) return false;
    if (slot->shading == SHADING_MTOON &&
        (!model_slot_number(slot, "_OutlineMode") || !model_slot_number(slot, "_OutlineWidth"))) {
        // The outline's pass is untagged, and the pipeline is not yet settled.
        *LIST_PUSH(&loader->arena, loaded->material.disabled_passes) = "Always";
        *LIST_PUSH(&loader->arena, loaded->material.disabled_passes) = "SRPDefaultUnlit";
    }
    loaded->material.has_queue = slot->queue;
    loaded->material.queue = (int)slot->queue;
    return true;
}

bool dress_for_slot(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model, const ModelSlot *slot) {
    const Shader *shader = loaded->material.shader;
    if (shader) return load_slot_texture(loader, loaded, main_texture_of(shader), model, model_base_texture(slot));
    return load_found_material(loader, loaded, model, slot) &&
           (loaded->mat || load_own_look(loader, loaded, model, slot));
}

const Material *load_slot_material(Loader *loader, const LoadedModel *model, uint32_t slot) {
    static const MaterialFields NONE = {};
    if (model->materials[slot]) return model->materials[slot];
    LoadedMaterial *loaded = load_material(loader, &NONE, model, &model->asset->slots.items[slot]);
    return model->materials[slot] = loaded ? &loaded->material : NULL;
}
