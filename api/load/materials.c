// A material: its shader, then values in layers, each over the last: the model's or the .mat's, then the request's.
#include "api/load/models.h"

#include "api/load/urp_material.h"
#include "api/problem/text.h"
#include "api/staging/traits.h"
#include "renderer/assets/effects.h"
#include "renderer/base/path.h"
#include "renderer/pipeline/frame.h"

#include <string.h>

static Shader *load_effect(Loader *loader, const char *name, const JsonPath *path) {
    const File *file = effect_shader(name);
    if (file) return load_shader_file(loader, file);
    stage_of_effect(name, loader->error);
    json_point_to(path, loader->error);
    return NULL;
}

static bool load_source(Loader *loader, LoadedMaterial *loaded, const LoadedModel *model, const ModelSlot *slot) {
    const MaterialFields *fields = loaded->fields;
    Shader **into = &loaded->material.shader;
    if (fields->effect && !(*into = load_effect(loader, fields->effect, FIELD_PATH(fields, effect)))) return false;
    if (fields->shader && !(*into = load_shader(loader, fields->shader, FIELD_PATH(fields, shader)))) return false;
    if (fields->mat) {
        const File *mat = loader_find(loader, fields->mat);
        if (!mat) return loader_refuse_file(loader, FIELD_PATH(fields, mat), fields->mat, "");
        return load_saved_material(loader, loaded, mat) || json_point_to(FIELD_PATH(fields, mat), loader->error);
    }
    // Unity imports a graph with a material of its defaults, which renderers may wear.
    if (loaded->mat && text_has_extension(loaded->mat->name, "shadergraph")) {
        if (!*into && !(*into = load_shader_file(loader, loaded->mat))) return false;
        loaded->mat = NULL;
    }
    if (loaded->mat) return load_saved_material(loader, loaded, loaded->mat);
    if (*into && !load_default_textures(loader, loaded)) return false;
    if (model) return dress_for_slot(loader, loaded, model, slot);
    if (!*into && slot) *into = load_shader_file(loader, staging_file("stage/model.shader"));
    return *into || loader_refuse(loader, fields->path, "a material needs an effect, a shader or a mat");
}

static bool has_keyword(KeywordSet set, const char *keyword) {
    for (size_t i = 0; i < set.count; i++)
        if (!strcmp(set.items[i], keyword)) return true;
    return false;
}

// Whether a variant can have only one of `keyword` and some other in the list.
static bool has_rival(const Shader *shader, const char *keyword, TextList list) {
    for (size_t pass_index = 0; pass_index < shader->passes.count; pass_index++) {
        const ShaderPass *pass = &shader->passes.items[pass_index];
        for (size_t i = 0; i < pass->keyword_sets.count; i++) {
            if (!has_keyword(pass->keyword_sets.items[i], keyword)) continue;
            EACH_ITEM(other, list) {
                if (has_keyword(pass->keyword_sets.items[i], *other)) return true;
            }
        }
    }
    return false;
}

// A list given beside a .mat adds to the .mat's, unless it is empty.
static void load_keywords(Loader *loader, LoadedMaterial *loaded) {
    if (!loaded->fields->has.keywords) return;
    TextList given = loaded->fields->keywords;
    TextList saved = loaded->material.keywords, *keywords = &loaded->material.keywords;
    *keywords = (TextList){};
    for (size_t i = 0; given.count && i < saved.count; i++)
        if (!has_rival(loaded->material.shader, saved.items[i], given))
            *LIST_PUSH(&loader->arena, *keywords) = saved.items[i];
    EACH_ITEM(keyword, given) *LIST_PUSH(&loader->arena, *keywords) = *keyword;
}

static LoadedMaterial *load_layers(Loader *loader, LoadedMaterial chosen, const LoadedModel *model,
                                   const ModelSlot *slot) {
    const MaterialFields *fields = chosen.fields;
    LoadedMaterial *loaded = ARENA_NEW(&loader->arena, LoadedMaterial, 1);
    *loaded = chosen;
    if (!load_source(loader, loaded, model, slot)) return NULL;
    // The request's own material is loaded once to be staged, and again with the stage's values.
    bool is_restaged = loader->subject && loader->subject->fields != fields && fields->path && !fields->path->parent &&
                       !strcmp(fields->path->name, "material");
    if (!loader->subject || is_restaged) loader->subject = loaded;
    *LIST_PUSH(&loader->arena, loader->materials) = loaded;
    load_keywords(loader, loaded);
    if (fields->has.queue) {
        loaded->material.queue = fields->queue;
        loaded->material.has_queue = fields->queue >= 0;
    }
    EACH_ITEM(value, fields->properties)
        if (!loader_is_wanted(loader) || !load_property(loader, loaded, value)) return NULL;
    settle_urp_material(loader, loaded);
    return loaded;
}

LoadedMaterial *load_material(Loader *loader, const MaterialFields *fields, const LoadedModel *model,
                              const ModelSlot *slot) {
    return load_layers(loader, (LoadedMaterial){.fields = fields}, model, slot);
}

LoadedMaterial *load_material_over(Loader *loader, const MaterialFields *fields, LoadedMaterial chosen) {
    chosen.fields = fields;
    return load_layers(loader, chosen, NULL, NULL);
}

bool refuse_property_name(Loader *loader, const LoadedMaterial *material, const char *name) {
    const Shader *shader = material->material.shader;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < shader->properties.count; i++)
        suggestion_consider(&suggestion, shader->properties.items[i].name);
    return loader_refuse(loader, &(JsonPath){.parent = FIELD_PATH(material->fields, properties), .name = name},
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
    EACH_ITEM(value, material->fields->properties) {
        if (!loader_is_wanted(loader)) return false;
        // While a shader is being edited, values from before may outlive their properties.
        if (!is_known(loader, &material->material, value->key) && (!patch || has_member(patch, value->key)))
            return refuse_property_name(loader, material, value->key);
    }
    return true;
}
