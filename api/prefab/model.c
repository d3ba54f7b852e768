// The prefab that Unity makes of a model. Other files refer to its objects by ids that no file lists whole: a .meta may
// name some, and the rest are hashes of their classes and names.
#include "api/prefab/source.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { IDS_A_CLASS = 100000, IDS_BY_PATH = 2, LEGACY_ANIMATION = 1, LONGEST_PATH = 8192 };

static const char ROOT_NAME[] = "//RootNode";

typedef struct NodeIds {
    const char *path;
    int64_t object, transform;
} NodeIds;

typedef struct ModelImport {
    Arena *arena;
    const Model *model;
    const Datum *settings;
    Table listed;  // The ids that the .meta gives, by class and name.
    Table repeats; // How often each key has been used.
    NodeIds *nodes;
    Table mesh_ids;
    int64_t *slot_ids;
    LIST(DocumentObject) objects;
} ModelImport;

static const char *class_name(uint32_t class_id) {
    switch (class_id) {
    case CLASS_GAME_OBJECT: return "GameObject";
    case CLASS_TRANSFORM: return "Transform";
    case CLASS_MATERIAL: return "Material";
    case CLASS_MESH_RENDERER: return "MeshRenderer";
    case CLASS_MESH_FILTER: return "MeshFilter";
    case CLASS_MESH: return "Mesh";
    case CLASS_ANIMATOR: return "Animator";
    case CLASS_ANIMATION: return "Animation";
    case CLASS_SKINNED_RENDERER: return "SkinnedMeshRenderer";
    case CLASS_LIGHT: return "Light";
    default: return "";
    }
}

static uint64_t name_key(int64_t class_id, const char *name) { return XXH64(name, strlen(name), (uint64_t)class_id); }

static void list_id(ModelImport *import, int64_t class_id, const char *name, int64_t id) {
    table_set(&import->listed, import->arena, name_key(class_id, name), arena_copy(import->arena, &id, sizeof id));
}

static void read_listed_ids(ModelImport *import) {
    DATUM_EACH(name, datum_find(import->settings, "fileIDToRecycleName")) {
        int64_t id = strtoll(name->key, NULL, 10);
        list_id(import, id / IDS_A_CLASS, datum_text(name), id);
    }
    DATUM_EACH(pair, datum_find(import->settings, "internalIDToNameTable")) {
        const Datum *id = datum_item(datum_find(pair, "first"), 0);
        if (id)
            list_id(import, strtoll(id->key, NULL, 10), datum_text(datum_find(pair, "second")), datum_integer(id, 0));
    }
}

static unsigned count_use(ModelImport *import, uint64_t key) {
    unsigned *count = table_get(&import->repeats, key);
    if (!count) table_set(&import->repeats, import->arena, key, count = ARENA_NEW(import->arena, unsigned, 1));
    return (*count)++;
}

// `key` is what newer imports hash in place of the name.
static int64_t make_id(ModelImport *import, uint32_t class_id, const char *name, const char *key) {
    unsigned repeat = count_use(import, name_key(class_id, name));
    const char *numbered = repeat ? arena_format(import->arena, "%s %u", name, repeat) : name;
    const int64_t *listed = table_get(&import->listed, name_key(class_id, numbered));
    if (listed) return *listed;
    if (key != name && datum_integer_at(import->settings, "meshes.fileIdsGeneration", 0) == IDS_BY_PATH)
        repeat = count_use(import, name_key(class_id, name = key));
    const char *text = arena_format(import->arena, "Type:%s->%s%u", class_name(class_id), name, repeat);
    return (int64_t)XXH64(text, strlen(text), 0);
}

static int64_t node_id(ModelImport *import, size_t node, uint32_t class_id) {
    const char *path = import->nodes[node].path;
    if (class_id != CLASS_GAME_OBJECT) path = arena_format(import->arena, "%s/%s", path, class_name(class_id));
    return make_id(import, class_id, node ? import->model->nodes.items[node].name : ROOT_NAME, path);
}

