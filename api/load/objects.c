// An object: its mesh, its place, and a material for each of the mesh's slots.
#include "api/load/loader.h"

#include "api/problem/text.h"
#include "renderer/assets/primitives.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool check_name(Loader *loader, const LoadedModel *model, NameList known, const char *name, const char *what,
                       const JsonPath *path) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < known.count; i++)
        if (!strcmp(known.items[i], name)) return true;
    for (size_t i = 0; i < known.count; i++) suggestion_consider(&suggestion, known.items[i]);
    return loader_refuse(loader, path, "%s has no %s \"%.100s\"%s", model->file ? model->file->name : "a built-in mesh",
                         what, name, suggestion.hint);
}

static bool check_names(Loader *loader, const ObjectFields *object, const LoadedModel *model) {
    const ModelAsset *asset = model->asset ? model->asset : &(ModelAsset){};
    for (size_t i = 0; i < object->hide.count; i++) {
        const JsonPath item = {.parent = FIELD_PATH(object, hide), .index = i};
        if (!check_name(loader, model, asset->nodes, object->hide.items[i], "node", &item)) return false;
    }
    EACH_ITEM(shape, object->blend_shapes)
        if (!check_name(loader, model, asset->blend_shapes, shape->key, "blend shape", shape->path)) return false;
    return true;
}

static bool load_model(Loader *loader, const ObjectFields *object, LoadedModel *model) {
    model->settings = loader_import_settings(loader, model->file);
    if (loader->error->kind) return false;
    LIST(BlendShapeWeight) weights = {};
    EACH_ITEM(shape, object->blend_shapes)
        *LIST_PUSH(&loader->arena, weights) = (BlendShapeWeight){shape->key, (float)shape->lone->valuedouble};
    ModelOptions options = model->settings ? model->settings->model : (ModelOptions){};
    options.hide = (NameList){object->hide.items, object->hide.count};
    options.blend_shapes = weights.items;
    options.blend_shape_count = weights.count;
    model->asset =
        assets_model(loader->assets, model->file, options, files_finder(loader->request->files), loader->error);
    if (model->asset) loader_count_mesh(loader, model->asset->mesh);
    return model->asset;
}

bool load_mesh(Loader *loader, const ObjectFields *object, LoadedModel *model, const Mesh **mesh) {
    const char *name = FIELD_OR(object, mesh, "sphere");
    const JsonPath *path = FIELD_PATH(object, mesh);
    *model = (LoadedModel){.file = object->mesh ? loader_find(loader, name) : NULL};
    if (loader->error->kind || (model->file && !load_model(loader, object, model)))
        return json_point_to(path, loader->error);
    *mesh = model->asset ? model->asset->mesh : mesh_built_in(name);
    if (*mesh) return check_names(loader, object, model);
    if (strchr(name, '.')) return loader_refuse_file(loader, path, name, "");
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < MESH_BUILT_IN_COUNT; i++) suggestion_consider(&suggestion, MESH_BUILT_IN_NAMES[i]);
    return loader_refuse(loader, path, "there is no built-in mesh and no file named \"%.100s\"%s", name,
                         suggestion.hint);
}

static bool names_slot(const char *name, const ModelAsset *model, size_t slot, int strictness) {
    char *end;
    if (strictness == 2) return model && !strcmp(model->slots[slot].name, name);
    if (strictness == 1) return model && !strcasecmp(model->slots[slot].name, name);
    return *name >= '0' && *name <= '9' && strtoul(name, &end, 10) == slot && !*end;
}

// `dresses` says which of the request's materials each slot wears.
static bool dress_by_name(Loader *loader, const MaterialFields *item, const LoadedModel *model,
                          const MaterialFields **dresses, size_t slot_count) {
    for (int strictness = 2; strictness >= 0; strictness--) {
        bool found = false;
        for (size_t slot = 0; slot < slot_count; slot++)
            if (names_slot(item->key, model->asset, slot, strictness)) dresses[slot] = item, found = true;
        if (found) return true;
    }
    TextList names = {};
    for (size_t slot = 0; model->asset && slot < slot_count; slot++)
        *LIST_PUSH(&loader->arena, names) = model->asset->slots[slot].name;
    return check_name(loader, model, (NameList){names.items, names.count}, item->key, "material slot", item->path);
}

// What a slot wears when `materials` does not name it. One with no source leaves it as the model has it.
static const MaterialFields *usual_dress(Loader *loader, const ObjectFields *fields) {
    if (!fields->has.materials) return &fields->material;
    MaterialFields *none = ARENA_NEW(&loader->arena, MaterialFields, 1);
    none->path = record_path(&loader->arena, fields->path, "materials", 0);
    return none;
}

static bool load_materials(Loader *loader, const ObjectFields *fields, const LoadedModel *model, Object *object) {
    MaterialFieldsList each = fields->materials;
    size_t slot_count = object->mesh->submesh_count, listed = each.count && !each.items->key ? each.count : 0;
    size_t count = listed > slot_count ? listed : slot_count;
    const MaterialFields **dresses = ARENA_NEW(&loader->arena, const MaterialFields *, count);
    const MaterialFields *usual = usual_dress(loader, fields);
    for (size_t slot = 0; slot < count; slot++) dresses[slot] = slot < listed ? &each.items[slot] : usual;
    EACH_ITEM(item, each)
        if (item->key && !dress_by_name(loader, item, model, dresses, slot_count)) return false;
    const Material **materials = ARENA_NEW(&loader->arena, const Material *, count);
    for (size_t i = 0; i < count && slot_count; i++) {
        size_t slot = i < slot_count ? i : slot_count - 1;
        if (!object->mesh->submeshes[slot].triangle_count) continue;
        // A .mat takes nothing from the slot, so neighbours can share one.
        if (i && materials[i - 1] && dresses[i] == dresses[i - 1] && dresses[i]->mat) {
            materials[i] = materials[i - 1];
            continue;
        }
        LoadedMaterial *loaded = load_material(loader, dresses[i], model->asset ? model : NULL,
                                               model->asset ? &model->asset->slots[slot] : NULL);
        if (!loaded) return false;
        materials[i] = &loaded->material;
        // A side file holds only the model's own look, which a .mat replaces.
        for (size_t j = 0; model->asset && !loaded->mat && j < model->asset->missing_files.count; j++)
            if (!dresses[i]->shader && !dresses[i]->effect)
                loader_warn(loader, "%s: its file %s is missing", model->file->name,
                            model->asset->missing_files.items[j]);
    }
    object->materials = materials;
    object->material_count = count;
    return true;
}

bool load_object(Loader *loader, const ObjectFields *fields) {
    Node node = {.kind = NODE_EULER,
                 .position = fields->position,
                 .euler = fields->rotation,
                 .scale = fields->scale,
                 .spin = fields->spin,
                 .prop = fields->prop};
    Object object = {.node = scene_add_node(&loader->scene, &loader->arena, node)};
    // A material request's model was loaded for the staging.
    LoadedModel model = fields->path ? (LoadedModel){} : loader->first_model;
    if (model.asset)
        object.mesh = model.asset->mesh;
    else if (!load_mesh(loader, fields, &model, &object.mesh))
        return false;
    if (!loader->first_model.asset) loader->first_model = model;
    if (!load_materials(loader, fields, &model, &object)) return false;
    *LIST_PUSH(&loader->arena, loader->scene.objects) = object;
    return true;
}
