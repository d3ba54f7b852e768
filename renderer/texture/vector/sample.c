// The functions that kernels call to sample. The common cases are specialised; one general function serves the rest.
#include "renderer/texture/vector/locate.h"
#include "renderer/texture/vector/routines.h"

enum { ALL_CHANNELS = 15 };

INLINE void store_channels(Row result[4], int part, const Floats texels[4]) {
    UNROLLED for (int channel = 0; channel < 4; channel++) row_store(&result[channel], part, texels[channel]);
}

INLINE Floats level_of(const Texture *texture, TextureShape shape, SampleMode mode, const Place *place,
                       const Row *arguments, int part) {
    if (mode == SAMPLE_LEVEL) return row_load(&arguments[SAMPLE_EXTRA], part);
    Floats level = level_of_step(squared_step(texture, shape, mode, place, arguments, part));
    return mode == SAMPLE_BIAS ? level + row_load(&arguments[SAMPLE_EXTRA], part) : level;
}

INLINE Ints nearest_level(const Texture *texture, TextureShape shape, SampleMode mode, const Place *place,
                          const Row *arguments, int part) {
    if (texture->level_count == 1) return 0;
    if (mode == SAMPLE_IMPLICIT || mode == SAMPLE_GRADIENT)
        return nearest_level_of_step(texture, squared_step(texture, shape, mode, place, arguments, part));
    return nearest_up_to(level_of(texture, shape, mode, place, arguments, part), texture->level_count - 1);
}

static void sample_general(const TextureSampler *sampler, SampleMode mode, const Row *arguments, Row result[4]);

// The one level that a 2D texture's whole packet reads, or NULL.
INLINE const TextureLevel *packet_level(const Texture *texture, SampleMode mode, const Row *arguments) {
    if (texture->level_count == 1) return texture->levels;
    if (mode == SAMPLE_LEVEL) {
        const Row *levels = &arguments[SAMPLE_EXTRA];
        Ints differs = 0;
        UNROLLED for (int part = 0; part < PARTS; part++) differs |= row_load_ints(levels, part) != levels->i[0];
        if (lanes_to_bits(differs)) return nullptr;
        return levels->i[0] ? &texture->levels[nearest_up_to(levels->f[0], texture->level_count - 1)[0]]
                            : texture->levels;
    }
    Ints steps[PARTS];
    UNROLLED for (int part = 0; part < PARTS; part++) {
        Place place = place_of(texture, TEXTURE_2D, arguments, part);
        steps[part] = squared_step(texture, TEXTURE_2D, mode, &place, arguments, part);
    }
    return common_level(texture, steps);
}

// A 2D texture without trilinear filtering. Each step is done for all parts before the next, so that they overlap.
INLINE void sample_plain(const TextureSampler *sampler, Storage storage, SampleMode mode, SamplerState state,
                         const Row *arguments, Row result[4], unsigned channels) {
    const Texture *texture = sampler->texture;
    const TextureLevel *common = packet_level(texture, mode, arguments);
    if (!common) {
        sample_general(sampler, mode, arguments, result);
        return;
    }
    Level level = level_for_all(common);
    Footprint at[PARTS];
    UNROLLED for (int part = 0; part < PARTS; part++) {
        Place place = place_of(texture, TEXTURE_2D, arguments, part);
        at[part] = footprint_of(state, TEXTURE_2D, &place, &level);
    }
    Floats texels[PARTS][4];
    filter_texels(texture, storage, at, PARTS, common->width + 2, channels, texels);
    UNROLLED for (int part = 0; part < PARTS; part++) store_channels(result, part, texels[part]);
}

