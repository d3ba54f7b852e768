// Blends texels for a vector of lanes. Every way of fetching them gives the same bits.
#pragma once

#include "renderer/raster/texture/vector/footprint.h"

INLINE void store_channels(Row result[4], int part, const Floats texels[4]) {
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) row_store(&result[channel], part, texels[channel]);
}

INLINE Floats weight_to_float(Ints weight) { return CONVERT(Floats, weight) * (1.0f / WEIGHT_ONE); }

INLINE Floats blend_corners(const Floats corners[4], const Footprint *at) {
    Floats across = weight_to_float(at->across);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across), lanes_lerp(corners[2], corners[3], across),
                      weight_to_float(at->up));
}

typedef uint16_t Shorts __attribute__((ext_vector_type(2 * LANES)));

INLINE Shorts both_halves(Ints value) { return BITS_AS(Shorts, value | value << 16); }

INLINE Shorts multiply_high(Shorts a, Shorts b) {
#if LANES == 16
    // At this width the compiler does not recognise the formula.
    typedef short Native __attribute__((vector_size(sizeof(Shorts))));
    return BITS_AS(Shorts, __builtin_ia32_pmulhuw512(BITS_AS(Native, a), BITS_AS(Native, b)));
#else
    typedef uint32_t Wide __attribute__((ext_vector_type(2 * LANES)));
    return CONVERT(Shorts, CONVERT(Wide, a) * CONVERT(Wide, b) >> 16);
#endif
}

// Blends in sixteen bits, two channels to a lane. Equal texels come out exactly.
INLINE void filter_bytes(Floats corners[PARTS][4], const Footprint at[PARTS], unsigned channels, Row result[4]) {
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

INLINE void filter_srgb_bytes(Floats corners[PARTS][4], const Footprint at[PARTS], unsigned channels, Row result[4]) {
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

INLINE void store_texels(Floats texels[PARTS][4], Row result[4]) {
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        quads_transpose(texels[part]);
        store_channels(result, part, texels[part]);
    }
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
    store_texels(texels, result);
}

// Upwards first, as filter_wide does.
INLINE Floats blend_columns(const Floats corners[4], Floats across, Floats up) {
    return lanes_lerp(lanes_lerp(corners[0], corners[2], up), lanes_lerp(corners[1], corners[3], up), across);
}

#if LANES == 16
typedef _Float16 NativeHalves __attribute__((ext_vector_type(LANES)));

INLINE Floats widen_four_texels(const char *first_two, const char *last_two) {
    return CONVERT(Floats, BITS_AS(NativeHalves, float8_join(float4_load(first_two), float4_load(last_two))));
}

// As filter_wide, two lanes to a vector and with no trip through memory.
INLINE void filter_halves(const Addresses *addresses, const Footprint *at, Row result[4]) {
    Floats up = weight_to_float(at->up), across = weight_to_float(at->across), texels[PARTS][4];
    Floats weights[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
    FOR_UNROLLED(int i = 0; i < 4; i++) {
        Floats pairs[2];
        FOR_UNROLLED(int half = 0; half < 2; half++) {
            int lane = 8 * half + i;
            Floats rows[2];
            FOR_UNROLLED(int row = 0; row < 2; row++)
                rows[row] = widen_four_texels(addresses->rows[row] + (size_t)addresses->index[row]->u[lane] * 8,
                                              addresses->rows[row] + (size_t)addresses->index[row]->u[lane + 4] * 8);
            pairs[half] = lanes_lerp(rows[0], rows[1], lanes_look_up(up, up, lane + (lane_numbers(0) >> 3 << 2)));
        }
#define EVERY_OTHER_QUAD(first)                                                                                        \
    __builtin_shufflevector(pairs[0], pairs[1], QUAD_PATTERN(first, 0, 1, 2, 3), QUAD_PATTERN(first, 8, 9, 10, 11),    \
                            QUAD_PATTERN(first, 16, 17, 18, 19), QUAD_PATTERN(first, 24, 25, 26, 27))
        texels[0][i] = lanes_lerp(EVERY_OTHER_QUAD(0), EVERY_OTHER_QUAD(4), weights[i]);
    }
    store_texels(texels, result);
}

// A magnified texture: one window of four by four serves the packet.
INLINE bool filter_near_halves(const Texture *texture, const Footprint *at, const TextureLevel *level,
                               unsigned channels, Row result[4]) {
    TexelWindow window;
    if (!find_window(texture, 8, at, level, 4, 2, &window)) return false;
    Floats tables[4], corners[4];
    FOR_UNROLLED(int row = 0; row < 4; row++)
        tables[row] = widen_four_texels(window.corner + row * window.pitch, window.corner + row * window.pitch + 16);
    quads_transpose(tables);
    Ints place = window.column * 4 + window.row;
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
        if (channel == 3 && !(channels & 8)) continue;
        FOR_UNROLLED(int i = 0; i < 4; i++)
            corners[i] = lanes_look_up(tables[channel], tables[channel], place + (i % 2 * 4 + i / 2));
        row_store(&result[channel], 0, blend_columns(corners, weight_to_float(at->across), weight_to_float(at->up)));
    }
    return true;
}
#else
INLINE void filter_halves(const Addresses *addresses, const Footprint at[PARTS], Row result[4]) {
    filter_wide(addresses, STORAGE_HALVES, at, result);
}

// A much magnified texture: the whole packet lies among the same four texels.
INLINE bool filter_near_halves(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level,
                               unsigned channels, Row result[4]) {
    Ints differs = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) differs |= at[part].index != at[0].index[0];
    if (lanes_to_bits(differs)) return false;
    const char *first = texture->texels + ((size_t)level->start + (uint32_t)at[0].index[0]) * 8;
    Float8 rows[2] = {halves_load(first), halves_load(first + (level->width + 2) * 8)};
    KEEP_IN_MEMORY(rows);
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
        if (channel == 3 && !(channels & 8)) continue;
        const float *texels = (const float *)rows + channel;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&result[channel], part,
                      blend_columns((Floats[]){texels[0], texels[4], texels[8], texels[12]},
                                    weight_to_float(at[part].across), weight_to_float(at[part].up)));
    }
    return true;
}
#endif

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

