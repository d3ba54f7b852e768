// Puts a prefab's or a scene's tree into the Scene: a node for each GameObject, and then its components, by a table.
#include "api/load/unity.h"

#include "api/load/models.h"
#include "api/load/optimised.h"
#include "renderer/base/limits.h"
#include "renderer/base/maths/quaternion.h"

#include <string.h>

typedef enum PlacingRound { ROUND_RENDERERS, ROUND_ANIMATORS, ROUND_LIGHTS, ROUNDS } PlacingRound;

static bool place_animator(Placing *placing, const Element *component);

// Lights come last, since what the renderers wear settles the pipeline and the lightmaps.
static const struct {
    uint32_t class_id;
    PlacingRound round;
    bool (*place)(Placing *placing, const Element *component);
    bool can_be_switched_on; // By a clip.
} COMPONENTS[] = {
    {CLASS_MESH_RENDERER, ROUND_RENDERERS, place_mesh_renderer, true},
    {CLASS_SKINNED_RENDERER, ROUND_RENDERERS, place_skinned_renderer, true},
    {CLASS_SPRITE_RENDERER, ROUND_RENDERERS, place_sprite_renderer, true},
    {CLASS_PARTICLE_RENDERER, ROUND_RENDERERS, place_particle_renderer, true},
    {CLASS_LINE_RENDERER, ROUND_RENDERERS, place_line_renderer, true},
    {CLASS_TRAIL_RENDERER, ROUND_RENDERERS, place_line_renderer, true},
    {CLASS_ANIMATOR, ROUND_ANIMATORS, place_animator},
    {CLASS_ANIMATION, ROUND_ANIMATORS, place_animator},
    {CLASS_LIGHT, ROUND_LIGHTS, place_light},
    {CLASS_REFLECTION_PROBE, ROUND_LIGHTS, place_reflection_probe},
};

static const Model *load_instanced_model(void *loader, const File *file, const Datum **settings) {
    const LoadedModel *model = load_model(loader, file, MODEL_IDLE_SHAPES);
    if (model) *settings = model->importer;
    return model ? model->asset : NULL;
}

static const Document *load_instanced_document(void *loader, const File *file) { return loader_document(loader, file); }

static void warn_of_instance(void *loader, const char *text) {
    ((Loader *)loader)->lacks_instance = true;
    loader_warn(loader, "%s", text);
}

PrefabLibrary *loader_prefabs(Loader *loader) {
    PrefabLibrary *library = &loader->unity.prefabs;
    if (!library->context)
        *library = (PrefabLibrary){.files = files_finder(loader->request->files),
                                   .arena = &loader->arena,
                                   .error = loader->error,
                                   .load_document = load_instanced_document,
                                   .load_model = load_instanced_model,
                                   .warn = warn_of_instance,
                                   .context = loader};
    return library;
}

const Element *entity_script(const Entity *entity, const char *guid) {
    if (!entity) return NULL;
    COMPONENT_EACH(component, entity) {
        if (component->class_id == CLASS_SCRIPT && component_is_enabled(component) &&
            !strcmp(datum_text(datum_find(&component->fields, "m_Script.guid")), guid))
            return component;
    }
    return NULL;
}

static AssetLink what_it_plays(const Element *player) {
    return component_link(player, player->class_id == CLASS_ANIMATOR ? "m_Controller" : "m_Animation");
}

// One that comes with a model's instance has that model's avatar, unless it is given another.
static bool place_animator(Placing *placing, const Element *component) {
    AssetLink played = what_it_plays(component), avatar = component_link(component, "m_Avatar");
    Animator animator = {.node = placing_node(placing, element_entity(component)),
                         .file = played.from,
                         .avatar = avatar.reference,
                         .avatar_file = avatar.from};
    if (placing->fields || datum_integer_at(&component->fields, "m_PlayAutomatically", true))
        animator.controller = played.reference;
    if (!avatar.reference.file_id && asset_kind(avatar.from->name) == ASSET_MODEL)
        animator.model = load_model(placing->loader, avatar.from, MODEL_IDLE_SHAPES);
    loader_add_animator(placing->loader, animator);
    return !placing->loader->error->kind;
}

