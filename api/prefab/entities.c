// Turns elements, which only point upwards, into a tree in order.
#include "api/prefab/source.h"

static bool is_kept(const Element *element) { return !element->removed && element->owner && !element->owner->removed; }

// From the last to the first, so that each list ends up in the file's order.
static size_t link_downwards(Element *const *elements, size_t count) {
    size_t transforms = 0;
    while (count--) {
        Element *element = elements[count];
        if (!is_kept(element)) continue;
        // A damaged file may give one GameObject several transforms.
        if ((element->removed = is_transform(element->class_id) && element->owner->has_transform)) continue;
        element->owner->has_transform |= is_transform(element->class_id);
        element->next_component = element->owner->first;
        element->owner->first = element;
        transforms += is_transform(element->class_id);
        if (!element->parent) continue;
        element->next_child = element->parent->first;
        element->parent->first = element;
    }
    return transforms;
}

static Entity *add_entity(Prefab *prefab, const Element *transform, const Entity *parent) {
    Element *object = transform->owner;
    Entity *entity = &prefab->entities[prefab->count++];
    // A prefab that is saved switched off, for a script to switch on, would be no use to look at.
    bool active = datum_integer_at(&object->fields, "m_IsActive", true) ||
                  (!parent && asset_kind(prefab->file->name) == ASSET_PREFAB);
    *entity = (Entity){.name = datum_text(datum_find(&object->fields, "m_Name")),
                       .object = object,
                       .transform = transform,
                       .parent = parent,
                       .active = active,
                       .shown = active && (!parent || parent->shown)};
    const Element *group = entity_component(entity, CLASS_SORTING_GROUP);
    if (group && datum_integer_at(&group->fields, "m_Enabled", true)) entity->sorting_group = group;
    if (parent && parent->sorting_group) entity->sorting_group = parent->sorting_group;
    object->entity = entity;
    return entity;
}

// Without recursion, since a chain may be as long as the scene is large.
static void add_tree(Prefab *prefab, const Element *root) {
    Entity *entity = add_entity(prefab, root, NULL);
    for (const Element *next = root->first; entity;) {
        if (next) {
            entity = add_entity(prefab, next, entity);
            next = next->first;
        } else {
            entity->after_all = prefab->entities + prefab->count;
            next = entity->transform->next_child;
            entity = (Entity *)entity->parent;
        }
    }
}

void gather_entities(PrefabLibrary *library, Prefab *prefab, Element *const *elements, size_t count) {
    prefab->entities = ARENA_NEW(library->arena, Entity, link_downwards(elements, count));
    for (size_t i = 0; i < prefab->scope->roots.count; i++) {
        const Element *root = prefab->scope->roots.items[i];
        if (is_kept(root) && !root->parent && !root->owner->entity) add_tree(prefab, root);
    }
}

const Entity *element_entity(const Element *element) {
    if (!element || element->removed) return NULL;
    return element->owner ? element->owner->entity : element->entity;
}

const Element *entity_component(const Entity *entity, uint32_t class_id) {
    COMPONENT_EACH(component, entity) {
        if (component->class_id == class_id) return component;
    }
    return NULL;
}
