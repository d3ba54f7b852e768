// The sample modes that choose no mip level: comparing, gathering, fetching and measuring.
#include "renderer/raster/texture/vector/locate.h"
#include "renderer/raster/texture/vector/patch.h"

INLINE void locate_in_first_level(const Texture *texture, SamplerState state, TextureShape shape, WindowShape window,
                                  const Row *arguments, PacketTexels *texels) {
    Level level = level_for_all(texture->levels);
    Footprint at[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        TexelPlace place = place_of(texture, shape, arguments, part);
        at[part] = footprint_of(state, shape, &place, &level);
    }
    if (texture->storage == STORAGE_DEPTH) prefetch_patch(texture, at->column, at->row);
    list_texels(at, window, texels);
}

// One channel of each texel, in the order of fetch_corners.
static void decode_corners(const Texture *texture, const PacketTexels *texels, const Row *channels,
                           Floats corners[PARTS][4]) {
    float values[4][PACKET_LANES];
    for (int i = 0; i < 2 * PACKET_LANES; i++) {
        int lane = i / 2, row = i % 2, channel = channels ? nearest_up_to(channels->f[lane], 3)[0] : 0;
        float pair[8];
        decode_texels(texture, texture->texels + texels->index[row].u[lane] * storage_texel_size(texture->storage),
                      pair, 2);
        for (int side = 0; side < 2; side++)
            values[2 * row + side][lane] = texture->storage != STORAGE_DEPTH ? pair[4 * side + channel]
                                           : channel                         ? (float)(channel == 3)
                                                                             : pair[side];
    }
    FOR_UNROLLED(int i = 0; i < 4 * PARTS; i++)
        memcpy(&corners[i / 4][i % 4], &values[i % 4][i / 4 * LANES], sizeof(Floats));
}

INLINE void compare(const Texture *texture, bool is_depth, TextureShape shape, SamplerState state, const Row *arguments,
                    Row *results, unsigned channels, unsigned packets) {
    PacketTexels all[MOST_SAMPLED_PACKETS], *texels = all;
    WindowShape window = window_shape(texture, 2);
    for (size_t i = 0; i < packets; i++)
        locate_in_first_level(texture, state, shape, window, &arguments[i * SAMPLE_ARGUMENT_COUNT], &all[i]);
    FOR_EACH_PACKET {
        Floats corners[PARTS][4];
        is_depth ? fetch_corners(texture->texels, texels, corners) : decode_corners(texture, texels, NULL, corners);
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats reference = row_load(&arguments[SAMPLE_EXTRA], part), shares[4];
            FOR_UNROLLED(int i = 0; i < 4; i++) shares[i] = corners[part][i] <= reference ? (Floats)1 : (Floats)0;
            store_share(results, part, blend_corners(shares, texels, part), channels);
        }
        texels++;
    }
}

SAMPLE_FUNCTION(compare_shadow_map) {
    compare(SAMPLER->texture, true, TEXTURE_2D, (SamplerState){{WRAP_CLAMP, WRAP_CLAMP}}, arguments, results, channels,
            packets);
}

SAMPLE_FUNCTION(compare_general) {
    const Texture *texture = SAMPLER->texture;
    compare(texture, texture->storage == STORAGE_DEPTH, texture->layout.shape, SAMPLER->state, arguments, results,
            channels, packets);
}

// Twice the mean of a tent over three values.
INLINE Floats tent(const Floats values[3], Floats weight) {
    return lanes_lerp(values[0], values[2], weight) + values[1];
}

// Three rows of three depths for one part, each row with room for a fourth.
INLINE void fetch_nine(const char *bytes, const PacketTexels *texels, int part, Floats depths[3][4]) {
    if (PARTS == 1 && texels->has_window) {
        WordTable table = table_of_words(bytes, texels);
        FOR_UNROLLED(int i = 0; i < 9; i++) depths[i / 3][i % 3] = table_word(&table, i % 3, i / 3);
        return;
    }
    const void *lanes[LANES];
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++)
        lanes[lane] = (const float *)bytes + texels->index->u[part * LANES + lane];
    FOR_UNROLLED(size_t row = 0; row < 3; row++)
        lanes_gather_fours(lanes, row * texels->pitch * sizeof(float), depths[row]);
}

INLINE void locate_nine(const Texture *texture, WindowShape window, const Row *arguments, PacketTexels *texels) {
    Level level = level_for_all(texture->levels);
    Footprint at[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Ints first[2];
        FOR_UNROLLED(int axis = 0; axis < 2; axis++) {
            float side = texture->sides[axis] * WEIGHT_ONE;
            Floats position = lanes_fma(row_load(&arguments[axis], part), side, 0.5f);
            first[axis] = CONVERT(Ints, lanes_clamp(position, WEIGHT_ONE, side - WEIGHT_ONE - 1));
        }
        at[part] = footprint_at(&level, 0, first[0], first[1]);
    }
    prefetch_patch(texture, at->column, at->row);
    list_texels(at, window, texels);
}

