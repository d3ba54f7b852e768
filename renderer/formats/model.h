// A model file as Unity imports it: a tree of nodes with meshes, skins, blend shapes, materials and takes, in Unity's
// axes and in metres.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"
#include "renderer/formats/clip.h"
#include "renderer/formats/deform.h"
#include "renderer/formats/human.h"
#include "renderer/formats/sampler_state.h"

typedef enum NormalWeights : uint32_t {
    NORMALS_BY_AREA = 1 << 0,
    NORMALS_BY_ANGLE = 1 << 1,
} NormalWeights;

typedef enum ModelFlag : uint32_t {
    MODEL_FILE_UNITS = 1 << 0,
    MODEL_BAKE_AXES = 1 << 1,
    MODEL_KEEP_HIERARCHY = 1 << 2,
    MODEL_UNIQUE_NAMES = 1 << 3, // Across the model, as before Unity 2019. Otherwise only among siblings.
    MODEL_VISIBILITY = 1 << 4,
    MODEL_FILE_NORMALS = 1 << 5,
    MODEL_SMOOTHING_GROUPS = 1 << 6,
    MODEL_FILE_TANGENTS = 1 << 7,
    MODEL_SWAP_UVS = 1 << 8,
    MODEL_SHAPES = 1 << 9,
    MODEL_SHAPE_NORMALS = 1 << 10,
    MODEL_SHAPE_WEIGHTS = 1 << 11,
    MODEL_LINEAR_COLOURS = 1 << 12, // Those of an FBX's materials are not in sRGB.
    MODEL_FIRST_FRAME = 1 << 16,    // An FBX stands as its first take begins, as when Unity imports its animation.
    // These are not Unity's.
    MODEL_IDLE_SHAPES = 1 << 13, // Without it, a shape that is saved with no weight has its name but no frames.
    // An OBJ's `o` starts a node, as its `g` does, and a material that no library has is still a slot.
    MODEL_OBJ_OBJECTS = 1 << 14,
    MODEL_NO_MESHES = 1 << 15, // Only the nodes and the takes are wanted.
} ModelFlag;

typedef struct ModelOptions {
    uint32_t flags;
    float scale, smoothing_angle;
    NormalWeights normal_weights;
    // Above 0, this take (from 1) is read into `tracks`, between two times.
    uint32_t take;
    float take_start, take_end;
} ModelOptions;
#define MODEL_OPTIONS_DEFAULT                                                                                          \
    ((ModelOptions){.flags = MODEL_FILE_UNITS | MODEL_VISIBILITY | MODEL_FILE_NORMALS | MODEL_SMOOTHING_GROUPS |       \
                             MODEL_SHAPES | MODEL_SHAPE_NORMALS | MODEL_SHAPE_WEIGHTS,                                 \
                    .scale = 1,                                                                                        \
                    .smoothing_angle = 60,                                                                             \
                    .normal_weights = NORMALS_BY_AREA | NORMALS_BY_ANGLE})

typedef struct ModelNode {
    const char *name;       // Unity's, which numbers repeats. The root's is "".
    const char *saved_name; // The file's. A root has one if it is the file's lone top node.
    uint32_t parent;        // Below its own index, but for the root, which is node 0.
    Placement place;
    // NULL, or what it draws. Several nodes may share one. Unity names a mesh after the first.
    const Mesh *mesh;
    uint32_t mesh_number;  // Its place among the model's, from 1.
    bool hidden;           // Its renderer is off: the file hides it, or it is a coarser level of detail.
    bool is_light;         // Only that is read of a light.
    const uint32_t *slots; // For each submesh.
    const uint32_t *bones; // A node for each of the mesh's bones.
    uint32_t root_bone;
    const float *shape_weights; // For each of the mesh's shapes.
} ModelNode;

typedef struct ModelValue {
    const char *property;
    float numbers[4]; // A colour is in sRGB, as a .mat stores it.
} ModelValue;

typedef struct ModelTexture {
    const char *property;
    const char *path; // Look it up as FILE_BY_PATH from the model, unless it is embedded.
    uint32_t image;   // Among the model's embedded ones, from 1; or 0.
    bool is_data;     // It is not in sRGB.
    float tiling[2], offset[2];
    SamplerState sampler;
} ModelTexture;

typedef enum ModelShading : uint32_t { SHADING_STANDARD, SHADING_MTOON } ModelShading;

// One of the model's own materials, in the terms of the shader for its `shading`. The base colour's texture is
// _MainTex. It is always at the first UV set and not turned, so that any shader can take it.
typedef struct ModelSlot {
    const char *name;
    ModelShading shading;
    uint32_t queue; // 0 for the shader's own.
    LIST(ModelValue) values;
    LIST(ModelTexture) textures;
} ModelSlot;

typedef struct ModelTake {
    const char *name;
    float start, end, frame_rate;
} ModelTake;

typedef LIST(const char *) ModelNames;

typedef struct Model {
    LIST(ModelNode) nodes;
    LIST(const Mesh *) meshes;
    LIST(ModelSlot) slots; // In the order that the file first uses them.
    LIST(File) images;
    LIST(ModelTake) takes;
    LIST(Track) tracks;       // Of the take that was asked for.
    HumanMap human;           // A VRM's own.
    bool has_springs;         // A VRM's bones that would swing as it moves.
    ModelNames missing_files; // Side files that it can be drawn without, such as an OBJ's .mtl.
    ModelNames skipped;       // What would change the picture and is not read, each as a phrase.
} Model;

// The flat form, in which a helper hands a model over.
void model_write(const Model *model, Buffer *flat);
// Trusts nothing. The result points into `flat`, which must be aligned. False when it makes no sense, or when the
// arena is full.
bool model_read(Reader *flat, Arena *arena, Model *model);

// 0 when the slot has none.
float model_slot_number(const ModelSlot *slot, const char *property);
// NULL when the slot has none.
const ModelTexture *model_base_texture(const ModelSlot *slot);
// Counting each node that shows a mesh.
uint64_t model_triangle_count(const Model *model);
