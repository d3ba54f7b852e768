// Mesh renderers, skinned or not, and what all renderers share.
#include "api/load/unity.h"

#include "renderer/assets/primitives.h"

#define PROBUILDER_SCRIPT "8233d90336aea43098adf6dbabd606a3"

// The finest level is drawn at every distance.
void note_levels_of_detail(Placing *placing) {
    Arena *arena = &placing->loader->arena;
    const Prefab *prefab = placing->prefab;
    for (const Entity *entity = prefab->entities; entity < prefab->entities + prefab->count; entity++) {
        const Element *group = entity_component(entity, CLASS_LOD_GROUP);
        const Datum *levels = group && component_is_enabled(group) ? datum_find(&group->fields, "m_LODs") : NULL;
        for (size_t level = datum_count(levels); level-- > 0;) {
            DATUM_EACH(item, datum_find(datum_item(levels, level), "renderers")) {
                const Element *renderer = element_target(group, datum_find(item, "renderer"));
                table_set(&placing->coarse_renderers, arena, (uintptr_t)renderer,
                          level ? (const void *)group : placing);
            }
        }
    }
}

static bool is_coarse(const Placing *placing, const Element *renderer) {
    const void *mark = table_get(&placing->coarse_renderers, (uintptr_t)renderer);
    return mark && mark != placing;
}

static int64_t own_order(Loader *loader, const Datum *fields) {
    return project_sorting_layer(loader, datum_integer_at(fields, "m_SortingLayerID", 0)) * (1 << 16) +
           (int16_t)datum_integer_at(fields, "m_SortingOrder", 0);
}

// The outermost sorting group's order comes first, and then the renderer's own.
static int64_t sort_order(const Placing *placing, const Element *renderer) {
    int64_t own = own_order(placing->loader, &renderer->fields);
    const Element *group = element_entity(renderer)->sorting_group;
    return group ? own_order(placing->loader, &group->fields) * (INT64_C(1) << 32) + own : own * (INT64_C(1) << 32);
}

Object renderer_object(const Placing *placing, const Element *renderer) {
    static const ShadowCasting CASTINGS[] = {CASTING_OFF, CASTING_ON, CASTING_TWO_SIDED, CASTING_ONLY};
    static const ProbeUsage PROBE_USAGES[] = {PROBES_OFF, PROBES_BLENDED, PROBES_BLENDED_WITH_SKY, PROBES_SINGLE};
    const Datum *fields = &renderer->fields;
    const Entity *entity = element_entity(renderer);
    return (Object){
        .node = placing_node(placing, entity),
        .disabled = !component_is_enabled(renderer),
        .layer = datum_integer_at(&entity->object->fields, "m_Layer", 0) & 31,
        .sort_order = sort_order(placing, renderer),
        .casting = CASTINGS[datum_integer_at(fields, "m_CastShadows", true) & 3],
        .ignores_shadows = !datum_integer_at(fields, "m_ReceiveShadows", true),
        .ignores_light_probes =
            !datum_integer_at(fields, "m_LightProbeUsage", datum_integer_at(fields, "m_UseLightProbes", true)),
        .probe_usage = PROBE_USAGES[datum_integer_at(fields, "m_ReflectionProbeUsage", 1) & 3],
    };
}

static bool dress_object(Placing *placing, const Element *renderer, Object *object) {
    const Datum *list = datum_find(&renderer->fields, "m_Materials");
    const Material **materials = ARENA_NEW(&placing->loader->arena, const Material *, datum_count(list));
    object->materials = materials;
    DATUM_EACH(reference, list) {
        AssetLink link = element_link(renderer, reference);
        if (!(materials[object->material_count++] =
                  link_material(placing->loader, link, renderer_dress(placing, link))))
            return false;
    }
    return true;
}

static NodeId bone_node(const Placing *placing, const Element *renderer, const Datum *reference) {
    return placing_node(placing, element_entity(element_target(renderer, reference)));
}

static void bind_skin(const Placing *placing, const Element *renderer, Object *object) {
    Arena *arena = &placing->loader->arena;
    const Mesh *mesh = object->mesh;
    const Datum *bones = datum_find(&renderer->fields, "m_Bones"),
                *saved = datum_find(&renderer->fields, "m_BlendShapeWeights");
    float *weights = ARENA_NEW(arena, float, mesh->shape_count);
    for (size_t i = 0; i < mesh->shape_count; i++)
        weights[i] = (float)maths_clamp(datum_number(datum_item(saved, i), 0), -1e6, 1e6);
    if (mesh->shape_count) object->shape_weights = weights;
    if (!mesh->bone_count || !datum_count(bones)) return;
    NodeId *nodes = ARENA_NEW(arena, NodeId, mesh->bone_count);
    for (size_t i = 0; i < mesh->bone_count; i++) nodes[i] = bone_node(placing, renderer, datum_item(bones, i));
    object->bones = nodes;
    object->root_bone = bone_node(placing, renderer, datum_find(&renderer->fields, "m_RootBone"));
}

bool place_mesh_renderer(Placing *placing, const Element *renderer) {
    Loader *loader = placing->loader;
    const Entity *entity = element_entity(renderer);
    bool is_skinned = renderer->class_id == CLASS_SKINNED_RENDERER;
    const Element *holder = is_skinned ? renderer : entity_component(entity, CLASS_MESH_FILTER);
    if (!holder || is_coarse(placing, renderer)) return true;
    AssetLink link = component_link(holder, "m_Mesh");
    Object object = renderer_object(placing, renderer);
    if (!(object.mesh = link_mesh(loader, link))) {
        if (entity_script(entity, PROBUILDER_SCRIPT))
            loader_warn(loader, "%s: ProBuilder shapes with no saved mesh are skipped", placing->prefab->file->name);
        return !loader->error->kind;
    }
    placing->flat_count +=
        object.mesh == mesh_built_in("quad") && scene_node(&loader->scene, object.node)->rest.rows[2].z > 0;
    if (!placing->measures && !dress_object(placing, renderer, &object)) return false;
    if (is_skinned) bind_skin(placing, renderer, &object);
    give_lightmap(placing, renderer, link, &object);
    *LIST_PUSH(&loader->arena, loader->scene.objects) = object;
    return !loader->error->kind;
}
