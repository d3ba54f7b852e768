// Writes a block's pixels to an image whose rows are contiguous.
#pragma once

#include "renderer/raster/vector/tile.h"
#include "renderer/simd/colour.h"

// A tile's window on an image.
typedef struct Window {
    char *corner;
    ptrdiff_t pitch;
    uint32_t width, height;
} Window;

INLINE Window picture_window(const Tile *tile) {
    const RasterPass *pass = &tile->round->pass;
    size_t row = pass->height - 1 - tile->bottom;
    return (Window){(char *)pass->outputs.picture + (row * pass->width + tile->left) * 4, -4 * (ptrdiff_t)pass->width,
                    tile->width, tile->height};
}

// `texels` is the block's four rows, from the bottom.
INLINE void window_write(Window window, uint32_t x, uint32_t y, const void *texels, size_t texel_size) {
    char *to = window.corner + y * window.pitch + x * texel_size;
    size_t row_size = BLOCK_SIDE * texel_size;
    if (x + BLOCK_SIDE <= window.width && y + BLOCK_SIDE <= window.height) {
        UNROLLED for (int row = 0; row < BLOCK_SIDE; row++)
            memcpy(to + row * window.pitch, (const char *)texels + row * row_size, row_size);
        return;
    }
    size_t size = (window.width - x < BLOCK_SIDE ? window.width - x : BLOCK_SIDE) * texel_size;
    for (uint32_t row = 0; row < BLOCK_SIDE && y + row < window.height; row++)
        memcpy(to + row * window.pitch, (const char *)texels + row * row_size, size);
}

// For texels of one word, in the order of a packet's lanes.
INLINE void window_write_words(Window window, uint32_t x, uint32_t y, const Floats words[PARTS]) {
    Float4 rows[BLOCK_SIDE];
#if LANES == 8
    // Left alone, the compiler takes a slow shuffle across each vector's halves.
    Floats left = __builtin_shufflevector(words[0], words[1], 0, 1, 2, 3, 8, 9, 10, 11);
    Floats right = __builtin_shufflevector(words[0], words[1], 4, 5, 6, 7, 12, 13, 14, 15);
    __asm__("" : "+x"(left), "+x"(right));
    Floats even = QUAD_SHUFFLE(left, right, 0, 1, LANES, LANES + 1),
           odd = QUAD_SHUFFLE(left, right, 2, 3, LANES + 2, LANES + 3);
    __asm__("" : "+x"(even), "+x"(odd));
    UNROLLED for (int row = 0; row < BLOCK_SIDE; row++) rows[row] = quad_of(row % 2 ? odd : even, row / 2);
#else
    UNROLLED for (int quad = 0; quad < 4; quad += 2) {
        Float4 left = quad_of(words[quad / QUADS], quad % QUADS),
               right = quad_of(words[(quad + 1) / QUADS], (quad + 1) % QUADS);
        rows[quad] = __builtin_shufflevector(left, right, 0, 1, 4, 5);
        rows[quad + 1] = __builtin_shufflevector(left, right, 2, 3, 6, 7);
    }
#endif
    if (__builtin_expect(x + BLOCK_SIDE > window.width || y + BLOCK_SIDE > window.height, false)) {
        window_write(window, x, y, (Float4[]){rows[0], rows[1], rows[2], rows[3]}, sizeof(float));
        return;
    }
    char *to = window.corner + y * window.pitch + x * sizeof(float);
    UNROLLED for (int row = 0; row < BLOCK_SIDE; row++) memcpy(to + row * window.pitch, &rows[row], sizeof *rows);
    // Between them, a tile's blocks ask for every cache line of the next tile.
    __builtin_prefetch(to + x / BLOCK_SIDE % BLOCK_SIDE * window.pitch + TILE_WIDTH * sizeof(float), 1, 2);
}

// To RGBA8. Channels are clamped to between 0 and 1, and NaN is 0.
INLINE Floats pack_pixels(const Floats colour[3], Floats alpha, bool srgb) {
    Floats channels[4] = {colour[0], colour[1], colour[2], alpha};
    UNROLLED for (int i = 0; i < 4; i++) {
        Floats at_most_one = lanes_min(1, channels[i]);
        channels[i] = srgb && i < 3 ? colour_srgb_scale(at_most_one) : at_most_one * 255;
    }
    return colour_pack_bytes(channels);
}
