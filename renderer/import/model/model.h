// A model on its way from a file to one flat mesh: imported, split into parts, posed, welded, and written.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/base/maths/matrix.h"
#include "renderer/formats/import_protocol.h"

#include <assimp/scene.h>

typedef enum ModelFormat { MODEL_OBJ, MODEL_GLTF, MODEL_FBX } ModelFormat;

// glTF nodes get this and a number after their names, to tell apart bones that have the same name or none.
#define NODE_NUMBER_MARK "\x1F"

typedef LIST(const char *) Names;

typedef struct Joint {
    const char *name;
    Mat4 pose; // Into Unity's space.
} Joint;

// One mesh of one node.
typedef struct ModelPart {
    const struct aiMesh *mesh;
    Mat4 pose;
    Mat4 geometry_offset; // Moves the mesh within its node, before `pose` or any bone does.
    uint32_t slot;
} ModelPart;

typedef struct PartSlot {
    uint32_t material, triangle_count;
} PartSlot;

typedef struct Model {
    const File *file;
    FileFinder files;
    FlatModelOptions options;
    Names hidden;
    LIST(BlendShapeWeight) weights;
    Arena arena; // Jumps out when it is full.
    Error *error;

    // From model_import.
    ModelFormat format;
    bool faces_backwards; // VRM before 1.0 faces -Z.
    const struct aiScene *scene;
    Names missing_files;

    // From model_find_parts.
    LIST(Joint) joints;    // In order of name.
    LIST(ModelPart) parts; // Those that are not hidden.
    LIST(PartSlot) slots;
    Names nodes, blend_shapes; // An FBX's shapes are listed before it is imported.
} Model;

// Attributes lie in FlatAttribute's order.
typedef struct Vertex {
    float position[3], normal[3], tangent[4], colour[4], uvs[4][2];
} Vertex;

bool model_import(Model *model);
// These replace `file` with one that Assimp reads rightly.
bool model_prepare_gltf(Model *model, File *file);
bool model_prepare_fbx(Model *model, File *file);
bool model_find_parts(Model *model);
const Joint *model_find_joint(const Model *model, const char *name);
const char *model_blend_shape_name(Model *model, const struct aiMesh *mesh, uint32_t index);

// Fills one vertex for each of the mesh's, blended, skinned and placed. Returns whether that mirrors the mesh.
bool model_pose_part(Model *model, const ModelPart *part, Vertex *vertices);
// Where one of a slot's textures is read, without its image or sampler. `texture` is FLAT_BASE_TEXTURE or one that
// follows it.
FlatTexture model_place_texture(const Model *model, PartSlot slot, int texture);
// Moves the first UV set to where the base texture is read, when tiling and offset cannot express that.
void model_map_base_texture(const Model *model, const ModelPart *part, Vertex *vertices);
// The UV set that keeps the file's first one for the other textures. It is 0 unless that was moved.
uint32_t model_first_uv_set(const Model *model, PartSlot slot);
// Only glTF defines its tangents; Unity works out its own for the other formats.
static inline bool model_keeps_tangents(const Model *model, const struct aiMesh *mesh) {
    return model->format == MODEL_GLTF && mesh->mNormals && mesh->mTangents && mesh->mBitangents;
}

static const enum aiTextureType MODEL_TEXTURE_TYPES[FLAT_TEXTURES] = {aiTextureType_DIFFUSE, aiTextureType_NORMALS,
                                                                      aiTextureType_EMISSIVE, aiTextureType_METALNESS,
                                                                      aiTextureType_LIGHTMAP};

static inline const struct aiMaterial *model_material(const Model *model, PartSlot slot) {
    return model->scene->mMaterials[slot.material < model->scene->mNumMaterials ? slot.material : 0];
}

bool model_write_geometry(Model *model, Buffer *reply);
void model_write_slots(Model *model, Buffer *reply);

static inline Mat4 mat4_from_assimp(struct aiMatrix4x4 m) {
    return (Mat4){
        {{m.a1, m.a2, m.a3, m.a4}, {m.b1, m.b2, m.b3, m.b4}, {m.c1, m.c2, m.c3, m.c4}, {m.d1, m.d2, m.d3, m.d4}}};
}
