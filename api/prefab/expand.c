// Expands instances, from the inside out: a file's objects are made, then each of its instances, and last its own
// references and overrides are resolved against them all.
#include "api/prefab/source.h"

#include "renderer/base/limits.h"

#include <string.h>

enum { DEEPEST_INSTANCE = 64, PARTS_AN_OBJECT = 16 };

typedef struct NumberedElement {
    int64_t id;
    Element *element;
} NumberedElement;

typedef struct PrefabExpansion {
    PrefabLibrary *library;
    const File *file;
    LIST(Element *) elements;
    size_t objects, parts;
} PrefabExpansion;

static PrefabScope *instantiate(PrefabExpansion *expansion, const PrefabSource *source, const PrefabScope *outer);

// Three names changed in Unity 2018.3.
static const Datum *renamed(const Datum *fields, const char *name, const char *old_name) {
    const Datum *datum = datum_find(fields, name);
    return datum ? datum : datum_find(fields, old_name);
}

static int64_t id_of(const Datum *reference) { return datum_integer_at(reference, "fileID", 0); }
static int64_t instance_of(const Datum *fields) {
    return id_of(renamed(fields, "m_PrefabInstance", "m_PrefabInternal"));
}
static Element *find(const PrefabScope *scope, int64_t id) {
    return id ? table_get(&scope->elements, (uint64_t)id) : NULL;
}

static const PrefabSource *source_of(PrefabLibrary *library, const File *file) {
    PrefabSource *source = table_get(&library->sources, (uintptr_t)file);
    if (source) return source;
    const Document *document = asset_kind(file->name) == ASSET_MODEL ? model_document(library, file)
                                                                     : library->load_document(library->context, file);
    if (!document) return NULL;
    source = ARENA_NEW(library->arena, PrefabSource, 1);
    *source = (PrefabSource){.file = file, .document = document};
    for (const DocumentObject *object = document->objects; object < document->objects + document->count; object++)
        if (is_transform(object->class_id) && !object->stripped)
            table_set(&source->copied_instances, library->arena, (uint64_t)instance_of(&object->fields), object);
    table_set(&library->sources, library->arena, (uintptr_t)file, source);
    return source;
}

ptrdiff_t prefab_model_part(PrefabLibrary *library, const File *model, uint32_t class_id, int64_t id) {
    const PrefabSource *source = source_of(library, model);
    const DocumentObject *part = source ? document_object(source->document, id) : NULL;
    return part && part->class_id == class_id ? (ptrdiff_t)datum_integer_at(&part->fields, "index", -1) : -1;
}

// NULL, with a warning, for one that is missing or cannot be read: the rest can be drawn without it.
static const PrefabSource *find_source(PrefabLibrary *library, const char *guid, const File *from) {
    static const PrefabSource UNUSABLE;
    uint64_t key = table_hash_text(guid);
    const PrefabSource *source = table_get(&library->sources_by_guid, key);
    if (source) return source->document ? source : NULL;
    Error *error = library->error;
    const File *file = library->files.find(library->files.context, FILE_BY_GUID, guid, from->name, error);
    AssetKind kind = file ? asset_kind(file->name) : ASSET_UNKNOWN;
    if (kind == ASSET_MODEL || kind == ASSET_PREFAB)
        source = source_of(library, file);
    else if (file)
        error_set(error, ERROR_CONTENT, "%s: it is a kind of model that shadercast does not read", file->name);
    else
        error_set(error, ERROR_CONTENT, "%s: the prefab or model with GUID %s is missing", from->name, guid);
    if (error->kind == ERROR_CONTENT) {
        library->warn(library->context, arena_format(library->arena, "%s; its instances are left out", error->message));
        *error = (Error){};
    }
    table_set(&library->sources_by_guid, library->arena, key, source ? source : &UNUSABLE);
    return source;
}

static bool check_nesting(PrefabLibrary *library, const PrefabSource *source, const PrefabScope *scope) {
    if (scope->depth == DEEPEST_INSTANCE)
        return error_set(library->error, ERROR_CONTENT, "%s: prefabs are nested over %d deep", source->file->name,
                         DEEPEST_INSTANCE);
    const PrefabScope *again = scope;
    while (again->source != source)
        if (!(again = again->outer)) return true;
    const char *chain = source->file->name;
    for (; scope != again; scope = scope->outer)
        chain = arena_format(library->arena, "%s, which holds %s", scope->source->file->name, chain);
    return error_set(library->error, ERROR_CONTENT, "a cycle of prefabs: %s holds %s", source->file->name, chain);
}

