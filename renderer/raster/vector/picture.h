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
    UNROLLED for (int quad = 0; quad < 4; quad += 2) {
        Float4 left = quad_of(words[quad / QUADS], quad % QUADS),
               right = quad_of(words[(quad + 1) / QUADS], (quad + 1) % QUADS);
        rows[quad] = __builtin_shufflevector(left, right, 0, 1, 4, 5);
        rows[quad + 1] = __builtin_shufflevector(left, right, 2, 3, 6, 7);
    }
    if (__builtin_expect(x + BLOCK_SIDE > window.width || y + BLOCK_SIDE > window.height, false)) {
        window_write(window, x, y, (Float4[]){rows[0], rows[1], rows[2], rows[3]}, sizeof(float));
        return;
    }
    char *to = window.corner + y * window.pitch + x * sizeof(float);
    UNROLLED for (int row = 0; row < BLOCK_SIDE; row++) memcpy(to + row * window.pitch, &rows[row], sizeof *rows);
}

// From channels between 0 and 1 to RGBA8.
INLINE Floats pack_pixels(const Floats colour[3], Floats alpha, bool srgb) {
    Words pixels = colour_to_byte(alpha, false) << 24 | (colour_to_byte(colour[0], srgb) & 255) |
                   colour_to_byte(colour[1], srgb) << 8 | colour_to_byte(colour[2], srgb) << 16;
    return BITS_AS(Floats, pixels);
}
