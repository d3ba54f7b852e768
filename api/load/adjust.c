// A request's `hide` and `blend_shapes`.
#include "api/load/motion.h"

#include "api/problem/text.h"

#include <string.h>

bool check_name(Loader *loader, const char *source, TextList known, const char *name, const char *what,
                const JsonPath *path) {
    Suggestion suggestion = {.typed = name};
    EACH_ITEM(item, known)
        if (!strcmp(*item, name)) return true;
    EACH_ITEM(item, known) suggestion_consider(&suggestion, *item);
    return loader_refuse(loader, path, "%s has no %s \"%.100s\"%s", source, what, name, suggestion.hint);
}

// A node answers to Unity's name for it, and to the file's.
static TextList node_names(Loader *loader, Subtree tree) {
    TextList names = {};
    for (NodeId id = tree.root; id < loader->scene.nodes.count; id++) {
        const Node *node = scene_node(&loader->scene, id);
        if (node->name && *node->name) *LIST_PUSH(&loader->arena, names) = node->name;
        if (node->saved_name && *node->saved_name) *LIST_PUSH(&loader->arena, names) = node->saved_name;
    }
    return names;
}

static bool is_named(const char *own, const char *name) { return own && *own && !strcmp(own, name); }

bool hide_nodes(Loader *loader, const ObjectFields *fields, Subtree tree) {
    for (size_t i = 0; i < fields->hide.count && loader_is_wanted(loader); i++) {
        const char *name = fields->hide.items[i];
        bool found = false;
        for (NodeId id = tree.root; id < loader->scene.nodes.count; id++) {
            Node *node = &loader->scene.nodes.items[id];
            bool named = is_named(node->name, name) || is_named(node->saved_name, name);
            node->left_out |= named || scene_node(&loader->scene, node->parent)->left_out;
            found |= named;
        }
        const JsonPath path = {.parent = FIELD_PATH(fields, hide), .index = i};
        if (!found) return check_name(loader, tree.source, node_names(loader, tree), name, "node", &path);
    }
    return !loader->error->kind;
}

// Returns the weights to use, and adds the names that it has to `known`.
static const float *weigh_shapes(Loader *loader, const Object *object, const Table *given, TextList *known) {
    float *weights = ARENA_NEW(&loader->arena, float, object->mesh->shape_count);
    for (uint32_t i = 0; i < object->mesh->shape_count; i++) {
        const char *name = *LIST_PUSH(&loader->arena, *known) = object->mesh->shapes[i].name;
        const cJSON *weight = table_get(given, table_hash_text(name));
        weights[i] = weight ? (float)weight->valuedouble : object->shape_weights ? object->shape_weights[i] : 0;
    }
    return weights;
}

static void drop_shape_cues(Object *object, const Table *given) {
    size_t kept = 0;
    EACH_ITEM(cue, object->cues)
        if (cue->track->target != TRACK_SHAPE || !table_get(given, table_hash_text(cue->track->name)))
            object->cues.items[kept++] = *cue;
    object->cues.count = kept;
}

bool set_blend_shapes(Loader *loader, const ObjectFields *fields, Subtree tree) {
    if (!fields->blend_shapes.count) return true;
    Table given = {};
    TextList known = {};
    EACH_ITEM(shape, fields->blend_shapes) table_set(&given, &loader->arena, table_hash_text(shape->key), shape->lone);
    for (size_t i = tree.first_object; i < loader->scene.objects.count; i++) {
        Object *object = &loader->scene.objects.items[i];
        object->shape_weights = weigh_shapes(loader, object, &given, &known);
        drop_shape_cues(object, &given);
    }
    EACH_ITEM(shape, fields->blend_shapes)
        if (!check_name(loader, tree.source, known, shape->key, "blend shape", shape->path)) return false;
    return true;
}
