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

static bool check_names(Loader *loader, const cJSON *object, const JsonPath *path, const LoadedModel *model) {
    const ModelAsset *asset = model->asset ? model->asset : &(ModelAsset){};
    size_t index = 0;
    JSON_EACH(node, json_get(object, "hide")) {
        const JsonPath item = {&(JsonPath){path, "hide"}, NULL, index++};
        if (!check_name(loader, model, asset->nodes, node->valuestring, "node", &item)) return false;
    }
    JSON_EACH(shape, json_get(object, "blend_shapes")) {
        const JsonPath item = {&(JsonPath){path, "blend_shapes"}, shape->string};
        if (!check_name(loader, model, asset->blend_shapes, shape->string, "blend shape", &item)) return false;
    }
    return true;
}

static bool load_model(Loader *loader, const cJSON *object, LoadedModel *model) {
    model->settings = loader_import_settings(loader, model->file);
    if (loader->error->kind) return false;
    TextList hidden = {};
    LIST(BlendShapeWeight) weights = {};
    JSON_EACH(node, json_get(object, "hide")) *LIST_PUSH(&loader->arena, hidden) = node->valuestring;
    JSON_EACH(shape, json_get(object, "blend_shapes")) {
        *LIST_PUSH(&loader->arena, weights) = (BlendShapeWeight){shape->string, (float)shape->valuedouble};
    }
    ModelOptions options = model->settings ? model->settings->model : (ModelOptions){};
    options.hide = (NameList){hidden.items, hidden.count};
    options.blend_shapes = weights.items;
    options.blend_shape_count = weights.count;
    model->asset =
        assets_model(loader->assets, model->file, options, files_finder(loader->request->files), loader->error);
    if (model->asset) loader_count_mesh(loader, model->asset->mesh);
    return model->asset;
}

bool load_mesh(Loader *loader, const cJSON *object, const JsonPath *path, LoadedModel *model, const Mesh **mesh) {
    const char *name = json_text(object, "mesh", "sphere");
    const JsonPath mesh_path = {path, "mesh"};
    *model = (LoadedModel){json_get(object, "mesh") ? loader_find(loader, name) : NULL};
    if (loader->error->kind || (model->file && !load_model(loader, object, model)))
        return json_point_to(&mesh_path, loader->error);
    *mesh = model->asset ? model->asset->mesh : mesh_built_in(name);
    if (*mesh) return check_names(loader, object, path, model);
    if (strchr(name, '.')) return loader_refuse_file(loader, &mesh_path, name, "");
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < MESH_BUILT_IN_COUNT; i++) suggestion_consider(&suggestion, MESH_BUILT_IN_NAMES[i]);
    return loader_refuse(loader, &mesh_path, "there is no built-in mesh and no file named \"%.100s\"%s", name,
                         suggestion.hint);
}

// Which of the request's materials a slot wears.
typedef struct Dress {
    const cJSON *json; // NULL leaves the slot as the model has it.
    const JsonPath *path;
} Dress;

static bool names_slot(const char *name, const ModelAsset *model, size_t slot, int strictness) {
    char *end;
    if (strictness == 2) return model && !strcmp(model->slots[slot].name, name);
    if (strictness == 1) return model && !strcasecmp(model->slots[slot].name, name);
    return *name >= '0' && *name <= '9' && strtoul(name, &end, 10) == slot && !*end;
}

static bool dress_by_name(Loader *loader, const cJSON *item, const JsonPath *path, const LoadedModel *model,
                          Dress *dresses, size_t slot_count) {
    for (int strictness = 2; strictness >= 0; strictness--) {
        bool found = false;
        for (size_t slot = 0; slot < slot_count; slot++)
            if (names_slot(item->string, model->asset, slot, strictness))
                dresses[slot] = (Dress){item, path}, found = true;
        if (found) return true;
    }
    TextList names = {};
    for (size_t slot = 0; model->asset && slot < slot_count; slot++)
        *LIST_PUSH(&loader->arena, names) = model->asset->slots[slot].name;
    return check_name(loader, model, (NameList){names.items, names.count}, item->string, "material slot", path);
}

static bool load_materials(Loader *loader, const cJSON *json, const JsonPath *path, const LoadedModel *model,
                           Object *object) {
    const cJSON *each = json_get(json, "materials"), *all = json_get(json, "material");
    const JsonPath *field = loader_path(loader, path, each ? "materials" : "material", 0);
    size_t slot_count = object->mesh->submesh_count,
           listed = cJSON_IsArray(each) ? (size_t)cJSON_GetArraySize(each) : 0;
    size_t count = listed > slot_count ? listed : slot_count, index = 0;
    Dress *dresses = ARENA_NEW(&loader->arena, Dress, count);
    for (size_t slot = 0; slot < count; slot++) dresses[slot] = (Dress){all, field};
    JSON_EACH(item, each) {
        const JsonPath *item_path = loader_path(loader, field, listed ? NULL : item->string, index);
        if (listed) dresses[index++] = (Dress){item, item_path};
        if (!listed && !dress_by_name(loader, item, item_path, model, dresses, slot_count)) return false;
    }
    const Material **materials = ARENA_NEW(&loader->arena, const Material *, count);
    for (size_t i = 0; i < count && slot_count; i++) {
        size_t slot = i < slot_count ? i : slot_count - 1;
        if (!object->mesh->submeshes[slot].triangle_count) continue;
        // A .mat takes nothing from the slot, so neighbours can share one.
        if (i && materials[i - 1] && dresses[i].json == dresses[i - 1].json && json_get(dresses[i].json, "mat")) {
            materials[i] = materials[i - 1];
            continue;
        }
        LoadedMaterial *loaded = load_material(loader, dresses[i].json, dresses[i].path, model->asset ? model : NULL,
                                               model->asset ? &model->asset->slots[slot] : NULL);
        if (!loaded) return false;
        materials[i] = &loaded->material;
        // A side file holds only the model's own look, which a .mat replaces.
        for (size_t j = 0; model->asset && !loaded->mat && j < model->asset->missing_files.count; j++)
            if (!json_get(dresses[i].json, "shader") && !json_get(dresses[i].json, "effect"))
                loader_warn(loader, "%s: its file %s is missing", model->file->name,
                            model->asset->missing_files.items[j]);
    }
    object->materials = materials;
    object->material_count = count;
    return true;
}

bool load_object(Loader *loader, const cJSON *json, const JsonPath *path) {
    Node node = {.kind = NODE_EULER,
                 .position = json_vector(json, "position", (Vec3){}),
                 .euler = json_vector(json, "rotation", (Vec3){}),
                 .scale = json_vector(json, "scale", vec3(1, 1, 1)),
                 .spin = json_vector(json, "spin", (Vec3){}),
                 .prop = json_boolean(json, "prop", false)};
    Object object = {.node = scene_add_node(&loader->scene, &loader->arena, node)};
    // A material request's model was loaded for the staging.
    LoadedModel model = path ? (LoadedModel){} : loader->first_model;
    if (model.asset)
        object.mesh = model.asset->mesh;
    else if (!load_mesh(loader, json, path, &model, &object.mesh))
        return false;
    if (!loader->first_model.asset) loader->first_model = model;
    if (!load_materials(loader, json, path, &model, &object)) return false;
    *LIST_PUSH(&loader->arena, loader->scene.objects) = object;
    return true;
}
