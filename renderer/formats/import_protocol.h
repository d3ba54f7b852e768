// The flat data that renderer/assets exchanges with the programs in renderer/import. Each call carries the file.
// A list of names is a u32 count and that many texts. No record has padding, or a member that could be invalid to read.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/document.h"
#include "renderer/formats/import_options.h"

// ---- shadercast-image takes a FlatImageOptions. It replies with each layer's rows, top row first, as RGBA bytes or
// floats, and then a FlatImage.

typedef struct FlatImageOptions {
    uint32_t shape, columns, rows, srgb, no_mipmaps, normal_map, flip_green, pack_normals, alpha, bleed_colours,
        max_side;
    float bumpiness;
} FlatImageOptions;

typedef struct FlatImage {
    uint32_t width, height, layers, hdr;
} FlatImage;

static inline FlatImageOptions flat_image_options(ImageOptions from) {
    return (FlatImageOptions){from.shape,      from.columns,       from.rows,       from.srgb,
                              from.no_mipmaps, from.normal_map,    from.flip_green, from.pack_normals,
                              from.alpha,      from.bleed_colours, from.max_side,   from.bumpiness};
}

// ---- shadercast-model takes a FlatModelOptions, the names to hide, and a list of blend shapes, each followed by its
// weight. It replies with a FlatMesh; the attributes that it has, in order; the indices; each slot's FlatSlot, name and
// texture paths; a u32 count of embedded images, each a u64 size, the bytes and a NUL; and the names of the nodes,
// blend shapes and missing files.

typedef struct FlatModelOptions {
    float scale;
    uint32_t ignore_file_units;
} FlatModelOptions;

typedef enum FlatAttribute {
    FLAT_POSITION,
    FLAT_NORMAL,
    FLAT_TANGENT,
    FLAT_COLOUR,
    FLAT_UV0,
    FLAT_UV1,
    FLAT_UV2,
    FLAT_UV3,
    FLAT_ATTRIBUTES
} FlatAttribute;
static const uint32_t FLAT_ATTRIBUTE_FLOATS[FLAT_ATTRIBUTES] = {3, 3, 4, 4, 2, 2, 2, 2};

typedef struct FlatMesh {
    uint32_t vertex_count, triangle_count, slot_count;
    uint32_t attributes; // A bit for each FlatAttribute. The first three are always there.
} FlatMesh;

typedef struct FlatSampler {
    uint32_t wrap[3], filter;
} FlatSampler;

typedef struct FlatTexture {
    uint32_t embedded; // Counts from 1.
    uint32_t uv_set;
    float tiling[2], offset[2], turn[2];
    FlatSampler sampler;
} FlatTexture;

enum {
    FLAT_BASE_TEXTURE,
    FLAT_NORMAL_TEXTURE,
    FLAT_EMISSION_TEXTURE,
    FLAT_METALLIC_TEXTURE,
    FLAT_OCCLUSION_TEXTURE,
    FLAT_TEXTURES
};

typedef struct FlatSlot {
    uint32_t triangle_count;
    float colour[4], emission[3], metallic, smoothness, cutoff, normal_scale, occlusion_strength;
    uint32_t alpha, double_sided, unlit, tinted_by_vertices;
    FlatTexture textures[FLAT_TEXTURES];
} FlatSlot;

// ---- shadercast-unity takes a FlatUnityFile as a u32.
// For a document it replies with the flat form in document.h.
// For import settings it replies with a FlatSettings, and then to the end, names each with an i64 fileID and a GUID.

typedef enum FlatUnityFile { FLAT_DOCUMENT, FLAT_META } FlatUnityFile;

typedef struct FlatSettings {
    FlatImageOptions image;
    FlatSampler sampler;
    FlatModelOptions model;
} FlatSettings;

// ---- shadercast-bundle replies with a u32 count of entries, each a u64 size, the bytes and a NUL; and then a name for
// each, which is empty for an entry to leave out.

// ---- shadercast-sound replies with a u32 rate and then the samples.

enum { FLAT_MAX_RATE = 768000 };
