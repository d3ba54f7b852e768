// Polygons on their way to a mesh. Everything here is in the scratch arena.
#pragma once

#include "renderer/import/model/assemble/polygons.h"

typedef struct Surface {
    Arena *arena;
    Polygons polygons;
    bool has_own_normals;
    // Points at one position share the number of the first. Set by surface_find_places.
    const uint32_t *places;
    uint32_t *triangles; // Three of the polygons' corners each, submesh after submesh. Each of those is a "tip".
    size_t tip_count;
    // Set by surface_add_tangents: for each tip, the number of its tangent, of four floats.
    const uint32_t *tangent_of;
    float *tangents;
    uint32_t tangent_count;
} Surface;

static inline Vec3 corner_position(const Polygons *polygons, uint32_t corner) {
    return vec3_load(polygons->points + 3 * (size_t)polygons->corners[corner]);
}
static inline const float *corner_value(const Polygons *polygons, LayerKind kind, uint32_t corner) {
    return polygons->layers[kind].values + layer_width(kind) * polygons->layers[kind].indices[corner];
}

// Items sorted into numbered lists: list i is items[starts[i]] up to items[starts[i + 1]].
typedef struct Buckets {
    uint32_t *starts, *items;
} Buckets;
// Puts each item i into list keys[i].
Buckets buckets_sort(Arena *arena, const uint32_t *keys, size_t count, size_t key_count);

// Joins tips into vertices.
typedef struct Welding {
    const uint32_t *keys; // For each tip. Tips with different keys stay apart,
    unsigned layers;      // as do those that differ in one of these layers, a bit each,
    bool by_point;        // or in their points.
    uint32_t *vertices;   // For each tip.
    uint32_t *tips;       // The first of each vertex.
    uint32_t count;
    uint32_t *latest, *earlier; // Each key's vertices are a chain, counted from 1.
} Welding;

// weld.c
void surface_find_places(Surface *surface);
Welding welding_start(const Surface *surface, const uint32_t *keys, size_t key_count, unsigned layers);
// The tips of one call share no vertex with those of another.
void welding_add(Welding *welding, const Surface *surface, size_t first_tip, size_t end_tip);

// triangulate.c
// Twice the face's area, along its normal.
Vec3 face_area(const Polygons *polygons, uint32_t face);
// Writes two triangles fewer than the face has corners.
void triangulate_face(const Polygons *polygons, uint32_t face, uint32_t *triangles);

// normals.c
void surface_add_normals(Surface *surface, NormalWeights weights);
// In radians, to within 1e-7.
float angle_between(Vec3 a, Vec3 b);

// tangents.c
void surface_add_tangents(Surface *surface);

// shapes.c: `points` has the point of each of the mesh's vertices.
void surface_convert_shapes(const Surface *surface, const uint32_t *points, Mat4 normal_matrix, Arena *lasting,
                            Mesh *mesh);
