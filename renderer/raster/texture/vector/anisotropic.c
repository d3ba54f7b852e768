// Anisotropic filtering, by the formula of EXT_texture_filter_anisotropic: a pixel that is n times as long as it is
// wide in the texture takes n samples along its length, at the level that suits an n-th of that length.
#include "renderer/raster/texture/vector/locate.h"

typedef struct SampleLine {
    Floats length[2]; // In texture coordinates.
    Floats count, level;
} SampleLine;

INLINE SampleLine line_of(const TextureSampler *sampler, SampleMode mode, const Row *arguments, int part) {
    Floats steps[2][2], squares[2] = {};
    FOR_UNROLLED(int i = 0; i < 4; i++) {
        int screen = i / 2, axis = i % 2;
        Floats at = row_load(&arguments[axis], part);
        steps[screen][axis] = mode == SAMPLE_GRADIENT
                                  ? row_load(&arguments[(screen ? SAMPLE_DDY : SAMPLE_DDX) + axis], part)
                                  : (screen ? QUAD_LANE(at, 2) : QUAD_LANE(at, 1)) - QUAD_LANE(at, 0);
        Floats texels = steps[screen][axis] * sampler->texture->sides[axis];
        squares[screen] = lanes_fma(texels, texels, squares[screen]);
    }
    Ints upright = squares[1] > squares[0];
    Floats longer = upright ? squares[1] : squares[0], shorter = lanes_max(upright ? squares[0] : squares[1], 1);
    // The allowance keeps a square pixel from taking a second sample for its rounding.
    Floats wanted = -lanes_floor(0x1p-6f - __builtin_elementwise_sqrt(longer / shorter));
    SampleLine line = {.count = lanes_clamp(wanted, 1, (float)sampler->state.anisotropy)};
    line.level = level_of_step(words_min(BITS_AS(Ints, longer / (line.count * line.count)), FLOAT_INFINITY));
    if (mode == SAMPLE_BIAS) line.level += row_load(&arguments[SAMPLE_EXTRA], part);
    FOR_UNROLLED(int axis = 0; axis < 2; axis++)
        line.length[axis] = line.count > 1 ? (upright ? steps[1][axis] : steps[0][axis]) : 0.0f;
    return line;
}

// The next sample along each lane's line.
INLINE void step_along(const SampleLine lines[PARTS], int number, const Row *arguments, bool is_array, Row *moved) {
    if (is_array) moved[SAMPLE_Z] = arguments[SAMPLE_Z];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats along = ((float)number + 0.5f) / lines[part].count - 0.5f;
        FOR_UNROLLED(int axis = 0; axis < 2; axis++)
            row_store(&moved[axis], part, lanes_fma(lines[part].length[axis], along, row_load(&arguments[axis], part)));
        row_store(&moved[SAMPLE_EXTRA], part, lines[part].level);
    }
}

// A running mean leaves equal samples exactly as they are. True if any lane wants another.
INLINE bool take_into_mean(const SampleLine lines[PARTS], int number, const Row taken[4], Row result[4],
                           unsigned channels) {
    Ints wants_more = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        wants_more |= lines[part].count > (float)number + 1;
        FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
            if (!number || !(channels >> channel & 1)) continue;
            Floats mean = row_load(&result[channel], part);
            Floats next = lanes_lerp(mean, row_load(&taken[channel], part), 1 / ((float)number + 1));
            row_store(&result[channel], part, lines[part].count > (float)number ? next : mean);
        }
    }
    return lanes_to_bits(wants_more);
}

INLINE void sample_lines(const TextureSampler *sampler, SampleMode mode, const Row *arguments, Row *results,
                         unsigned channels, unsigned packets) {
    SampleLine lines[MOST_SAMPLED_PACKETS][PARTS];
    Row moved[MOST_SAMPLED_PACKETS * SAMPLE_ARGUMENT_COUNT], taken[MOST_SAMPLED_PACKETS * 4];
    size_t unfinished[MOST_SAMPLED_PACKETS];
    for (size_t i = 0; i < packets; i++) {
        unfinished[i] = i;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            lines[i][part] = line_of(sampler, mode, &arguments[i * SAMPLE_ARGUMENT_COUNT], part);
    }
    for (int number = 0; packets; number++) {
        for (size_t i = 0; i < packets; i++)
            step_along(lines[unfinished[i]], number, &arguments[unfinished[i] * SAMPLE_ARGUMENT_COUNT],
                       sampler->texture->layout.shape != TEXTURE_2D, &moved[i * SAMPLE_ARGUMENT_COUNT]);
        sampler->head.sample[SAMPLE_LEVEL](&sampler->head, moved, number ? taken : results, channels, packets);
        unsigned left = 0;
        for (size_t i = 0; i < packets; i++) {
            size_t packet = unfinished[left] = unfinished[i];
            left += take_into_mean(lines[packet], number, &taken[4 * i], &results[4 * packet], channels);
        }
        packets = left;
    }
}

SAMPLE_FUNCTION(line_implicit) { sample_lines(SAMPLER, SAMPLE_IMPLICIT, arguments, results, channels, packets); }
SAMPLE_FUNCTION(line_bias) { sample_lines(SAMPLER, SAMPLE_BIAS, arguments, results, channels, packets); }
SAMPLE_FUNCTION(line_gradient) { sample_lines(SAMPLER, SAMPLE_GRADIENT, arguments, results, channels, packets); }

void choose_anisotropic_functions(TextureSampler *sampler) {
    sampler->head.sample[SAMPLE_IMPLICIT] = line_implicit;
    sampler->head.sample[SAMPLE_BIAS] = line_bias;
    sampler->head.sample[SAMPLE_GRADIENT] = line_gradient;
}
