// Turns a file's nodes into Unity's tree: folded, with repeated names numbered, and children sorted by name.
#include "renderer/import/model/assemble/importer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_NODE = 4096 };

typedef struct Branch {
    LIST(struct Branch *) children;
    uint32_t saved;
    const char *name;
    bool hidden;
} Branch;

uint32_t importer_add_node(Importer *importer, SavedNode node) {
    if (!importer->saved.count)
        *LIST_PUSH(&importer->arena, importer->saved) = (SavedNode){.name = "", .place = PLACEMENT_IDENTITY};
    *LIST_PUSH(&importer->arena, importer->saved) = node;
    return (uint32_t)importer->saved.count - 1;
}

// `used` holds the last number given to each name.
static const char *unique_name(Importer *importer, Table *used, const char *name) {
    const char *unique = name;
    uintptr_t number = (uintptr_t)table_get(used, table_hash_text(name));
    if (number) {
        do unique = arena_format(&importer->arena, "%s %zu", name, (size_t)number++);
        while (table_get(used, table_hash_text(unique)));
        table_set(used, &importer->scratch, table_hash_text(name), (void *)number);
    }
    table_set(used, &importer->scratch, table_hash_text(unique), (void *)1);
    return unique;
}

// The digit of a name that ends in _LOD0, _LOD1..., or -1.
static int level_of_detail(const char *name) {
    size_t length = strlen(name);
    bool marked = length > 5 && !strncmp(name + length - 5, "_LOD", 4) && strspn(name + length - 1, "0123456789");
    return marked ? name[length - 1] - '0' : -1;
}

// Unity shows one level of detail at a time, and close up it is the first.
static void name_branches(Importer *importer, Branch *branch, Table *used, int depth) {
    if (depth > DEEPEST_NODE) importer_refuse(importer, "its nodes are nested over %d deep", DEEPEST_NODE);
    *LIST_PUSH(&importer->arena, importer->order) = branch->saved;
    Table siblings = {};
    bool has_finest = false;
    for (size_t i = 0; i < branch->children.count; i++) has_finest |= !level_of_detail(branch->children.items[i]->name);
    for (size_t i = 0; i < branch->children.count; i++) {
        Branch *child = branch->children.items[i];
        child->hidden |= branch->hidden || (has_finest && level_of_detail(child->name) > 0);
        child->name = unique_name(importer, used ? used : &siblings, *child->name ? child->name : "Node");
        name_branches(importer, child, used, depth + 1);
    }
}

static int compare_branches(const void *a, const void *b) {
    const Branch *first = *(const Branch *const *)a, *second = *(const Branch *const *)b;
    int order = strcasecmp(first->name, second->name);
    return order ? order : (first->saved > second->saved) - (first->saved < second->saved);
}

static void place_branch(Importer *importer, Branch *branch, uint32_t parent) {
    SavedNode *saved = &importer->saved.items[branch->saved];
    saved->index = (uint32_t)importer->model.nodes.count;
    saved->placed = true;
    *LIST_PUSH(&importer->arena, importer->model.nodes) = (ModelNode){.name = saved->index ? branch->name : "",
                                                                      .saved_name = saved->name,
                                                                      .parent = parent,
                                                                      .place = saved->place,
                                                                      .hidden = branch->hidden,
                                                                      .is_light = saved->is_light};
    if (branch->children.count)
        qsort(branch->children.items, branch->children.count, sizeof(Branch *), compare_branches);
    for (size_t i = 0; i < branch->children.count; i++) place_branch(importer, branch->children.items[i], saved->index);
}

// Each node has one parent, so a cycle cannot be reached from the scene.
void importer_arrange(Importer *importer, bool may_fold) {
    size_t count = importer->saved.count;
    if (!count) importer_refuse(importer, "the model has no triangles: it is truncated, or holds no nodes");
    Branch *branches = ARENA_NEW(&importer->scratch, Branch, count), *root = branches;
    for (uint32_t i = 1; i < count; i++) {
        const SavedNode *saved = &importer->saved.items[i];
        branches[i].saved = i;
        branches[i].name = saved->name;
        branches[i].hidden = saved->invisible;
        if (saved->parent < count) *LIST_PUSH(&importer->scratch, branches[saved->parent].children) = &branches[i];
    }
    if (may_fold && root->children.count == 1) root = root->children.items[0];
    name_branches(importer, root, importer_has(importer, MODEL_UNIQUE_NAMES) ? &(Table){} : NULL, 0);
    place_branch(importer, root, 0);
    arena_destroy(&importer->scratch);
}

void importer_set_mesh(Importer *importer, ModelNode *node, uint32_t mesh_number) {
    node->mesh_number = mesh_number;
    node->mesh = importer->model.meshes.items[mesh_number - 1];
    importer->triangle_count += node->mesh->triangle_count;
}

// The root bone is the first in the tree.
void importer_set_bones(Importer *importer, ModelNode *node, const uint32_t *bones) {
    uint32_t *indices = ARENA_NEW(&importer->arena, uint32_t, node->mesh->bone_count);
    for (uint32_t i = 0; i < node->mesh->bone_count; i++) {
        indices[i] = importer->saved.items[bones[i]].index;
        if (!i || indices[i] < node->root_bone) node->root_bone = indices[i];
    }
    node->bones = indices;
}

static const char *path_of(Importer *importer, uint32_t index) {
    const ModelNode *nodes = importer->model.nodes.items;
    size_t size = 0;
    for (uint32_t at = index; at; at = nodes[at].parent) size += strlen(nodes[at].name) + 1;
    char *path = ARENA_NEW(&importer->arena, char, size + 1);
    for (uint32_t at = index; at; at = nodes[at].parent) {
        size_t length = strlen(nodes[at].name);
        size -= length + 1;
        memcpy(path + size, nodes[at].name, length);
        if (at != index) path[size + length] = '/';
    }
    return path;
}

void importer_add_track(Importer *importer, uint32_t saved, TrackTarget target, const char *name, Curve curve) {
    const SavedNode *node = &importer->saved.items[saved];
    if (!node->placed) return;
    if (curve_is_constant(&curve)) curve.key_count = 1;
    Track track = {.path = path_of(importer, node->index), .target = target, .name = name, .curve = curve};
    *LIST_PUSH(&importer->arena, importer->model.tracks) = track;
}
