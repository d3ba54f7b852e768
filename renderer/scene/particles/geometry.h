// What the meshes of particles, trails and lines are built with. As in Unity, their vertices are in the world.
#pragma once

#include "renderer/scene/particles/system.h"

// What billboards face.
typedef struct ParticleViewer {
    Vec3 position, right, up, forward;
    float width; // Of the view: at a distance of 1, unless it is orthographic.
    bool orthographic;
    float most_size; // Above 0, it replaces each system's.
} ParticleViewer;

static inline Vec3 viewer_ray(const ParticleViewer *viewer, Vec3 point) {
    return viewer->orthographic ? viewer->forward : point - viewer->position;
}

typedef struct MeshSize {
    size_t vertices, triangles;
    uint32_t stream_floats;
} MeshSize;

typedef struct BuiltVertex {
    Vec3 position, normal;
    Vec4 tangent, colour;
} BuiltVertex;

// An empty mesh of one submesh, with room for that much.
Mesh *geometry_begin(MeshSize size, Arena *arena);
size_t geometry_bytes(MeshSize size);
// Gives the vertex's streams, for the caller to fill.
static inline float *geometry_add_vertex(Mesh *mesh, const BuiltVertex *vertex) {
    size_t index = mesh->vertex_count++;
    vec3_store(mesh->positions + 3 * index, vertex->position);
    vec3_store(mesh->normals + 3 * index, vertex->normal);
    __builtin_memcpy(mesh->colours + 4 * index, &vertex->colour, sizeof(Vec4));
    __builtin_memcpy(mesh->tangents + 4 * index, &vertex->tangent, sizeof(Vec4));
    Vec3 at = vertex->position;
    if (isfinite(at.x + at.y + at.z)) mesh->bounds = bounds_include(mesh->bounds, at);
    return mesh->streams + index * mesh->stream_floats;
}
static inline void geometry_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = mesh->indices + 3 * (size_t)mesh->triangle_count++;
    corners[0] = a, corners[1] = b, corners[2] = c;
}
const Mesh *geometry_end(Mesh *mesh);

// A vertex's colour has eight bits, as in Unity. `to_linear` may be NULL.
Vec4 geometry_colour(Vec4 colour, const float *to_linear);