[[gnu::noinline]] static void filter_any(const Texture *texture, const Footprint *at, Floats result[4]) {
    switch (texture->storage) {
    case STORAGE_BYTES: filter_texels(texture, STORAGE_BYTES, at, 1, 0, ALL_CHANNELS, (Floats(*)[4])result); break;
    case STORAGE_HALVES: filter_texels(texture, STORAGE_HALVES, at, 1, 0, ALL_CHANNELS, (Floats(*)[4])result); break;
    case STORAGE_SRGB_BYTES:
        filter_texels(texture, STORAGE_SRGB_BYTES, at, 1, 0, ALL_CHANNELS, (Floats(*)[4])result);
        break;
    default: filter_texels(texture, STORAGE_DEPTH, at, 1, 0, ALL_CHANNELS, (Floats(*)[4])result);
    }
}

// A weight of zero leaves a lane's bits alone, so skipping this when all are zero changes nothing.
INLINE void blend_towards(Floats result[4], const Floats other[4], Floats weight) {
    UNROLLED for (int channel = 0; channel < 4; channel++) result[channel] =
        weight > 0 ? lanes_lerp(result[channel], other[channel], weight) : result[channel];
}

static void filter_volume(const TextureSampler *sampler, Place place, const Level *level, Floats result[4]) {
    SamplerState state = sampler->state;
    Ints position = locate_along(place.w, level->layers, state.wrap[2], false, state.filter == FILTER_POINT);
    Ints next = position >> WEIGHT_BITS;
    Floats slices[2][4];
    for (int i = 0; i < 2; i++) {
        place.layer = i ? (next == level->layers ? 0 : next) : (next == 0 ? level->layers : next) - 1;
        Footprint at = footprint_of(state, TEXTURE_3D, &place, level);
        filter_any(sampler->texture, &at, slices[i]);
    }
    memcpy(result, slices[0], sizeof slices[0]);
    blend_towards(result, slices[1], weight_to_float(position & (WEIGHT_ONE - 1)));
}

INLINE void filter_level(const TextureSampler *sampler, TextureShape shape, const Place *place, Ints number,
                         Floats result[4]) {
    Level level = level_at(sampler->texture, number);
    if (shape == TEXTURE_3D) {
        filter_volume(sampler, *place, &level, result);
    } else {
        Footprint at = footprint_of(sampler->state, shape, place, &level);
        filter_any(sampler->texture, &at, result);
    }
}

static void sample_general(const TextureSampler *sampler, SampleMode mode, const Row *arguments, Row result[4]) {
    const Texture *texture = sampler->texture;
    TextureShape shape = texture->layout.shape;
    int32_t last = (int32_t)texture->level_count - 1;
    for (int part = 0; part < PARTS; part++) {
        Place place = place_of(texture, shape, arguments, part);
        Ints level;
        Floats between = 0, texels[4], coarser[4];
        if (sampler->state.filter == FILTER_TRILINEAR && last) {
            Floats exact = lanes_clamp(level_of(texture, shape, mode, &place, arguments, part), 0, (float)last);
            level = CONVERT(Ints, exact);
            between = exact - CONVERT(Floats, level);
        } else {
            level = nearest_level(texture, shape, mode, &place, arguments, part);
        }
        filter_level(sampler, shape, &place, level, texels);
        if (lanes_to_bits(between > 0)) {
            filter_level(sampler, shape, &place, ints_min(level + 1, last), coarser);
            blend_towards(texels, coarser, between);
        }
        store_channels(result, part, texels);
    }
}

// One channel of each of a footprint's texels, in the order of load_corners.
static void read_corners(const Texture *texture, const Footprint *at, Ints channel, Floats corners[4]) {
    for (int corner = 0; corner < 4; corner++) {
        // The last row and column have no texels after them, so they are reached by weight.
        Footprint one = {at->index, at->pitch, corner % 2 * WEIGHT_ONE, corner / 2 * WEIGHT_ONE};
        Floats texels[4];
        filter_any(texture, &one, texels);
        corners[corner] = channel < 2 ? (channel == 0 ? texels[0] : texels[1]) : (channel == 2 ? texels[2] : texels[3]);
    }
}

