// Binds a clip's tracks to nodes, objects and materials. A track that never changes only sets its value.
#include "api/load/rig.h"

#include "api/load/unity.h"
#include "renderer/base/limits.h"
#include "renderer/formats/deform.h"

#include <string.h>

// FNV-1a, so that a path's key can be carried on to its children's.
static const uint64_t EMPTY_PATH = UINT64_C(0xCBF29CE484222325);
static uint64_t extend_path(uint64_t key, const char *text) {
    for (; *text; text++) key = (key ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
    return key;
}

Rig rig_create(Loader *loader, Animator animator, Table *objects) {
    const Scene *scene = &loader->scene;
    NodeId end = animator.node + 1;
    while (end < scene->nodes.count && scene_node(scene, end)->parent >= animator.node) end++;
    return (Rig){.loader = loader, .animator = animator, .count = end - animator.node, .objects = objects};
}

void index_object(Loader *loader, Table *objects, size_t index) {
    NodeId node = loader->scene.objects.items[index].node;
    IndexList *list = table_get(objects, node);
    if (!list) table_set(objects, &loader->arena, node, list = ARENA_NEW(&loader->arena, IndexList, 1));
    *LIST_PUSH(&loader->arena, *list) = (uint32_t)index;
}

static void note_node(Rig *rig, Table *table, uint64_t key, NodeId id) {
    if (!table_get(table, key)) table_set(table, &rig->loader->arena, key, (void *)(uintptr_t)id);
}

// Some exporters put a namespace before each name, and others do not.
static uint64_t name_key(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == ':') path = at + 1;
    return extend_path(EMPTY_PATH, path);
}

static void index_nodes(Rig *rig) {
    NodeId root = rig->animator.node;
    uint64_t *keys = ARENA_NEW(&rig->loader->arena, uint64_t, rig->count);
    for (NodeId id = root; id < root + rig->count; id++) {
        const Node *node = scene_node(&rig->loader->scene, id);
        const char *name = id == root ? node->saved_name : node->name;
        uint64_t above = id == root || node->parent == root ? EMPTY_PATH : extend_path(keys[node->parent - root], "/");
        keys[id - root] = id == root || !name ? above : extend_path(above, name);
        note_node(rig, &rig->by_path, keys[id - root], id);
        if (name && *name) note_node(rig, &rig->by_name, name_key(name), id);
    }
}

// NODE_WORLD when there is none.
static NodeId find_node(const Rig *rig, const char *path, const ClipBinding *binding) {
    if (!*path && binding->root_name) return (NodeId)(uintptr_t)table_get(&rig->by_name, name_key(binding->root_name));
    void *id = table_get(&rig->by_path, extend_path(EMPTY_PATH, path));
    return (NodeId)(uintptr_t)(id || !binding->by_name ? id : table_get(&rig->by_name, name_key(path)));
}

static void add_cue(Loader *loader, CueList *cues, Cue cue) {
    *LIST_PUSH(&loader->arena, *cues) = cue;
    loader->scene.clip_seconds =
        fmax(loader->scene.clip_seconds, cue_is_steady(&cue) ? 0 : cue.playback.length / fabs(cue.playback.speed));
}

static void bind_to_node(Loader *loader, Node *node, Cue cue) {
    bool is_turn = cue.track->target == TRACK_ROTATION || cue.track->target == TRACK_EULER;
    bool is_overlaid = cues_have(node->cues, cue.track->target) ||
                       (is_turn && (cues_have(node->cues, TRACK_ROTATION) || cues_have(node->cues, TRACK_EULER)));
    if (!cue_is_steady(&cue) || is_overlaid) {
        add_cue(loader, &node->cues, cue);
    } else if (cue.track->target == TRACK_ACTIVE) {
        node->inactive = !cue_is_on(&cue, 0);
    } else {
        Placement place = node_placement(node);
        track_place(cue.track, playback_time(cue.playback, 0), &place);
        node_set_placement(node, place);
    }
}

