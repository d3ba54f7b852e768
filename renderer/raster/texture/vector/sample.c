// The sample modes that choose a mip level and filter. The common cases are specialised; one general function serves
// the rest.
#include "renderer/raster/texture/vector/locate.h"
#include "renderer/raster/texture/vector/routines.h"

enum { ALL_CHANNELS = 15 };

INLINE Floats level_of(const Texture *texture, TextureShape shape, SampleMode mode, const TexelPlace *place,
                       const Row *arguments, int part) {
    if (mode == SAMPLE_LEVEL) return row_load(&arguments[SAMPLE_EXTRA], part);
    Floats level = level_of_step(squared_step(texture, shape, mode, place, arguments, part));
    return mode == SAMPLE_BIAS ? level + row_load(&arguments[SAMPLE_EXTRA], part) : level;
}

INLINE Ints nearest_level(const Texture *texture, TextureShape shape, SampleMode mode, const TexelPlace *place,
                          const Row *arguments, int part) {
    if (texture->level_count == 1) return 0;
    if (mode == SAMPLE_IMPLICIT || mode == SAMPLE_GRADIENT)
        return nearest_level_of_step(texture, squared_step(texture, shape, mode, place, arguments, part));
    return nearest_up_to(level_of(texture, shape, mode, place, arguments, part), texture->level_count - 1);
}

// The level that all lanes share, or NULL.
INLINE const TextureLevel *shared_level(const Texture *texture, const Ints numbers[PARTS]) {
    Ints differs = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) differs |= numbers[part] != numbers[0][0];
    // Counted up by branches, which are predicted, so that texels are on their way before the level is known.
    const TextureLevel *level = texture->levels;
    for (int32_t number = 0; number < numbers[0][0]; number++, level++) __asm__("" : "+r"(level));
    return lanes_to_bits(differs) ? NULL : level;
}

INLINE void filter_any_storage(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level,
                               Row result[4]) {
    switch (texture->storage) {
    case STORAGE_BYTES: filter_texels(texture, STORAGE_BYTES, at, level, ALL_CHANNELS, result); break;
    case STORAGE_HALVES: filter_texels(texture, STORAGE_HALVES, at, level, ALL_CHANNELS, result); break;
    case STORAGE_SHORTS: filter_texels(texture, STORAGE_SHORTS, at, level, ALL_CHANNELS, result); break;
    case STORAGE_SRGB_BYTES: filter_texels(texture, STORAGE_SRGB_BYTES, at, level, ALL_CHANNELS, result); break;
    default: filter_texels(texture, STORAGE_DEPTH, at, level, ALL_CHANNELS, result);
    }
}

[[gnu::noinline]] void filter_any(const Texture *texture, const Footprint at[PARTS], const TextureLevel *level,
                                  Row result[4]) {
    level ? filter_any_storage(texture, at, level, result) : filter_any_storage(texture, at, NULL, result);
}

// A weight of zero leaves a lane's bits alone, so skipping this when all are zero changes nothing.
INLINE void blend_towards(Row result[4], const Row other[4], const Floats weights[PARTS]) {
    FOR_UNROLLED(int i = 0; i < 4 * PARTS; i++) {
        int channel = i / PARTS, part = i % PARTS;
        Floats own = row_load(&result[channel], part);
        row_store(&result[channel], part,
                  weights[part] > 0 ? lanes_lerp(own, row_load(&other[channel], part), weights[part]) : own);
    }
}

INLINE void filter_level(const TextureSampler *sampler, TextureShape shape, const TexelPlace places[PARTS],
                         const Ints numbers[PARTS], Row result[4]) {
    const Texture *texture = sampler->texture;
    const TextureLevel *shared = shared_level(texture, numbers);
    SamplerState state = sampler->state;
    Footprint at[PARTS], next_slice[PARTS];
    Floats between[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Level level = shared ? level_for_all(shared) : level_at(texture, numbers[part]);
        TexelPlace place = places[part];
        if (shape == TEXTURE_3D) {
            Ints position = locate_along(place.w, level.layers, state.wrap[2], false, state.filter == FILTER_POINT);
            Ints next = position >> WEIGHT_BITS;
            between[part] = weight_to_float(position & (WEIGHT_ONE - 1));
            place.layer = next == level.layers ? 0 : next;
            next_slice[part] = footprint_of(state, shape, &place, &level);
            place.layer = (next == 0 ? level.layers : next) - 1;
        }
        at[part] = footprint_of(state, shape, &place, &level);
    }
    filter_any(texture, at, shared, result);
    if (shape != TEXTURE_3D) return;
    Row other[4];
    filter_any(texture, next_slice, shared, other);
    blend_towards(result, other, between);
}

INLINE void sample_shape(const TextureSampler *sampler, TextureShape shape, SampleMode mode, const Row *arguments,
                         Row result[4]) {
    const Texture *texture = sampler->texture;
    int32_t last = (int32_t)texture->level_count - 1;
    TexelPlace places[PARTS];
    Ints levels[2][PARTS], blended = 0;
    Floats between[PARTS] = {};
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        places[part] = place_of(texture, shape, arguments, part);
        if (sampler->state.filter == FILTER_TRILINEAR && last) {
            Floats exact = lanes_clamp(level_of(texture, shape, mode, &places[part], arguments, part), 0, (float)last);
            levels[0][part] = CONVERT(Ints, exact);
            between[part] = exact - CONVERT(Floats, levels[0][part]);
        } else {
            levels[0][part] = nearest_level(texture, shape, mode, &places[part], arguments, part);
        }
        levels[1][part] = ints_min(levels[0][part] + 1, last);
        blended |= between[part] > 0;
    }
    Row coarser[4];
    int count = lanes_to_bits(blended) ? 2 : 1;
    for (int i = 0; i < count; i++) filter_level(sampler, shape, places, levels[i], i ? coarser : result);
    if (count == 2) blend_towards(result, coarser, between);
}