SAMPLE_FUNCTION(compare_wide) {
    const Texture *texture = SAMPLER->texture;
    PacketTexels all[MOST_SAMPLED_PACKETS], *texels = all;
    WindowShape window = window_shape(texture, 3);
    for (size_t i = 0; i < packets; i++) locate_nine(texture, window, &arguments[i * SAMPLE_ARGUMENT_COUNT], &all[i]);
    FOR_EACH_PACKET {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats reference = row_load(&arguments[SAMPLE_EXTRA], part), rows[3], depths[3][4];
            fetch_nine(texture->texels, texels, part, depths);
            FOR_UNROLLED(size_t row = 0; row < 3; row++) {
                FOR_UNROLLED(int i = 0; i < 3; i++)
                    depths[row][i] = depths[row][i] <= reference ? (Floats)0.25f : (Floats)0;
                rows[row] = tent(depths[row], weights_of(&texels->across, part));
            }
            store_share(results, part, tent(rows, weights_of(&texels->up, part)), channels);
        }
        texels++;
    }
}

static void gather_packet(const Texture *texture, SamplerState state, const Row *arguments, Row result[4]) {
    PacketTexels texels;
    Floats all_corners[PARTS][4];
    locate_in_first_level(texture, state, texture->layout.shape, (WindowShape){}, arguments, &texels);
    decode_corners(texture, &texels, &arguments[SAMPLE_EXTRA], all_corners);
    for (int part = 0; part < PARTS; part++) {
        Floats *corners = all_corners[part];
        // Past the centre of an edge texel that does not repeat, both columns or both rows are that texel.
        FOR_UNROLLED(int axis = 0; axis < 2; axis++) {
            if (state.wrap[axis] == WRAP_REPEAT || shape_is_cube(texture->layout.shape)) continue;
            Floats texel = row_load(&arguments[axis], part) * texture->sides[axis];
            Ints edge = (row_load_ints(axis ? &texels.up : &texels.across, part) == 0) &
                        ((texel < 0.5f) | (texel >= texture->sides[axis] - 0.5f));
            corners[1 + axis] = edge ? corners[0] : corners[1 + axis];
            corners[3] = edge ? corners[2 - axis] : corners[3];
        }
        store_channels(result, part, (Floats[]){corners[2], corners[3], corners[1], corners[0]});
    }
}

SAMPLE_FUNCTION(gather) {
    SamplerState state = SAMPLER->state;
    state.filter = FILTER_BILINEAR;
    FOR_EACH_PACKET gather_packet(SAMPLER->texture, state, arguments, results);
}

// Clears `inside` where a value is not below its count, and gives zero there.
INLINE Ints index_below(Floats value, Ints count, Ints *inside) {
    Ints fits = (value >= 0) & (value < CONVERT(Floats, count));
    *inside &= fits;
    return CONVERT(Ints, fits ? value : 0.0f);
}

INLINE void locate_texels(const Texture *texture, const Row *arguments, PacketTexels *texels, Row *inside) {
    Footprint at[PARTS];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Ints fits = -1, layer = 0;
        Level level = level_at(
            texture, index_below(row_load(&arguments[SAMPLE_EXTRA], part), (int32_t)texture->level_count, &fits));
        Ints x = index_below(row_load(&arguments[SAMPLE_X], part), level.width, &fits);
        Ints y = index_below(row_load(&arguments[SAMPLE_Y], part), level.height, &fits);
        if (texture->layout.shape != TEXTURE_2D)
            layer = index_below(row_load(&arguments[SAMPLE_Z], part), level.layers, &fits);
        at[part] = footprint_at(&level, layer, (x + 1) << WEIGHT_BITS, (y + 1) << WEIGHT_BITS);
        row_store_ints(inside, part, fits);
    }
    list_texels(at, window_shape(texture, 2), texels);
}

SAMPLE_FUNCTION(fetch) {
    PacketTexels texels[MOST_SAMPLED_PACKETS];
    Row inside[MOST_SAMPLED_PACKETS];
    for (size_t i = 0; i < packets; i++)
        locate_texels(SAMPLER->texture, &arguments[i * SAMPLE_ARGUMENT_COUNT], &texels[i], &inside[i]);
    filter_packets(SAMPLER->texture, texels, results, channels, packets);
    for (size_t row = 0; row < 4 * (size_t)packets; row++) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store_ints(&results[row], part,
                           row_load_ints(&results[row], part) & row_load_ints(&inside[row / 4], part));
    }
}

SAMPLE_FUNCTION(measure) {
    const Texture *texture = SAMPLER->texture;
    FOR_EACH_PACKET for (int part = 0; part < PARTS; part++) {
        Level level =
            level_at(texture, nearest_up_to(row_load(&arguments[SAMPLE_EXTRA], part), texture->level_count - 1));
        Ints depth = texture->layout.shape == TEXTURE_3D ? level.layers : (Ints)(int32_t)texture->layout.depth;
        store_channels(results, part,
                       (Floats[]){CONVERT(Floats, level.width), CONVERT(Floats, level.height), CONVERT(Floats, depth),
                                  (float)texture->level_count});
    }
}

void choose_texel_functions(TextureSampler *sampler) {
    const TextureLayout *layout = &sampler->texture->layout;
    SampleFunction **functions = sampler->head.sample;
    functions[SAMPLE_COMPARE] = compare_general;
    functions[SAMPLE_FETCH] = fetch;
    functions[SAMPLE_GATHER] = gather;
    functions[SAMPLE_SIZE] = measure;
    if (layout->shape != TEXTURE_2D || layout->format != TEXTURE_DEPTH) return;
    if (blends_with(sampler->state, WRAP_CLAMP)) functions[SAMPLE_COMPARE] = compare_shadow_map;
    uint32_t tent = sampler->state.tent_width;
    if (layout->width <= tent || layout->height <= tent) return;
    if (tent == 3) functions[SAMPLE_COMPARE] = compare_wide;
    if (tent == 5 || tent == 7) choose_tent_function(sampler);
}
