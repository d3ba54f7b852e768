// Compares depths under a tent five or seven texels wide. Each texel weighs as much as the tent's area over it.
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

// The share of its area that lies before a texel, less a half.
INLINE Floats area_before(Tent tent, Ints texel, int texels) {
    Floats t = lanes_clamp((CONVERT(Floats, texel) - tent.peak) * (2 / (float)(texels - 1)), -1, 1);
    return t - t * lanes_abs(t) * 0.5f;
}

INLINE Floats weight_of(Tent tent, Ints texel, int texels) {
    return area_before(tent, texel + 1, texels) - area_before(tent, texel, texels);
}

INLINE Floats share_of_row(const Floats *depths, const Floats *weights, Floats reference, int texels) {
    Floats sums[2] = {};
    FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++)
        if (i < texels) sums[i % 2] = depths[i] <= reference ? sums[i % 2] + weights[i] : sums[i % 2];
    return sums[0] + sums[1];
}

// What a part's lanes compare.
typedef struct TentSamples {
    const float *depths;
    size_t pitch;
    Tent across, up;
    Floats reference, weights[MOST_TEXELS]; // Those across.
} TentSamples;

INLINE Floats share_by_lanes(const TentSamples *at, int texels) {
    const void *lanes[LANES];
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++)
        lanes[lane] = at->depths + (size_t)at->up.first[lane] * at->pitch + (size_t)at->across.first[lane];
    Floats share = 0, depths[MOST_TEXELS];
    for (int row = 0; row < texels; row++) {
        FOR_UNROLLED(size_t i = 0; i < MOST_TEXELS; i += 4)
            lanes_gather_fours(lanes, ((size_t)row * at->pitch + i) * sizeof(float), depths + i);
        share +=
            share_of_row(depths, at->weights, at->reference, texels) * weight_of(at->up, at->up.first + row, texels);
    }
    return share;
}

// One vector holds all that the lanes read of a row. A lane adds zero for a row that is not its own.
INLINE Floats share_by_rows(const TentSamples *at, int32_t left, int32_t bottom, int32_t top, int texels) {
    Floats share = 0, depths[MOST_TEXELS], whole;
    for (int32_t row = bottom; row < top + texels; row++) {
        memcpy(&whole, at->depths + (size_t)row * at->pitch + (size_t)left, sizeof whole);
        FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++)
            depths[i] = lanes_look_up(whole, whole, at->across.first - left + i);
        Floats weight = BITS_AS(Words, row - at->up.first) < (uint32_t)texels ? weight_of(at->up, row, texels) : 0.0f;
        share += share_of_row(depths, at->weights, at->reference, texels) * weight;
    }
    return share;
}

INLINE Floats share_under_tent(const Texture *texture, const Row *arguments, int part, int texels) {
    TentSamples at = {.depths = (const float *)texture_texel(texture, 0, 0, 0, 0),
                      .pitch = texture_row_size(texture, 0) / sizeof(float),
                      .across = tent_at(row_load(&arguments[SAMPLE_X], part), texture->sides[0], texels),
                      .up = tent_at(row_load(&arguments[SAMPLE_Y], part), texture->sides[1], texels),
                      .reference = row_load(&arguments[SAMPLE_EXTRA], part)};
    if (!part) prefetch_patch(texture, at.across.first, at.up.first);
    FOR_UNROLLED(int i = 0; i < MOST_TEXELS; i++) at.weights[i] = weight_of(at.across, at.across.first + i, texels);
    if (PARTS > 1) return share_by_lanes(&at, texels);
    int32_t left = __builtin_reduce_min(at.across.first), bottom = __builtin_reduce_min(at.up.first);
    int32_t top = __builtin_reduce_max(at.up.first);
    return __builtin_reduce_max(at.across.first) - left + texels <= LANES && top - bottom <= 2 * texels
               ? share_by_rows(&at, left, bottom, top, texels)
               : share_by_lanes(&at, texels);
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
