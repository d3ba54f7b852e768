// Lists the triangles that may touch each tile, in order, by a counting sort on their bounding boxes.
#include "renderer/base/limits.h"
#include "renderer/raster/pipeline.h"

#include <string.h>

typedef uint16_t Sides __attribute__((ext_vector_type(4)));

static Box tiles_under(Box pixels) {
    return __builtin_bit_cast(Box, __builtin_bit_cast(Sides, pixels) /
                                       (Sides){TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT});
}

static Box bounds_of(const Triangle *triangles, size_t count) {
    Sides least = UINT16_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = __builtin_elementwise_min(least, __builtin_bit_cast(Sides, triangles[i].pixels));
        most = __builtin_elementwise_max(most, __builtin_bit_cast(Sides, triangles[i].pixels));
    }
    return __builtin_bit_cast(Box, __builtin_shufflevector(least, most, 0, 1, 6, 7));
}

// Advances the mark of each bin that a triangle touches, and lists the triangle there unless `binned` is NULL.
[[gnu::always_inline]] static inline void visit_bins(Chunk chunk, size_t count, size_t *marks, uint32_t *binned) {
    for (size_t i = 0; i < count; i++) {
        Box tiles = tiles_under(((const Triangle *)chunk.triangles.bytes)[i].pixels);
        for (int32_t x = tiles.left, y = tiles.bottom; y <= tiles.top;) {
            size_t mark = marks[chunk_bin(&chunk, x, y)]++;
            if (binned) binned[mark] = (uint32_t)i;
            y += x == tiles.right;
            x = x == tiles.right ? tiles.left : x + 1;
        }
    }
}

bool bin_chunk(Chunk *chunk) {
    size_t count = chunk->triangles.size / sizeof(Triangle);
    chunk->starts.size = chunk->binned.size = 0;
    chunk->tiles =
        count ? tiles_under(bounds_of((const Triangle *)chunk->triangles.bytes, count)) : (Box){0, 0, -1, -1};
    if (!count) return true;

    // Each bin's count is kept two places on. Summing moves its start one place on, and filling moves its end there.
    size_t slots = chunk_bin(chunk, chunk->tiles.right, chunk->tiles.top) + 3;
    size_t *starts = buffer_extend(&chunk->starts, slots * sizeof *starts);
    if (!starts) return false;
    memset(starts, 0, slots * sizeof *starts);
    visit_bins(*chunk, count, starts + 2, NULL);
    for (size_t i = 1; i < slots; i++) starts[i] += starts[i - 1];
    size_t size = starts[slots - 1] * sizeof(uint32_t);
    uint32_t *binned = size <= limits.memory ? buffer_extend(&chunk->binned, size) : NULL;
    if (binned) visit_bins(*chunk, count, starts + 1, binned);
    return binned;
}
