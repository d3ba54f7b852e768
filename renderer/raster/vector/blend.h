// The blend equations, and what each does to coverage.
#pragma once

#include "renderer/base/simd/colour.h"
#include "renderer/raster/pipeline.h"

INLINE Floats blend_factor(BlendFactor factor, uint32_t channel, const Floats source[4], const Floats old[4]) {
    switch (factor) {
    case BLEND_ZERO: return 0;
    case BLEND_DST_COLOR: return old[channel];
    case BLEND_SRC_COLOR: return source[channel];
    case BLEND_ONE_MINUS_DST_COLOR: return 1 - old[channel];
    case BLEND_SRC_ALPHA: return source[CHANNEL_ALPHA];
    case BLEND_ONE_MINUS_SRC_COLOR: return 1 - source[channel];
    case BLEND_DST_ALPHA: return old[CHANNEL_ALPHA];
    case BLEND_ONE_MINUS_DST_ALPHA: return 1 - old[CHANNEL_ALPHA];
    case BLEND_SRC_ALPHA_SATURATE:
        return channel == CHANNEL_ALPHA ? 1.0f : lanes_min(source[CHANNEL_ALPHA], 1 - old[CHANNEL_ALPHA]);
    case BLEND_ONE_MINUS_SRC_ALPHA: return 1 - source[CHANNEL_ALPHA];
    default: return 1;
    }
}

// `through` is the share of the old value that survives in the result.
INLINE Floats blend_channel(BlendEquation equation, uint32_t channel, const Floats source[4], const Floats old[4],
                            Floats *through) {
    Floats added = source[channel] * blend_factor(equation.source, channel, source, old);
    *through = blend_factor(equation.destination, channel, source, old);
    Floats kept = old[channel] * *through;
    switch (equation.operation) {
    case BLEND_SUBTRACT: return added - kept;
    case BLEND_REVERSE_SUBTRACT: return kept - added;
    case BLEND_MIN: *through = source[channel]; return lanes_min(source[channel], old[channel]);
    case BLEND_MAX: *through = 1; return lanes_max(source[channel], old[channel]);
    default:
        if (equation.source == BLEND_DST_COLOR) *through += source[channel];
        if (equation.source == BLEND_ONE_MINUS_DST_COLOR) *through -= source[channel];
        return added + kept;
    }
}

// `source` is finite, unless it replaces the old colour.
INLINE void blend(const DrawPlan *plan, BlendKind kind, uint32_t channels, const Floats source[4],
                  const Floats stored[MOST_CHANNELS], Floats result[MOST_CHANNELS]) {
    if (kind == BLEND_KIND_REPLACE) {
        memcpy(result, source, 4 * sizeof *source);
        result[CHANNEL_COVERAGE] = 1;
        return;
    }
    const Draw *draw = plan->draw;
    BlendEquation colour = kind == BLEND_KIND_GENERAL ? draw->state.blend_colour : BLEND_EQUATIONS[kind];
    unsigned mask = draw->state.colour_mask | (kind == BLEND_KIND_GENERAL ? 0 : COLOUR_MASK_RGB);

    Floats old[4], most_through = mask & COLOUR_MASK_RGB ? 0 : 1;
    FOR_UNROLLED(uint32_t channel = 0; channel < 4; channel++)
        result[channel] = old[channel] = colour_finite(stored[channel]);
    FOR_UNROLLED(uint32_t channel = 0; channel < 4; channel++) {
        if (!(mask & COLOUR_MASK_R >> channel) || (channel == CHANNEL_ALPHA && channels <= CHANNEL_ALPHA)) continue;
        Floats through;
        result[channel] = channel == CHANNEL_ALPHA && plan->parts_alpha
                              ? blend_channel(draw->state.blend_alpha, channel, source, old, &through)
                              : blend_channel(colour, channel, source, old, &through);
        if (channel != CHANNEL_ALPHA) most_through = lanes_max(through, most_through);
    }
    result[CHANNEL_COVERAGE] = stored[CHANNEL_COVERAGE];
    if (channels <= CHANNEL_COVERAGE) return;
    if (draw->coverage == COVERAGE_FROM_ALPHA) result[CHANNEL_COVERAGE] = lanes_saturate(result[CHANNEL_ALPHA]);
    if (draw->coverage == COVERAGE_BY_BLEND)
        result[CHANNEL_COVERAGE] = 1 - (1 - stored[CHANNEL_COVERAGE]) * lanes_min(most_through, 1);
}
