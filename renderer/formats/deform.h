// What bends a mesh: blend shapes, and then bones.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/formats/mesh.h"

enum { BONES_PER_VERTEX = 4 };

// The weights add up to 1, largest first. Every bone, even with no weight, is below the mesh's `bone_count`.
typedef struct Influence {
    uint16_t bones[BONES_PER_VERTEX];
    float weights[BONES_PER_VERTEX];
} Influence;

typedef struct ShapeDelta {
    uint32_t vertex; // Below the mesh's `vertex_count`.
    float position[3], normal[3];
} ShapeDelta;

typedef struct ShapeFrame {
    float weight; // At which the shape is exactly this.
    uint32_t delta_count;
    const ShapeDelta *deltas;
} ShapeFrame;

// Its weight runs from 0 to 100, as in Unity.
typedef struct BlendShape {
    const char *name;
    uint32_t frame_count;
    const ShapeFrame *frames; // By rising weight.
} BlendShape;

// Keeps a bone if it is among the vertex's heaviest.
void influence_add(Influence *influence, uint16_t bone, float weight);
// Makes the weights add up to 1. With none, the vertex follows bone 0, as in Unity.
void influence_normalise(Influence *influence);

// A copy with new positions, normals, tangents and bounds in the arena, which must have its `escape`. `weights` has one
// for each shape. `bones` has a matrix for each bone, from the mesh's space to the result's. Either may be NULL.
const Mesh *mesh_deform(const Mesh *mesh, const float *weights, const Mat4 *bones, Arena *arena);
// What that takes from the arena.
size_t mesh_deform_size(const Mesh *mesh);
// Where bones take one point.
Vec3 influence_apply(const Influence *influence, const Mat4 *bones, Vec3 point);
