// The sample modes that choose a mip level and filter. Each step is taken for all of a call's packets before the next.
// One packet's steps wait on each other for longer than a processor looks ahead, while short loops overlap.
#include "renderer/raster/texture/vector/locate.h"

// Where a packet's samples lie.
typedef struct PacketPlace {
    Row u, v, layer; // Only where they are not the arguments themselves.
    Row level;
    Row between; // The weight of the next level.
} PacketPlace;

INLINE Floats level_of(const Texture *texture, TextureShape shape, SampleMode mode, const TexelPlace *place,
                       const Row *arguments, int part) {
    if (mode == SAMPLE_LEVEL) return row_load(&arguments[SAMPLE_EXTRA], part);
    Floats level = level_of_step(squared_step(texture, shape, mode, place, arguments, part));
    return mode == SAMPLE_BIAS ? level + row_load(&arguments[SAMPLE_EXTRA], part) : level;
}

INLINE Ints nearest_level(const Texture *texture, TextureShape shape, SampleMode mode, const TexelPlace *place,
                          const Row *arguments, int part) {
    if (mode == SAMPLE_IMPLICIT || mode == SAMPLE_GRADIENT)
        return nearest_level_of_step(texture, squared_step(texture, shape, mode, place, arguments, part));
    return nearest_up_to(level_of(texture, shape, mode, place, arguments, part), texture->level_count - 1);
}

// Whether any lane lies between two levels.
INLINE bool place_packets(const TextureSampler *sampler, TextureShape shape, SampleMode mode, const Row *arguments,
                          PacketPlace *restrict places, unsigned packets) {
    const Texture *texture = sampler->texture;
    Floats most_between = 0;
    for (; packets--; arguments += SAMPLE_ARGUMENT_COUNT, places++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            TexelPlace place = place_of(texture, shape, arguments, part);
            if (shape != TEXTURE_2D) {
                row_store(&places->u, part, place.u);
                row_store(&places->v, part, place.v);
                row_store_ints(&places->layer, part, place.layer);
            }
            if (sampler->state.filter != FILTER_TRILINEAR) {
                row_store_ints(&places->level, part, nearest_level(texture, shape, mode, &place, arguments, part));
                continue;
            }
            Floats exact = lanes_clamp(level_of(texture, shape, mode, &place, arguments, part), 0,
                                       (float)(texture->level_count - 1));
            Floats between = exact - CONVERT(Floats, CONVERT(Ints, exact));
            row_store_ints(&places->level, part, CONVERT(Ints, exact));
            row_store(&places->between, part, between);
            most_between = lanes_max(most_between, between);
        }
    }
    return lanes_to_bits(most_between > 0);
}

// What is the same for all of a call's packets.
typedef struct Locator {
    const Texture *texture;
    SamplerState state;
    const Row *arguments;
    const PacketPlace *places; // NULL where all lanes read one `level` of a 2D texture.
    unsigned packets, level;
} Locator;

// For a 3D texture, it gives the slice before each sample or the `next`, and the weight of the next.
INLINE void locate_packets(Locator from, TextureShape shape, bool next, PacketTexels *restrict texels, Row *weights) {
    WindowShape window = window_shape(from.texture, 2);
    Level first = level_for_all(&from.texture->levels[from.level]);
    for (unsigned i = 0; i < from.packets; i++, from.arguments += SAMPLE_ARGUMENT_COUNT) {
        Footprint at[PARTS];
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Level level = shape != TEXTURE_2D || from.places
                              ? level_at(from.texture, row_load_ints(&from.places[i].level, part))
                              : first;
            TexelPlace place = shape == TEXTURE_2D ? place_of(from.texture, shape, from.arguments, part)
                                                   : (TexelPlace){.u = row_load(&from.places[i].u, part),
                                                                  .v = row_load(&from.places[i].v, part),
                                                                  .layer = row_load_ints(&from.places[i].layer, part)};
            if (shape == TEXTURE_3D) {
                Ints position = locate_along(row_load(&from.arguments[SAMPLE_Z], part), level.layers,
                                             from.state.wrap[2], false, from.state.filter == FILTER_POINT);
                Ints slice = position >> WEIGHT_BITS;
                row_store(&weights[i], part, weight_to_float(position & (WEIGHT_ONE - 1)));
                place.layer = next ? (slice == level.layers ? 0 : slice) : (slice == 0 ? level.layers : slice) - 1;
            }
            at[part] = footprint_of(from.state, shape, &place, &level);
        }
        list_texels(at, window, &texels[i]);
    }
}

