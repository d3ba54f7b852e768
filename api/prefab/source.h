// What the files of this module share.
#pragma once

#include "api/prefab/prefab.h"

// A file that can be instanced.
typedef struct PrefabSource {
    const File *file;
    const Document *document;
    Table copied_instances; // Those whose objects it holds whole, as old scenes do.
} PrefabSource;

// One instance of a file.
typedef struct PrefabScope {
    const PrefabSource *source;
    const struct PrefabScope *outer;
    uint16_t depth;
    Table elements;  // By the ids that this file, and those that instance it, know them by.
    Table instances; // Their scopes.
    LIST(struct NumberedElement) numbered;
    LIST(Element *) roots;
} PrefabScope;

static inline bool is_transform(uint32_t class_id) {
    return class_id == CLASS_TRANSFORM || class_id == CLASS_RECT_TRANSFORM;
}

// The objects that Unity makes when it imports a model, with Unity's ids. A mesh or a material has only `index`.
const Document *model_document(PrefabLibrary *library, const File *file);

// Applies an instance's m_Modifications to its elements.
void apply_overrides(Arena *arena, const PrefabScope *instance, const Datum *modifications);

// Links every element that was not removed into the prefab's entities.
void gather_entities(PrefabLibrary *library, Prefab *prefab, Element *const *elements, size_t count);