INLINE void filter_words(const Texture *texture, TexelStorage storage, const Footprint at[PARTS],
                         const TextureLevel *level, unsigned channels, Row result[4]) {
    Floats corners[PARTS][4];
    fetch_corners(texture, at, level, corners);
    if (storage == STORAGE_BYTES) return filter_bytes(corners, at, channels, result);
    if (storage == STORAGE_SRGB_BYTES) return filter_srgb_bytes(corners, at, channels, result);
    FOR_UNROLLED(int part = 0; part < PARTS; part++)
        store_channels(result, part, (Floats[]){blend_corners(corners[part], &at[part]), 0, 0, 1});
}

// `level` is every lane's, or NULL. Channels that are not asked for may be left as they were.
INLINE void filter_texels(const Texture *texture, TexelStorage storage, const Footprint at[PARTS],
                          const TextureLevel *level, unsigned channels, Row result[4]) {
    prefetch_above(texture, at, level, storage_texel_size(storage));
    if (storage_texel_size(storage) == sizeof(float))
        return filter_words(texture, storage, at, level, channels, result);
    bool centred = storage == STORAGE_HALVES && on_texel_centres(at);
    if (storage == STORAGE_HALVES && !centred && level && filter_near_halves(texture, at, level, channels, result))
        return;
    Row room[2];
    Addresses addresses = find_addresses(texture, storage, at, level, &room);
    if (storage == STORAGE_HALVES)
        centred ? copy_halves(&addresses, result) : filter_halves(&addresses, at, result);
    else
        filter_wide(&addresses, storage, at, result);
}
