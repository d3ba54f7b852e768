// Writes a block's pixels to an image whose rows are contiguous.
#pragma once

#include "renderer/base/simd/colour.h"
#include "renderer/raster/vector/tile.h"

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

// A block that the image's edge cuts.
[[gnu::noinline]] static void window_write_cut(const Window *window, uint32_t x, uint32_t y, const void *texels,
                                               size_t texel_size) {
    size_t size = (window->width - x < BLOCK_SIDE ? window->width - x : BLOCK_SIDE) * texel_size;
    for (uint32_t row = 0; row < BLOCK_SIDE && y + row < window->height; row++)
        memcpy(window->corner + (y + row) * window->pitch + x * texel_size,
               (const char *)texels + row * texel_size * BLOCK_SIDE, size);
}

// `texels` is the block's four rows, from the bottom. A texel is one word or two.
INLINE void window_write(Window window, uint32_t x, uint32_t y, const Float4 *texels, size_t texel_size) {
    size_t per_row = texel_size / sizeof(float);
    if (__builtin_expect(x + BLOCK_SIDE > window.width || y + BLOCK_SIDE > window.height, false)) {
        Float4 copy[2 * BLOCK_SIDE];
        memcpy(copy, texels, BLOCK_SIDE * per_row * sizeof *copy);
        window_write_cut((Window[]){window}, x, y, copy, texel_size);
        return;
    }
    char *to = window.corner + y * window.pitch + x * texel_size;
    FOR_UNROLLED(size_t i = 0; i < 2 * BLOCK_SIDE; i++)
        if (i < BLOCK_SIDE * per_row)
            memcpy(to + (ptrdiff_t)(i / per_row) * window.pitch + i % per_row * sizeof *texels, &texels[i],
                   sizeof *texels);
    // Between them, a tile's blocks ask for every cache line of the next tile.
    FOR_UNROLLED(size_t i = 0; i < 2; i++) {
        ptrdiff_t ahead = (ptrdiff_t)((x / BLOCK_SIDE * per_row + i) % BLOCK_SIDE) * window.pitch +
                          TILE_WIDTH * (ptrdiff_t)texel_size;
        if (i < per_row) __builtin_prefetch(to + ahead, 1, 2);
    }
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
    FOR_UNROLLED(int row = 0; row < BLOCK_SIDE; row++) rows[row] = quad_of(row % 2 ? odd : even, row / 2);
#elif LANES == 16
    // Left alone, the compiler shuffles once for each row.
    Floats sorted = __builtin_shufflevector(words[0], words[0], 0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15);
    __asm__("" : "+v"(sorted));
    FOR_UNROLLED(int row = 0; row < BLOCK_SIDE; row++) rows[row] = quad_of(sorted, row);
#else
    FOR_UNROLLED(int quad = 0; quad < 4; quad += 2) {
        Float4 left = quad_of(words[quad / QUADS], quad % QUADS),
               right = quad_of(words[(quad + 1) / QUADS], (quad + 1) % QUADS);
        rows[quad] = __builtin_shufflevector(left, right, 0, 1, 4, 5);
        rows[quad + 1] = __builtin_shufflevector(left, right, 2, 3, 6, 7);
    }
#endif
    window_write(window, x, y, rows, sizeof(float));
}

// To RGBA8. Channels are clamped to between 0 and 1, and NaN is 0.
INLINE Floats pack_pixels(const Floats colour[3], Floats alpha, bool srgb) {
    Words bytes[3], rest = colour_to_byte(lanes_saturate(alpha), false) << 24 ^ BITS_AS(uint32_t, 0x1p23f);
    FOR_UNROLLED(int i = 0; i < 3; i++) bytes[i] = colour_to_byte(lanes_saturate(colour[i]), srgb);
    return BITS_AS(Floats, (bytes[0] ^ rest) | (bytes[1] << 8 | bytes[2] << 16));
}
