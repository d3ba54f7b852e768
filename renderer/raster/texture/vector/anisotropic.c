// Anisotropic filtering, by the formula of EXT_texture_filter_anisotropic: a pixel that is n times as long as it is
// wide in the texture takes n samples along its length, at the level that suits an n-th of that length.
#include "renderer/raster/texture/vector/locate.h"
#include "renderer/raster/texture/vector/routines.h"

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

INLINE void sample_line(const TextureSampler *sampler, SampleMode mode, const Row *arguments, Row result[4]) {
    SampleLine lines[PARTS];
    Row moved[SAMPLE_EXTRA + 1], taken[4];
    moved[SAMPLE_Z] = sampler->texture->layout.shape == TEXTURE_2D ? (Row){} : arguments[SAMPLE_Z];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        lines[part] = line_of(sampler, mode, arguments, part);
        row_store(&moved[SAMPLE_EXTRA], part, lines[part].level);
    }
    for (int number = 0, more = true; more; number++) {
        FOR_UNROLLED(int i = 0; i < 2 * PARTS; i++) {
            const SampleLine *line = &lines[i / 2];
            Floats along = ((float)number + 0.5f) / line->count - 0.5f;
            row_store(&moved[i % 2], i / 2, lanes_fma(line->length[i % 2], along, row_load(&arguments[i % 2], i / 2)));
        }
        sampler->head.sample[SAMPLE_LEVEL](&sampler->head, moved, number ? taken : result, 15);
        more = false;
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            more |= lanes_to_bits(lines[part].count > (float)number + 1) != 0;
            // A running mean leaves equal samples exactly as they are.
            for (int channel = 0; number && channel < 4; channel++) {
                Floats mean = row_load(&result[channel], part);
                Floats next = lanes_lerp(mean, row_load(&taken[channel], part), 1 / ((float)number + 1));
                row_store(&result[channel], part, lines[part].count > (float)number ? next : mean);
            }
        }
    }
}

SAMPLE_FUNCTION(line_implicit) { sample_line(SAMPLER, SAMPLE_IMPLICIT, arguments, result); }
SAMPLE_FUNCTION(line_bias) { sample_line(SAMPLER, SAMPLE_BIAS, arguments, result); }
SAMPLE_FUNCTION(line_gradient) { sample_line(SAMPLER, SAMPLE_GRADIENT, arguments, result); }

void choose_anisotropic_functions(TextureSampler *sampler) {
    sampler->head.sample[SAMPLE_IMPLICIT] = line_implicit;
    sampler->head.sample[SAMPLE_BIAS] = line_bias;
    sampler->head.sample[SAMPLE_GRADIENT] = line_gradient;
}