INLINE void compare(const TextureSampler *sampler, TextureShape shape, const Row *arguments, Row result[4]) {
    const Texture *texture = sampler->texture;
    Level level = level_at(texture, 0);
    for (int part = 0; part < PARTS; part++) {
        Place place = place_of(texture, shape, arguments, part);
        Footprint at = footprint_of(sampler->state, shape, &place, &level);
        Floats corners[4], reference = row_load(&arguments[SAMPLE_EXTRA], part);
        if (texture->storage == STORAGE_DEPTH) {
            Row room[2];
            Addresses addresses = find_addresses(texture, STORAGE_DEPTH, &at, 1, texture->layout.width + 2, &room);
            load_corners(&addresses, 0, corners);
        } else {
            read_corners(texture, &at, 0, corners);
        }
        UNROLLED for (int i = 0; i < 4; i++) corners[i] = corners[i] <= reference ? (Floats)1 : (Floats)0;
        Floats share = blend_corners(corners, &at);
        store_channels(result, part, (Floats[]){share, share, share, share});
    }
}

// Opens the definition of a SampleFunction.
#define SAMPLE_FUNCTION(name)                                                                                          \
    static void name(const Sampler *head, [[maybe_unused]] const Row *arguments, Row result[4],                        \
                     [[maybe_unused]] unsigned channels)
#define SAMPLER ((const TextureSampler *)head)

SAMPLE_FUNCTION(compare_2d) { compare(SAMPLER, TEXTURE_2D, arguments, result); }
SAMPLE_FUNCTION(compare_general) { compare(SAMPLER, SAMPLER->texture->layout.shape, arguments, result); }

SAMPLE_FUNCTION(gather) {
    const Texture *texture = SAMPLER->texture;
    SamplerState state = SAMPLER->state;
    state.filter = FILTER_BILINEAR;
    Level level = level_at(texture, 0);
    for (int part = 0; part < PARTS; part++) {
        Place place = place_of(texture, texture->layout.shape, arguments, part);
        Footprint at = footprint_of(state, texture->layout.shape, &place, &level);
        Floats corners[4];
        read_corners(texture, &at, nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), 3), corners);
        // Past the centre of an edge texel that does not repeat, both columns or both rows are that texel.
        UNROLLED for (int axis = 0; axis < 2; axis++) {
            if (state.wrap[axis] == WRAP_REPEAT || shape_is_cube(texture->layout.shape)) continue;
            Floats side = CONVERT(Floats, axis ? level.height : level.width), texel = (axis ? place.v : place.u) * side;
            Ints edge = ((axis ? at.up : at.across) == 0) & ((texel < 0.5f) | (texel >= side - 0.5f));
            corners[1 + axis] = edge ? corners[0] : corners[1 + axis];
            corners[3] = edge ? corners[2 - axis] : corners[3];
        }
        store_channels(result, part, (Floats[]){corners[2], corners[3], corners[1], corners[0]});
    }
}

// Clears `inside` where a value is not below its count, and gives zero there.
INLINE Ints index_below(Floats value, Ints count, Ints *inside) {
    Ints fits = (value >= 0) & (value < CONVERT(Floats, count));
    *inside &= fits;
    return CONVERT(Ints, fits ? value : 0.0f);
}

SAMPLE_FUNCTION(fetch) {
    const Texture *texture = SAMPLER->texture;
    for (int part = 0; part < PARTS; part++) {
        Ints inside = -1, layer = 0;
        Floats number = row_load(&arguments[SAMPLE_EXTRA], part), texels[4];
        Level level = level_at(texture, index_below(number, (int32_t)texture->level_count, &inside));
        Ints x = index_below(row_load(&arguments[SAMPLE_X], part), level.width, &inside);
        Ints y = index_below(row_load(&arguments[SAMPLE_Y], part), level.height, &inside);
        if (texture->layout.shape != TEXTURE_2D)
            layer = index_below(row_load(&arguments[SAMPLE_Z], part), level.layers, &inside);
        Footprint at = footprint_at(&level, layer, (x + 1) << WEIGHT_BITS, (y + 1) << WEIGHT_BITS);
        filter_any(texture, &at, texels);
        UNROLLED for (int channel = 0; channel < 4; channel++) texels[channel] = inside ? texels[channel] : 0.0f;
        store_channels(result, part, texels);
    }
}

