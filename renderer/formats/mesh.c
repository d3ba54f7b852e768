// Measures a mesh, and presents it to the rasteriser.
#include "renderer/formats/mesh.h"

void mesh_measure(Mesh *mesh) {
    mesh->bounds = bounds_empty();
    for (uint32_t s = 0; s < mesh->submesh_count; s++) {
        Submesh *submesh = &mesh->submeshes[s];
        const uint32_t *indices = mesh->indices + 3 * (size_t)submesh->first_triangle;
        uint32_t lowest = UINT32_MAX, highest = 0;
        for (size_t i = 0; i < 3 * (size_t)submesh->triangle_count; i++) {
            if (indices[i] < lowest) lowest = indices[i];
            if (indices[i] > highest) highest = indices[i];
            Vec3 position = vec3_load(mesh->positions + 3 * (size_t)indices[i]);
            if (isfinite(position.x + position.y + position.z)) mesh->bounds = bounds_include(mesh->bounds, position);
        }
        submesh->first_vertex = submesh->triangle_count ? lowest : 0;
        submesh->vertex_count = submesh->triangle_count ? highest - lowest + 1 : 0;
    }
    if (bounds_are_empty(mesh->bounds)) mesh->bounds = (Bounds){};
}

Bounds mesh_bounds_under(const Mesh *mesh, Mat4 transform) {
    Mat4 columns = mat4_transpose(transform);
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 p = vec3_load(mesh->positions + 3 * i);
        Vec4 moved = columns.rows[0] * p.x + columns.rows[1] * p.y + columns.rows[2] * p.z + columns.rows[3];
        if (bounds_contain(mesh->bounds, p)) bounds = bounds_include(bounds, moved.xyz);
    }
    return bounds;
}

static void add_attribute(VertexData *data, const char *semantic, const float *values, uint32_t components) {
    if (values) data->attributes[data->attribute_count++] = (VertexAttribute){semantic, values, components, components};
}

VertexData mesh_vertex_data(const Mesh *mesh, uint32_t submesh) {
    static const float WHITE[4] = {1, 1, 1, 1};
    static const char *const UV_SEMANTICS[MESH_STREAM_SETS] = {"TEXCOORD0", "TEXCOORD1", "TEXCOORD2", "TEXCOORD3",
                                                               "TEXCOORD4", "TEXCOORD5", "TEXCOORD6", "TEXCOORD7"};
    const Submesh *part = &mesh->submeshes[submesh];
    VertexData data = {
        .attributes = {{"COLOR0", mesh->colours ? mesh->colours : WHITE, 4, mesh->colours ? 4 : 0}},
        .attribute_count = 1,
        .first_vertex = part->first_vertex,
        .vertex_count = part->vertex_count,
        .indices = mesh->indices + 3 * (size_t)part->first_triangle,
        .triangle_count = part->triangle_count,
    };
    add_attribute(&data, "POSITION0", mesh->positions, 3);
    add_attribute(&data, "NORMAL0", mesh->normals, 3);
    add_attribute(&data, "TANGENT0", mesh->tangents, 4);
    for (uint32_t at = 0, all = mesh->stream_floats; at < all; at += 4)
        data.attributes[data.attribute_count++] =
            (VertexAttribute){UV_SEMANTICS[at / 4], mesh->streams + at, all - at < 4 ? all - at : 4, all};
    const float *uvs = NULL;
    for (int set = 0; set < MESH_UV_SETS; set++) {
        if (mesh->uvs[set]) uvs = mesh->uvs[set];
        add_attribute(&data, UV_SEMANTICS[set], uvs, 2);
    }
    return data;
}
