// Writes a block's pixels to an image whose rows are contiguous.
#pragma once

#include "renderer/base/cpu.h"
#include "renderer/base/simd/colour.h"
#include "renderer/raster/vector/tile.h"

// A tile's window on an image.
typedef struct Window {
    char *corner;
    ptrdiff_t pitch;
    uint32_t width, height;
    bool streams; // Its whole lines go past the caches, and so are not read first.
} Window;

// So large a picture would leave a core's caches before it is encoded, and push out all else on its way.
enum { FEWEST_STREAMED_PIXELS = 1 << 20 };

INLINE Window picture_window(const Tile *tile) {
    const RasterPass *pass = &tile->round->pass;
    size_t row = pass->height - 1 - tile->bottom;
    Window window = {(char *)pass->outputs.picture + (row * pass->width + tile->left) * 4, -4 * (ptrdiff_t)pass->width,
                     tile->width, tile->height};
    window.streams = (size_t)pass->width * pass->height >= FEWEST_STREAMED_PIXELS &&
                     ((uintptr_t)window.corner | (uintptr_t)window.pitch) % CACHE_LINE == 0;
    return window;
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

// So many blocks of one word a texel lie side by side in a cache line.
enum { LINE_BLOCKS = 4, LINE_TEXELS = LINE_BLOCKS * BLOCK_SIDE };

// The same for a line of blocks, from the left.
INLINE void window_write_line(Window window, uint32_t x, uint32_t y, const Floats blocks[LINE_BLOCKS][PARTS]) {
#if LANES == 16
    if (__builtin_expect(x + LINE_TEXELS <= window.width && y + BLOCK_SIDE <= window.height, true)) {
        char *to = window.corner + y * window.pitch + x * sizeof(float);
        FOR_UNROLLED(int half = 0; half < 2; half++) {
#define HALF_OF_PAIR(first, at)                                                                                        \
    __builtin_shufflevector(blocks[first][0], blocks[(first) + 1][0], QUAD_PATTERN(at, 0, 1, 2, 3),                    \
                            QUAD_PATTERN(at, 4, 5, 6, 7), QUAD_PATTERN(at, 16, 17, 18, 19),                            \
                            QUAD_PATTERN(at, 20, 21, 22, 23))
            Floats left = half ? HALF_OF_PAIR(0, 8) : HALF_OF_PAIR(0, 0),
                   right = half ? HALF_OF_PAIR(2, 8) : HALF_OF_PAIR(2, 0);
#define ROW_OF_QUADS(at)                                                                                               \
    __builtin_shufflevector(left, right, QUAD_PATTERN(at, 0, 1, 4, 5), QUAD_PATTERN(at, 8, 9, 12, 13),                 \
                            QUAD_PATTERN(at, 16, 17, 20, 21), QUAD_PATTERN(at, 24, 25, 28, 29))
            Floats rows[2] = {ROW_OF_QUADS(0), ROW_OF_QUADS(2)};
            FOR_UNROLLED(int i = 0; i < 2; i++) {
                if (window.streams && x % LINE_TEXELS == 0) {
                    __builtin_nontemporal_store(rows[i], (Floats *)to);
                } else {
                    memcpy(to, &rows[i], sizeof *rows);
                    __builtin_prefetch(to + TILE_WIDTH * sizeof(float), 1, 2);
                }
                to += window.pitch;
            }
        }
        return;
    }
#endif
    FOR_UNROLLED(uint32_t i = 0; i < LINE_BLOCKS; i++)
        if (x + i * BLOCK_SIDE < window.width) window_write_words(window, x + i * BLOCK_SIDE, y, blocks[i]);
}

// To RGBA8. Channels are clamped to between 0 and 1, and NaN is 0.
INLINE Floats pack_pixels(const Floats colour[3], Floats alpha, bool srgb) {
    Words bytes[3], rest = colour_to_byte(lanes_saturate(alpha), false) << 24 ^ BITS_AS(uint32_t, 0x1p23f);
    FOR_UNROLLED(int i = 0; i < 3; i++) bytes[i] = colour_to_byte(lanes_saturate(colour[i]), srgb);
    return BITS_AS(Floats, (bytes[0] ^ rest) | (bytes[1] << 8 | bytes[2] << 16));
}
