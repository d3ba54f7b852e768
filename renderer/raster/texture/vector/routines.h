// What the files behind TextureRoutines share.
#pragma once

#include "renderer/raster/texture/vector/footprint.h"

// Opens the definition of a SampleFunction.
#define SAMPLE_FUNCTION(name)                                                                                          \
    static void name(const Sampler *head, [[maybe_unused]] const Row *arguments, Row *results,                         \
                     [[maybe_unused]] unsigned channels, unsigned packets)
#define SAMPLER ((const TextureSampler *)head)
// Within one, moves `arguments` and `results` from packet to packet.
#define FOR_EACH_PACKET for (; packets; packets--, arguments += SAMPLE_ARGUMENT_COUNT, results += 4)

INLINE void store_channels(Row result[4], int part, const Floats texels[4]) {
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) row_store(&result[channel], part, texels[channel]);
}

INLINE void store_share(Row result[4], int part, Floats share, unsigned channels) {
    FOR_UNROLLED(int channel = 0; channel < 4; channel++)
        if (!channel || channels > 1) row_store(&result[channel], part, share);
}

INLINE Floats weight_to_float(Ints weight) { return CONVERT(Floats, weight) * (1.0f / WEIGHT_ONE); }
INLINE Floats weights_of(const Row *weights, int part) { return weight_to_float(row_load_ints(weights, part)); }

INLINE Floats blend_corners(const Floats corners[4], const PacketTexels *at, int part) {
    Floats across = weights_of(&at->across, part);
    return lanes_lerp(lanes_lerp(corners[0], corners[1], across), lanes_lerp(corners[2], corners[3], across),
                      weights_of(&at->up, part));
}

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
void choose_tent_function(TextureSampler *sampler) PER_LEVEL(texture_choose_tent_function);

void decode_texels(const Texture *texture, const void *texels, float *values, size_t count)
    PER_LEVEL(texture_decode_texels);

void make_level(Texture *texture, uint32_t level) PER_LEVEL(texture_make_level);

// Gives four rows for each packet. Channels that are not asked for may be left as they were.
void filter_packets(const Texture *texture, const PacketTexels *texels, Row *results, unsigned channels,
                    unsigned packets) PER_LEVEL(texture_filter_packets);

extern const Sampler WATCHER PER_LEVEL(texture_watcher);
TextureRegion take_reads(void) PER_LEVEL(texture_take_reads);
