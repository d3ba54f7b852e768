// A prefab or a scene file as Unity's editor would show it: instances of other prefabs and of models are expanded, and
// their overrides applied. What the components mean is left to api/load.
#pragma once

#include "api/prefab/classes.h"
#include "renderer/assets/asset.h"

// One object of a file, as one instance of that file has it.
typedef struct Element {
    uint32_t class_id;
    bool removed, has_transform;
    Datum fields;
    const struct PrefabScope *scope;
    struct Element *owner;                       // A component's GameObject.
    struct Element *parent;                      // A transform's.
    struct Element *first;                       // A GameObject's components, or a transform's children,
    struct Element *next_component, *next_child; // which these link.
    const struct Entity *entity;                 // Of a GameObject that is in the tree.
} Element;

// A GameObject.
typedef struct Entity {
    const char *name;
    const Element *object, *transform;
    const struct Entity *parent;    // NULL for a root.
    const struct Entity *after_all; // What follows its last descendant.
    const Element *sorting_group;   // The outermost that it is in, or NULL.
    bool active;                    // Its own flag,
    bool shown;                     // and that of all its ancestors too.
} Entity;

typedef struct Prefab {
    const File *file;
    const Document *document;
    const struct PrefabScope *scope;
    Entity *entities; // Each is followed by its descendants.
    size_t count;
} Prefab;

// What all the prefabs of one load share. Fill in the first part.
typedef struct PrefabLibrary {
    FileFinder files;
    Arena *arena; // With an `escape`.
    Error *error;
    // NULL with an error.
    const Document *(*load_document)(void *context, const File *file);
    // Gives a model, and the ModelImporter of its .meta if it has one. NULL with an error.
    const Model *(*load_model)(void *context, const File *file, const Datum **settings);
    // Something is left out, for the reason given.
    void (*warn)(void *context, const char *text);
    void *context;

    Table sources, sources_by_guid, prefabs;
} PrefabLibrary;

// Each file is expanded once. NULL with an error, as for a cycle of prefabs or one past --max-objects.
const Prefab *prefab_expand(PrefabLibrary *library, const File *file);

// A reference, with the file that wrote it, which for an override is not the element's own.
typedef struct AssetLink {
    UnityReference reference;
    const File *from;
} AssetLink;

AssetLink element_link(const Element *element, const Datum *reference);
// What a reference among an element's fields points to in the same tree, or NULL.
const Element *element_target(const Element *element, const Datum *reference);
// The object that the outermost file knows by an id, within one of its instances unless `instance` is 0.
const Element *prefab_element(const Prefab *prefab, int64_t instance, int64_t id);
// Of a GameObject or a component. NULL for NULL, and for one that is not in the tree.
const Entity *element_entity(const Element *element);

#define COMPONENT_EACH(component, entity)                                                                              \
    for (const Element *(component) = (entity)->object->first; (component); (component) = (component)->next_component)
// The first of a class, or NULL.
const Element *entity_component(const Entity *entity, uint32_t class_id);

// Which of a model's slots has a material's fileID, or which node draws a mesh's. -1 for none, or with an error.
// Old releases cut a large mesh into parts. The first stands for the whole, and the others give MESH_PART_MERGED.
enum { MESH_PART_MERGED = -2 };
ptrdiff_t prefab_model_part(PrefabLibrary *library, const File *model, uint32_t class_id, int64_t id);
