// An FBX's objects and the connections between them, the same for version 6, which names objects, and 7, which numbers
// them.
#pragma once

#include "renderer/import/model/assemble/polygons.h"
#include "renderer/import/model/fbx/records.h"

typedef struct FbxLink {
    struct FbxObject *object;
    const FbxRecord *connection; // Its fourth value names the property, if the link is to one.
} FbxLink;

typedef struct FbxObject {
    const FbxRecord *record; // Its name is the class, such as Model or Deformer, and its last value the kind.
    const char *name;
    const FbxRecord *properties, *defaults;
    LIST(FbxLink) sources; // What is connected to it, in the file's order.

    // Of a Model.
    uint32_t node; // Among the saved nodes.
    struct FbxObject *parent;
    const struct FbxPose *pose;
    // Of a Material, or a texture that stands for one: its slot, from 1.
    uint32_t slot;
    // Of a geometry, once a node has used it.
    struct FbxInstance *instance;
} FbxObject;

// What places a node. Angles are Euler degrees.
typedef struct FbxPose {
    Vec3 channels[3]; // Translation, rotation and scaling: what takes animate.
    Vec4 pre_rotation, post_rotation;
    const char *order;
    Vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    Vec3 origin; // Where Unity puts the node, in the file's frame for it.
    bool ignores_parent_scale;
} FbxPose;
enum { FBX_TRANSLATION, FBX_ROTATION, FBX_SCALING };
static const char *const FBX_CHANNELS[3] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

typedef struct Fbx {
    Importer *importer;
    const FbxRecord *root;
    bool is_old; // Version 6.
    LIST(FbxObject *) objects;
    Table by_key;
    FbxObject settings;
    LIST(FbxObject *) models; // By saved node.
    Mat4 basis;
    Placement upright; // What turns the top nodes, when the file's up is not Y.
    FbxObject no_material;
    Table images; // Embedded files, by their paths.
} Fbx;

// objects.c
void fbx_read_objects(Fbx *fbx);
// The object that a record's value names or numbers, or NULL.
FbxObject *fbx_object_at(const Fbx *fbx, const FbxRecord *record, size_t index);
// `kind` may be NULL for any.
bool fbx_object_is(const FbxObject *object, const char *class, const char *kind);
// The first of its sources of this class and kind, or NULL. Takes NULL.
FbxObject *fbx_source(const FbxObject *object, const char *class, const char *kind);
#define FBX_EACH_LINK(link, object)                                                                                    \
    for (const FbxLink *(link) = (object)->sources.items;                                                              \
         (link) && (link) < (object)->sources.items + (object)->sources.count; (link)++)
double fbx_property(const FbxObject *object, const char *name, double otherwise);
Vec3 fbx_vector(const FbxObject *object, const char *name, Vec3 otherwise);

// nodes.c
void fbx_add_nodes(Fbx *fbx);
// In Unity's terms, with these values for its channels and for its parent's scaling.
Placement fbx_place(const Fbx *fbx, const FbxObject *model, const Vec3 channels[3], Vec3 parent_scaling);
// The object that holds a model's vertices, or NULL.
FbxObject *fbx_geometry(FbxObject *model);

// geometry.c
void fbx_add_mesh(Fbx *fbx, FbxObject *model);

// deformers.c
// Returns the saved node of each bone.
const uint32_t *fbx_read_skin(Fbx *fbx, const FbxObject *geometry, Polygons *polygons);
// Returns the weight of each shape.
const float *fbx_read_shapes(Fbx *fbx, const FbxObject *model, const FbxObject *geometry, Polygons *polygons);

// materials.c. `material` may be NULL. In FBX 6, `texture` is what its polygons show, or NULL.
uint32_t fbx_slot(Fbx *fbx, FbxObject *material, FbxObject *texture);

// curves.c: an AnimationCurve of FBX 7 or a Channel of FBX 6, in the scratch arena. It may have no keys.
Curve fbx_read_curve(Fbx *fbx, const FbxRecord *record);
static inline double fbx_seconds(double ticks) { return ticks / 46186158000; }

// takes.c: lists them, and reads the one that is asked for.
void fbx_add_takes(Fbx *fbx);
