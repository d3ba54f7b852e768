// A prefab as one of the request's objects.
#include "api/load/unity.h"

#include "api/load/models.h"

const Prefab *open_prefab(Loader *loader, const File *file) {
    const Prefab *prefab = prefab_expand(loader_prefabs(loader), file);
    if (!prefab) return NULL;
    for (size_t i = 0; i < prefab->document->count; i++)
        if (prefab->document->objects[i].class_id) return prefab;
    error_set(loader->error, ERROR_CONTENT, "%s: the file is %s, not a Unity %s", file->name,
              file->size ? "other text" : "empty", asset_kind(file->name) == ASSET_SCENE ? "scene" : "prefab");
    return NULL;
}

// A prefab's slots are the materials of what it shows, by name, in the order of their first use.
static TextList list_slots(Placing *placing) {
    Loader *loader = placing->loader;
    const Prefab *prefab = placing->prefab;
    TextList names = {};
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        COMPONENT_EACH(component, entity) {
            DATUM_EACH(reference, entity->shown && component_is_drawn(component)
                                      ? datum_find(&component->fields, "m_Materials")
                                      : NULL) {
                const char *name = link_material_name(loader, element_link(component, reference));
                if (table_get(&placing->slots, table_hash_text(name))) continue;
                table_set(&placing->slots, &loader->arena, table_hash_text(name),
                          arena_copy(&loader->arena, &names.count, sizeof names.count));
                *LIST_PUSH(&loader->arena, names) = name;
            }
        }
    }
    return names;
}

const MaterialFields *renderer_dress(const Placing *placing, AssetLink material) {
    const ObjectFields *fields = placing->fields;
    if (!fields || !fields->has.materials) return fields && fields->has.material ? &fields->material : NULL;
    const size_t *slot = table_get(&placing->slots, table_hash_text(link_material_name(placing->loader, material)));
    return slot ? placing->dresses[*slot] : NULL;
}

bool load_prefab_object(Loader *loader, const ObjectFields *fields, const Prefab *prefab, NodeId parent) {
    Placing placing = {.loader = loader, .prefab = prefab, .fields = fields};
    Subtree tree = {.root = (NodeId)loader->scene.nodes.count,
                    .first_object = loader->scene.objects.count,
                    .source = prefab->file->name};
    bool is_first = !loader->contents.known;
    TextList slots = is_first || fields->has.materials ? list_slots(&placing) : (TextList){};
    if (!(placing.dresses = choose_dresses(loader, fields, tree.source, slots, &(size_t){}))) return false;
    if (!place_nodes(&placing, parent) || !hide_nodes(loader, fields, tree) || !place_components(&placing))
        return false;
    if (is_first) note_subtree_contents(loader, tree, slots);
    return load_motion(loader, fields, tree);
}

bool measure_prefab(Loader *loader, const Prefab *prefab, Subject *subject) {
    Placing placing = {.loader = loader, .prefab = prefab, .fields = &(ObjectFields){}, .measures = true};
    Scene *scene = &loader->scene;
    if (!place_nodes(&placing, NODE_WORLD) || !place_components(&placing)) return false;
    scene_pose(scene, &loader->arena);
    EACH_ITEM(object, scene->objects) subject->bounds = bounds_join(subject->bounds, object->start.bounds);
    // Effects, sprites and lone quads are seen from the other side.
    subject->is_effect = placing.emitter_count && placing.emitter_count >= scene->objects.count;
    subject->faces_back =
        (subject->is_effect && !scene->objects.count) || 2 * placing.flat_count > scene->objects.count;
    *scene = (Scene){};
    loader->unity.entity_count = 0;
    return true;
}
