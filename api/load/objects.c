// An object: its place, its mesh or model, and a material for each slot.
#include "api/load/models.h"

#include "api/load/motion.h"
#include "api/load/wearer.h"
#include "api/problem/text.h"
#include "renderer/assets/primitives.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

static const LoadedModel *load_drawn_model(Loader *loader, const ObjectFields *object, const File *file) {
    const LoadedModel *model =
        load_model(loader, file,
                   MODEL_OBJ_OBJECTS | (object->blend_shapes.count || object->has.animation ? MODEL_IDLE_SHAPES : 0));
    if (model) note_model_contents(loader, model->asset);
    if (!model || model->asset->meshes.count ||
        ((loader->request->output.allows_empty || object->bones) && model->asset->nodes.count > 1))
        return model;
    error_set(loader->error, ERROR_CONTENT, "%s: the model has no triangles: %s", file->name,
              model->asset->takes.count ? "give it as a model's \"animation\", or see it move with \"bones\""
                                        : "it is truncated, or holds only points or lines");
    return NULL;
}

const Prefab *load_named_prefab(Loader *loader, const ObjectFields *object) {
    AssetKind kind = object->mesh ? asset_kind(object->mesh) : ASSET_UNKNOWN;
    if (kind == ASSET_SCENE)
        loader_refuse(loader, FIELD_PATH(object, mesh), "a .unity file is no mesh: give it as \"scene\"");
    const File *file = kind == ASSET_PREFAB ? loader_find(loader, object->mesh) : NULL;
    const Prefab *prefab = file ? open_prefab(loader, file) : NULL;
    if (loader->error->kind) json_point_to(FIELD_PATH(object, mesh), loader->error);
    return prefab;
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

static bool names_slot(const char *name, TextList slots, size_t slot, int strictness) {
    char *end;
    if (strictness == 2) return !strcmp(slots.items[slot], name);
    if (strictness == 1) return !strcasecmp(slots.items[slot], name);
    return *name >= '0' && *name <= '9' && strtoul(name, &end, 10) == slot && !*end;
}

static bool dress_by_name(const MaterialFields *item, TextList slots, const MaterialFields **dresses) {
    bool found = false;
    for (int strictness = 2; strictness >= 0 && !found; strictness--)
        for (size_t slot = 0; slot < slots.count; slot++)
            if (names_slot(item->key, slots, slot, strictness)) dresses[slot] = item, found = true;
    return found;
}

// What a slot wears when `materials` does not name it. One with no source leaves it as the model has it.
static const MaterialFields *usual_dress(Loader *loader, const ObjectFields *fields) {
    if (!fields->has.materials) return &fields->material;
    MaterialFields *none = ARENA_NEW(&loader->arena, MaterialFields, 1);
    none->path = record_path(&loader->arena, fields->path, "materials", 0);
    return none;
}

const MaterialFields **choose_dresses(Loader *loader, const ObjectFields *fields, const char *source, TextList slots,
                                      size_t *count) {
    MaterialFieldsList each = fields->materials;
    size_t listed = each.count && !each.items->key ? each.count : 0;
    *count = listed > slots.count ? listed : slots.count;
    const MaterialFields **dresses = ARENA_NEW(&loader->arena, const MaterialFields *, *count + 1);
    const MaterialFields *usual = usual_dress(loader, fields);
    for (size_t i = 0; i < *count; i++) dresses[i] = i < listed ? &each.items[i] : usual;
    EACH_ITEM(item, each)
        if (item->key && !dress_by_name(item, slots, dresses) &&
            !check_name(loader, source, slots, item->key, "material slot", item->path))
            return NULL;
    return dresses;
}

static bool fill_wardrobe(Loader *loader, const ObjectFields *fields, Wardrobe *wardrobe) {
    const LoadedModel *model = wardrobe->model;
    TextList slots = {};
    wardrobe->slot_count = model ? model->asset->slots.count : 1;
    for (size_t i = 0; i < wardrobe->slot_count; i++)
        *LIST_PUSH(&loader->arena, slots) = model ? model->asset->slots.items[i].name : "";
    wardrobe->dresses = choose_dresses(loader, fields, source_of(model), slots, &wardrobe->count);
    wardrobe->materials = ARENA_NEW(&loader->arena, const Material *, wardrobe->count);
    return wardrobe->dresses;
}

// Objects that spell a material alike share it.
static const Material *load_shared(Loader *loader, const MaterialFields *dress, const LoadedModel *model,
                                   const ModelSlot *slot) {
    cJSON *json = loader->request->fields->objects.count > 1 ? record_to_json(&MATERIAL_SHAPE, dress) : NULL;
    char *text = json ? cJSON_PrintUnformatted(json) : NULL;
    uint64_t key = text ? XXH64(text, strlen(text), dress->mat ? 0 : (uintptr_t)slot) : 0;
    cJSON_free(text);
    cJSON_Delete(json);
    LoadedMaterial *loaded = key ? table_get(&loader->dresses, key) : NULL;
    if (!loaded && !(loaded = load_material(loader, dress, model, slot))) return NULL;
    table_set(&loader->dresses, &loader->arena, key, loaded);
    return &loaded->material;
}

static const Material *wear(Loader *loader, const Wardrobe *wardrobe, size_t index) {
    const Material **material = &wardrobe->materials[index];
    const MaterialFields *dress = wardrobe->dresses[index];
    const LoadedModel *model = wardrobe->model;
    if (*material) return *material;
    // A .mat takes nothing from the slot, so neighbours can share one.
    if (index && material[-1] && dress == wardrobe->dresses[index - 1] && dress->mat) return *material = material[-1];
    size_t slot = index < wardrobe->slot_count ? index : wardrobe->slot_count - 1;
    return *material = load_shared(loader, dress, model, model ? &model->asset->slots.items[slot] : NULL);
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

static bool add_model_objects(Loader *loader, const Wardrobe *wardrobe, NodeId first, bool may_be_enabled) {
    const Model *model = wardrobe->model->asset;
    for (uint32_t i = 0; i < model->nodes.count && loader_is_wanted(loader); i++) {
        if (!model->nodes.items[i].mesh) continue;
        Object *object = LIST_PUSH(&loader->arena, loader->scene.objects);
        *object = model_object(loader, model, i, first);
        bool shows = (!object->disabled || may_be_enabled) && !scene_node(&loader->scene, object->node)->left_out;
        if (shows && !dress_object(loader, wardrobe, model->nodes.items[i].slots, object)) return false;
    }
    return !loader->error->kind;
}

static bool add_built_in_object(Loader *loader, const Wardrobe *wardrobe, const Mesh *mesh, NodeId node) {
    Object *object = LIST_PUSH(&loader->arena, loader->scene.objects);
    *object = (Object){.node = node, .mesh = mesh};
    return dress_object(loader, wardrobe, (uint32_t[]){0}, object);
}

// Returns the top one. Clips move that, within the object's own place.
static NodeId add_nodes(Loader *loader, const ObjectFields *fields, const LoadedModel *model, NodeId place) {
    if (!model && !fields->has.animation) return place;
    Node plain = NODE_DEFAULT;
    plain.parent = place;
    NodeId top = model ? add_model_nodes(loader, model, place) : scene_add_node(&loader->scene, &loader->arena, plain);
    loader_add_animator(loader, (Animator){.node = top, .model = model});
    return top;
}

bool load_object(Loader *loader, const ObjectFields *fields) {
    Node place = {.kind = NODE_EULER,
                  .position = fields->position,
                  .euler = fields->rotation,
                  .scale = fields->scale,
                  .spin = fields->spin,
                  .prop = fields->prop};
    if (fields->wearing) return load_wearer(loader, fields, scene_add_node(&loader->scene, &loader->arena, place));
    const Prefab *prefab = load_named_prefab(loader, fields);
    if (prefab)
        return load_prefab_object(loader, fields, prefab, scene_add_node(&loader->scene, &loader->arena, place));
    Wardrobe wardrobe = {};
    const Mesh *mesh;
    if (loader->error->kind || !load_mesh(loader, fields, &wardrobe.model, &mesh)) return false;
    Subtree tree = {.root = scene_add_node(&loader->scene, &loader->arena, place),
                    .first_object = loader->scene.objects.count,
                    .source = source_of(wardrobe.model)};
    tree.root = add_nodes(loader, fields, wardrobe.model, tree.root);
    if (!hide_nodes(loader, fields, tree) || !fill_wardrobe(loader, fields, &wardrobe)) return false;
    bool added = mesh ? add_built_in_object(loader, &wardrobe, mesh, tree.root)
                      : add_model_objects(loader, &wardrobe, tree.root, fields->has.animation);
    return added && load_motion(loader, fields, tree);
}
