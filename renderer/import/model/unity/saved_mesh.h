// One Mesh object as it is read.
#pragma once

#include "renderer/formats/document.h"
#include "renderer/import/model/assemble/importer.h"

typedef struct SavedMesh {
    Importer *importer;
    const Datum *fields;
    Mesh *mesh;
    const uint32_t *indices;
    size_t index_count, index_size; // The latter in the file, in bytes.
    float *weights, *bones;         // Four a vertex, or NULL.
} SavedMesh;

[[noreturn]] void saved_mesh_refuse(const SavedMesh *saved, const char *problem);
// Decoded into scratch memory.
Reader saved_mesh_bytes(const SavedMesh *saved, const Datum *datum);
// An attribute with `width` floats a vertex, which start as Unity's defaults.
float *saved_mesh_attribute(const SavedMesh *saved, size_t width, Vec4 fill);

// Each fills the vertices and the indices.
void read_vertex_streams(SavedMesh *saved);
void read_compressed_mesh(SavedMesh *saved);
