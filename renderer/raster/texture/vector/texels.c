// The sample modes that choose no mip level: comparing, gathering, fetching and measuring.
#include "renderer/raster/texture/vector/locate.h"
#include "renderer/raster/texture/vector/routines.h"

INLINE void first_level_footprints(const Texture *texture, SamplerState state, TextureShape shape, const Row *arguments,
                                   Footprint at[PARTS]) {
    Level level = level_for_all(texture->levels);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        TexelPlace place = place_of(texture, shape, arguments, part);
        at[part] = footprint_of(state, shape, &place, &level);
    }
}

// One channel of each of a footprint's texels at level 0, in the order of load_corners.
INLINE void read_corners(const Texture *texture, TexelStorage storage, const Footprint at[PARTS], const Row *channels,
                         Floats corners[PARTS][4]) {
    if (storage == STORAGE_DEPTH && !channels) return fetch_corners(texture, at, texture->levels, corners);
    Row room[2];
    Addresses addresses = find_addresses(texture, storage, at, texture->levels, &room);
    float values[4][PACKET_LANES];
    for (int i = 0; i < 2 * PACKET_LANES; i++) {
        int lane = i / 2, row = i % 2, channel = channels ? nearest_up_to(channels->f[lane], 3)[0] : 0;
        const char *texels = addresses.rows[row] + addresses.index[row]->u[lane] * storage_texel_size(storage);
        float pair[8];
        decode_texels(texture, texels, pair, 2);
        for (int side = 0; side < 2; side++)
            values[2 * row + side][lane] = storage != STORAGE_DEPTH ? pair[4 * side + channel]
                                           : channel                ? (float)(channel == 3)
                                                                    : pair[side];
    }
    FOR_UNROLLED(int i = 0; i < 4 * PARTS; i++)
        memcpy(&corners[i / 4][i % 4], &values[i % 4][i / 4 * LANES], sizeof(Floats));
}

INLINE void compare(const Texture *texture, TexelStorage storage, TextureShape shape, SamplerState state,
                    const Row *arguments, Row result[4], unsigned channels) {
    Footprint at[PARTS];
    Floats corners[PARTS][4];
    first_level_footprints(texture, state, shape, arguments, at);
    read_corners(texture, storage, at, NULL, corners);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats reference = row_load(&arguments[SAMPLE_EXTRA], part);
        FOR_UNROLLED(int i = 0; i < 4; i++) corners[part][i] = corners[part][i] <= reference ? (Floats)1 : (Floats)0;
        row_store(result, part, blend_corners(corners[part], &at[part]));
    }
    if (channels > 1) result[1] = result[2] = result[3] = result[0];
}

SAMPLE_FUNCTION(compare_shadow_map) {
    compare(SAMPLER->texture, STORAGE_DEPTH, TEXTURE_2D, (SamplerState){{WRAP_CLAMP, WRAP_CLAMP}}, arguments, result,
            channels);
}

// Twice the mean of a tent over three values.
INLINE Floats tent(const Floats values[3], Floats weight) {
    return lanes_lerp(values[0], values[2], weight) + values[1];
}

// Three rows of three depths for one part, each row with room for a fourth.
INLINE void fetch_nine(const Texture *texture, const Footprint *at, Floats depths[3][4]) {
    TexelWindow window;
    if (find_window(texture, sizeof(float), at, texture->levels, WORD_WINDOW_SIDE, 3, &window)) {
        WordTable table = table_of_words(&window);
        FOR_UNROLLED(int i = 0; i < 9; i++) depths[i / 3][i % 3] = table_word(&table, i % 3, i / 3);
        return;
    }
    alignas(Ints) uint32_t index[LANES];
    *(Ints *)index = at->index;
    KEEP_IN_MEMORY(index);
    const void *lanes[LANES];
    FOR_UNROLLED(int lane = 0; lane < LANES; lane++) lanes[lane] = (const float *)texture->texels + index[lane];
    FOR_UNROLLED(size_t row = 0; row < 3; row++)
        lanes_gather_fours(lanes, row * (texture->levels->width + 2) * sizeof(float), depths[row]);
}

