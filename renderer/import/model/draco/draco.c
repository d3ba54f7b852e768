// Assimp takes Draco only inside a glTF, so the packed bytes get one of their own. It asks for every attribute but the
// positions and the next as a set of colours, which Assimp hands over whatever their type.
#include "renderer/import/model/draco/draco.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <string.h>

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, FLOAT = 5126 };

static bool is_vector(const DracoMesh *mesh, size_t index) {
    return index < 2 && mesh->attributes[index].width == 3 && mesh->attributes[index].component_type == FLOAT;
}

static uint32_t asked_type(const DracoAttribute *attribute) {
    bool whole = attribute->component_type == UNSIGNED_BYTE || attribute->component_type == UNSIGNED_SHORT;
    return whole ? attribute->component_type : FLOAT;
}

// The attributes by name, each with its Draco id or else its accessor.
static void put_attributes(const DracoMesh *mesh, bool ids, Buffer *json) {
    buffer_format(json, "\"attributes\":{\"POSITION\":%u", ids ? mesh->attributes->id : 1);
    for (size_t i = 1, set = 0; i < mesh->attribute_count; i++) {
        size_t number = ids ? mesh->attributes[i].id : i + 1;
        if (is_vector(mesh, i))
            buffer_format(json, ",\"NORMAL\":%zu", number);
        else
            buffer_format(json, ",\"COLOR_%zu\":%zu", set++, number);
    }
    buffer_format(json, "}");
}

static void put_json(const DracoMesh *mesh, Buffer *json) {
    buffer_format(json, "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
                        "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],");
    buffer_format(json, "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],",
                  mesh->packed.size, mesh->packed.size);
    buffer_format(json, "\"accessors\":[{\"type\":\"SCALAR\",\"componentType\":5123,\"count\":%zu}", mesh->index_count);
    for (size_t i = 0; i < mesh->attribute_count; i++)
        buffer_format(json, ",{\"type\":\"VEC%u\",\"componentType\":%u,\"count\":%zu}", mesh->attributes[i].width,
                      i ? asked_type(&mesh->attributes[i]) : FLOAT, mesh->vertex_count);
    buffer_format(json, "],\"meshes\":[{\"primitives\":[{\"indices\":0,");
    put_attributes(mesh, false, json);
    buffer_format(json, ",\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":0,");
    put_attributes(mesh, true, json);
    buffer_format(json, "}}}]}]}");
    buffer_append(json, "   ", -json->size % 4);
}

static const struct aiScene *unpack(const DracoMesh *mesh) {
    Buffer json = {}, glb = {};
    put_json(mesh, &json);
    uint32_t json_size = (uint32_t)json.size, packed_size = (uint32_t)(mesh->packed.size + 3) & ~3U;
    buffer_append(&glb, "glTF", 4);
    buffer_append(&glb, (uint32_t[]){2, 28 + json_size + packed_size, json_size}, sizeof(uint32_t[3]));
    buffer_append(&glb, "JSON", 4);
    buffer_append(&glb, json.bytes, json.size);
    buffer_put_u32(&glb, packed_size);
    buffer_append(&glb, "BIN", 4);
    buffer_append(&glb, mesh->packed.bytes, mesh->packed.size);
    buffer_append(&glb, "\0\0", packed_size - mesh->packed.size);
    const struct aiScene *scene =
        json.failed || glb.failed ? NULL : aiImportFileFromMemory(glb.bytes, (unsigned)glb.size, 0, "glb");
    buffer_destroy(&json);
    buffer_destroy(&glb);
    return scene;
}

// Assimp has scaled whole numbers to colours from 0 to 1.
static bool copy_attribute(Arena *arena, const float *from, size_t stride, size_t count, DracoAttribute *attribute) {
    float whole = attribute->normalised || stride == 3      ? 0
                  : asked_type(attribute) == UNSIGNED_BYTE  ? UINT8_MAX
                  : asked_type(attribute) == UNSIGNED_SHORT ? UINT16_MAX
                                                            : 0;
    if (!from || attribute->width > stride) return false;
    float *into = attribute->values = ARENA_NEW(arena, float, count * attribute->width);
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < attribute->width; c++)
            *into++ = whole != 0 ? roundf(from[i * stride + c] * whole) : from[i * stride + c];
    return true;
}

static bool copy_mesh(Arena *arena, const struct aiMesh *from, DracoMesh *mesh) {
    bool sound = from->mNumVertices == mesh->vertex_count && 3 * (size_t)from->mNumFaces == mesh->index_count;
    for (size_t i = 0, set = 0; sound && i < mesh->attribute_count; i++) {
        bool vector = !i || is_vector(mesh, i);
        const void *values = !i                                  ? from->mVertices
                             : vector                            ? from->mNormals
                             : set < AI_MAX_NUMBER_OF_COLOR_SETS ? (void *)from->mColors[set++]
                                                                 : NULL;
        sound = copy_attribute(arena, values, vector ? 3 : 4, mesh->vertex_count, &mesh->attributes[i]);
    }
    mesh->indices = sound ? ARENA_NEW(arena, uint32_t, mesh->index_count) : NULL;
    for (size_t i = 0; sound && i < from->mNumFaces; i++)
        if ((sound = from->mFaces[i].mNumIndices == 3))
            memcpy(mesh->indices + 3 * i, from->mFaces[i].mIndices, sizeof(uint32_t[3]));
    return sound;
}

void draco_decode(Importer *importer, DracoMesh *mesh) {
    importer_check_triangles(importer, mesh->index_count / 3);
    // Assimp 5.2 loses the indices when it is asked for 32 bits of each.
    if (mesh->vertex_count > UINT16_MAX + 1)
        importer_refuse(
            importer, "a Draco primitive of over 65536 vertices is not supported: split it, or save it without Draco");
    const struct aiScene *scene = unpack(mesh);
    bool sound = scene && scene->mNumMeshes == 1 && copy_mesh(&importer->scratch, scene->mMeshes[0], mesh);
    aiReleaseImport(scene);
    if (!sound)
        importer_refuse(importer, "the glTF is damaged or truncated: a Draco mesh does not decode (%s)",
                        scene ? "it is not as the file states" : aiGetErrorString());
}
