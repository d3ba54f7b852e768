// What the files behind TextureRoutines share.
#pragma once

#include "renderer/raster/texture/vector/filter.h"

// Opens the definition of a SampleFunction.
#define SAMPLE_FUNCTION(name)                                                                                          \
    static void name(const Sampler *head, [[maybe_unused]] const Row *arguments, Row result[4],                        \
                     [[maybe_unused]] unsigned channels)
#define SAMPLER ((const TextureSampler *)head)

static inline bool blends_with(SamplerState state, TextureWrap wrap) {
    return state.filter != FILTER_POINT && state.wrap[0] == wrap && state.wrap[1] == wrap;
}

// Each fills in the modes that its file serves.
void choose_constant_functions(TextureSampler *sampler) PER_LEVEL(texture_choose_constant_functions);
void choose_filtering_functions(TextureSampler *sampler) PER_LEVEL(texture_choose_filtering_functions);
// Goes on top of the filtering functions, for the modes that work out their own level.
void choose_anisotropic_functions(TextureSampler *sampler) PER_LEVEL(texture_choose_anisotropic_functions);
// Goes on top of the filtering and texel functions, for a texture with absent levels.
void choose_checking_functions(TextureSampler *sampler) PER_LEVEL(texture_choose_checking_functions);
void choose_texel_functions(TextureSampler *sampler) PER_LEVEL(texture_choose_texel_functions);

void decode_texels(const Texture *texture, const void *texels, float *values, size_t count)
    PER_LEVEL(texture_decode_texels);

// filter_texels for any storage and all channels.
void filter_any(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level, Row result[4])
    PER_LEVEL(texture_filter_any);

extern const Sampler WATCHER PER_LEVEL(texture_watcher);
TextureRegion take_reads(void) PER_LEVEL(texture_take_reads);