static void sample_general(const TextureSampler *sampler, SampleMode mode, const Row *arguments, Row result[4]) {
    switch (sampler->texture->layout.shape) {
    case TEXTURE_2D: sample_shape(sampler, TEXTURE_2D, mode, arguments, result); break;
    case TEXTURE_CUBE: sample_shape(sampler, TEXTURE_CUBE, mode, arguments, result); break;
    default: sample_shape(sampler, sampler->texture->layout.shape, mode, arguments, result);
    }
}

// The one level that a 2D texture's whole packet reads, or NULL.
INLINE const TextureLevel *packet_level(const Texture *texture, SampleMode mode, const Row *arguments) {
    if (texture->level_count == 1) return texture->levels;
    if (mode != SAMPLE_LEVEL) return common_level(texture, arguments);
    Ints numbers[PARTS], any = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        numbers[part] = nearest_level(texture, TEXTURE_2D, mode, NULL, arguments, part);
        any |= numbers[part];
    }
    return lanes_to_bits(-any) ? shared_level(texture, numbers) : texture->levels;
}

// With no shared level, each quad reads the one nearest to its own steps.
INLINE void sample_plain_at(const Texture *texture, TexelStorage storage, const TextureLevel *shared,
                            SamplerState state, const Row *arguments, Row result[4], unsigned channels) {
    Footprint at[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        TexelPlace place = place_of(texture, TEXTURE_2D, arguments, part);
        Level level =
            shared
                ? level_for_all(shared)
                : level_by_quad(texture, nearest_level(texture, TEXTURE_2D, SAMPLE_IMPLICIT, &place, arguments, part));
        at[part] = footprint_of(state, TEXTURE_2D, &place, &level);
    }
    filter_texels(texture, storage, at, shared, channels, result);
}

// A 2D texture without trilinear filtering.
INLINE void sample_plain(const TextureSampler *sampler, TexelStorage storage, SampleMode mode, SamplerState state,
                         const Row *arguments, Row result[4], unsigned channels) {
    const Texture *texture = sampler->texture;
    const TextureLevel *shared = packet_level(texture, mode, arguments);
    if (shared) {
        sample_plain_at(texture, storage, shared, state, arguments, result, channels);
    } else if (mode == SAMPLE_IMPLICIT) {
        sample_plain_at(texture, storage, NULL, state, arguments, result, channels);
    } else {
        sample_general(sampler, mode, arguments, result);
    }
}

#define GENERAL(name, mode)                                                                                            \
    SAMPLE_FUNCTION(name) { sample_general(SAMPLER, mode, arguments, result); }
GENERAL(general_implicit, SAMPLE_IMPLICIT)
GENERAL(general_bias, SAMPLE_BIAS)
GENERAL(general_level, SAMPLE_LEVEL)
GENERAL(general_gradient, SAMPLE_GRADIENT)

#define PLAIN(name, storage, mode, state)                                                                              \
    SAMPLE_FUNCTION(name) { sample_plain(SAMPLER, storage, mode, state, arguments, result, channels); }
PLAIN(bytes_default, STORAGE_BYTES, SAMPLE_IMPLICIT, (SamplerState){})
PLAIN(bytes_implicit, STORAGE_BYTES, SAMPLE_IMPLICIT, SAMPLER->state)
PLAIN(bytes_level, STORAGE_BYTES, SAMPLE_LEVEL, SAMPLER->state)
PLAIN(halves_default, STORAGE_HALVES, SAMPLE_IMPLICIT, (SamplerState){})
PLAIN(halves_implicit, STORAGE_HALVES, SAMPLE_IMPLICIT, SAMPLER->state)
PLAIN(halves_level, STORAGE_HALVES, SAMPLE_LEVEL, SAMPLER->state)
PLAIN(srgb_implicit, STORAGE_SRGB_BYTES, SAMPLE_IMPLICIT, SAMPLER->state)
PLAIN(depth_implicit, STORAGE_DEPTH, SAMPLE_IMPLICIT, SAMPLER->state)
PLAIN(depth_level, STORAGE_DEPTH, SAMPLE_LEVEL, SAMPLER->state)

static const struct {
    SampleFunction *default_state, *implicit, *level;
} PLAIN_FUNCTIONS[STORAGE_COUNT] = {
    [STORAGE_BYTES] = {bytes_default, bytes_implicit, bytes_level},
    [STORAGE_HALVES] = {halves_default, halves_implicit, halves_level},
    [STORAGE_SRGB_BYTES] = {srgb_implicit, srgb_implicit, general_level},
    [STORAGE_SHORTS] = {general_implicit, general_implicit, general_level},
    [STORAGE_DEPTH] = {depth_implicit, depth_implicit, depth_level},
};

void choose_filtering_functions(TextureSampler *sampler) {
    const Texture *texture = sampler->texture;
    SampleFunction **functions = sampler->head.sample;
    functions[SAMPLE_IMPLICIT] = general_implicit;
    functions[SAMPLE_BIAS] = general_bias;
    functions[SAMPLE_LEVEL] = general_level;
    functions[SAMPLE_GRADIENT] = general_gradient;
    if (texture->layout.shape != TEXTURE_2D || (sampler->state.filter == FILTER_TRILINEAR && texture->level_count > 1))
        return;
    auto plain = &PLAIN_FUNCTIONS[texture->storage];
    functions[SAMPLE_IMPLICIT] = blends_with(sampler->state, WRAP_REPEAT) ? plain->default_state : plain->implicit;
    functions[SAMPLE_LEVEL] = plain->level;
}
