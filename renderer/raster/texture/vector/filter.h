// Reads and blends texels for a vector of lanes. Hardware gathers are slower than loading each lane's pair of texels.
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
    Ints across, up; // Weights of the second column and of the second row.
} Footprint;

// Lane i's pairs of texels are at rows[r] plus index[r][i] texels.
typedef struct Addresses {
    const char *rows[2];
    const Row *index[2];
} Addresses;

// Blocks are shaded row by row, so the block above this one will soon be: guess its texels from this one's rows.
INLINE void prefetch_above(const Addresses *addresses, const TextureLevel *level, size_t texel_size) {
    const uint32_t *index = addresses->index[0]->u;
    int32_t up = (int32_t)(index[8] - index[0]), skew = (int32_t)(index[12] - index[4] - (uint32_t)up);
    // Quads gathered from all over say nothing of what comes next.
    ptrdiff_t ahead = 2 * (ptrdiff_t)up & -(ptrdiff_t)(llabs(skew) <= level->width + 4);

    static const int DIAGONAL[] = {0, 3, 12, 15};
    FOR_UNROLLED(int i = 0; i < 8; i++)
        __builtin_prefetch(
            (const char *)((uintptr_t)addresses->rows[i % 2] + (index[DIAGONAL[i / 2]] + (size_t)ahead) * texel_size));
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

INLINE void store_channels(Row result[4], int part, const Floats texels[4]) {
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) row_store(&result[channel], part, texels[channel]);
}

INLINE Floats weight_to_float(Ints weight) { return CONVERT(Floats, weight) * (1.0f / WEIGHT_ONE); }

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

INLINE Floats blend_corners(const Floats corners[4], const Footprint *at) {
    Floats across = weight_to_float(at->across);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across), lanes_lerp(corners[2], corners[3], across),
                      weight_to_float(at->up));
}

typedef uint16_t Shorts __attribute__((ext_vector_type(2 * LANES)));

INLINE Shorts both_halves(Ints value) { return BITS_AS(Shorts, value | value << 16); }

INLINE Shorts multiply_high(Shorts a, Shorts b) {
    typedef uint32_t Wide __attribute__((ext_vector_type(2 * LANES)));
    return CONVERT(Shorts, CONVERT(Wide, a) * CONVERT(Wide, b) >> 16);
}

// Blends in sixteen bits, two channels to a lane. Equal texels come out exactly.
INLINE void filter_bytes(const Addresses *addresses, const Footprint at[PARTS], unsigned channels, Row result[4]) {
    Floats corners[PARTS][4];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) load_corners(addresses, part, corners[part]);
    FOR_UNROLLED(int odd = 0; odd < 2; odd++) {
        if (!(channels & 5 << odd)) continue;
        Words pairs[PARTS];
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Shorts right = both_halves(at[part].across), left = WEIGHT_ONE - right, texels[4];
            FOR_UNROLLED(int i = 0; i < 4; i++)
                texels[i] = odd ? BITS_AS(Shorts, corners[part][i]) >> 8 : BITS_AS(Shorts, corners[part][i]) & 255;
            Shorts lower = texels[0] * left + texels[1] * right, upper = texels[2] * left + texels[3] * right;
            Shorts up = both_halves(at[part].up) << (16 - WEIGHT_BITS);
            pairs[part] = BITS_AS(Words, lower - multiply_high(lower, up) + multiply_high(upper, up));
        }
        FOR_UNROLLED(int i = 0; i < 2 * PARTS; i++) {
            int high = i / PARTS, part = i % PARTS;
            Ints sum = BITS_AS(Ints, high ? pairs[part] >> 16 : pairs[part] & 0xffff);
            if (!high || channels & 4 << odd)
                row_store(&result[odd + 2 * high], part, CONVERT(Floats, sum) * (1.0f / 255 / WEIGHT_ONE));
        }
    }
}

INLINE void filter_srgb_bytes(const Addresses *addresses, const Footprint at[PARTS], unsigned channels, Row result[4]) {
    Floats corners[PARTS][4];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) load_corners(addresses, part, corners[part]);
    for (unsigned left = channels & 15; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats values[4];
            FOR_UNROLLED(int i = 0; i < 4; i++) {
                Ints bytes = BITS_AS(Ints, corners[part][i]) >> 8 * channel & 255;
                values[i] = channel == 3 ? CONVERT(Floats, bytes) * (1.0f / 255) : colour_from_srgb(bytes);
            }
            row_store(&result[channel], part, blend_corners(values, &at[part]));
        }
    }
}

