// Blends the texels that packets read. Every way of fetching them gives the same bits.
#include "renderer/raster/texture/vector/routines.h"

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
INLINE void filter_bytes(Floats corners[PARTS][4], const PacketTexels *at, unsigned channels, Row result[4]) {
    Shorts right[PARTS], up[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        right[part] = both_halves(row_load_ints(&at->across, part));
        up[part] = both_halves(row_load_ints(&at->up, part)) << (16 - WEIGHT_BITS);
    }
    FOR_UNROLLED(int odd = 0; odd < 2; odd++) {
        if (!(channels & 5 << odd)) continue;
        Words pairs[PARTS];
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Shorts left = WEIGHT_ONE - right[part], texels[4];
            FOR_UNROLLED(int i = 0; i < 4; i++)
                texels[i] = odd ? BITS_AS(Shorts, corners[part][i]) >> 8 : BITS_AS(Shorts, corners[part][i]) & 255;
            Shorts lower = texels[0] * left + texels[1] * right[part];
            Shorts upper = texels[2] * left + texels[3] * right[part];
            pairs[part] = BITS_AS(Words, lower - multiply_high(lower, up[part]) + multiply_high(upper, up[part]));
        }
        FOR_UNROLLED(int i = 0; i < 2 * PARTS; i++) {
            int high = i / PARTS, part = i % PARTS;
            Ints sum = BITS_AS(Ints, high ? pairs[part] >> 16 : pairs[part] & 0xffff);
            if (!high || channels & 4 << odd)
                row_store(&result[odd + 2 * high], part, CONVERT(Floats, sum) * (1.0f / 255 / WEIGHT_ONE));
        }
    }
}

INLINE void filter_srgb_bytes(Floats corners[PARTS][4], const PacketTexels *at, unsigned channels, Row result[4]) {
    for (unsigned left = channels & 15; left; left &= left - 1) {
        int channel = __builtin_ctz(left);
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats values[4];
            FOR_UNROLLED(int i = 0; i < 4; i++) {
                Ints bytes = BITS_AS(Ints, corners[part][i]) >> 8 * channel & 255;
                values[i] = channel == 3 ? CONVERT(Floats, bytes) * (1.0f / 255) : colour_from_srgb(bytes);
            }
            row_store(&result[channel], part, blend_corners(values, at, part));
        }
    }
}

// A texel and the next.
INLINE Float8 load_wide(const char *bytes, TexelStorage storage, uint32_t index) {
    typedef uint16_t Short8 __attribute__((ext_vector_type(8)));
    const char *first = bytes + index * storage_texel_size(storage);
    if (storage == STORAGE_HALVES) return halves_load(first);
    Short8 pair;
    memcpy(&pair, first, sizeof pair);
    return CONVERT(Float8, pair) / UINT16_MAX;
}

INLINE void store_texels(Floats texels[PARTS][4], Row result[4]) {
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        quads_transpose(texels[part]);
        store_channels(result, part, texels[part]);
    }
}

// Blends whole texels, and only then sorts the channels into rows.
INLINE void filter_wide(const char *bytes, TexelStorage storage, const PacketTexels *at, Row result[4]) {
    alignas(Row) float up[PACKET_LANES];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) ((Floats *)up)[part] = weights_of(&at->up, part);
    KEEP_IN_MEMORY(up);
    Float8 pairs[PACKET_LANES];
    FOR_UNROLLED(int lane = 0; lane < PACKET_LANES; lane++)
        pairs[lane] = float8_lerp(load_wide(bytes, storage, at->index[0].u[lane]),
                                  load_wide(bytes, storage, at->index[1].u[lane]), up[lane]);
    KEEP_IN_MEMORY(pairs);
    Floats texels[PARTS][4];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        const void *lanes[LANES];
        FOR_UNROLLED(int lane = 0; lane < LANES; lane++) lanes[lane] = &pairs[part * LANES + lane];
        Floats across = weights_of(&at->across, part);
        Floats weights[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
        FOR_UNROLLED(int i = 0; i < 4; i++)
            texels[part][i] =
                lanes_lerp(quads_load(lanes + i, 4, 0), quads_load(lanes + i, 4, sizeof(Float4)), weights[i]);
    }
    store_texels(texels, result);
}

// Upwards first, as filter_wide does.
INLINE Floats blend_columns(const Floats corners[4], const PacketTexels *at, int part) {
    Floats up = weights_of(&at->up, part);
    return lanes_lerp(lanes_lerp(corners[0], corners[2], up), lanes_lerp(corners[1], corners[3], up),
                      weights_of(&at->across, part));
}

#if LANES == 16
INLINE Floats widen_four_texels(const char *first_two, const char *last_two) {
    return CONVERT(Floats, BITS_AS(NativeHalves, float8_join(float4_load(first_two), float4_load(last_two))));
}

// As filter_wide, two lanes to a vector and with no trip through memory.
INLINE void filter_halves(const char *bytes, const PacketTexels *at, Row result[4]) {
    Floats up = weights_of(&at->up, 0), across = weights_of(&at->across, 0), texels[PARTS][4];
    Floats weights[4] = {QUAD_LANE(across, 0), QUAD_LANE(across, 1), QUAD_LANE(across, 2), QUAD_LANE(across, 3)};
    FOR_UNROLLED(int i = 0; i < 4; i++) {
        Floats pairs[2];
        FOR_UNROLLED(int half = 0; half < 2; half++) {
            int lane = 8 * half + i;
            Floats rows[2];
            FOR_UNROLLED(int row = 0; row < 2; row++)
                rows[row] = widen_four_texels(bytes + (size_t)at->index[row].u[lane] * 8,
                                              bytes + (size_t)at->index[row].u[lane + 4] * 8);
            pairs[half] = lanes_lerp(rows[0], rows[1], lanes_look_up(up, up, lane + (lane_numbers(0) >> 3 << 2)));
        }
#define EVERY_OTHER_QUAD(first)                                                                                        \
    __builtin_shufflevector(pairs[0], pairs[1], QUAD_PATTERN(first, 0, 1, 2, 3), QUAD_PATTERN(first, 8, 9, 10, 11),    \
                            QUAD_PATTERN(first, 16, 17, 18, 19), QUAD_PATTERN(first, 24, 25, 26, 27))
        texels[0][i] = lanes_lerp(EVERY_OTHER_QUAD(0), EVERY_OTHER_QUAD(4), weights[i]);
    }
    store_texels(texels, result);
}

