#include "renderer/scene/particles/geometry.h"

Mesh *geometry_begin(MeshSize size, Arena *arena) {
    Mesh *mesh = ARENA_NEW(arena, Mesh, 1);
    *mesh = (Mesh){.submesh_count = 1,
                   .submeshes = ARENA_NEW(arena, Submesh, 1),
                   .positions = ARENA_NEW(arena, float, 3 * size.vertices),
                   .normals = ARENA_NEW(arena, float, 3 * size.vertices),
                   .tangents = ARENA_NEW(arena, float, 4 * size.vertices),
                   .colours = ARENA_NEW(arena, float, 4 * size.vertices),
                   .streams = ARENA_NEW(arena, float, size.stream_floats *size.vertices),
                   .stream_floats = size.stream_floats,
                   .indices = ARENA_NEW(arena, uint32_t, 3 * size.triangles),
                   .bounds = bounds_empty()};
    return mesh;
}

size_t geometry_bytes(MeshSize size) {
    return size.vertices * (3 + 3 + 4 + 4 + size.stream_floats) * sizeof(float) + size.triangles * sizeof(uint32_t[3]);
}

const Mesh *geometry_end(Mesh *mesh) {
    *mesh->submeshes =
        (Submesh){.name = "", .triangle_count = mesh->triangle_count, .vertex_count = mesh->vertex_count};
    if (bounds_are_empty(mesh->bounds)) mesh->bounds = (Bounds){};
    return mesh;
}

Vec4 geometry_colour(Vec4 colour, const float *to_linear) {
    for (int i = 0; i < 4; i++) {
        int level = (int)(saturated(colour[i]) * 255 + 0.5f);
        colour[i] = to_linear && i < 3 ? to_linear[level] : (float)level / 255;
    }
    return colour;
}
