// An object: its place, its mesh or model, and a material for each slot.
#include "api/load/models.h"

#include "api/load/motion.h"
#include "api/problem/text.h"
#include "renderer/assets/primitives.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const LoadedModel *load_drawn_model(Loader *loader, const ObjectFields *object, const File *file) {
    const LoadedModel *model =
        load_model(loader, file, MODEL_OBJ_OBJECTS | (object->blend_shapes.count ? MODEL_IDLE_SHAPES : 0));
    if (model && !loader->first_model.asset) loader->first_model.asset = summarise_model(loader, model->asset);
    if (!model || model->asset->meshes.count) return model;
    error_set(loader->error, ERROR_CONTENT,
              "%s: the model has no triangles: it is truncated, or holds only points, lines or animation", file->name);
    return NULL;
}

bool load_mesh(Loader *loader, const ObjectFields *object, const LoadedModel **model, const Mesh **mesh) {
    const char *name = FIELD_OR(object, mesh, "sphere");
    const JsonPath *path = FIELD_PATH(object, mesh);
    const File *file = object->mesh ? loader_find(loader, name) : NULL;
    *model = file ? load_drawn_model(loader, object, file) : NULL;
    *mesh = file ? NULL : mesh_built_in(name);
    if (loader->error->kind) return json_point_to(path, loader->error);
    if (*model || *mesh) return true;
    if (strchr(name, '.')) return loader_refuse_file(loader, path, name, "");
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < MESH_BUILT_IN_COUNT; i++) suggestion_consider(&suggestion, MESH_BUILT_IN_NAMES[i]);
    return loader_refuse(loader, path, "there is no built-in mesh and no file named \"%.100s\"%s", name,
                         suggestion.hint);
}

// Which of the request's materials each slot wears. Those past the last slot draw it again.
typedef struct Wardrobe {
    const LoadedModel *model; // NULL for a built-in mesh, which has one slot.
    size_t slot_count, count;
    const MaterialFields **dresses;
    const Material **materials; // Each is loaded when it is first worn.
} Wardrobe;

static const char *source_of(const LoadedModel *model) { return model ? model->file->name : "a built-in mesh"; }

static bool names_slot(const char *name, const LoadedModel *model, size_t slot, int strictness) {
    char *end;
    if (strictness == 2) return model && !strcmp(model->asset->slots.items[slot].name, name);
    if (strictness == 1) return model && !strcasecmp(model->asset->slots.items[slot].name, name);
    return *name >= '0' && *name <= '9' && strtoul(name, &end, 10) == slot && !*end;
}

static bool dress_by_name(Loader *loader, const MaterialFields *item, const Wardrobe *wardrobe) {
    const LoadedModel *model = wardrobe->model;
    for (int strictness = 2; strictness >= 0; strictness--) {
        bool found = false;
        for (size_t slot = 0; slot < wardrobe->slot_count; slot++)
            if (names_slot(item->key, model, slot, strictness)) wardrobe->dresses[slot] = item, found = true;
        if (found) return true;
    }
    TextList names = {};
    for (size_t slot = 0; model && slot < wardrobe->slot_count; slot++)
        *LIST_PUSH(&loader->arena, names) = model->asset->slots.items[slot].name;
    return check_name(loader, source_of(model), names, item->key, "material slot", item->path);
}

// What a slot wears when `materials` does not name it. One with no source leaves it as the model has it.
static const MaterialFields *usual_dress(Loader *loader, const ObjectFields *fields) {
    if (!fields->has.materials) return &fields->material;
    MaterialFields *none = ARENA_NEW(&loader->arena, MaterialFields, 1);
    none->path = record_path(&loader->arena, fields->path, "materials", 0);
    return none;
}

