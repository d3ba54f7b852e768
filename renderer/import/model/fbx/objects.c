#include "renderer/import/model/fbx/objects.h"

static uint64_t key_at(const Fbx *fbx, const FbxRecord *record, size_t index) {
    if (index >= record->value_count) return 0;
    const FbxValue *value = &record->values[index];
    if (value->kind != FBX_TEXT) return value->kind == FBX_INTEGER ? (uint64_t)value->integer : 0;
    char *name = arena_copy(&fbx->importer->scratch, value->bytes, value->size);
    for (size_t i = 0; i < value->size; i++) name[i] = name[i] ? name[i] : ':';
    return table_hash_text(name);
}

FbxObject *fbx_object_at(const Fbx *fbx, const FbxRecord *record, size_t index) {
    return table_get(&fbx->by_key, key_at(fbx, record, index));
}

bool fbx_object_is(const FbxObject *object, const char *class, const char *kind) {
    return fbx_is(object->record, class) && (!kind || fbx_says(object->record, object->record->value_count - 1, kind));
}

FbxObject *fbx_source(const FbxObject *object, const char *class, const char *kind) {
    for (size_t i = 0; object && i < object->sources.count; i++)
        if (fbx_object_is(object->sources.items[i].object, class, kind)) return object->sources.items[i].object;
    return NULL;
}

static const FbxRecord *properties_of(const FbxRecord *record) {
    const FbxRecord *properties = fbx_child(record, "Properties70");
    return properties ? properties : fbx_child(record, "Properties60");
}

static const FbxRecord *find_in(const FbxRecord *properties, const char *name) {
    const FbxRecord *property = properties ? properties->child : NULL;
    while (property && !fbx_says(property, 0, name)) property = property->next;
    return property;
}

// A property's numbers follow three texts in FBX 6, and four in FBX 7.
static double property_number(const FbxRecord *property, size_t index, double otherwise) {
    return fbx_number(property, (fbx_is(property, "P") ? 4 : 3) + index, otherwise);
}

static const FbxRecord *find_property(const FbxObject *object, const char *name) {
    const FbxRecord *property = find_in(object->properties, name);
    return property ? property : find_in(object->defaults, name);
}

double fbx_property(const FbxObject *object, const char *name, double otherwise) {
    return property_number(find_property(object, name), 0, otherwise);
}

Vec3 fbx_vector(const FbxObject *object, const char *name, Vec3 otherwise) {
    const FbxRecord *property = find_property(object, name);
    for (size_t i = 0; i < 3; i++) otherwise[i] = (float)property_number(property, i, otherwise[i]);
    return otherwise;
}

// The properties that objects of each class have unless they say otherwise.
static Table read_defaults(const Fbx *fbx) {
    Arena *scratch = &fbx->importer->scratch;
    Table defaults = {};
    FBX_EACH(type, fbx_child(fbx->root, "Definitions"), "ObjectType") {
        const FbxRecord *properties = properties_of(fbx_child(type, "PropertyTemplate"));
        if (properties) table_set(&defaults, scratch, table_hash_text(fbx_text(scratch, type, 0)), properties);
    }
    return defaults;
}

static void add_object(Fbx *fbx, const FbxRecord *record, const Table *defaults) {
    Arena *arena = &fbx->importer->arena;
    const char *class = arena_copy(&fbx->importer->scratch, record->name, record->name_size);
    FbxObject *object = *LIST_PUSH(arena, fbx->objects) = ARENA_NEW(arena, FbxObject, 1);
    *object = (FbxObject){.record = record,
                          .name = fbx_name(arena, record, record->values->kind != FBX_TEXT),
                          .properties = properties_of(record),
                          .defaults = table_get(defaults, table_hash_text(class))};
    if (!fbx_object_at(fbx, record, 0)) table_set(&fbx->by_key, arena, key_at(fbx, record, 0), object);
}

// Of several parents, the last counts. The scene itself is numbered 0, or named Scene.
static void connect(Fbx *fbx, const FbxRecord *connection, FbxObject *scene) {
    if (!fbx_says(connection, 0, "OO") && !fbx_says(connection, 0, "OP")) return;
    FbxObject *source = fbx_object_at(fbx, connection, 1), *target = fbx_object_at(fbx, connection, 2);
    if (!target && (fbx->is_old || !key_at(fbx, connection, 2))) target = scene;
    if (!source || !target) return;
    *LIST_PUSH(&fbx->importer->arena, target->sources) = (FbxLink){source, connection};
    bool is_place = target == scene || fbx_is(target->record, "Model");
    if (is_place && fbx_says(connection, 0, "OO")) source->parent = target;
}

void fbx_read_objects(Fbx *fbx) {
    Importer *importer = fbx->importer;
    const FbxRecord *objects = fbx_child(fbx->root, "Objects"), *connections = fbx_child(fbx->root, "Connections");
    double version = fbx_number(fbx_child(fbx_child(fbx->root, "FBXHeaderExtension"), "FBXVersion"), 0, 7000);
    if (!objects || !connections)
        fbx_refuse(importer, "it lacks its objects or connections, or is from before version 6");
    fbx->is_old = version < 7000;
    fbx->settings.properties = properties_of(fbx_child(fbx->is_old ? objects : fbx->root, "GlobalSettings"));
    Table defaults = read_defaults(fbx);
    for (const FbxRecord *record = objects->child; record; record = record->next)
        if (record->value_count) add_object(fbx, record, &defaults);
    FbxObject *scene = *LIST_PUSH(&importer->arena, fbx->models) = ARENA_NEW(&importer->arena, FbxObject, 1);
    for (const FbxRecord *connection = connections->child; connection; connection = connection->next)
        connect(fbx, connection, scene);
    arena_destroy(&importer->scratch);
}