// A weight of zero leaves a lane's bits alone, so skipping this when all are zero changes nothing.
INLINE void blend_towards(Row result[4], const Row other[4], const Row *weights, unsigned channels) {
    FOR_UNROLLED(int i = 0; i < 4 * PARTS; i++) {
        int channel = i / PARTS, part = i % PARTS;
        if (!(channels >> channel & 1)) continue;
        Floats own = row_load(&result[channel], part), weight = row_load(weights, part);
        row_store(&result[channel], part, weight > 0 ? lanes_lerp(own, row_load(&other[channel], part), weight) : own);
    }
}

typedef void LevelFunction(const Locator *from, Row *results, unsigned channels);

INLINE bool shares_level(const PacketPlace *places, unsigned packets) {
    Ints differs = 0;
    for (size_t i = 0; i < packets; i++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            differs |= row_load_ints(&places[i].level, part) ^ places->level.i[0];
    }
    return !lanes_to_bits(differs != 0);
}

// The usual states are known to the loop.
static void filter_flat_level(const Locator *given, Row *results, unsigned channels) {
    PacketTexels texels[MOST_SAMPLED_PACKETS];
    Locator from = *given;
    if (from.places && shares_level(from.places, from.packets)) {
        from.level = from.places->level.u[0];
        from.places = NULL;
    }
    if (!from.places && blends_with(from.state, WRAP_REPEAT)) {
        from.state = (SamplerState){};
        locate_packets(from, TEXTURE_2D, false, texels, NULL);
    } else if (from.places && blends_with(from.state, WRAP_REPEAT)) {
        from.state = (SamplerState){};
        locate_packets(from, TEXTURE_2D, false, texels, NULL);
    } else if (!from.places && blends_with(from.state, WRAP_CLAMP)) {
        from.state = (SamplerState){.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
        locate_packets(from, TEXTURE_2D, false, texels, NULL);
    } else {
        locate_packets(from, TEXTURE_2D, false, texels, NULL);
    }
    filter_packets(from.texture, texels, results, channels, from.packets);
}

static void filter_layered_level(const Locator *from, Row *results, unsigned channels) {
    PacketTexels texels[MOST_SAMPLED_PACKETS];
    if (shape_is_cube(from->texture->layout.shape))
        locate_packets(*from, TEXTURE_CUBE, false, texels, NULL);
    else
        locate_packets(*from, TEXTURE_2D_ARRAY, false, texels, NULL);
    filter_packets(from->texture, texels, results, channels, from->packets);
}

static void filter_volume_level(const Locator *from, Row *results, unsigned channels) {
    PacketTexels texels[MOST_SAMPLED_PACKETS];
    Row next[4 * MOST_SAMPLED_PACKETS], weights[MOST_SAMPLED_PACKETS];
    for (int is_next = 0; is_next < 2; is_next++) {
        locate_packets(*from, TEXTURE_3D, is_next, texels, weights);
        filter_packets(from->texture, texels, is_next ? next : results, channels, from->packets);
    }
    for (size_t i = 0; i < from->packets; i++) blend_towards(&results[4 * i], &next[4 * i], &weights[i], channels);
}

static void add_next_level(LevelFunction *filter, const Locator *from, PacketPlace *places, Row *results,
                           unsigned channels) {
    Row coarser[4 * MOST_SAMPLED_PACKETS];
    for (size_t i = 0; i < from->packets; i++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store_ints(
                &places[i].level, part,
                ints_min(row_load_ints(&places[i].level, part) + 1, (int32_t)from->texture->level_count - 1));
    }
    filter(from, coarser, channels);
    for (size_t i = 0; i < from->packets; i++)
        blend_towards(&results[4 * i], &coarser[4 * i], &places[i].between, channels);
}

SAMPLE_FUNCTION(sample_first_level) {
    filter_flat_level(
        &(Locator){.texture = SAMPLER->texture, .state = SAMPLER->state, .arguments = arguments, .packets = packets},
        results, channels);
}

// Whether every lane's implicit level is 0, which takes half the work of finding each one's.
INLINE bool is_magnified(const TextureSampler *sampler, const Row *arguments, unsigned packets) {
    enum { STEP_LANES = 0x6666 };
    Floats longest = 0;
    for (; packets--; arguments += SAMPLE_ARGUMENT_COUNT) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            TexelPlace place = place_of(sampler->texture, TEXTURE_2D, arguments, part);
            longest = BITS_AS(Floats, longer_of(longest, distance_in_quad(sampler->texture, TEXTURE_2D, &place)));
        }
    }
    // Just under 1, level_of_step might round to more than 0.
    return !(~lanes_to_bits(longest < (sampler->state.filter == FILTER_TRILINEAR ? 0.99f : 2.0f)) &
             (STEP_LANES >> (PACKET_LANES - LANES)));
}

