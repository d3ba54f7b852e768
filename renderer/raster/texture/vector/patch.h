// A shadow map is too large for the caches, and is read in no order that a processor foresees. So it is fetched by
// patches as samples first enter each, since a burst of misses takes little longer than one.
#pragma once

#include "renderer/raster/texture/vector/footprint.h"

enum { PATCH_WIDTH = 64, PATCH_HEIGHT = 16, PATCHES_ACROSS = 8, PATCHES_UP = 16 };

// The corners of the latest, each in the place that its position picks.
extern thread_local uintptr_t fetched_patches[PATCHES_UP][PATCHES_ACROSS] PER_LEVEL(texture_fetched_patches);
void fetch_patch(uintptr_t corner, size_t row_size) PER_LEVEL(texture_fetch_patch);

// Takes texels of level 0, of a texture of depths.
INLINE void prefetch_patch(const Texture *texture, Ints columns, Ints rows) {
    enum { WIDEST_QUAD = 6 }; // Samples that lie farther apart would use little of it.
    size_t row_size = (texture->levels->width + 2) * sizeof(float);
    size_t x = (uint32_t)columns[0] / PATCH_WIDTH, y = (uint32_t)rows[0] / PATCH_HEIGHT;
    uintptr_t corner = (uintptr_t)texture->texels + y * PATCH_HEIGHT * row_size + x * PATCH_WIDTH * sizeof(float);
    uintptr_t *fetched = &fetched_patches[y % PATCHES_UP][x % PATCHES_ACROSS];
    if (*fetched != corner && row_size > CACHED_ROW_BYTES &&
        abs(columns[3] - columns[0]) + abs(rows[3] - rows[0]) <= WIDEST_QUAD)
        fetch_patch(*fetched = corner, row_size);
}