SAMPLE_FUNCTION(measure) {
    const Texture *texture = SAMPLER->texture;
    for (int part = 0; part < PARTS; part++) {
        Level level =
            level_at(texture, nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), texture->level_count - 1));
        Ints depth = texture->layout.shape == TEXTURE_3D ? level.layers : (Ints)(int32_t)texture->layout.depth;
        store_channels(result, part,
                       (Floats[]){CONVERT(Floats, level.width), CONVERT(Floats, level.height), CONVERT(Floats, depth),
                                  (float)texture->level_count});
    }
}

SAMPLE_FUNCTION(constant_colour) {
    const float *colour = SAMPLER->colour;
    UNROLLED for (int part = 0; part < PARTS; part++)
        store_channels(result, part, (Floats[]){colour[0], colour[1], colour[2], colour[3]});
}

SAMPLE_FUNCTION(constant_compare) {
    for (int part = 0; part < PARTS; part++) {
        Floats share = SAMPLER->colour[0] <= row_load(&arguments[SAMPLE_EXTRA], part) ? (Floats)1 : (Floats)0;
        store_channels(result, part, (Floats[]){share, share, share, share});
    }
}

SAMPLE_FUNCTION(constant_gather) {
    for (int part = 0; part < PARTS; part++) {
        Ints channel = nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), 3);
        Floats value;
        for (int lane = 0; lane < LANES; lane++) value[lane] = SAMPLER->colour[channel[lane]];
        store_channels(result, part, (Floats[]){value, value, value, value});
    }
}

SAMPLE_FUNCTION(constant_measure) {
    (void)head;
    for (int part = 0; part < PARTS; part++) store_channels(result, part, (Floats[]){1, 1, 1, 1});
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
PLAIN(depth_implicit, STORAGE_DEPTH, SAMPLE_IMPLICIT, SAMPLER->state)
PLAIN(depth_level, STORAGE_DEPTH, SAMPLE_LEVEL, SAMPLER->state)

static const struct {
    SampleFunction *default_state, *implicit, *level;
} PLAIN_FUNCTIONS[STORAGE_COUNT] = {
    [STORAGE_BYTES] = {bytes_default, bytes_implicit, bytes_level},
    [STORAGE_HALVES] = {halves_default, halves_implicit, halves_level},
    [STORAGE_SRGB_BYTES] = {general_implicit, general_implicit, general_level},
    [STORAGE_DEPTH] = {depth_implicit, depth_implicit, depth_level},
};

// Both in the order of SampleMode.
static const Sampler CONSTANT_FUNCTIONS = {{constant_colour, constant_colour, constant_colour, constant_colour,
                                            constant_compare, constant_colour, constant_gather, constant_measure}};
static const Sampler GENERAL_FUNCTIONS = {
    {general_implicit, general_bias, general_level, general_gradient, compare_general, fetch, gather, measure}};

void sampler_choose_functions(TextureSampler *sampler) {
    const Texture *texture = sampler->texture;
    sampler->head = texture ? GENERAL_FUNCTIONS : CONSTANT_FUNCTIONS;
    if (!texture || texture->layout.shape != TEXTURE_2D) return;
    SampleFunction **functions = sampler->head.sample;
    SamplerState state = sampler->state;
    functions[SAMPLE_COMPARE] = compare_2d;
    if (state.filter == FILTER_TRILINEAR && texture->level_count > 1) return;
    bool usual = state.filter != FILTER_POINT && state.wrap[0] == WRAP_REPEAT && state.wrap[1] == WRAP_REPEAT;
    functions[SAMPLE_IMPLICIT] =
        usual ? PLAIN_FUNCTIONS[texture->storage].default_state : PLAIN_FUNCTIONS[texture->storage].implicit;
    functions[SAMPLE_LEVEL] = PLAIN_FUNCTIONS[texture->storage].level;
}