static void number(Arena *arena, PrefabScope *scope, int64_t id, Element *element) {
    table_set(&scope->elements, arena, (uint64_t)id, element);
    // Only a prefab that is itself nested in a prefab is known to others by ids that no file lists.
    if (scope->depth > 1) *LIST_PUSH(arena, scope->numbered) = (NumberedElement){.id = id, .element = element};
}

// Components and instances count too, so that no nesting can multiply them without limit.
static bool count_object(PrefabExpansion *expansion, const DocumentObject *object) {
    expansion->objects += object->class_id == CLASS_GAME_OBJECT && !object->stripped;
    size_t share = ++expansion->parts / PARTS_AN_OBJECT;
    return limit_check(&limits.objects, share > expansion->objects ? share : expansion->objects, ERROR_CONTENT,
                       expansion->file->name, expansion->library->error);
}

static void add_element(PrefabExpansion *expansion, PrefabScope *scope, const DocumentObject *object) {
    Arena *arena = expansion->library->arena;
    Element *element = ARENA_NEW(arena, Element, 1);
    *element = (Element){.class_id = object->class_id, .fields = object->fields, .scope = scope};
    *LIST_PUSH(arena, expansion->elements) = element;
    number(arena, scope, object->id, element);
}

static bool add_instance(PrefabExpansion *expansion, PrefabScope *scope, const DocumentObject *object) {
    PrefabLibrary *library = expansion->library;
    UnityReference reference = datum_reference(renamed(&object->fields, "m_SourcePrefab", "m_ParentPrefab"));
    if (!*reference.guid || table_get(&scope->source->copied_instances, (uint64_t)object->id)) return true;
    const PrefabSource *source = find_source(library, reference.guid, scope->source->file);
    if (!source) return !library->error->kind;
    PrefabScope *inner = check_nesting(library, source, scope) ? instantiate(expansion, source, scope) : NULL;
    if (!inner) return false;
    table_set(&scope->instances, library->arena, (uint64_t)object->id, inner);
    for (size_t i = 0; i < inner->numbered.count; i++)
        number(library->arena, scope, (inner->numbered.items[i].id ^ object->id) & INT64_MAX,
               inner->numbered.items[i].element);
    return true;
}

static void add_alias(Arena *arena, PrefabScope *scope, const DocumentObject *object) {
    const PrefabScope *inner = table_get(&scope->instances, (uint64_t)instance_of(&object->fields));
    const Datum *original = renamed(&object->fields, "m_CorrespondingSourceObject", "m_PrefabParentObject");
    Element *element = inner ? find(inner, id_of(original)) : NULL;
    if (element && element != find(scope, object->id)) number(arena, scope, object->id, element);
}

// A transform whose parent has been lost has no known place, so it stays out of the tree.
static void attach(PrefabLibrary *library, PrefabScope *scope, Element *transform, const Datum *parent) {
    Element *found = find(scope, id_of(parent));
    if (!id_of(parent))
        *LIST_PUSH(library->arena, scope->roots) = transform;
    else if (found && is_transform(found->class_id))
        transform->parent = found;
    else
        library->warn(library->context, arena_format(library->arena, "%s: objects whose parent is missing are left out",
                                                     scope->source->file->name));
}

static void remove_elements(const PrefabScope *inner, const Datum *references) {
    DATUM_EACH(reference, references) {
        Element *element = find(inner, id_of(reference));
        if (element) element->removed = true;
    }
}

// The packages that import glTF have ids of their own. Every instance saves its root's place, though, and that is the
// only transform whose order among its siblings or whose Euler angles it always saves.
static void find_foreign_root(Arena *arena, PrefabScope *inner, const Datum *modifications) {
    int64_t found = 0;
    DATUM_EACH(change, modifications) {
        const char *path = datum_text(datum_find(change, "propertyPath"));
        int64_t id = id_of(datum_find(change, "target"));
        if (find(inner, id)) return;
        if (!strcmp(path, "m_RootOrder") || (!found && !strcmp(path, "m_LocalEulerAnglesHint.x"))) found = id;
    }
    if (found && inner->roots.count) table_set(&inner->elements, arena, (uint64_t)found, inner->roots.items[0]);
}

