// glTF 2, as JSON or GLB, and so VRM 0 and 1.
#pragma once

#include "renderer/import/model/assemble/importer.h"

#include <cjson/cJSON.h>

enum { DRACO_ATTRIBUTES = 10 };

typedef struct DracoAttribute {
    uint32_t id, width, component_type;
    bool normalised;
    float *values; // Set by the decoder: `width` for each vertex.
} DracoAttribute;

// A primitive of KHR_draco_mesh_compression. Its first attribute is the positions.
typedef struct DracoMesh {
    File packed;
    DracoAttribute attributes[DRACO_ATTRIBUTES];
    size_t attribute_count;
    size_t vertex_count, index_count; // As the glTF states them.
    uint32_t *indices;                // Set by the decoder.
} DracoMesh;

// Allocates in the scratch arena, and refuses the model if the mesh is not as stated.
typedef void DracoDecoder(Importer *importer, DracoMesh *mesh);

bool gltf_recognise(const File *file);
// `draco` may be NULL. The caller deletes `*json`, even after a jump.
void gltf_import(Importer *importer, DracoDecoder *draco, cJSON **json);
