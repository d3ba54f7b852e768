// The fixed textures that Unity's shaders look functions up in.
#pragma once

#include "renderer/base/cache/cache.h"
#include "renderer/raster/texture/texture.h"

typedef enum Lookup {
    LOOKUP_FALLOFF, // By r^2.
    LOOKUP_COOKIE,  // Across a spot's cone.
    LOOKUP_DITHER,  // Sixteen slices of 4 x 4, each with one more texel set than the last.
    LOOKUP_DITHER_2D,
    LOOKUP_COUNT,
} Lookup;

// An entry to release, or NULL.
CacheEntry *lookups_acquire(Error *error);
// NULL when `lookups` is.
const Texture *lookup_texture(const CacheEntry *lookups, Lookup lookup);
