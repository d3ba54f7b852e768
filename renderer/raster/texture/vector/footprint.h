// Which texels a packet of samples reads, and how to fetch them. Hardware gathers are slower than loading each lane's
// own.
#pragma once

#include "renderer/base/simd/colour.h"
#include "renderer/raster/texture/storage.h"

#include <stdlib.h>

// Weights have eight bits, as on a GPU.
enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };
// A square level with rows no longer than this stays in the second-level cache.
enum { CACHED_ROW_BYTES = (256 + 2) * 8 };

// Four texels: the one at `column` and `row` and the next, and the two that lie `pitch` after them.
typedef struct Footprint {
    Ints start, pitch; // Of the level.
    Ints column, row;  // In the level, with its borders and layers.
    Ints across, up;   // Weights of the second column and of the second row.
} Footprint;

// Neighbouring pixels mostly read neighbouring texels. Where one vector is a whole packet, loading a square of them
// once and permuting it beats loading for each lane. Elsewhere a window is only the four texels that all lanes share.
enum { WORD_WINDOW_SIDE = TEXTURE_OVERREAD_SIDE, HALVES_WINDOW_SIDE = 4, WINDOW_MOST_ROWS = INT16_MAX };

typedef struct PacketTexels {
    Row index[2]; // Of each lane's lower and upper pair.
    Row across, up;
    Row in_window;                        // The column, with the row in the upper half.
    uint32_t start, pitch, window_corner; // The last is as `in_window`.
    bool has_window;
    bool is_centred; // Every weight is zero, as in a blit, a fetch or point filtering.
} PacketTexels;

// What a filter asks of a window: its side, or 0 for none, and the side of the square that each lane reads.
typedef struct WindowShape {
    uint16_t side, reach;
} WindowShape;

INLINE WindowShape window_shape(const Texture *texture, uint16_t reach) {
    const TextureLevel *level = texture->levels;
    bool is_used = (level->height + 2) * level->layers <= WINDOW_MOST_ROWS && texture->storage != STORAGE_SHORTS;
    return (WindowShape){.side = !is_used                             ? 0
                                 : texture->storage == STORAGE_HALVES ? HALVES_WINDOW_SIDE
                                                                      : WORD_WINDOW_SIDE,
                         .reach = reach};
}

typedef uint16_t Shorts __attribute__((ext_vector_type(2 * LANES)));

// The window is centred between two opposite corners of a block.
INLINE void find_window(const Footprint at[PARTS], WindowShape shape, PacketTexels *texels) {
    if (PARTS > 1) {
        Ints differs = 0;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            differs |= row_load_ints(texels->index, part) != row_load_ints(texels->index, 0)[0];
        texels->has_window = !lanes_to_bits(differs);
        return;
    }
    uint16_t spare = shape.side - shape.reach;
    Ints places = at->column | at->row << 16;
    Shorts middle = (BITS_AS(Shorts, (Ints)places[0]) + BITS_AS(Shorts, (Ints)places[LANES - 1])) >> 1;
    Shorts corner = __builtin_elementwise_sub_sat(middle, (Shorts)(uint16_t)(spare / 2));
    Shorts within = BITS_AS(Shorts, places) - corner;
    Ints beyond = BITS_AS(Ints, __builtin_elementwise_sub_sat(within, (Shorts)spare));
    Ints other_level = at->start ^ at->start[0];
    bool fits = !lanes_to_bits((beyond | other_level) != 0);
    // A lane on a texel's centre reads no other, so it may lie one further.
    if (__builtin_expect(texels->is_centred && shape.reach == 2, false))
        fits = !lanes_to_bits(((beyond & ~0x10001) | other_level) != 0);
    row_store_ints(&texels->in_window, 0, BITS_AS(Ints, within));
    texels->window_corner = BITS_AS(Words, corner)[0];
    texels->has_window = fits & (shape.side != 0);
}

// Branches that depend on where the texels lie come later, when they can be settled at once.
INLINE void list_texels(const Footprint at[PARTS], WindowShape shape, PacketTexels *texels) {
    Ints weights = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Ints index = at[part].start + at[part].column + at[part].row * at[part].pitch;
        row_store_ints(&texels->index[0], part, index);
        row_store_ints(&texels->index[1], part, index + at[part].pitch);
        row_store_ints(&texels->across, part, at[part].across);
        row_store_ints(&texels->up, part, at[part].up);
        weights |= at[part].across | at[part].up;
    }
    texels->start = (uint32_t)at->start[0];
    texels->pitch = (uint32_t)at->pitch[0];
    texels->is_centred = !lanes_to_bits(weights != 0);
    find_window(at, shape, texels);
}