static bool choose_dresses(Loader *loader, const ObjectFields *fields, Wardrobe *wardrobe) {
    MaterialFieldsList each = fields->materials;
    size_t listed = each.count && !each.items->key ? each.count : 0;
    wardrobe->slot_count = wardrobe->model ? wardrobe->model->asset->slots.count : 1;
    wardrobe->count = listed > wardrobe->slot_count ? listed : wardrobe->slot_count;
    wardrobe->dresses = ARENA_NEW(&loader->arena, const MaterialFields *, wardrobe->count);
    wardrobe->materials = ARENA_NEW(&loader->arena, const Material *, wardrobe->count);
    const MaterialFields *usual = usual_dress(loader, fields);
    for (size_t i = 0; i < wardrobe->count; i++) wardrobe->dresses[i] = i < listed ? &each.items[i] : usual;
    EACH_ITEM(item, each)
        if (item->key && !dress_by_name(loader, item, wardrobe)) return false;
    return true;
}

static const Material *wear(Loader *loader, const Wardrobe *wardrobe, size_t index) {
    const Material **material = &wardrobe->materials[index];
    const MaterialFields *dress = wardrobe->dresses[index];
    const LoadedModel *model = wardrobe->model;
    if (*material) return *material;
    // A .mat takes nothing from the slot, so neighbours can share one.
    if (index && material[-1] && dress == wardrobe->dresses[index - 1] && dress->mat) return *material = material[-1];
    size_t slot = index < wardrobe->slot_count ? index : wardrobe->slot_count - 1;
    LoadedMaterial *loaded = load_material(loader, dress, model, model ? &model->asset->slots.items[slot] : NULL);
    return *material = loaded ? &loaded->material : NULL;
}

// `slots` has one for each submesh.
static bool dress_object(Loader *loader, const Wardrobe *wardrobe, const uint32_t *slots, Object *object) {
    size_t own = object->mesh->submesh_count;
    bool ends_last = slots[own - 1] + 1 == wardrobe->slot_count;
    object->material_count = own + (ends_last ? wardrobe->count - wardrobe->slot_count : 0);
    const Material **materials = ARENA_NEW(&loader->arena, const Material *, object->material_count);
    for (size_t i = 0; i < object->material_count; i++)
        if (!(materials[i] = wear(loader, wardrobe, i < own ? slots[i] : wardrobe->slot_count + i - own))) return false;
    object->materials = materials;
    return true;
}

static bool add_model_objects(Loader *loader, const Wardrobe *wardrobe, NodeId first) {
    const Model *model = wardrobe->model->asset;
    for (uint32_t i = 0; i < model->nodes.count && loader_is_wanted(loader); i++) {
        if (!model->nodes.items[i].mesh) continue;
        Object *object = LIST_PUSH(&loader->arena, loader->scene.objects);
        *object = model_object(loader, model, i, first);
        bool shows = !object->disabled && !scene_node(&loader->scene, object->node)->left_out;
        if (shows && !dress_object(loader, wardrobe, model->nodes.items[i].slots, object)) return false;
    }
    return !loader->error->kind;
}

static bool add_built_in_object(Loader *loader, const Wardrobe *wardrobe, const Mesh *mesh, NodeId node) {
    Object *object = LIST_PUSH(&loader->arena, loader->scene.objects);
    *object = (Object){.node = node, .mesh = mesh};
    return dress_object(loader, wardrobe, (uint32_t[]){0}, object);
}

bool load_object(Loader *loader, const ObjectFields *fields) {
    Node place = {.kind = NODE_EULER,
                  .position = fields->position,
                  .euler = fields->rotation,
                  .scale = fields->scale,
                  .spin = fields->spin,
                  .prop = fields->prop};
    Wardrobe wardrobe = {};
    const Mesh *mesh;
    if (!load_mesh(loader, fields, &wardrobe.model, &mesh)) return false;
    Subtree tree = {.root = scene_add_node(&loader->scene, &loader->arena, place),
                    .first_object = loader->scene.objects.count,
                    .source = source_of(wardrobe.model)};
    if (wardrobe.model) tree.root = add_model_nodes(loader, wardrobe.model, tree.root);
    if (!hide_nodes(loader, fields, tree) || !choose_dresses(loader, fields, &wardrobe)) return false;
    bool added = mesh ? add_built_in_object(loader, &wardrobe, mesh, tree.root)
                      : add_model_objects(loader, &wardrobe, tree.root);
    return added && load_motion(loader, fields, tree);
}