INLINE void filter_window(const char *bytes, const PacketTexels *at, bool is_centred, unsigned channels,
                          Row result[4]) {
    const char *row = window_start(bytes, at, 8);
    Floats tables[4], corners[4];
    FOR_UNROLLED(int i = 0; i < HALVES_WINDOW_SIDE; i++, row += (size_t)at->pitch * 8)
        tables[i] = widen_four_texels(row, row + 16);
    quads_transpose(tables);
    Ints within = row_load_ints(&at->in_window, 0), place = within * HALVES_WINDOW_SIDE | within >> 16;
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
        if (channel == 3 && !(channels & 8)) continue;
        FOR_UNROLLED(int i = 0; i < 4; i++)
            corners[i] = lanes_look_up(tables[channel], tables[channel], place + (i % 2 * HALVES_WINDOW_SIDE + i / 2));
        row_store(&result[channel], 0, is_centred ? corners[0] : blend_columns(corners, at, 0));
    }
}
#else
INLINE void filter_halves(const char *bytes, const PacketTexels *at, Row result[4]) {
    filter_wide(bytes, STORAGE_HALVES, at, result);
}

INLINE void filter_window(const char *bytes, const PacketTexels *at, bool is_centred, unsigned channels,
                          Row result[4]) {
    Float8 rows[2] = {load_wide(bytes, STORAGE_HALVES, at->index[0].u[0]),
                      load_wide(bytes, STORAGE_HALVES, at->index[1].u[0])};
    KEEP_IN_MEMORY(rows);
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
        if (channel == 3 && !(channels & 8)) continue;
        const float *texels = (const float *)rows + channel;
        Floats corners[] = {texels[0], texels[4], texels[8], texels[12]};
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&result[channel], part, is_centred ? corners[0] : blend_columns(corners, at, part));
    }
}
#endif

INLINE void copy_halves(const char *bytes, const PacketTexels *at, Row result[4]) {
    typedef uint64_t Pair __attribute__((ext_vector_type(2)));
    const uint64_t *texels = (const uint64_t *)bytes;
    const uint32_t *index = at->index->u;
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

INLINE void filter_words(const char *bytes, TexelStorage storage, const PacketTexels *at, unsigned channels,
                         Row result[4]) {
    Floats corners[PARTS][4];
    fetch_corners(bytes, at, corners);
    if (storage == STORAGE_BYTES) return filter_bytes(corners, at, channels, result);
    if (storage == STORAGE_SRGB_BYTES) return filter_srgb_bytes(corners, at, channels, result);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        row_store(result, part, at->is_centred ? corners[part][0] : blend_corners(corners[part], at, part));
        FOR_UNROLLED(int channel = 1; channel < 4; channel++)
            if (channels > 1) row_store(&result[channel], part, channel == 3 ? 1.0f : 0.0f);
    }
}

INLINE void filter_stored_as(TexelStorage storage, const char *bytes, const PacketTexels *at, Row *results,
                             unsigned channels, unsigned packets) {
    for (; packets--; at++, results += 4) {
        prefetch_above(bytes, at, storage_texel_size(storage));
        if (storage_texel_size(storage) == sizeof(float))
            filter_words(bytes, storage, at, channels, results);
        else if (storage == STORAGE_SHORTS)
            filter_wide(bytes, storage, at, results);
        else if (at->is_centred)
            at->has_window ? filter_window(bytes, at, true, channels, results) : copy_halves(bytes, at, results);
        else
            at->has_window ? filter_window(bytes, at, false, channels, results) : filter_halves(bytes, at, results);
    }
}

typedef void FilterFunction(const char *bytes, const PacketTexels *at, Row *results, unsigned channels,
                            unsigned packets);

#define FILTER_FUNCTION(name, storage)                                                                                 \
    static void name(const char *bytes, const PacketTexels *at, Row *results, unsigned channels, unsigned packets) {   \
        filter_stored_as(storage, bytes, at, results, channels, packets);                                              \
    }
FILTER_FUNCTION(filter_stored_bytes, STORAGE_BYTES)
FILTER_FUNCTION(filter_stored_halves, STORAGE_HALVES)
FILTER_FUNCTION(filter_stored_srgb, STORAGE_SRGB_BYTES)
FILTER_FUNCTION(filter_stored_shorts, STORAGE_SHORTS)
FILTER_FUNCTION(filter_stored_depths, STORAGE_DEPTH)

void filter_packets(const Texture *texture, const PacketTexels *texels, Row *results, unsigned channels,
                    unsigned packets) {
    static FilterFunction *const FUNCTIONS[STORAGE_COUNT] = {[STORAGE_BYTES] = filter_stored_bytes,
                                                             [STORAGE_HALVES] = filter_stored_halves,
                                                             [STORAGE_SRGB_BYTES] = filter_stored_srgb,
                                                             [STORAGE_SHORTS] = filter_stored_shorts,
                                                             [STORAGE_DEPTH] = filter_stored_depths};
    FUNCTIONS[texture->storage](texture->texels, texels, results, channels, packets);
}
