#include "renderer/pipeline/builtin/lookups.h"

#include "renderer/base/maths/vector.h"
#include "renderer/pipeline/shared/lights.h"

#include <stdlib.h>

enum { FALLOFF_WIDTH = 1024, COOKIE_SIDE = 64 };

// The last fifth of the range fades to nothing, which the last texel holds.
static float falloff_texel(uint32_t x, [[maybe_unused]] uint32_t y) {
    double squared = (x + 0.5) / FALLOFF_WIDTH, last = (FALLOFF_WIDTH - 0.5) / FALLOFF_WIDTH;
    return (float)(fmin((last - squared) / (last - 0.8 * 0.8), 1) / (1 + LIGHT_FALLOFF * squared));
}

// A disc with a soft rim, which ends before the outermost texels so that clamping gives darkness.
static float cookie_texel(uint32_t x, uint32_t y) {
    double middle = (COOKIE_SIDE - 1) / 2.0, across = x - middle, up = y - middle;
    double inside = maths_clamp((1 - sqrt(across * across + up * up) / middle) / 0.25, 0, 1);
    return (float)(inside * inside * (3 - 2 * inside));
}

// Slices are stacked along y. The first is empty and the last is full.
static float dither_texel(uint32_t x, uint32_t y) {
    static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint32_t slice = y / 4;
    return BAYER[y % 4][x] < slice || slice == 15;
}

static const struct {
    TextureLayout layout;
    float (*texel)(uint32_t x, uint32_t y);
} LOOKUPS[LOOKUP_COUNT] = {
    [LOOKUP_FALLOFF] = {{TEXTURE_2D, TEXTURE_HDR, FALLOFF_WIDTH, 1, 1}, falloff_texel},
    [LOOKUP_COOKIE] = {{TEXTURE_2D, TEXTURE_HDR, COOKIE_SIDE, COOKIE_SIDE, 1}, cookie_texel},
    [LOOKUP_DITHER] = {{TEXTURE_3D, TEXTURE_HDR, 4, 4, 16}, dither_texel},
    [LOOKUP_DITHER_2D] = {{TEXTURE_2D, TEXTURE_HDR, 4, 64, 1}, dither_texel},
};

// Every channel holds the value.
static Texture *tabulate(Lookup lookup, Error *error) {
    TextureLayout layout = LOOKUPS[lookup].layout;
    Texture *texture = texture_create(layout, error);
    if (!texture) return NULL;
    Vec4 row[FALLOFF_WIDTH];
    for (uint32_t y = 0; y < layout.height * layout.depth; y++) {
        for (uint32_t x = 0; x < layout.width; x++) row[x] = LOOKUPS[lookup].texel(x, y);
        texture_write_row(texture, 0, y / layout.height, y % layout.height, row);
    }
    texture_finish(texture, 1);
    return texture;
}

static void destroy_lookups(void *data) {
    Texture **textures = data;
    for (Lookup lookup = 0; lookup < LOOKUP_COUNT; lookup++) texture_destroy(textures[lookup]);
    free(data);
}

static bool build_lookups([[maybe_unused]] void *context, CacheValue *value, Error *error) {
    Texture **textures = calloc(LOOKUP_COUNT, sizeof(Texture *));
    if (!textures) return error_out_of_memory(error);
    size_t size = 0;
    for (Lookup lookup = 0; lookup < LOOKUP_COUNT; lookup++) {
        if (!(textures[lookup] = tabulate(lookup, error))) {
            destroy_lookups(textures);
            return false;
        }
        size += texture_memory_size(textures[lookup]);
    }
    *value = (CacheValue){textures, size, destroy_lookups};
    return true;
}

CacheEntry *lookups_acquire(Error *error) {
    static const char NAME[] = "lookup textures";
    Hash key = hash_of(NAME, sizeof NAME);
    return cache_acquire(&key, build_lookups, NULL, error);
}

const Texture *lookup_texture(const CacheEntry *lookups, Lookup lookup) {
    return lookups ? ((Texture *const *)cache_data(lookups))[lookup] : NULL;
}