static bool bind_shape(Loader *loader, Object *object, Cue cue) {
    const Mesh *mesh = object->mesh;
    while (cue.shape < mesh->shape_count && strcmp(mesh->shapes[cue.shape].name, cue.track->name) != 0) cue.shape++;
    if (cue.shape == mesh->shape_count) return false;
    add_cue(loader, &object->cues, cue);
    return true;
}

static const Material *copy_material(Loader *loader, const LoadedMaterial *shared) {
    Arena *arena = &loader->arena;
    LoadedMaterial *own = *LIST_PUSH(arena, loader->materials) = ARENA_NEW(arena, LoadedMaterial, 1);
    *own = *shared;
    own->material.properties = (typeof(own->material.properties)){};
    own->textures = (typeof(own->textures)){};
    EACH_ITEM(property, shared->material.properties) *LIST_PUSH(arena, own->material.properties) = *property;
    EACH_ITEM(texture, shared->textures) *LIST_PUSH(arena, own->textures) = *texture;
    return &own->material;
}

// As in Unity, a renderer whose values are animated gets materials of its own.
static void own_materials(Loader *loader, Object *object) {
    if (table_get(&loader->motion.own_materials, (uintptr_t)object->materials)) return;
    const Material **own = ARENA_NEW(&loader->arena, const Material *, object->material_count + 1);
    for (size_t i = 0; i < object->material_count; i++)
        if (object->materials[i]) own[i] = copy_material(loader, (const LoadedMaterial *)object->materials[i]);
    object->materials = own;
    table_set(&loader->motion.own_materials, &loader->arena, (uintptr_t)own, own);
}

// What the parts without curves hold: the material's value, or for NAME_ST its texture's tiling and offset.
static Vec4 value_of(const LoadedMaterial *material, const char *name) {
    static const Uniform FOUR = {.elements = 1, .rows = 1, .columns = 4, .type = SCALAR_FLOAT};
    MaterialValue value;
    Vec4 numbers = 0;
    if (material_value(&material->material, name, &value)) {
        material_value_write(value, 0, false, &FOUR, (uint32_t *)&numbers);
        return numbers;
    }
    size_t length = strlen(name);
    if (length <= 3 || strcmp(name + length - 3, "_ST") != 0) return numbers;
    EACH_ITEM(use, material->textures)
        if (!strncmp(use->property, name, length - 3) && !use->property[length - 3])
            return vec2_join(use->value.tiling, use->value.offset);
    return vec4(1, 1, 0, 0);
}

// A value that the request gives comes before a clip's.
static void bind_value(Loader *loader, LoadedMaterial *material, Cue cue) {
    const char *name = cue.track->name;
    if (material_fields_property(material->fields, name)) return;
    Property *property = (Property *)material_find(&material->material, name);
    if (!property || property->driver != DRIVER_CLIP) {
        const ShaderProperty *declared = shader_property(material->material.shader, name);
        if (declared && declared->type >= PROPERTY_2D) return;
        Vec4 value = value_of(material, name);
        if (cue_is_steady(&cue)) value[cue.track->component] = cue_number(&cue, 0);
        property = set_numbers(loader, material, name, (const float *)&value,
                               declared && declared->type < PROPERTY_COLOR ? 1 : 4);
        property->saved = true;
        if (cue_is_steady(&cue)) return;
        property->driver = DRIVER_CLIP;
    }
    add_cue(loader, &property->cues, cue);
}

static void bind_materials(Loader *loader, Object *object, Cue cue) {
    own_materials(loader, object);
    for (size_t i = 0; i < object->material_count; i++)
        if (object->materials[i]) bind_value(loader, (LoadedMaterial *)object->materials[i], cue);
}

static bool bind_to_objects(const Rig *rig, NodeId node, Cue cue) {
    const IndexList *indices = table_get(rig->objects, node);
    bool found = false;
    for (size_t i = 0; indices && i < indices->count; i++) {
        Object *object = &rig->loader->scene.objects.items[indices->items[i]];
        if (cue.track->target == TRACK_MATERIAL) bind_materials(rig->loader, object, cue);
        if (cue.track->target == TRACK_ENABLED) add_cue(rig->loader, &object->cues, cue);
        if (cue.track->target == TRACK_TINT && object->mesh->colours) add_cue(rig->loader, &object->cues, cue);
        found |= cue.track->target != TRACK_SHAPE || bind_shape(rig->loader, object, cue);
    }
    return found;
}

