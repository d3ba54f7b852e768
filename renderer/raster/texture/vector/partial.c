// Tells when a texture that lacks its finest levels is asked for one of them. It errs towards telling.
#include "renderer/raster/texture/vector/locate.h"

INLINE bool reads_absent_level(const TextureSampler *sampler, SampleMode mode, const Row *arguments) {
    const Texture *texture = sampler->texture;
    if (mode > SAMPLE_GRADIENT) return true;
    float finest = (float)texture->layout.absent_levels - (sampler->state.filter == FILTER_TRILINEAR ? 0 : 0.499f);
    Ints too_fine = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        TexelPlace place = place_of(texture, TEXTURE_2D, arguments, part);
        Floats level = mode == SAMPLE_LEVEL
                           ? 0.0f
                           : level_of_step(squared_step(texture, TEXTURE_2D, mode, &place, arguments, part));
        if (mode == SAMPLE_LEVEL || mode == SAMPLE_BIAS) level += row_load(&arguments[SAMPLE_EXTRA], part);
        too_fine |= ~(level >= finest);
    }
    return lanes_to_bits(too_fine);
}

#define CHECKED(name, mode)                                                                                            \
    SAMPLE_FUNCTION(name) {                                                                                            \
        for (size_t i = 0; i < packets; i++)                                                                           \
            if (reads_absent_level(SAMPLER, mode, &arguments[i * SAMPLE_ARGUMENT_COUNT]))                              \
                *SAMPLER->texture->lacks_detail = true;                                                                \
        SAMPLER->unwatched.sample[mode](head, arguments, results, channels, packets);                                  \
    }
CHECKED(checked_implicit, SAMPLE_IMPLICIT)
CHECKED(checked_bias, SAMPLE_BIAS)
CHECKED(checked_level, SAMPLE_LEVEL)
CHECKED(checked_gradient, SAMPLE_GRADIENT)
CHECKED(checked_compare, SAMPLE_COMPARE)
CHECKED(checked_fetch, SAMPLE_FETCH)
CHECKED(checked_gather, SAMPLE_GATHER)
CHECKED(checked_size, SAMPLE_SIZE)

void choose_checking_functions(TextureSampler *sampler) {
    sampler->unwatched = sampler->head;
    sampler->head = (Sampler){{checked_implicit, checked_bias, checked_level, checked_gradient, checked_compare,
                               checked_fetch, checked_gather, checked_size}};
}
