// Where each of a material's textures is read: its UV set, tiling, turn and offset.
#include "renderer/import/model/model.h"

#include <assimp/material.h>
#include <string.h>

enum { UV_SETS = FLAT_ATTRIBUTES - FLAT_UV0 };

static const FlatTexture UNMOVED = {.tiling = {1, 1}, .turn = {1, 0}};

static FlatTexture place_in_file(const Model *model, PartSlot slot, int texture) {
    const struct aiMaterial *source = model_material(model, slot);
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM(MODEL_TEXTURE_TYPES[texture], 0), &transform);
    FlatTexture place = {.tiling = {transform.mScaling.x, transform.mScaling.y},
                         .offset = {transform.mTranslation.x, transform.mTranslation.y},
                         .turn = {1, 0}};
    if (model->format != MODEL_GLTF) return place;
    int set = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_UVWSRC(MODEL_TEXTURE_TYPES[texture], 0), &set, &(unsigned){1});
    place.uv_set = (uint32_t)set % UV_SETS;
    if (!transform.mRotation) return place;
    // Assimp has restated the offset for a turn about the middle; glTF turns about the top left corner.
    float sine = (float)maths_sin(-transform.mRotation), cosine = (float)maths_cos(transform.mRotation);
    place.offset[0] += place.tiling[0] * (cosine - sine - 1) / 2 + place.tiling[1] * sine;
    place.offset[1] += place.tiling[1] * (3 - sine - 3 * cosine) / 2;
    place.turn[0] = cosine;
    place.turn[1] = sine;
    return place;
}

// A Unity material can tile and offset the first UV set, but not turn it or choose another.
static bool needs_own_uvs(FlatTexture base) { return base.uv_set || base.turn[0] != 1 || base.turn[1]; }

uint32_t model_first_uv_set(const Model *model, PartSlot slot) {
    if (!needs_own_uvs(place_in_file(model, slot, FLAT_BASE_TEXTURE))) return 0;
    bool is_read[UV_SETS] = {};
    for (int i = FLAT_BASE_TEXTURE + 1; i < FLAT_TEXTURES; i++)
        if (aiGetMaterialTextureCount(model_material(model, slot), MODEL_TEXTURE_TYPES[i]))
            is_read[place_in_file(model, slot, i).uv_set] = true;
    uint32_t spare = is_read[0] ? UV_SETS - 1 : 0;
    while (spare && is_read[spare]) spare--;
    return spare;
}

FlatTexture model_place_texture(const Model *model, PartSlot slot, int texture) {
    FlatTexture place = place_in_file(model, slot, texture);
    if (texture == FLAT_BASE_TEXTURE) return needs_own_uvs(place) ? UNMOVED : place;
    if (!place.uv_set) place.uv_set = model_first_uv_set(model, slot);
    return place;
}

void model_map_base_texture(const Model *model, const ModelPart *part, Vertex *vertices) {
    PartSlot slot = model->slots.items[part->slot];
    FlatTexture base = place_in_file(model, slot, FLAT_BASE_TEXTURE);
    if (!needs_own_uvs(base)) return;
    uint32_t kept = model_first_uv_set(model, slot);
    for (Vertex *vertex = vertices; vertex < vertices + part->mesh->mNumVertices; vertex++) {
        float u = vertex->uvs[base.uv_set][0] * base.tiling[0], v = vertex->uvs[base.uv_set][1] * base.tiling[1];
        memmove(vertex->uvs[kept], vertex->uvs[0], sizeof vertex->uvs[0]);
        vertex->uvs[0][0] = base.offset[0] + base.turn[0] * u - base.turn[1] * v;
        vertex->uvs[0][1] = base.offset[1] + base.turn[1] * u + base.turn[0] * v;
    }
}
