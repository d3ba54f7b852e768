// Reads and blends texels for a vector of lanes. Hardware gathers are slower than loading each lane's pair of texels.
#pragma once

#include "renderer/simd/colour.h"
#include "renderer/texture/storage.h"

// Weights have eight bits, as on a GPU.
enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };
enum { CACHED_TEXTURE = 2 << 20 };

// Four texels: `index` and the next, and the two that lie `pitch` after them.
typedef struct Footprint {
    Ints index, pitch;
    Ints across, up; // Weights of the second column and of the second row.
} Footprint;

// Lane i's pairs of texels are at rows[r] plus index[r][i] texels.
typedef struct Addresses {
    const char *rows[2];
    const Row *index[2];
} Addresses;

// `pitch` is every lane's, or 0 if they differ. The addresses point into `room`.
INLINE Addresses find_addresses(const Texture *texture, Storage storage, const Footprint *at, int parts, size_t pitch,
                                Row (*room)[2]) {
    bool shared = parts > 1 || pitch;
    UNROLLED for (int part = 0; part < PARTS; part++) {
        if (part >= parts) continue;
        row_store_ints(&(*room)[0], part, at[part].index);
        if (!shared) row_store_ints(&(*room)[1], part, at[part].index + at[part].pitch);
    }
    KEEP_IN_MEMORY(*room);
    return (Addresses){{texture->texels, texture->texels + pitch * storage_texel_size(storage)},
                       {*room, *room + !shared}};
}

INLINE Floats weight_to_float(Ints weight) { return CONVERT(Floats, weight) * (1.0f / WEIGHT_ONE); }

// For texels of one word.
INLINE void load_pairs(const char *texels, const uint32_t index[LANES], Floats *left, Floats *right) {
    typedef uint64_t Pairs __attribute__((ext_vector_type(LANES / 2)));
    Pairs first, second;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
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
    UNROLLED for (int row = 0; row < 2; row++) load_pairs(addresses->rows[row], addresses->index[row]->u + part * LANES,
                                                          &corners[2 * row], &corners[2 * row + 1]);
}

INLINE Floats blend_corners(const Floats corners[4], const Footprint *at) {
    Floats across = weight_to_float(at->across);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across), lanes_lerp(corners[2], corners[3], across),
                      weight_to_float(at->up));
}

// Exact: each row is blended in sixteen bits, two channels to a lane, and the two rows' sum fits a float.
INLINE void filter_bytes(const Addresses *addresses, const Footprint *at, int parts, unsigned channels,
                         Floats result[][4]) {
    typedef uint16_t Shorts __attribute__((ext_vector_type(2 * LANES)));
    Floats corners[PARTS][4];
    UNROLLED for (int part = 0; part < PARTS; part++) if (part < parts) load_corners(addresses, part, corners[part]);
    UNROLLED for (int odd = 0; odd < 2; odd++) {
        Words rows[PARTS][2];
        UNROLLED for (int part = 0; part < PARTS; part++) {
            if (part >= parts) continue;
            Shorts right = BITS_AS(Shorts, at[part].across | at[part].across << 16), left = WEIGHT_ONE - right,
                   texels[4];
            UNROLLED for (int i = 0; i < 4; i++) texels[i] =
                odd ? BITS_AS(Shorts, corners[part][i]) >> 8 : BITS_AS(Shorts, corners[part][i]) & 255;
            rows[part][0] = BITS_AS(Words, texels[0] * left + texels[1] * right);
            rows[part][1] = BITS_AS(Words, texels[2] * left + texels[3] * right);
        }
        UNROLLED for (int i = 0; i < 2 * PARTS; i++) {
            int high = i / PARTS, part = i % PARTS, channel = odd + 2 * high;
            if (part >= parts) continue;
            result[part][channel] = 0;
            if (!(channels >> channel & 1)) continue;
            Ints first = BITS_AS(Ints, high ? rows[part][0] >> 16 : rows[part][0] & 0xffff);
            Ints second = BITS_AS(Ints, high ? rows[part][1] >> 16 : rows[part][1] & 0xffff);
            Floats upper = CONVERT(Floats, at[part].up);
            Floats sum = CONVERT(Floats, first) * (WEIGHT_ONE - upper) + CONVERT(Floats, second) * upper;
            result[part][channel] = sum * (1.0f / 255 / WEIGHT_ONE / WEIGHT_ONE);
        }
    }
}

