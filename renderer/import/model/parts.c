// Walks the tree of nodes: where each stands in Unity's space, which meshes show, and which slots they use.
#include "renderer/base/limits.h"
#include "renderer/import/input.h"
#include "renderer/import/model/model.h"

#include <stdlib.h>
#include <string.h>

// Assimp spells an FBX node's pivots and offsets out as a chain of nodes above it.
#define PIVOT_MARK "_$AssimpFbx$_"

static double metadata_number(const struct aiMetadata *metadata, const char *key, double otherwise) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) != 0) continue;
        const void *value = metadata->mValues[i].mData;
        switch (metadata->mValues[i].mType) {
        case AI_INT32: return *(const int32_t *)value;
        case AI_FLOAT: return *(const float *)value;
        case AI_DOUBLE: return *(const double *)value;
        default: return otherwise;
        }
    }
    return otherwise;
}

// An FBX says which of its axes point right, up and to the front, and how many centimetres its unit is.
static Mat4 from_fbx_space(const Model *model) {
    static const char *const KEYS[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = model->scene->mMetaData;
    Mat4 axes = {.rows[3] = {0, 0, 0, 1}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)maths_clamp(metadata_number(settings, KEYS[row][0], row), 0, 2);
        axes.rows[row][axis] = metadata_number(settings, KEYS[row][1], 1) < 0 ? -1 : 1;
        used |= 1U << axis;
    }
    double metres = metadata_number(settings, "UnitScaleFactor", 1) / 100;
    float unit = model->options.ignore_file_units || !(metres > 0) ? 1 : (float)metres;
    return mat4_multiply(mat4_scaling(unit * vec3(1, 1, 1)), used == 7 ? axes : mat4_identity());
}

// The formats are right-handed. Unity reverses X, so that a model still faces +Z.
static Mat4 to_unity_space(const Model *model) {
    Vec3 mirror = model->faces_backwards ? vec3(1, 1, -1) : vec3(-1, 1, 1);
    return mat4_multiply(mat4_scaling(mirror * model->options.scale),
                         model->format == MODEL_FBX ? from_fbx_space(model) : mat4_identity());
}

// Unity shows one level of detail at a time, and close up it is the first.
static bool is_lower_detail(const char *name) {
    size_t length = strlen(name);
    return length > 5 && !strncmp(name + length - 5, "_LOD", 4) && strspn(name + length - 1, "123456789");
}

static bool has_finest_sibling(const struct aiNode *node) {
    while (node->mParent && strstr(node->mParent->mName.data, PIVOT_MARK)) node = node->mParent;
    for (unsigned i = 0; node->mParent && i < node->mParent->mNumChildren; i++)
        if (strstr(node->mParent->mChildren[i]->mName.data, "_LOD0")) return true;
    return false;
}

static bool is_hidden(const Model *model, const struct aiNode *node, const char *name) {
    for (size_t i = 0; i < model->hidden.count; i++)
        if (!strcmp(model->hidden.items[i], name)) return true;
    return is_lower_detail(name) && has_finest_sibling(node);
}

static uint32_t slot_for(Model *model, uint32_t material) {
    for (uint32_t i = 0; i < model->slots.count; i++)
        if (model->slots.items[i].material == material) return i;
    LIST_PUSH(&model->arena, model->slots)->material = material;
    return (uint32_t)model->slots.count - 1;
}

const char *model_blend_shape_name(Model *model, const struct aiMesh *mesh, uint32_t index) {
    const char *name = mesh->mAnimMeshes[index]->mName.data;
    return *name ? name : arena_format(&model->arena, "%u", index);
}

static void add_meshes(Model *model, const struct aiNode *node, ModelPart part, bool hidden) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= model->scene->mNumMeshes) continue;
        part.mesh = model->scene->mMeshes[node->mMeshes[i]];
        if (!(part.mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !part.mesh->mVertices) continue;
        part.slot = slot_for(model, part.mesh->mMaterialIndex);
        for (uint32_t shape = 0; shape < part.mesh->mNumAnimMeshes && model->format != MODEL_FBX; shape++)
            *LIST_PUSH(&model->arena, model->blend_shapes) = model_blend_shape_name(model, part.mesh, shape);
        if (!hidden) *LIST_PUSH(&model->arena, model->parts) = part;
    }
}

static void visit(Model *model, const struct aiNode *node, ModelPart place, bool hidden) {
    const char *full_name = node->mName.data, *pivot = strstr(full_name, PIVOT_MARK);
    Mat4 local = mat4_from_assimp(node->mTransformation);
    if (!pivot || !strstr(pivot, "Geometric"))
        place.pose = mat4_multiply(place.pose, local);
    else if (!strstr(pivot, "Inverse"))
        place.geometry_offset = mat4_multiply(place.geometry_offset, local);
    if (!pivot) {
        const char *name = arena_copy(&model->arena, full_name, strcspn(full_name, NODE_NUMBER_MARK));
        bool made_up = node == model->scene->mRootNode && !strstr(full_name, NODE_NUMBER_MARK);
        if (*name && !made_up) *LIST_PUSH(&model->arena, model->nodes) = name;
        *LIST_PUSH(&model->arena, model->joints) = (Joint){full_name, place.pose};
        hidden |= is_hidden(model, node, name);
        add_meshes(model, node, place, hidden);
        place.geometry_offset = mat4_identity();
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) visit(model, node->mChildren[i], place, hidden);
}

static int compare_joints(const void *a, const void *b) {
    return strcmp(((const Joint *)a)->name, ((const Joint *)b)->name);
}

const Joint *model_find_joint(const Model *model, const char *name) {
    return bsearch(&(Joint){name}, model->joints.items, model->joints.count, sizeof(Joint), compare_joints);
}

bool model_find_parts(Model *model) {
    visit(model, model->scene->mRootNode,
          (ModelPart){.pose = to_unity_space(model), .geometry_offset = mat4_identity()}, false);
    if (!model->slots.count)
        return input_refuse(model->file, model->error,
                            "the model has no triangles: it is truncated, or holds only points, lines or animation");
    qsort(model->joints.items, model->joints.count, sizeof(Joint), compare_joints);
    uint64_t faces = 0;
    for (size_t i = 0; i < model->parts.count; i++) faces += model->parts.items[i].mesh->mNumFaces;
    return limit_check(&limits.triangles, faces, ERROR_CONTENT, model->file->name, model->error);
}
