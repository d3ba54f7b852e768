// What the readers of every format share: a model under construction, and the steps that make it as Unity would.
//
// A reader adds its nodes in any order, calls importer_arrange, and then gives them meshes, or adds a take's tracks.
// Refusing the file or running out of memory jumps out of the reader, so nothing here returns a failure.
#pragma once

#include "renderer/base/table.h"
#include "renderer/formats/model.h"

// A node as the file has it.
typedef struct SavedNode {
    const char *name;
    uint32_t parent; // 0 is the file's scene, which is the first node.
    Placement place; // In Unity's axes.
    bool invisible, is_light;
    // Set by importer_arrange.
    uint32_t index; // In the model. 0 also for a node that does not hang from the scene.
    bool placed;
} SavedNode;

typedef struct Importer {
    File file;
    FileFinder files;
    ModelOptions options;
    Error *error;
    Arena arena;   // Lasts as long as the model.
    Arena scratch; // Emptied after each mesh.
    Arena passing; // Emptied by whoever uses it.
    LIST(SavedNode) saved;
    LIST(uint32_t) order; // The saved nodes that are placed, depth first as the file lists them.
    Model model;
    Table image_numbers;
    uint64_t triangle_count;
} Importer;

// With ERROR_CONTENT, naming the file.
[[noreturn, gnu::format(printf, 2, 3)]] void importer_refuse(Importer *importer, const char *format, ...);
// Jumps out with the error that is set already.
[[noreturn]] void importer_give_up(Importer *importer);
// Names something that would change the picture and is not read. Repeats are dropped.
[[gnu::format(printf, 2, 3)]] void importer_skip(Importer *importer, const char *format, ...);
// Refuses the model if its nodes so far, and `more`, draw too many triangles.
void importer_check_triangles(Importer *importer, uint64_t more);
// A file beside the model, or NULL.
const File *importer_find(Importer *importer, const char *path);
static inline bool importer_has(const Importer *importer, ModelFlag flag) { return importer->options.flags & flag; }

// ---- Axes. `basis` takes a file's axes and units to Unity's. It only mirrors, swaps and scales all axes alike.

Vec4 basis_rotation(Mat4 basis, Vec4 rotation);
Vec3 basis_scale(Mat4 basis, Vec3 scale);
Placement basis_placement(Mat4 basis, Placement place);
Mat4 basis_matrix(Mat4 basis, Mat4 matrix);

// ---- hierarchy.c

// Returns its index among the saved nodes.
uint32_t importer_add_node(Importer *importer, SavedNode node);
// Makes the model's nodes of the saved ones. With `may_fold`, a lone top node becomes the root.
void importer_arrange(Importer *importer, bool may_fold);
static inline ModelNode *importer_node(Importer *importer, uint32_t saved) {
    return &importer->model.nodes.items[importer->saved.items[saved].index];
}
// Gives a node a mesh, by its number. The caller fills the node's slots, bones and shapes' weights.
void importer_set_mesh(Importer *importer, ModelNode *node, uint32_t mesh_number);
// `bones` are saved nodes, one for each of the mesh's.
void importer_set_bones(Importer *importer, ModelNode *node, const uint32_t *bones);
void importer_add_track(Importer *importer, uint32_t saved, TrackTarget target, const char *name, Curve curve);

// ---- slots.c

// It lasts until the next slot is added. An empty name becomes Material0, Material1...
ModelSlot *importer_add_slot(Importer *importer, const char *name, ModelShading shading);
void slot_set_vector(Importer *importer, ModelSlot *slot, const char *property, Vec4 value);
static inline void slot_set_number(Importer *importer, ModelSlot *slot, const char *property, float value) {
    slot_set_vector(importer, slot, property, vec4(value, 0, 0, 0));
}
// Plainly tiled and sampled. It lasts until the slot's next texture is added.
ModelTexture *slot_add_texture(Importer *importer, ModelSlot *slot, const char *property, const char *path);
// Returns the image's number, which is the same for the same bytes.
uint32_t importer_embed(Importer *importer, File image);

typedef enum SlotAlpha { SLOT_OPAQUE, SLOT_CUTOUT, SLOT_BLENDED } SlotAlpha;
// Sets the queue and the blending.
void slot_set_alpha(Importer *importer, ModelSlot *slot, SlotAlpha alpha, float cutoff);
// For OBJ and FBX, once the textures are added. A texture takes the place of its colour.
void slot_set_plain_colours(Importer *importer, ModelSlot *slot, Vec3 diffuse, Vec3 emission, float opacity);

// ---- text.c

// As strtod, which it calls for all but short decimals, and it skips no spaces.
double text_number(const char *text, const char **end);
// Decodes to `into + *size`, where there is room for as many bytes as digits, and adds to `size`. False if it is not
// base64.
bool base64_append(const char *digits, size_t length, char *into, size_t *size);
