#include "api/load/optimised.h"

#include "api/load/models.h"
#include "renderer/base/limits.h"

#include <string.h>

static const LoadedModel *optimised_model(Loader *loader, const Entity *entity) {
    const Element *animator = entity ? entity_component(entity, CLASS_ANIMATOR) : NULL;
    if (!animator || datum_integer_at(&animator->fields, "m_HasTransformHierarchy", true)) return NULL;
    const File *file = link_file(loader, component_link(animator, "m_Avatar"), "avatar");
    if (!file || asset_kind(file->name) != ASSET_MODEL) return NULL;
    const LoadedModel *model = load_model(loader, file, MODEL_IDLE_SHAPES);
    if (!model) loader_forgive(loader, "its bones do not move");
    return model;
}

void restore_bones(Placing *placing, const Entity *entity) {
    Loader *loader = placing->loader;
    const LoadedModel *model = optimised_model(loader, entity);
    if (!model) return;
    loader->unity.entity_count += model->asset->nodes.count;
    if (limit_check(&limits.objects, loader->unity.entity_count, ERROR_CONTENT, model->file->name, loader->error))
        add_model_descendants(loader, model, placing_node(placing, entity));
}

// 0, which is the root, for none.
static uint32_t index_in(const LoadedModel *model, const Entity *entity) {
    for (uint32_t i = 1; model && i < model->asset->nodes.count; i++)
        if (!strcmp(model->asset->nodes.items[i].name, entity->name)) return i;
    return 0;
}

NodeId restored_node(Placing *placing, const Entity *entity) {
    uint32_t index = index_in(optimised_model(placing->loader, entity->parent), entity);
    return index ? placing_node(placing, entity->parent) + index : NODE_WORLD;
}

bool place_skinned_renderer(Placing *placing, const Element *renderer) {
    Loader *loader = placing->loader;
    size_t count = loader->scene.objects.count;
    if (!place_mesh_renderer(placing, renderer)) return false;
    Object *object = count < loader->scene.objects.count ? &loader->scene.objects.items[count] : NULL;
    const Entity *entity = element_entity(renderer);
    const LoadedModel *model = object && !object->bones ? optimised_model(loader, entity->parent) : NULL;
    if (!model) return !loader->error->kind;
    uint32_t index = index_in(model, entity);
    for (uint32_t i = 1; i < model->asset->nodes.count; i++)
        if (model->asset->nodes.items[i].mesh == object->mesh) index = i;
    const Mesh *own = index ? model->asset->nodes.items[index].mesh : NULL;
    if (own && own->bone_count == object->mesh->bone_count) {
        Object whole = model_object(loader, model->asset, index, placing_node(placing, entity->parent));
        object->bones = whole.bones;
        object->root_bone = whole.root_bone;
    }
    return true;
}
