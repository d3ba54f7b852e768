// Geometry as files keep it, with faces of any size whose corners share points, and its conversion to a Mesh.
#pragma once

#include "renderer/import/model/assemble/importer.h"

typedef enum LayerKind {
    LAYER_NORMAL,  // A corner with a zero normal gets a calculated one,
    LAYER_TANGENT, // and so with tangents.
    LAYER_COLOUR,
    LAYER_UV,
    LAYER_TANGENT_UV = LAYER_UV + MESH_UV_SETS, // What tangents follow, when that is not the first UV set.
    LAYER_KINDS,
} LayerKind;

static inline size_t layer_width(LayerKind kind) { return kind == LAYER_NORMAL ? 3 : kind < LAYER_UV ? 4 : 2; }

typedef struct Layer {
    const float *values;     // NULL when there is no such layer.
    const uint32_t *indices; // For each corner.
} Layer;

// One frame of a blend shape.
typedef struct PointFrame {
    float weight;
    uint32_t count;
    const uint32_t *points; // NULL for all of them, in order.
    const float *positions; // Three floats each, to be added.
    const float *normals;   // Likewise, or NULL.
} PointFrame;

typedef struct PointShape {
    const char *name;
    LIST(PointFrame) frames;
} PointShape;

// The reader checks every index. The arrays may be in the scratch arena.
typedef struct Polygons {
    Mat4 to_unity; // All else is in the file's space, where fronts are anticlockwise.
    uint32_t point_count, corner_count, face_count;
    const float *points;
    const uint32_t *corners;     // The point of each.
    const uint32_t *face_starts; // The first corner of each, and then the count of corners.
    const uint32_t *materials;   // Of each face, below `material_count`; or NULL.
    uint32_t material_count;
    Layer layers[LAYER_KINDS];

    // Calculated normals follow the first of these that is given.
    const uint32_t *smoothing_groups; // For each face.
    const bool *hard_edges;           // For the edge that leaves each corner.
    float smoothing_angle;

    const Influence *influences; // For each point, or NULL.
    const Mat4 *bind_poses;      // In Unity's space, and in the lasting arena.
    uint32_t bone_count;
    LIST(PointShape) shapes;
    bool shapes_turn_normals; // A shape turns the mesh's normals by as much as its faces turn.
} Polygons;

typedef struct AssembledMesh {
    uint32_t number;           // Among the model's meshes, from 1. 0 when there are no triangles.
    const uint32_t *materials; // Of each submesh.
} AssembledMesh;

// Adds a mesh to the model, and empties the scratch arena. Submeshes follow the faces' first use of each material.
AssembledMesh assemble_mesh(Importer *importer, const Polygons *polygons);
