// Triangle meshes in Unity's conventions: left-handed, clockwise in front, and v = 0 at a texture's bottom.
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/maths/bounds.h"
#include "renderer/formats/vertex_data.h"

#include <stddef.h>

enum { MESH_UV_SETS = 4, MESH_STREAM_SETS = 8 };

// The triangles that one material draws.
typedef struct Submesh {
    const char *name; // The material slot's, or "".
    uint32_t first_triangle, triangle_count;
    uint32_t first_vertex, vertex_count; // The range that its triangles use; set by mesh_measure.
} Submesh;

// Whoever fills a mesh owns its arrays. Every index must be below `vertex_count`.
typedef struct Mesh {
    uint32_t vertex_count, triangle_count, submesh_count;
    float *positions;         // Three floats a vertex.
    float *normals;           // Three.
    float *tangents;          // Four: the bitangent is cross(normal, xyz) * w.
    float *colours;           // Four; NULL is white.
    float *uvs[MESH_UV_SETS]; // Two; a NULL set repeats the one before it, and the first is then zero.
    uint32_t *indices;        // Three a triangle.
    Submesh *submeshes;
    // In place of `uvs`: so many floats a vertex, which fill TEXCOORD0 and on, four to each.
    float *streams;
    uint32_t stream_floats;
    Bounds bounds; // Of the finite vertices that triangles use; set by mesh_measure.
    bool screen;   // It is the whole frame, as in a blit, whatever the camera and the transform.
    // What may bend it: see deform.h. A mesh has bones and influences, or neither.
    uint32_t bone_count, shape_count;
    const struct Influence *influences; // One for each vertex.
    const Mat4 *bind_poses;             // From the mesh's space to each bone's.
    const struct BlendShape *shapes;
} Mesh;

void mesh_measure(Mesh *mesh);
// Tighter than the transformed `bounds`, since it visits every vertex.
Bounds mesh_bounds_under(const Mesh *mesh, Mat4 transform);

// A submesh as the rasteriser reads it. The result points into the mesh.
VertexData mesh_vertex_data(const Mesh *mesh, uint32_t submesh);
