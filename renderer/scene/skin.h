// An object's mesh as its blend shapes and bones leave it.
#pragma once

#include "renderer/scene/snapshot.h"

static inline bool object_is_skinned(const Object *object) { return object->bones && object->mesh->influences; }
// The node that its vertices are given against. As in Unity, a skinned mesh's is its root bone.
static inline NodeId object_anchor(const Object *object) {
    return object_is_skinned(object) && object->root_bone != NODE_WORLD ? object->root_bone : object->node;
}

// To the world. A skinned mesh's has no scale, since the bones put that into its vertices.
Mat4 object_frame(const Snapshot *snapshot, const Object *object);
// For each bone, from the mesh as it was saved to the world.
Mat4 *object_bone_matrices(const Snapshot *snapshot, const Object *object, Arena *arena);
// Whether clips change its shape.
bool object_bends(const Scene *scene, const Object *object);
// One for each of its mesh's shapes, or NULL.
const float *object_shape_weights(const Object *object, double time, Arena *arena);
// In the object's frame.
const Mesh *object_deform(const Snapshot *snapshot, const Object *object, Arena *arena);
