// A material: its shader, then values in layers, each over the last: the model's or the .mat's, then the request's.
#include "api/load/loader.h"

#include "api/problem/text.h"
#include "api/staging/traits.h"
#include "renderer/assets/effects.h"
#include "renderer/base/path.h"
#include "renderer/pipeline/frame.h"

#include <string.h>

static Shader *load_effect(Loader *loader, const char *name, const JsonPath *path) {
    const File *file = effect_shader(name);
    if (file) return load_shader_file(loader, file);
    cJSON_Delete(staging_of_effect(name, loader->error));
    json_point_to(path, loader->error);
    return NULL;
}

// The .mat that a Unity project has for a model's slot: the one its .meta names, else one of the slot's name.
static const File *find_slot_material(Loader *loader, const LoadedModel *model, const ModelSlot *slot) {
    Files *files = loader->request->files;
    for (size_t i = 0; model->settings && i < model->settings->reference_count; i++) {
        const NamedReference *named = &model->settings->references[i];
        if (strcmp(named->name, slot->name) != 0 || !named->reference.file_id) continue;
        const File *mat = files_find(files, FILE_BY_GUID, named->reference.guid, model->file->name, loader->error);
        if (mat && asset_kind(mat->name) == ASSET_MATERIAL) return mat;
        loader_warn(loader, "%s: the material for the slot \"%s\" (GUID %s) is missing", model->file->name, slot->name,
                    named->reference.guid);
        return NULL;
    }
    if (!*slot->name || (!model->settings && !files_size(files))) return NULL;
    const char *name = arena_format(&loader->arena, "Materials/%s.mat", slot->name);
    // As Unity searches: in a Materials folder beside the model or above it, then anywhere.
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

// The request did not ask for this .mat, so one that cannot be used leaves the slot as the model has it.
static bool load_slot_material(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model,
                               const ModelSlot *slot) {
    const File *mat = find_slot_material(loader, model, slot);
    if (!mat || load_saved_material(loader, loaded, mat)) return !loader->error->kind;
    if (loader->error->kind != ERROR_CONTENT || loaded->material.shader || loader->error->place.line) return false;
    loader_warn(loader, "%s", loader->error->message);
    *loader->error = (Error){};
    return true;
}

static bool load_source(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model, const ModelSlot *slot) {
    const char *effect = json_text(loaded->json, "effect", NULL), *shader = json_text(loaded->json, "shader", NULL);
    const char *mat_name = json_text(loaded->json, "mat", NULL);
    const JsonPath *mat_path = loader_path(loader, loaded->path, "mat", 0);
    Shader **into = &loaded->material.shader;
    if (effect && !(*into = load_effect(loader, effect, loader_path(loader, loaded->path, "effect", 0)))) return false;
    if (shader && !(*into = load_shader(loader, shader, loader_path(loader, loaded->path, "shader", 0)))) return false;
    if (mat_name) {
        const File *mat = loader_find(loader, mat_name);
        if (!mat) return loader_refuse_file(loader, mat_path, mat_name, "");
        return load_saved_material(loader, loaded, mat) || json_point_to(mat_path, loader->error);
    }
    if (model && !*into && !load_slot_material(loader, loaded, model, slot)) return false;
    if (loaded->mat) return true;

    bool own_look = !*into;
    if (own_look && !slot) return loader_refuse(loader, loaded->path, "a material needs an effect, a shader or a mat");
    if (own_look && !(*into = load_shader_file(loader, staging_file("stage/model.shader")))) return false;
    return load_default_textures(loader, loaded) && (!model || load_slot_values(loader, loaded, model, slot, own_look));
}

static bool has_keyword(KeywordSet set, const char *keyword) {
    for (size_t i = 0; i < set.count; i++)
        if (!strcmp(set.items[i], keyword)) return true;
    return false;
}

// Whether a variant can have only one of `keyword` and some other in the list.
static bool has_rival(const Shader *shader, const char *keyword, const cJSON *list) {
    for (size_t pass_index = 0; pass_index < shader->passes.count; pass_index++) {
        const ShaderPass *pass = &shader->passes.items[pass_index];
        for (size_t i = 0; i < pass->keyword_sets.count; i++) {
            JSON_EACH(other, has_keyword(pass->keyword_sets.items[i], keyword) ? list : NULL) {
                if (has_keyword(pass->keyword_sets.items[i], other->valuestring)) return true;
            }
        }
    }
    return false;
}

// A list given beside a .mat adds to the .mat's, unless it is empty.
static void load_keywords(Loader *loader, LoadedMaterial *loaded) {
    const cJSON *given = json_get(loaded->json, "keywords");
    if (!given) return;
    TextList saved = loaded->material.keywords, *keywords = &loaded->material.keywords;
    *keywords = (TextList){};
    for (size_t i = 0; given->child && i < saved.count; i++)
        if (!has_rival(loaded->material.shader, saved.items[i], given))
            *LIST_PUSH(&loader->arena, *keywords) = saved.items[i];
    JSON_EACH(keyword, given) *LIST_PUSH(&loader->arena, *keywords) = keyword->valuestring;
}

LoadedMaterial *load_material(Loader *loader, const cJSON *json, const JsonPath *path, const LoadedModel *model,
                              const ModelSlot *slot) {
    LoadedMaterial *loaded = ARENA_NEW(&loader->arena, LoadedMaterial, 1);
    *loaded = (LoadedMaterial){.json = json, .path = path};
    if (!load_source(loader, loaded, model, slot)) return NULL;
    // The request's own material is loaded once to be staged, and again with the stage's values.
    bool is_restaged =
        loader->subject && loader->subject->json != json && !path->parent && !strcmp(path->name, "material");
    if (!loader->subject || is_restaged) loader->subject = loaded;
    *LIST_PUSH(&loader->arena, loader->materials) = loaded;
    load_keywords(loader, loaded);
    if (json_get(json, "queue")) {
        loaded->material.queue = (int)json_number(json, "queue", 0);
        loaded->material.has_queue = loaded->material.queue >= 0;
    }
    const JsonPath *properties = loader_path(loader, path, "properties", 0);
    JSON_EACH(value, json_get(json, "properties")) {
        if (!loader_is_wanted(loader) ||
            !load_property(loader, loaded, value, loader_path(loader, properties, value->string, 0)))
            return NULL;
    }
    return loaded;
}

bool refuse_property_name(Loader *loader, const LoadedMaterial *material, const char *name) {
    const Shader *shader = material->material.shader;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < shader->properties.count; i++)
        suggestion_consider(&suggestion, shader->properties.items[i].name);
    return loader_refuse(loader, &(JsonPath){&(JsonPath){material->path, "properties"}, name},
                         "the shader \"%s\" has no property \"%.100s\"%s", shader->name, name, suggestion.hint);
}

static bool has_member(const cJSON *json, const char *name) {
    JSON_EACH(member, json) {
        if ((member->string && !strcmp(member->string, name)) || has_member(member, name)) return true;
    }
    return false;
}

static bool is_known(const Loader *loader, const Material *material, const char *name) {
    const Shader *shader = material->shader;
    if (shader_property(shader, name) || pipeline_reads(loader->pipeline, material, name)) return true;
    // A uniform that this variant does not read, or a texture's tiling that nothing applies.
    char word[128] = {};
    size_t length = strcspn(name, ".");
    if (length >= sizeof word) return false;
    memcpy(word, name, length);
    return (!name[length] || *name != '_') && shader_spells(shader, word);
}

bool check_property_names(Loader *loader, const LoadedMaterial *material) {
    const cJSON *patch = loader->request->patch;
    JSON_EACH(value, json_get(material->json, "properties")) {
        if (!loader_is_wanted(loader)) return false;
        // While a shader is being edited, values from before may outlive their properties.
        if (!is_known(loader, &material->material, value->string) && (!patch || has_member(patch, value->string)))
            return refuse_property_name(loader, material, value->string);
    }
    return true;
}
