// How texels lie in memory. Only this module and the rasteriser's resolve may know it.
//
// Each layer of each level has a border of one texel, copied from the opposite edge or from a cube's next face, so the
// four texels of a bilinear sample are always two adjacent pairs, whatever the wrap mode.
#pragma once

#include "renderer/raster/texture/texture.h"

typedef enum TexelStorage {
    STORAGE_BYTES,
    STORAGE_HALVES,     // Also sRGB textures, decoded once.
    STORAGE_SRGB_BYTES, // sRGB textures too large to double in size, decoded at each sample.
    STORAGE_SHORTS,     // Linear, from 0 to 1.
    STORAGE_DEPTH,
    STORAGE_COUNT,
} TexelStorage;

typedef struct TextureLevel {
    uint32_t width, height, layers;
    uint32_t start; // The first border texel.
} TextureLevel;

// The same, for vectors to look up.
typedef struct LevelColumns {
    uint32_t widths[PACKET_LANES], heights[PACKET_LANES], layers[PACKET_LANES], starts[PACKET_LANES];
} LevelColumns;

// A sampler may load a square of this side from any texel on, so that much lies after the last.
enum { TEXTURE_OVERREAD_SIDE = 8 };

struct Texture {
    TextureLayout layout;
    TexelStorage storage;
    uint32_t level_count;
    TextureLevel levels[TEXTURE_MAX_LEVELS];
    LevelColumns level_columns;
    float sides[3]; // The lengths that turn coordinates into texels of level 0.
    size_t size;
    char *texels;
    atomic_bool *lacks_detail;   // Of a view.
    const float *srgb_to_linear; // By byte.
};

static inline size_t storage_texel_size(TexelStorage storage) {
    return storage == STORAGE_HALVES || storage == STORAGE_SHORTS ? 8 : 4;
}
static inline bool shape_is_cube(TextureShape shape) { return shape == TEXTURE_CUBE || shape == TEXTURE_CUBE_ARRAY; }

static inline size_t texture_row_size(const Texture *texture, uint32_t level) {
    return (texture->levels[level].width + 2) * storage_texel_size(texture->storage);
}

// The border is at -1 and at the width or height.
static inline char *texture_texel(const Texture *texture, uint32_t level, uint32_t layer, int x, int y) {
    const TextureLevel *at = &texture->levels[level];
    size_t row = (size_t)layer * (at->height + 2) + (size_t)(y + 1);
    return texture->texels +
           (at->start + row * (at->width + 2) + (size_t)(x + 1)) * storage_texel_size(texture->storage);
}

void texture_fill_borders(Texture *texture, uint32_t level);

// What is compiled once for each CpuLevel.
typedef struct TextureRoutines {
    // Between `count` stored texels and floats: four for each, or one for depth.
    void (*decode)(const Texture *texture, const void *texels, float *values, size_t count);
    void (*encode)(const Texture *texture, const float *values, void *texels, size_t count);
    void (*make_level)(Texture *texture, uint32_t level); // From the one before.
    // Fills in the head of a sampler whose other fields are set.
    void (*choose_functions)(TextureSampler *sampler);
    const Sampler *watcher; // Its functions note a read, and go on to those of `unwatched`.
    TextureRegion (*take_reads)(void);
} TextureRoutines;

const TextureRoutines *texture_routines(void);
