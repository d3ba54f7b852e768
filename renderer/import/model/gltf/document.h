// A glTF's JSON, with its lists indexed and its buffers read on demand. An index that leads nowhere refuses the model.
#pragma once

#include "renderer/import/model/assemble/polygons.h"
#include "renderer/import/model/gltf/gltf.h"

typedef enum GltfList {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LISTS,
} GltfList;

typedef struct GltfItem {
    const cJSON *json;
    uint32_t index;
    File bytes;       // Of a buffer or an image, once read.
    const void *made; // What a mesh has become.
    uint32_t slot;    // A material's, from 1.
    bool has_parent;  // Of a node.
} GltfItem;

typedef struct Gltf {
    Importer *importer;
    DracoDecoder *draco;
    const cJSON *root;
    File chunk; // A GLB's own buffer.
    struct {
        GltfItem *items;
        size_t count;
    } lists[GLTF_LISTS];
    GltfItem no_material;
    Mat4 basis;
} Gltf;

// document.c. Each takes NULL.
// Follows keys that are separated by dots.
const cJSON *gltf_find(const cJSON *json, const char *path);
double gltf_number(const cJSON *json, const char *path, double otherwise);
// "" when there is none.
const char *gltf_text(const cJSON *json, const char *path);
Vec4 gltf_vector(const cJSON *json, const char *path, Vec4 otherwise);
#define GLTF_EACH(item, list) for (const cJSON *(item) = (list) ? (list)->child : NULL; (item); (item) = (item)->next)

void gltf_open(Gltf *gltf, cJSON **json);
[[noreturn]] void gltf_refuse(const Gltf *gltf, const char *reason);
// NULL only when `index` is.
GltfItem *gltf_item(const Gltf *gltf, GltfList list, const cJSON *index);
// The same for an index that must be there.
GltfItem *gltf_needed(const Gltf *gltf, GltfList list, const cJSON *index);
// A whole number from 0 to 2^32 - 1, or 0 when it is absent.
size_t gltf_size(const Gltf *gltf, const cJSON *json, const char *path);
File gltf_view(const Gltf *gltf, const GltfItem *view);
// The bytes of a data: URI. For any other there are none, and the name is its path.
File gltf_uri(const Gltf *gltf, const char *uri);
// A copy that outlasts the JSON.
const char *gltf_keep(const Gltf *gltf, const char *text);

// accessors.c
typedef struct GltfNumbers {
    float *values; // NULL when there is no accessor.
    size_t count, width;
} GltfNumbers;
size_t gltf_width(const Gltf *gltf, const cJSON *accessor);
GltfNumbers gltf_numbers(const Gltf *gltf, const cJSON *index, Arena *arena);
uint32_t *gltf_indices(const Gltf *gltf, const cJSON *index, size_t *count);

// primitives.c
enum { GLTF_JOINTS = LAYER_KINDS, GLTF_WEIGHTS, GLTF_POSITIONS, GLTF_ATTRIBUTES };
typedef struct GltfPrimitive {
    const cJSON *json;
    GltfNumbers attributes[GLTF_ATTRIBUTES]; // By LayerKind, and the three above. All have the same count.
    bool shares_vertices;                    // With the primitive before it.
    uint32_t first_point;
    uint32_t *triangles;
    size_t index_count;
} GltfPrimitive;
// In the scratch arena. False for one that has no triangles. `before` is the last that had, or NULL.
bool gltf_read_primitive(const Gltf *gltf, const cJSON *json, const GltfPrimitive *before, GltfPrimitive *primitive);

// Whether its material needs no UV set rewritten, and its tangents follow the first.
bool gltf_leaves_uvs_alone(const Gltf *gltf, const cJSON *primitive);

// meshes.c
void gltf_add_mesh(Gltf *gltf, const GltfItem *node);
// In the lasting arena.
ModelNames gltf_shape_names(const Gltf *gltf, const cJSON *mesh);

// textures.c
// Where a texture is read, in Unity's UVs: a set times `tiling`, turned anticlockwise, plus `offset`.
typedef struct UvPlace {
    uint32_t set;
    Vec2 tiling, turn, offset; // `turn` is a cosine and a sine.
} UvPlace;
UvPlace gltf_uv_place(const cJSON *use);
// A Unity material can tile and offset the first UV set, but not turn it or choose another.
static inline bool uv_place_is_plain(UvPlace place) { return !place.set && place.turn.x == 1; }
// NULL when `index` is, or the texture has no picture that can be read.
ModelTexture *gltf_add_texture(Gltf *gltf, ModelSlot *slot, const char *property, const cJSON *index, UvPlace place);

// materials.c. `material` may be NULL.
const cJSON *gltf_base_use(const cJSON *material);
// The set that keeps the file's first UVs for the other textures, when the base texture has had them rewritten; or 0.
uint32_t gltf_kept_uv_set(const cJSON *material);
uint32_t gltf_slot(Gltf *gltf, GltfItem *material);

// vrm.c
// False when the material is not MToon. Otherwise it adds what that has beyond glTF's own.
bool vrm_add_mtoon(Gltf *gltf, const GltfItem *material, ModelSlot *slot);
// Whether those include its base, normal and emission textures, as in VRM 0.
bool vrm_has_own_maps(const Gltf *gltf, const GltfItem *material);
void vrm_add_humanoid(Gltf *gltf);
bool vrm_has_springs(const Gltf *gltf);
// For when a clip is read.
void vrm_name_skipped_motion(const Gltf *gltf);

// animations.c: lists them as takes, and reads the one that is asked for.
void gltf_add_takes(Gltf *gltf);