static bool plays_clips(const Entity *entity) {
    COMPONENT_EACH(component, entity) {
        bool is_player = component->class_id == CLASS_ANIMATOR || component->class_id == CLASS_ANIMATION;
        if (is_player && entity->shown && component_is_enabled(component) && what_it_plays(component).reference.file_id)
            return true;
    }
    return false;
}

// Outside a canvas, whose layout is not worked out, a RectTransform keeps its x and y in another field.
static Node node_of(const Entity *entity, NodeId parent) {
    const Datum *fields = &entity->transform->fields;
    Node node = NODE_DEFAULT;
    node.name = entity->name;
    node.inactive = !entity->active;
    node.parent = parent;
    node.position = datum_vector(datum_find(fields, "m_LocalPosition"), 0).xyz;
    if (entity->transform->class_id == CLASS_RECT_TRANSFORM)
        node.position = datum_vector(datum_find(fields, "m_AnchoredPosition"), vec3_extend(node.position, 0)).xyz;
    node.quaternion = quat_normalise(datum_vector(datum_find(fields, "m_LocalRotation"), node.quaternion));
    node.scale = datum_vector(datum_find(fields, "m_LocalScale"), 1).xyz;
    return node;
}

bool place_nodes(Placing *placing, NodeId parent) {
    Loader *loader = placing->loader;
    const Prefab *prefab = placing->prefab;
    loader->unity.entity_count += prefab->count;
    if (!limit_check(&limits.objects, loader->unity.entity_count, ERROR_CONTENT, prefab->file->name, loader->error))
        return false;
    placing->nodes = ARENA_NEW(&loader->arena, NodeId, prefab->count);
    for (size_t i = 0; i < prefab->count && !loader->error->kind; i++) {
        const Entity *entity = &prefab->entities[i];
        if ((placing->nodes[i] = restored_node(placing, entity))) {
            loader->scene.nodes.items[placing->nodes[i]].inactive = !entity->active;
            continue;
        }
        Node node = node_of(entity, entity->parent ? placing_node(placing, entity->parent) : parent);
        // A prefab's saved position is only where it last stood in some scene.
        if (placing->fields && !entity->parent) node.position = 0;
        placing->nodes[i] = scene_add_node(&loader->scene, &loader->arena, node);
        restore_bones(placing, entity);
    }
    return !loader->error->kind;
}

static bool place_entity(Placing *placing, const Entity *entity, PlacingRound round, bool is_animated) {
    COMPONENT_EACH(component, entity) {
        for (size_t i = 0; i < COUNT_OF(COMPONENTS); i++) {
            if (COMPONENTS[i].class_id != component->class_id || COMPONENTS[i].round != round) continue;
            bool may_show =
                (is_animated && COMPONENTS[i].can_be_switched_on) || (entity->shown && component_is_enabled(component));
            if (may_show && !COMPONENTS[i].place(placing, component)) return false;
        }
    }
    return true;
}

static bool place_round(Placing *placing, PlacingRound round) {
    const Entity *first = placing->prefab->entities, *end = first + placing->prefab->count;
    const Entity *animated_end = placing->fields && placing->fields->has.animation ? end : first;
    for (const Entity *entity = first; entity < end; entity++) {
        if (entity >= animated_end && plays_clips(entity)) animated_end = entity->after_all;
        if (scene_node(&placing->loader->scene, placing_node(placing, entity))->left_out) continue;
        if (!loader_is_wanted(placing->loader) || !place_entity(placing, entity, round, entity < animated_end))
            return false;
    }
    return true;
}

bool place_components(Placing *placing) {
    note_levels_of_detail(placing);
    if (placing->measures) return place_round(placing, ROUND_RENDERERS);
    warn_of_skipped(placing);
    return place_round(placing, ROUND_RENDERERS) && place_round(placing, ROUND_ANIMATORS) &&
           (placing->fields || load_quality(placing->loader, placing->camera)) && place_round(placing, ROUND_LIGHTS);
}

bool component_is_drawn(const Element *component) {
    for (size_t i = 0; i < COUNT_OF(COMPONENTS); i++)
        if (COMPONENTS[i].class_id == component->class_id)
            return COMPONENTS[i].round == ROUND_RENDERERS && component_is_enabled(component);
    return false;
}
