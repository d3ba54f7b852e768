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

// ---- shadercast-model takes a ModelOptions, and replies with the flat form of model.h.

typedef struct FlatSampler {
    uint32_t wrap[3], filter;
} FlatSampler;

// ---- shadercast-unity takes a FlatUnityFile as a u32.
// For a document it replies with the flat form in document.h.
// For import settings it replies with a FlatSettings, and then to the end, names each with an i64 fileID and a GUID.

typedef enum FlatUnityFile { FLAT_DOCUMENT, FLAT_META } FlatUnityFile;

typedef struct FlatSettings {
    FlatImageOptions image;
    FlatSampler sampler;
} FlatSettings;

// ---- shadercast-bundle replies with a u32 count of entries, each a u64 size, the bytes and a NUL; and then a name for
// each, which is empty for an entry to leave out.

// ---- shadercast-sound replies with a u32 rate and then the samples.

enum { FLAT_MAX_RATE = 768000 };
