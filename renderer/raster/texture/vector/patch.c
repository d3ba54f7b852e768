#include "renderer/raster/texture/vector/patch.h"

#include "renderer/base/cpu.h"

thread_local uintptr_t fetched_patches[PATCHES_UP][PATCHES_ACROSS];

void fetch_patch(uintptr_t corner, size_t row_size) {
    for (size_t y = 0; y < PATCH_HEIGHT; y++, corner += row_size)
        FOR_UNROLLED(size_t x = CACHE_LINE - 1; x < PATCH_WIDTH * sizeof(float); x += CACHE_LINE)
            __builtin_prefetch((const char *)(corner + x), 0, 2);
}