static Datum integer(const char *key, int64_t value) {
    return (Datum){.key = key, .integer = value, .kind = DATUM_INTEGER};
}
static Datum real(const char *key, float value) { return (Datum){.key = key, .real = value, .kind = DATUM_REAL}; }

static Datum list_of(const char *key, const Datum *items, size_t count) {
    return (Datum){.key = key, .items = items, .count = (uint32_t)count, .kind = DATUM_LIST};
}

static Datum map_of(ModelImport *import, const char *key, const Datum *items, size_t size) {
    const void *kept = arena_copy(import->arena, items, size);
    return (Datum){.key = key, .items = kept, .count = (uint32_t)(size / sizeof *items), .kind = DATUM_MAP};
}
#define MAP(key, ...) map_of(import, key, (Datum[]){__VA_ARGS__}, sizeof((Datum[]){__VA_ARGS__}))

static Datum reference(ModelImport *import, const char *key, int64_t id) { return MAP(key, integer("fileID", id)); }

static Datum vector(ModelImport *import, const char *key, Vec4 v) {
    return MAP(key, real("x", v.x), real("y", v.y), real("z", v.z), real("w", v.w));
}

static void add_object(ModelImport *import, uint32_t class_id, int64_t id, Datum fields) {
    *LIST_PUSH(import->arena, import->objects) = (DocumentObject){.id = id, .class_id = class_id, .fields = fields};
}

static int64_t add_part(ModelImport *import, uint32_t class_id, const char *name, size_t index) {
    int64_t id = make_id(import, class_id, name, name);
    add_object(import, class_id, id, MAP("", integer("index", (int64_t)index)));
    return id;
}

static void add_node(ModelImport *import, size_t index, const char *name) {
    const ModelNode *node = &import->model->nodes.items[index];
    const NodeIds *parent = index ? &import->nodes[node->parent] : &(NodeIds){.path = ROOT_NAME};
    NodeIds *ids = &import->nodes[index];
    ids->path = arena_format(import->arena, "%.*s/%s", LONGEST_PATH, parent->path, index ? name : "root");
    ids->object = node_id(import, index, CLASS_GAME_OBJECT);
    ids->transform = node_id(import, index, CLASS_TRANSFORM);
    Datum text = {.key = "m_Name", .text = name, .count = (uint32_t)strlen(name), .kind = DATUM_TEXT};
    add_object(import, CLASS_GAME_OBJECT, ids->object, MAP("", text));
    add_object(import, CLASS_TRANSFORM, ids->transform,
               MAP("", reference(import, "m_GameObject", ids->object), reference(import, "m_Father", parent->transform),
                   vector(import, "m_LocalPosition", vec3_extend(node->place.position, 0)),
                   vector(import, "m_LocalRotation", node->place.rotation),
                   vector(import, "m_LocalScale", vec3_extend(node->place.scale, 0))));
}

static void add_mesh_parts(ModelImport *import, const char *name, size_t index) {
    for (unsigned part = 0;; part++) {
        const char *part_name = arena_format(import->arena, "%s_MeshPart%u", name, part);
        const int64_t *id = table_get(&import->listed, name_key(CLASS_MESH, part_name));
        if (!id) return;
        add_object(import, CLASS_MESH, *id, MAP("", integer("index", part ? MESH_PART_MERGED : (int64_t)index)));
    }
}

// Unity names a mesh after one of the nodes that draw it, so it gets an id for each of their names.
static Datum mesh_reference(ModelImport *import, size_t index) {
    const ModelNode *node = &import->model->nodes.items[index];
    const char *name = index ? node->name : node->saved_name;
    uint64_t key = name_key(node->mesh_number, name);
    int64_t *id = table_get(&import->mesh_ids, key);
    if (!id) {
        table_set(&import->mesh_ids, import->arena, key, id = ARENA_NEW(import->arena, int64_t, 1));
        *id = add_part(import, CLASS_MESH, name, index);
        add_mesh_parts(import, name, index);
    }
    return reference(import, "m_Mesh", *id);
}

