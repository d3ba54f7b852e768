// The triangles that a draw reads. Nothing here is owned.
#pragma once

#include <stdint.h>

enum { VERTEX_ATTRIBUTE_LIMIT = 12 };

// Vertex i's components are the floats from values[i * stride]. A stride of 0 gives every vertex the same value.
typedef struct VertexAttribute {
    const char *semantic; // As in Port: "POSITION0", "NORMAL0", "TANGENT0", "COLOR0", "TEXCOORD1"...
    const float *values;
    uint32_t components, stride;
} VertexAttribute;

typedef struct VertexData {
    VertexAttribute attributes[VERTEX_ATTRIBUTE_LIMIT];
    uint32_t attribute_count;
    // The vertices that are shaded. Indices count from vertex 0, and a triangle with one outside this range is dropped.
    uint32_t first_vertex, vertex_count;
    const uint32_t *indices; // Three a triangle.
    uint32_t triangle_count;
} VertexData;