INLINE void sample_shape(const TextureSampler *sampler, TextureShape shape, SampleMode mode, const Row *arguments,
                         Row *results, unsigned channels, unsigned packets) {
    // One packet is tried first, so that little is wasted on a texture that is far away.
    if (shape == TEXTURE_2D && mode == SAMPLE_IMPLICIT && is_magnified(sampler, arguments, 1) &&
        is_magnified(sampler, arguments + SAMPLE_ARGUMENT_COUNT, packets - 1))
        return sample_first_level(&sampler->head, arguments, results, channels, packets);
    PacketPlace places[MOST_SAMPLED_PACKETS];
    bool blends_levels = place_packets(sampler, shape, mode, arguments, places, packets);
    Locator from = {.texture = sampler->texture,
                    .state = sampler->state,
                    .arguments = arguments,
                    .places = places,
                    .packets = packets};
    LevelFunction *filter = shape == TEXTURE_2D   ? filter_flat_level
                            : shape == TEXTURE_3D ? filter_volume_level
                                                  : filter_layered_level;
    filter(&from, results, channels);
    if (blends_levels) add_next_level(filter, &from, places, results, channels);
}

#define MODE_FUNCTION(name, mode)                                                                                      \
    SAMPLE_FUNCTION(name) {                                                                                            \
        TextureShape shape = SAMPLER->texture->layout.shape;                                                           \
        if (shape == TEXTURE_2D)                                                                                       \
            sample_shape(SAMPLER, TEXTURE_2D, mode, arguments, results, channels, packets);                            \
        else if (shape == TEXTURE_CUBE)                                                                                \
            sample_shape(SAMPLER, TEXTURE_CUBE, mode, arguments, results, channels, packets);                          \
        else                                                                                                           \
            sample_shape(SAMPLER, shape, mode, arguments, results, channels, packets);                                 \
    }
MODE_FUNCTION(sample_implicit, SAMPLE_IMPLICIT)
MODE_FUNCTION(sample_bias, SAMPLE_BIAS)
MODE_FUNCTION(sample_level, SAMPLE_LEVEL)
MODE_FUNCTION(sample_gradient, SAMPLE_GRADIENT)

void choose_filtering_functions(TextureSampler *sampler) {
    SampleFunction **functions = sampler->head.sample;
    bool has_choice = sampler->texture->layout.shape != TEXTURE_2D || sampler->texture->level_count > 1;
    functions[SAMPLE_IMPLICIT] = has_choice ? sample_implicit : sample_first_level;
    functions[SAMPLE_BIAS] = has_choice ? sample_bias : sample_first_level;
    functions[SAMPLE_LEVEL] = has_choice ? sample_level : sample_first_level;
    functions[SAMPLE_GRADIENT] = has_choice ? sample_gradient : sample_first_level;
}