// A texel and the next.
INLINE Float8 load_halves(const Addresses *addresses, int row, int lane) {
    return halves_load(addresses->rows[row] + addresses->index[row]->u[lane] * storage_texel_size(STORAGE_HALVES));
}

INLINE Float8 load_wide(const Addresses *addresses, TexelStorage storage, int row, int lane) {
    typedef uint16_t Short8 __attribute__((ext_vector_type(8)));
    if (storage == STORAGE_HALVES) return load_halves(addresses, row, lane);
    Short8 pair;
    memcpy(&pair, addresses->rows[row] + addresses->index[row]->u[lane] * storage_texel_size(storage), sizeof pair);
    return CONVERT(Float8, pair) / UINT16_MAX;
}

// Blends whole texels, and only then sorts the channels into rows.
INLINE void filter_wide(const Addresses *addresses, TexelStorage storage, const Footprint at[PARTS], Row result[4]) {
    alignas(Row) float up[PACKET_LANES];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) ((Floats *)up)[part] = weight_to_float(at[part].up);
    KEEP_IN_MEMORY(up);
    Float8 pairs[PACKET_LANES];
    FOR_UNROLLED(int lane = 0; lane < PACKET_LANES; lane++)
        pairs[lane] =
            float8_lerp(load_wide(addresses, storage, 0, lane), load_wide(addresses, storage, 1, lane), up[lane]);
    KEEP_IN_MEMORY(pairs);
    Floats texels[PARTS][4];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        const void *lanes[LANES];
        FOR_UNROLLED(int lane = 0; lane < LANES; lane++) lanes[lane] = &pairs[part * LANES + lane];
        Floats across = weight_to_float(at[part].across);
        Floats weights[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
        FOR_UNROLLED(int i = 0; i < 4; i++)
            texels[part][i] =
                lanes_lerp(quads_load(lanes + i, 4, 0), quads_load(lanes + i, 4, sizeof(Float4)), weights[i]);
    }
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        quads_transpose(texels[part]);
        store_channels(result, part, texels[part]);
    }
}

// As in a blit, a fetch or point filtering.
INLINE bool on_texel_centres(const Footprint at[PARTS]) {
    Ints weights = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) weights |= at[part].across | at[part].up;
    return !lanes_to_bits(weights != 0);
}

INLINE void copy_halves(const Addresses *addresses, Row result[4]) {
    typedef uint64_t Pair __attribute__((ext_vector_type(2)));
    const uint64_t *texels = (const uint64_t *)addresses->rows[0];
    const uint32_t *index = addresses->index[0]->u;
    Float4 lanes[PACKET_LANES];
    FOR_UNROLLED(int i = 0; i < PACKET_LANES / 2; i++) {
        int lane = i / 4 * 8 + i % 4;
        Float8 pair = halves_widen(BITS_AS(Half8, ((Pair){texels[index[lane]], texels[index[lane + 4]]})));
        lanes[lane] = pair.lo;
        lanes[lane + 4] = pair.hi;
    }
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        const void *own[LANES];
        FOR_UNROLLED(int lane = 0; lane < LANES; lane++) own[lane] = &lanes[part * LANES + lane];
        Floats channels[4];
        lanes_gather_fours(own, 0, channels);
        store_channels(result, part, channels);
    }
}

// `level` is every lane's, or NULL. Channels that are not asked for may be left as they were.
INLINE void filter_texels(const Texture *texture, TexelStorage storage, const Footprint at[PARTS],
                          const TextureLevel *level, unsigned channels, Row result[4]) {
    Row room[2];
    Addresses addresses = find_addresses(texture, storage, at, level, &room);
    if (level && level->width * level->height > CACHED_TEXELS)
        prefetch_above(&addresses, level, storage_texel_size(storage));

    if (storage == STORAGE_BYTES) {
        filter_bytes(&addresses, at, channels, result);
    } else if (storage == STORAGE_SRGB_BYTES) {
        filter_srgb_bytes(&addresses, at, channels, result);
    } else if (storage == STORAGE_HALVES) {
        on_texel_centres(at) ? copy_halves(&addresses, result) : filter_wide(&addresses, storage, at, result);
    } else if (storage == STORAGE_SHORTS) {
        filter_wide(&addresses, storage, at, result);
    } else {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats corners[4];
            load_corners(&addresses, part, corners);
            store_channels(result, part, (Floats[]){blend_corners(corners, &at[part]), 0, 0, 1});
        }
    }
}
