// Reads and blends texels for a vector of lanes. Hardware gathers are slower than loading each lane's pair of texels.
#pragma once

#include "renderer/simd/colour.h"
#include "renderer/texture/storage.h"

// Weights have eight bits, as on a GPU.
enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS };

// Four texels: `index` and the next, and the two that lie `pitch` after them.
typedef struct Footprint {
    Ints index, pitch;
    Ints across, up; // Weights of the second column and of the second row.
} Footprint;

typedef struct Addresses {
    uint32_t lower[LANES], upper[LANES];
} Addresses;

INLINE void footprint_addresses(const Footprint *at, Addresses *addresses) {
    Ints upper = at->index + at->pitch;
    memcpy(addresses->lower, &at->index, sizeof addresses->lower);
    memcpy(addresses->upper, &upper, sizeof addresses->upper);
    KEEP_IN_MEMORY(*addresses);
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
INLINE void load_corners(const Texture *texture, const Footprint *at, Floats corners[4]) {
    Addresses addresses;
    footprint_addresses(at, &addresses);
    load_pairs(texture->texels, addresses.lower, &corners[0], &corners[1]);
    load_pairs(texture->texels, addresses.upper, &corners[2], &corners[3]);
}

INLINE Floats blend_corners(const Floats corners[4], const Footprint *at) {
    Floats across = weight_to_float(at->across);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across), lanes_lerp(corners[2], corners[3], across),
                      weight_to_float(at->up));
}

// Exact: each row is blended in sixteen bits, two channels to a lane, and the two rows' sum fits a float.
INLINE void filter_bytes(const Texture *texture, const Footprint *at, unsigned channels, Floats result[4]) {
    typedef uint16_t Shorts __attribute__((ext_vector_type(2 * LANES)));
    Floats corners[4];
    load_corners(texture, at, corners);
    Shorts right = BITS_AS(Shorts, at->across | at->across << 16), left = WEIGHT_ONE - right;
    Floats upper = CONVERT(Floats, at->up), lower = WEIGHT_ONE - upper;
    UNROLLED for (int odd = 0; odd < 2; odd++) {
        if (!(channels & 5 << odd)) continue;
        Shorts texels[4];
        UNROLLED for (int i = 0; i < 4; i++) texels[i] =
            odd ? BITS_AS(Shorts, corners[i]) >> 8 : BITS_AS(Shorts, corners[i]) & 255;
        Words rows[2] = {BITS_AS(Words, texels[0] * left + texels[1] * right),
                         BITS_AS(Words, texels[2] * left + texels[3] * right)};
        UNROLLED for (int high = 0; high < 2; high++) {
            Ints first = BITS_AS(Ints, high ? rows[0] >> 16 : rows[0] & 0xffff);
            Ints second = BITS_AS(Ints, high ? rows[1] >> 16 : rows[1] & 0xffff);
            Floats sum = CONVERT(Floats, first) * lower + CONVERT(Floats, second) * upper;
            result[odd + 2 * high] = sum * (1.0f / 255 / WEIGHT_ONE / WEIGHT_ONE);
        }
    }
}

// A texel and the next.
INLINE Float8 decode_pair(const Texture *texture, Storage storage, size_t index) {
    if (storage == STORAGE_HALVES) return halves_load(texture->texels + index * 8);
    const uint8_t *bytes = (const uint8_t *)texture->texels + index * 4;
    Float8 pair;
    UNROLLED for (int i = 0; i < 8; i++) pair[i] =
        i % 4 == 3 ? (float)bytes[i] * (1.0f / 255) : texture->srgb_to_linear[bytes[i]];
    return pair;
}

// Blends whole texels, and only then sorts the channels into rows.
INLINE void filter_decoded(const Texture *texture, Storage storage, const Footprint *at, Floats result[4]) {
    Addresses addresses;
    footprint_addresses(at, &addresses);
    float up[LANES];
    Floats weights = weight_to_float(at->up), across = weight_to_float(at->across);
    memcpy(up, &weights, sizeof up);
    KEEP_IN_MEMORY(up);
    Floats across_by_lane[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
    UNROLLED for (int i = 0; i < 4; i++) {
        Float4 left[QUADS], right[QUADS];
        UNROLLED for (int q = 0; q < QUADS; q++) {
            Float8 lower = decode_pair(texture, storage, addresses.lower[4 * q + i]);
            Float8 pair = lower + (decode_pair(texture, storage, addresses.upper[4 * q + i]) - lower) * up[4 * q + i];
            left[q] = pair.lo;
            right[q] = pair.hi;
        }
        result[i] = lanes_lerp(quads_join(left), quads_join(right), across_by_lane[i]);
    }
    quads_transpose(result);
}

// Channels that are not asked for may be left as they were.
INLINE void filter_texels(const Texture *texture, Storage storage, const Footprint *at, unsigned channels,
                          Floats result[4]) {
    if (storage == STORAGE_BYTES) {
        filter_bytes(texture, at, channels, result);
    } else if (storage == STORAGE_DEPTH) {
        Floats corners[4];
        load_corners(texture, at, corners);
        result[0] = blend_corners(corners, at);
        result[1] = result[2] = 0;
        result[3] = 1;
    } else {
        filter_decoded(texture, storage, at, result);
    }
}