static void add_renderer(ModelImport *import, size_t index) {
    const ModelNode *node = &import->model->nodes.items[index];
    const Mesh *mesh = node->mesh;
    Datum *slots = ARENA_NEW(import->arena, Datum, mesh->submesh_count + mesh->bone_count + mesh->shape_count);
    Datum *bones = slots + mesh->submesh_count, *weights = bones + mesh->bone_count;
    for (size_t i = 0; i < mesh->submesh_count; i++) slots[i] = reference(import, "", import->slot_ids[node->slots[i]]);
    for (size_t i = 0; i < mesh->bone_count; i++)
        bones[i] = reference(import, "", import->nodes[node->bones[i]].transform);
    for (size_t i = 0; i < mesh->shape_count; i++) weights[i] = real("", node->shape_weights[i]);
    Datum owner = reference(import, "m_GameObject", import->nodes[index].object), drawn = mesh_reference(import, index);
    uint32_t class_id = mesh->bone_count || mesh->shape_count ? CLASS_SKINNED_RENDERER : CLASS_MESH_RENDERER;
    if (class_id == CLASS_MESH_RENDERER)
        add_object(import, CLASS_MESH_FILTER, node_id(import, index, CLASS_MESH_FILTER), MAP("", owner, drawn));
    add_object(import, class_id, node_id(import, index, class_id),
               MAP("", owner, drawn, integer("m_Enabled", !node->hidden),
                   list_of("m_Materials", slots, mesh->submesh_count), list_of("m_Bones", bones, mesh->bone_count),
                   list_of("m_BlendShapeWeights", weights, mesh->shape_count),
                   reference(import, "m_RootBone", mesh->bone_count ? import->nodes[node->root_bone].transform : 0)));
}

static void add_lights(ModelImport *import) {
    if (!datum_integer_at(import->settings, "meshes.importLights", false)) return;
    for (size_t i = 0; i < import->model->nodes.count; i++)
        if (import->model->nodes.items[i].is_light)
            add_object(import, CLASS_MODEL_LIGHT, node_id(import, i, CLASS_LIGHT),
                       MAP("", reference(import, "m_GameObject", import->nodes[i].object)));
}

static void add_objects(ModelImport *import, const char *file_name) {
    const Model *model = import->model;
    const char *slash = strrchr(file_name, '/'), *base = slash ? slash + 1 : file_name;
    import->nodes = ARENA_NEW(import->arena, NodeIds, model->nodes.count);
    import->slot_ids = ARENA_NEW(import->arena, int64_t, model->slots.count);
    for (size_t i = 0; i < model->slots.count; i++)
        import->slot_ids[i] = add_part(import, CLASS_MATERIAL, model->slots.items[i].name, i);
    add_node(import, 0, arena_copy(import->arena, base, (size_t)(strrchr(base, '.') - base)));
    for (size_t i = 1; i < model->nodes.count; i++) add_node(import, i, model->nodes.items[i].name);
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh) add_renderer(import, i);
    add_lights(import);
    // An instance gives its animator something to play by an override.
    bool is_legacy = datum_integer_at(import->settings, "animationType", 0) == LEGACY_ANIMATION;
    uint32_t player = is_legacy ? CLASS_ANIMATION : CLASS_ANIMATOR;
    add_object(import, player, node_id(import, 0, player),
               MAP("", reference(import, "m_GameObject", import->nodes->object)));
}

const Document *model_document(PrefabLibrary *library, const File *file) {
    ModelImport import = {.arena = library->arena};
    if (!(import.model = library->load_model(library->context, file, &import.settings))) return NULL;
    read_listed_ids(&import);
    add_objects(&import, file->name);
    Document *document = ARENA_NEW(library->arena, Document, 1);
    *document = (Document){.objects = import.objects.items, .count = import.objects.count};
    for (size_t i = 0; i < document->count; i++)
        table_set(&document->by_id, library->arena, (uint64_t)document->objects[i].id, &document->objects[i]);
    return document;
}