// Blocks are shaded row by row, so the block above this one will soon be: guess its texels from this one's rows.
INLINE void prefetch_above(const char *bytes, const PacketTexels *texels, size_t texel_size) {
    if (texels->pitch * texel_size <= CACHED_ROW_BYTES) return;
    const uint32_t *index = texels->index->u;
    int32_t up = (int32_t)(index[8] - index[0]), skew = (int32_t)(index[12] - index[4] - (uint32_t)up);
    // Quads gathered from all over say nothing of what comes next.
    size_t ahead = (size_t)(2 * (ptrdiff_t)up & -(ptrdiff_t)(llabs(skew) <= texels->pitch + 2));

    static const int DIAGONAL[] = {0, 3, 12, 15};
    FOR_UNROLLED(int i = 0; i < 8; i++)
        __builtin_prefetch(
            (const char *)((uintptr_t)bytes + (index[DIAGONAL[i / 2]] + ahead + i % 2 * texels->pitch) * texel_size));
}

// For texels of one word.
INLINE void load_pairs(const char *bytes, const uint32_t index[LANES], Floats *left, Floats *right) {
    typedef uint64_t Pairs __attribute__((ext_vector_type(LANES / 2)));
    Pairs first, second;
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) {
        uint64_t pair;
        memcpy(&pair, bytes + (size_t)index[lane] * 4, sizeof pair);
        if (lane & 2) {
            second[lane / 4 * 2 + lane % 2] = pair;
        } else {
            first[lane / 4 * 2 + lane % 2] = pair;
        }
    }
    *left = QUAD_SHUFFLE(BITS_AS(Floats, first), BITS_AS(Floats, second), 0, 2, LANES, LANES + 2);
    *right = QUAD_SHUFFLE(BITS_AS(Floats, first), BITS_AS(Floats, second), 1, 3, LANES + 1, LANES + 3);
}

// A window may pass its level's edges, and even the texture's end, which has room for that.
INLINE const char *window_start(const char *bytes, const PacketTexels *texels, size_t texel_size) {
    size_t column = texels->window_corner & UINT16_MAX, row = texels->window_corner >> 16;
    return bytes + (texels->start + row * texels->pitch + column) * texel_size;
}

// A window of texels of one word.
typedef struct WordTable {
    Floats words[WORD_WINDOW_SIDE * WORD_WINDOW_SIDE / LANES];
    Ints place;
} WordTable;

INLINE WordTable table_of_words(const char *bytes, const PacketTexels *texels) {
    const char *corner = window_start(bytes, texels, sizeof(float));
    Ints within = row_load_ints(&texels->in_window, 0);
    WordTable table = {.place = within | within >> (16 - __builtin_ctz(WORD_WINDOW_SIDE))};
    FOR_UNROLLED(size_t i = 0; i < COUNT_OF(table.words); i++) {
        Float4 quads[QUADS];
        FOR_UNROLLED(size_t quad = 0, at = i * QUADS; quad < QUADS; quad++, at++)
            quads[quad] = float4_load(corner + at / 2 * texels->pitch * sizeof(float) + at % 2 * sizeof(Float4));
        table.words[i] = quads_join(quads);
    }
    return table;
}

INLINE Floats table_word(const WordTable *table, int32_t right, int32_t up) {
    Ints start = table->place + up * WORD_WINDOW_SIDE, place = start + right;
    return (start & 2 * LANES) == 0 ? lanes_look_up(table->words[0], table->words[1], place)
                                    : lanes_look_up(table->words[2], table->words[3], place);
}

// Each part's lower left, lower right, upper left and upper right, for texels of one word. A corner that has no weight
// may be any texel if the packet is centred.
INLINE void fetch_corners(const char *bytes, const PacketTexels *texels, Floats corners[PARTS][4]) {
    if (PARTS == 1 && texels->has_window) {
        WordTable table = table_of_words(bytes, texels);
        FOR_UNROLLED(int i = 0; i < 4; i++) corners[0][i] = table_word(&table, i % 2, i / 2);
        return;
    }
    FOR_UNROLLED(int i = 0; i < 2 * PARTS; i++) {
        Floats *pair = &corners[i / 2][i % 2 * 2];
        load_pairs(bytes, texels->index[i % 2].u + i / 2 * LANES, &pair[0], &pair[1]);
    }
}
