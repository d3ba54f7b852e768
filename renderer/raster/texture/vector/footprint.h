// Which texels a vector of samples reads, and how to fetch them. Hardware gathers are slower than loading each lane's
// own.
#pragma once

#include "renderer/base/simd/colour.h"
#include "renderer/raster/texture/storage.h"

#include <stdlib.h>

// Weights have eight bits, as on a GPU.
enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };
enum { CACHED_TEXELS = 256 * 256 };

// Four texels: `index` and the next, and the two that lie `pitch` after them. Where all lanes read one level, `index`
// counts from its start.
typedef struct Footprint {
    Ints index, pitch;
    Ints column, row; // Of `index`, in its level with its borders and layers.
    Ints across, up;  // Weights of the second column and of the second row.
} Footprint;

// Lane i's pairs of texels are at rows[r] plus index[r][i] texels.
typedef struct Addresses {
    const char *rows[2];
    const Row *index[2];
} Addresses;

// Blocks are shaded row by row, so the block above this one will soon be: guess its texels from this one's rows.
INLINE void prefetch_above(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level,
                           size_t texel_size) {
    if (!level || level->width * level->height <= CACHED_TEXELS) return;
    alignas(Row) uint32_t index[PACKET_LANES];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) ((Ints *)index)[part] = at[part].index;
    KEEP_IN_MEMORY(index);
    int32_t up = (int32_t)(index[8] - index[0]), skew = (int32_t)(index[12] - index[4] - (uint32_t)up);
    // Quads gathered from all over say nothing of what comes next.
    size_t ahead = level->start + (size_t)(2 * (ptrdiff_t)up & -(ptrdiff_t)(llabs(skew) <= level->width + 4));

    static const int DIAGONAL[] = {0, 3, 12, 15};
    FOR_UNROLLED(int i = 0; i < 8; i++)
        __builtin_prefetch((const char *)((uintptr_t)texture->texels +
                                          (index[DIAGONAL[i / 2]] + ahead + i % 2 * (level->width + 2)) * texel_size));
}

// `level` is every lane's, or NULL. The addresses point into `room`.
INLINE Addresses find_addresses(const Texture *texture, TexelStorage storage, const Footprint at[PARTS],
                                const TextureLevel *level, Row (*room)[2]) {
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        row_store_ints(&(*room)[0], part, at[part].index);
        if (!level) row_store_ints(&(*room)[1], part, at[part].index + at[part].pitch);
    }
    KEEP_IN_MEMORY(*room);
    if (!level) return (Addresses){{texture->texels, texture->texels}, {*room, *room + 1}};
    const char *first = texture->texels + level->start * storage_texel_size(storage);
    return (Addresses){{first, first + (level->width + 2) * storage_texel_size(storage)}, {*room, *room}};
}

// For texels of one word.
INLINE void load_pairs(const char *texels, const uint32_t index[LANES], Floats *left, Floats *right) {
    typedef uint64_t Pairs __attribute__((ext_vector_type(LANES / 2)));
    Pairs first, second;
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) {
        uint64_t pair;
        memcpy(&pair, texels + (size_t)index[lane] * 4, sizeof pair);
        if (lane & 2) {
            second[lane / 4 * 2 + lane % 2] = pair;
        } else {
            first[lane / 4 * 2 + lane % 2] = pair;
        }
    }
    *left = QUAD_SHUFFLE(BITS_AS(Floats, first), BITS_AS(Floats, second), 0, 2, LANES, LANES + 2);
    *right = QUAD_SHUFFLE(BITS_AS(Floats, first), BITS_AS(Floats, second), 1, 3, LANES + 1, LANES + 3);
}

// Lower left, lower right, upper left, upper right.
INLINE void load_corners(const Addresses *addresses, int part, Floats corners[4]) {
    FOR_UNROLLED(int row = 0; row < 2; row++)
        load_pairs(addresses->rows[row], addresses->index[row]->u + part * LANES, &corners[2 * row],
                   &corners[2 * row + 1]);
}

// A square of texels that holds all that a packet reads. Neighbouring pixels mostly read neighbouring texels, and where
// one vector is a whole packet, loading the square once and permuting it beats loading for each lane.
typedef struct TexelWindow {
    const char *corner;
    size_t pitch;
    Ints column, row; // Of each lane's first texel.
} TexelWindow;

// The window is centred between two opposite corners of a block.
INLINE Ints window_start(Ints places, int32_t spare, int32_t last) {
    return ints_min(ints_max(((Ints)places[0] + (Ints)places[LANES - 1] + (1 - spare)) >> 1, 0), last);
}

// `reach` is the side of the square that each lane reads.
INLINE bool find_window(const Texture *texture, size_t texel_size, const Footprint *at, const TextureLevel *level,
                        int32_t side, int32_t reach, TexelWindow *window) {
    if (PARTS > 1) return false;
    int32_t pitch = (int32_t)level->width + 2, rows = (int32_t)((level->height + 2) * level->layers),
            spare = side - reach;
    if (pitch < side || rows < side) return false;
    Ints column = window_start(at->column, spare, pitch - side), row = window_start(at->row, spare, rows - side);
    *window =
        (TexelWindow){.corner = texture->texels + (level->start + (size_t)row[0] * pitch + column[0]) * texel_size,
                      .pitch = pitch * texel_size,
                      .column = at->column - column,
                      .row = at->row - row};
    return !lanes_to_bits(__builtin_elementwise_max(BITS_AS(Words, window->column), BITS_AS(Words, window->row)) >
                          (uint32_t)spare);
}

enum { WORD_WINDOW_SIDE = 8 };

// A window of texels of one word.
typedef struct WordTable {
    Floats words[WORD_WINDOW_SIDE * WORD_WINDOW_SIDE / LANES];
    Ints place;
} WordTable;

INLINE WordTable table_of_words(const TexelWindow *window) {
    WordTable table = {.place = window->row * WORD_WINDOW_SIDE + window->column};
    FOR_UNROLLED(size_t i = 0; i < COUNT_OF(table.words); i++) {
        Float4 quads[QUADS];
        FOR_UNROLLED(size_t quad = 0, at = i * QUADS; quad < QUADS; quad++, at++)
            quads[quad] = float4_load(window->corner + at / 2 * window->pitch + at % 2 * sizeof(Float4));
        table.words[i] = quads_join(quads);
    }
    return table;
}

INLINE Floats table_word(const WordTable *table, int32_t right, int32_t up) {
    Ints place = table->place + (up * WORD_WINDOW_SIDE + right);
    return place < 2 * LANES ? lanes_look_up(table->words[0], table->words[1], place)
                             : lanes_look_up(table->words[2], table->words[3], place);
}

// Each part's corners as load_corners orders them, for texels of one word. `level` is every lane's, or NULL.
INLINE void fetch_corners(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level,
                          Floats corners[PARTS][4]) {
    TexelWindow window;
    if (level && find_window(texture, sizeof(float), at, level, WORD_WINDOW_SIDE, 2, &window)) {
        WordTable table = table_of_words(&window);
        FOR_UNROLLED(int i = 0; i < 4; i++) corners[0][i] = table_word(&table, i % 2, i / 2);
        return;
    }
    Row room[2];
    Addresses addresses = find_addresses(texture, STORAGE_BYTES, at, level, &room);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) load_corners(&addresses, part, corners[part]);
}
