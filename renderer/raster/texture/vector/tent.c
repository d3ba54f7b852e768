// Compares depths under a tent five or seven texels wide. Each texel weighs as much as the tent's area over it.
// Weights have twelve bits, so every sum of their products is exact, in whatever order it is taken.
#include "renderer/raster/texture/vector/patch.h"
#include "renderer/raster/texture/vector/routines.h"

enum { MOST_TEXELS = 8 };

// A tent along one axis. It touches `texels` of them, which is one more than its width.
typedef struct Tent {
    Floats peak;
    Ints first;
} Tent;

INLINE Tent tent_at(Floats place, float side, int texels) {
    float half = (float)texels / 2;
    Floats peak = lanes_clamp(place * side, half, side - half);
    return (Tent){.peak = peak, .first = CONVERT(Ints, peak + 0.5f) - texels / 2};
}

// The share of its area that lies before a texel, plus a constant beside which a float keeps only twelve bits of it.
INLINE Floats area_before(Tent tent, Floats texel, int texels) {
    Floats t = (texel - tent.peak) * (2 / (float)(texels - 1)), size = lanes_min(lanes_abs(t), 1);
    return __builtin_elementwise_copysign(size - size * size * 0.5f, t) + 0x1.8p11f;
}

INLINE void find_weights(Tent tent, int texels, Floats weights[MOST_TEXELS]) {
    Floats first = CONVERT(Floats, tent.first), before = area_before(tent, first, texels);
    FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++) {
        Floats after = area_before(tent, first + (float)(i + 1), texels);
        weights[i] = after - before;
        before = after;
    }
}

// What a part's lanes compare.
typedef struct TentSamples {
    const float *depths;
    size_t pitch;
    Tent across, up;
    Floats reference;
} TentSamples;

// This and the next give the share of each column that passes.
INLINE void compare_by_lanes(const TentSamples *at, int texels, Floats columns[MOST_TEXELS]) {
    Floats weights[MOST_TEXELS];
    find_weights(at->up, texels, weights);
    struct {
        Floats reference;
        Ints first;
    } own = {at->reference, at->up.first * (int32_t)at->pitch + at->across.first};
    KEEP_IN_MEMORY(weights);
    KEEP_IN_MEMORY(own);
    Float8 shares[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const float *row = at->depths + ((const uint32_t *)&own.first)[lane];
        Float8 share = 0, depths;
        FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++, row += at->pitch) {
            if (i >= texels) continue;
            memcpy(&depths, row, sizeof depths);
            share +=
                depths <= ((const float *)&own.reference)[lane] ? (Float8)((const float *)&weights[i])[lane] : 0.0f;
        }
        shares[lane] = share;
    }
    const void *lanes[LANES];
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) lanes[lane] = &shares[lane];
    FOR_UNROLLED(size_t i = 0; i < MOST_TEXELS; i += 4) lanes_gather_fours(lanes, i * sizeof(float), columns + i);
}

// The texels that a packet reads, where one vector holds a row of them.
typedef struct TentWindow {
    const float *corner;
    int32_t bottom, rows;
    Ints first; // Each lane's column in it.
} TentWindow;

INLINE bool find_tent_window(const TentSamples *at, int texels, TentWindow *window) {
    int32_t left = __builtin_reduce_min(at->across.first), bottom = __builtin_reduce_min(at->up.first);
    *window = (TentWindow){.corner = at->depths + (size_t)bottom * at->pitch + (size_t)left,
                           .bottom = bottom,
                           .rows = __builtin_reduce_max(at->up.first) - bottom + texels,
                           .first = at->across.first - left};
    return !lanes_to_bits(window->first > LANES - texels) && window->rows <= 3 * texels;
}

// A row that is not a lane's own has no weight for it.
INLINE void compare_by_rows(const TentSamples *at, TentWindow window, int texels, Floats columns[MOST_TEXELS]) {
    Floats row = (float)window.bottom, before = area_before(at->up, row, texels), whole;
    FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++) columns[i] = 0;
    for (; window.rows--; window.corner += at->pitch) {
        memcpy(&whole, window.corner, sizeof whole);
        Floats after = area_before(at->up, row += 1, texels), weight = after - before;
        before = after;
        FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++)
            columns[i] =
                lanes_look_up(whole, whole, window.first + i) <= at->reference ? columns[i] + weight : columns[i];
    }
}

// Most packets lie wholly in light or in shadow, which the extremes of their columns show.
INLINE bool is_clear_of_edges(const TentSamples *at, TentWindow window, int texels, Floats *share) {
    Floats most = 0, least = 1, whole;
    for (; window.rows--; window.corner += at->pitch) {
        memcpy(&whole, window.corner, sizeof whole);
        most = lanes_max(whole, most);
        least = lanes_min(whole, least);
    }
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        Ints next = lane_numbers(0) + (i < 2 ? 1 << i : texels - 4);
        most = lanes_max(most, lanes_look_up(most, most, next));
        least = lanes_min(least, lanes_look_up(least, least, next));
    }
    Ints all = lanes_look_up(most, most, window.first) <= at->reference;
    *share = all ? 1.0f : 0.0f;
    return !lanes_to_bits(~all & (lanes_look_up(least, least, window.first) <= at->reference));
}

INLINE Floats share_under_tent(const Texture *texture, const Row *arguments, int part, int texels) {
    TentSamples at = {.depths = (const float *)texture_texel(texture, 0, 0, 0, 0),
                      .pitch = texture_row_size(texture, 0) / sizeof(float),
                      .across = tent_at(row_load(&arguments[SAMPLE_X], part), texture->sides[0], texels),
                      .up = tent_at(row_load(&arguments[SAMPLE_Y], part), texture->sides[1], texels),
                      .reference = row_load(&arguments[SAMPLE_EXTRA], part)};
    if (!part) prefetch_patch(texture, at.across.first, at.up.first);
    TentWindow window;
    Floats columns[MOST_TEXELS], weights[MOST_TEXELS], share;
    if (PARTS > 1 || !find_tent_window(&at, texels, &window))
        compare_by_lanes(&at, texels, columns);
    else if (is_clear_of_edges(&at, window, texels, &share))
        return share;
    else
        compare_by_rows(&at, window, texels, columns);
    find_weights(at.across, texels, weights);
    share = 0;
    FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++)
        if (i < texels) share += columns[i] * weights[i];
    return share;
}

#define TENT_FUNCTION(name, texels)                                                                                    \
    SAMPLE_FUNCTION(name) {                                                                                            \
        FOR_EACH_PACKET for (int part = 0; part < PARTS; part++)                                                       \
            store_share(results, part, share_under_tent(SAMPLER->texture, arguments, part, texels), channels);         \
    }
TENT_FUNCTION(compare_under_five, 6)
TENT_FUNCTION(compare_under_seven, 8)

void choose_tent_function(TextureSampler *sampler) {
    sampler->head.sample[SAMPLE_COMPARE] = sampler->state.tent_width == 5 ? compare_under_five : compare_under_seven;
}