// A texel and the next.
INLINE Float8 decode_pair(const Texture *texture, Storage storage, const Addresses *addresses, int row, int lane) {
    const uint8_t *bytes =
        (const uint8_t *)addresses->rows[row] + addresses->index[row]->u[lane] * storage_texel_size(storage);
    if (storage == STORAGE_HALVES) return halves_load(bytes);
    Float8 pair;
    UNROLLED for (int i = 0; i < 8; i++) pair[i] =
        i % 4 == 3 ? (float)bytes[i] * (1.0f / 255) : texture->srgb_to_linear[bytes[i]];
    return pair;
}

// Blends whole texels, and only then sorts the channels into rows.
INLINE void filter_decoded(const Texture *texture, Storage storage, const Addresses *addresses, const Footprint *at,
                           int parts, Floats result[][4]) {
    alignas(Row) float up[PACKET_LANES];
    UNROLLED for (int part = 0; part < PARTS; part++) if (part < parts)((Floats *)up)[part] =
        weight_to_float(at[part].up);
    KEEP_IN_MEMORY(up);
    Float8 pairs[PACKET_LANES];
    UNROLLED for (int lane = 0; lane < PACKET_LANES; lane++) {
        if (lane >= parts * LANES) continue;
        Float8 lower = decode_pair(texture, storage, addresses, 0, lane);
        pairs[lane] = lower + (decode_pair(texture, storage, addresses, 1, lane) - lower) * up[lane];
    }
    KEEP_IN_MEMORY(pairs);
    UNROLLED for (int part = 0; part < PARTS; part++) {
        if (part >= parts) continue;
        const void *lanes[LANES];
        UNROLLED for (int lane = 0; lane < LANES; lane++) lanes[lane] = &pairs[part * LANES + lane];
        Floats across = weight_to_float(at[part].across);
        Floats weights[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
        UNROLLED for (int i = 0; i < 4; i++) result[part][i] =
            lanes_lerp(quads_load(lanes + i, 4, 0), quads_load(lanes + i, 4, sizeof(Float4)), weights[i]);
        quads_transpose(result[part]);
    }
}

// Blocks are shaded row by row, so the block above this one will soon be: guess its texels from this one's rows.
INLINE void prefetch_above(const Addresses *addresses, size_t texel_size) {
    const uint32_t *index = addresses->index[0]->u;
    ptrdiff_t ahead = 2 * (ptrdiff_t)(int32_t)(index[8] - index[0]);
    static const int DIAGONAL[] = {0, 3, 12, 15};
    UNROLLED for (int i = 0; i < 8; i++) __builtin_prefetch(
        (const char *)((uintptr_t)addresses->rows[i % 2] + (index[DIAGONAL[i / 2]] + (size_t)ahead) * texel_size));
}

// Filters `parts` footprints. Channels that are not asked for may come out as zero.
INLINE void filter_texels(const Texture *texture, Storage storage, const Footprint *at, int parts, size_t pitch,
                          unsigned channels, Floats result[][4]) {
    Row room[2];
    Addresses addresses = find_addresses(texture, storage, at, parts, pitch, &room);
    if (parts == PARTS && pitch && texture->size > CACHED_TEXTURE)
        prefetch_above(&addresses, storage_texel_size(storage));
    if (storage == STORAGE_BYTES) {
        filter_bytes(&addresses, at, parts, channels, result);
    } else if (storage != STORAGE_DEPTH) {
        filter_decoded(texture, storage, &addresses, at, parts, result);
    } else {
        UNROLLED for (int part = 0; part < PARTS; part++) {
            if (part >= parts) continue;
            Floats corners[4];
            load_corners(&addresses, part, corners);
            result[part][0] = blend_corners(corners, &at[part]);
            result[part][1] = result[part][2] = 0;
            result[part][3] = 1;
        }
    }
}