SAMPLE_FUNCTION(compare_wide) {
    const Texture *texture = SAMPLER->texture;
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
    prefetch_above(texture, at, texture->levels, sizeof(float));
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats reference = row_load(&arguments[SAMPLE_EXTRA], part), rows[3], depths[3][4];
        fetch_nine(texture, &at[part], depths);
        FOR_UNROLLED(size_t row = 0; row < 3; row++) {
            FOR_UNROLLED(int i = 0; i < 3; i++)
                depths[row][i] = depths[row][i] <= reference ? (Floats)0.25f : (Floats)0;
            rows[row] = tent(depths[row], weight_to_float(at[part].across));
        }
        row_store(result, part, tent(rows, weight_to_float(at[part].up)));
    }
    if (channels > 1) result[1] = result[2] = result[3] = result[0];
}

SAMPLE_FUNCTION(compare_general) {
    const Texture *texture = SAMPLER->texture;
    compare(texture, texture->storage, texture->layout.shape, SAMPLER->state, arguments, result, channels);
}

SAMPLE_FUNCTION(gather) {
    const Texture *texture = SAMPLER->texture;
    SamplerState state = SAMPLER->state;
    state.filter = FILTER_BILINEAR;
    Footprint at[PARTS];
    Floats all_corners[PARTS][4];
    first_level_footprints(texture, state, texture->layout.shape, arguments, at);
    read_corners(texture, texture->storage, at, &arguments[SAMPLE_EXTRA], all_corners);
    for (int part = 0; part < PARTS; part++) {
        Floats *corners = all_corners[part];
        // Past the centre of an edge texel that does not repeat, both columns or both rows are that texel.
        FOR_UNROLLED(int axis = 0; axis < 2; axis++) {
            if (state.wrap[axis] == WRAP_REPEAT || shape_is_cube(texture->layout.shape)) continue;
            Floats texel = row_load(&arguments[axis], part) * texture->sides[axis];
            Ints edge = ((axis ? at[part].up : at[part].across) == 0) &
                        ((texel < 0.5f) | (texel >= texture->sides[axis] - 0.5f));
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
    Footprint at[PARTS];
    Ints inside[PARTS];
    for (int part = 0; part < PARTS; part++) {
        Ints *fits = &inside[part], layer = 0;
        *fits = -1;
        Level level = level_at(
            texture, index_below(row_load(&arguments[SAMPLE_EXTRA], part), (int32_t)texture->level_count, fits));
        Ints x = index_below(row_load(&arguments[SAMPLE_X], part), level.width, fits);
        Ints y = index_below(row_load(&arguments[SAMPLE_Y], part), level.height, fits);
        if (texture->layout.shape != TEXTURE_2D)
            layer = index_below(row_load(&arguments[SAMPLE_Z], part), level.layers, fits);
        at[part] = footprint_at(&level, layer, (x + 1) << WEIGHT_BITS, (y + 1) << WEIGHT_BITS);
    }
    filter_any(texture, at, NULL, result);
    for (int i = 0; i < 4 * PARTS; i++)
        row_store_ints(&result[i % 4], i / 4, row_load_ints(&result[i % 4], i / 4) & inside[i / 4]);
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

void choose_texel_functions(TextureSampler *sampler) {
    const TextureLayout *layout = &sampler->texture->layout;
    SampleFunction **functions = sampler->head.sample;
    functions[SAMPLE_COMPARE] = compare_general;
    functions[SAMPLE_FETCH] = fetch;
    functions[SAMPLE_GATHER] = gather;
    functions[SAMPLE_SIZE] = measure;
    if (layout->shape != TEXTURE_2D || layout->format != TEXTURE_DEPTH) return;
    if (blends_with(sampler->state, WRAP_CLAMP)) functions[SAMPLE_COMPARE] = compare_shadow_map;
    if (sampler->state.wide_compare && layout->width > 2 && layout->height > 2)
        functions[SAMPLE_COMPARE] = compare_wide;
}