static void finish_instance(PrefabLibrary *library, PrefabScope *scope, const DocumentObject *object) {
    PrefabScope *inner = table_get(&scope->instances, (uint64_t)object->id);
    if (!inner) return;
    const Datum *changes = datum_find(&object->fields, "m_Modification");
    for (size_t i = 0; i < inner->roots.count; i++)
        attach(library, scope, inner->roots.items[i], datum_find(changes, "m_TransformParent"));
    if (asset_kind(inner->source->file->name) == ASSET_MODEL)
        find_foreign_root(library->arena, inner, datum_find(changes, "m_Modifications"));
    apply_overrides(library->arena, inner, datum_find(changes, "m_Modifications"));
    remove_elements(inner, datum_find(changes, "m_RemovedComponents"));
    remove_elements(inner, datum_find(changes, "m_RemovedGameObjects"));
}

static void finish_element(PrefabLibrary *library, PrefabScope *scope, const DocumentObject *object) {
    Element *element = find(scope, object->id);
    if (!element || element->scope != scope || object->class_id == CLASS_GAME_OBJECT) return;
    Element *owner = find(scope, id_of(datum_find(&object->fields, "m_GameObject")));
    if (owner && owner->class_id == CLASS_GAME_OBJECT) element->owner = owner;
    if (is_transform(element->class_id)) attach(library, scope, element, datum_find(&object->fields, "m_Father"));
}

static bool is_asset(uint32_t class_id) {
    return class_id == CLASS_MESH || class_id == CLASS_MATERIAL || class_id == CLASS_CLIP;
}

static PrefabScope *instantiate(PrefabExpansion *expansion, const PrefabSource *source, const PrefabScope *outer) {
    PrefabLibrary *library = expansion->library;
    PrefabScope *scope = ARENA_NEW(library->arena, PrefabScope, 1);
    *scope = (PrefabScope){.source = source, .outer = outer, .depth = outer ? outer->depth + 1 : 0};
    const DocumentObject *objects = source->document->objects, *end = objects + source->document->count, *object;
    for (object = objects; object < end; object++) {
        if (!count_object(expansion, object)) return NULL;
        if (object->stripped || is_asset(object->class_id)) continue;
        if (object->class_id != CLASS_INSTANCE)
            add_element(expansion, scope, object);
        else if (!add_instance(expansion, scope, object))
            return NULL;
    }
    for (object = objects; object < end; object++)
        if (object->stripped) add_alias(library->arena, scope, object);
    for (object = objects; object < end; object++)
        if (!object->stripped)
            (object->class_id == CLASS_INSTANCE ? finish_instance : finish_element)(library, scope, object);
    return scope;
}

const Prefab *prefab_expand(PrefabLibrary *library, const File *file) {
    Prefab *prefab = table_get(&library->prefabs, (uintptr_t)file);
    if (prefab) return prefab;
    PrefabExpansion expansion = {.library = library, .file = file};
    const PrefabSource *source = source_of(library, file);
    const PrefabScope *scope = source ? instantiate(&expansion, source, NULL) : NULL;
    if (!scope) return NULL;
    prefab = ARENA_NEW(library->arena, Prefab, 1);
    *prefab = (Prefab){.file = file, .document = source->document, .scope = scope};
    gather_entities(library, prefab, expansion.elements.items, expansion.elements.count);
    table_set(&library->prefabs, library->arena, (uintptr_t)file, prefab);
    return prefab;
}

static const PrefabScope *scope_that_wrote(const Element *element, const Datum *reference) {
    const PrefabScope *scope = element->scope;
    for (unsigned level = reference ? reference->level : 0; level && scope->outer; level--) scope = scope->outer;
    return scope;
}

AssetLink element_link(const Element *element, const Datum *reference) {
    return (AssetLink){.reference = datum_reference(reference),
                       .from = scope_that_wrote(element, reference)->source->file};
}

const Element *element_target(const Element *element, const Datum *reference) {
    return *datum_text(datum_find(reference, "guid")) ? NULL
                                                      : find(scope_that_wrote(element, reference), id_of(reference));
}

const Element *prefab_element(const Prefab *prefab, int64_t instance, int64_t id) {
    const PrefabScope *scope = instance ? table_get(&prefab->scope->instances, (uint64_t)instance) : prefab->scope;
    return scope ? find(scope, id) : NULL;
}