// Lights are ranked once for all times, so by the greatest value.
static bool bind_to_lights(Loader *loader, NodeId node, Cue cue) {
    const Curve *curve = &cue.track->curve;
    float peak = 0;
    for (uint32_t i = 0; i < curve->key_count; i++) peak = fmaxf(peak, curve_value(curve, curve->times[i]).x);
    EACH_ITEM(light, loader->scene.lights) {
        if (light->node != node) continue;
        Vec4 glow = vec3_extend(light->colour, light->intensity);
        glow[cue.track->component] = peak;
        light->colour = glow.xyz;
        light->intensity = glow.w;
        add_cue(loader, &light->cues, cue);
        return true;
    }
    return false;
}

// Each key becomes an object of its own, which shows only during that key. Those that the node had never show.
static bool bind_sprites(const Rig *rig, NodeId node, Cue cue, const File *source) {
    Loader *loader = rig->loader;
    if (!node_has_sprite_renderer(loader, node)) return false;
    loader->unity.entity_count += cue.track->curve.key_count;
    if (!limit_check(&limits.objects, loader->unity.entity_count, ERROR_CONTENT, source->name, loader->error))
        return false;
    const IndexList *before = table_get(rig->objects, node);
    cue.sprite = UINT32_MAX;
    for (size_t i = 0; before && i < before->count; i++)
        add_cue(loader, &loader->scene.objects.items[before->items[i]].cues, cue);
    for (cue.sprite = 0; cue.sprite < cue.track->curve.key_count && !loader->error->kind; cue.sprite++) {
        AssetLink link = {datum_reference(datum_find(datum_item(cue.track->sprites, cue.sprite), "value")), source};
        Object *object = add_sprite_object(loader, node, link);
        if (!object) continue;
        add_cue(loader, &object->cues, cue);
        index_object(loader, rig->objects, loader->scene.objects.count - 1);
    }
    return true;
}

static bool is_joint(const Rig *rig, NodeId id) {
    EACH_ITEM(joint, rig->avatar->joints)
        if (rig->animator.node + joint->node == id) return true;
    return false;
}

static bool bind_track(const Rig *rig, const Track *track, const File *source, const ClipBinding *binding) {
    NodeId id = track->target == TRACK_MUSCLE ? NODE_WORLD : find_node(rig, track->path, binding);
    Cue cue = {.track = track, .playback = binding->playback};
    if (id == NODE_WORLD || (track->target <= TRACK_SCALE && binding->spares_joints && is_joint(rig, id))) return false;
    if (track->target == TRACK_SPRITE) return bind_sprites(rig, id, cue, source);
    if (track->target == TRACK_LIGHT) return bind_to_lights(rig->loader, id, cue);
    if (track->target == TRACK_TINT && !node_has_sprite_renderer(rig->loader, id)) return false;
    if (track->target > TRACK_SCALE && track->target != TRACK_ACTIVE) return bind_to_objects(rig, id, cue);
    bind_to_node(rig->loader, &rig->loader->scene.nodes.items[id], cue);
    return true;
}

size_t rig_bind(Rig *rig, const LoadedClip *clip, const File *source, ClipBinding binding) {
    if (!rig->by_path.count) index_nodes(rig);
    size_t bound = 0;
    for (size_t i = 0; i < clip->clip.track_count; i++)
        bound += bind_track(rig, &clip->clip.tracks[i], source, &binding);
    EACH_ITEM(curve, clip->skipped)
        if (find_node(rig, curve->path, &binding) != NODE_WORLD)
            loader_warn(rig->loader, "%s: shadercast skips its curves for %.*s", source->name,
                        (int)strcspn(curve->attribute, "."), curve->attribute);
    return bound;
}
