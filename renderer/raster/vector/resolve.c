// Averages a tile's samples into the pass's picture and textures.
#include "renderer/raster/texture/storage.h"
#include "renderer/raster/vector/picture.h"

// Clamping each sample first keeps the edges of very bright surfaces smooth. A pixel with one colour is left unclamped.
INLINE Floats mean_of_samples(const Row *first, bool split, int part, bool saturate) {
    if (!split) return row_load(first, part);
    Floats samples[MOST_SAMPLES];
    FOR_UNROLLED(uint32_t sample = 0; sample < MOST_SAMPLES; sample++) {
        Floats value = row_load(first + sample * SAMPLE_ROWS, part);
        samples[sample] = saturate ? lanes_saturate(value) : colour_finite(value);
    }
    return ((samples[0] + samples[1]) + (samples[2] + samples[3])) * 0.25f;
}

// Light that hides nothing takes the alpha of its brightest channel.
INLINE Floats straighten(Floats colour[3], Floats coverage) {
    Floats alpha = lanes_saturate(coverage);
    FOR_UNROLLED(int channel = 0; channel < 3; channel++)
        alpha = lanes_max(alpha, colour[channel] = lanes_saturate(colour[channel]));
    FOR_UNROLLED(int channel = 0; channel < 3; channel++)
        colour[channel] = alpha * 255 > 0.5f ? colour[channel] / alpha : 0.0f;
    return alpha;
}

INLINE void block_pixels(const Row *rows, bool split, bool has_coverage, bool srgb, Floats pixels[PARTS]) {
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Floats colour[3];
        FOR_UNROLLED(int channel = 0; channel < 3; channel++)
            colour[channel] = mean_of_samples(&rows[channel], split, part, true);
        Floats alpha =
            has_coverage ? straighten(colour, mean_of_samples(&rows[CHANNEL_COVERAGE], split, part, true)) : 1.0f;
        pixels[part] = pack_pixels(colour, alpha, srgb);
    }
}

#define FOR_EACH_BLOCK(window)                                                                                         \
    for (uint32_t y = 0; y < (window).height; y += BLOCK_SIDE)                                                         \
        for (uint32_t x = 0, block = y / BLOCK_SIDE * BLOCKS_ACROSS; x < (window).width; x += BLOCK_SIDE, block++)

#define FOR_EACH_LINE(window)                                                                                          \
    for (uint32_t y = 0; y < (window).height; y += BLOCK_SIDE)                                                         \
        for (uint32_t x = 0, first = y / BLOCK_SIDE * BLOCKS_ACROSS; x < (window).width;                               \
             x += LINE_TEXELS, first += LINE_BLOCKS)

static void fill_words(Window window, Floats word) {
    for (uint32_t y = 0; y < window.height; y++) {
        char *row = window.corner + y * window.pitch;
        uint32_t x = 0;
        for (; x + LANES <= window.width; x += LANES) memcpy(row + x * sizeof(float), &word, sizeof word);
        for (; x < window.width; x++) memcpy(row + x * sizeof(float), &word, sizeof(float));
    }
}

static Floats clear_pixel(const Tile *tile) {
    const RasterPass *pass = &tile->round->pass;
    Floats colour[3] = {pass->clear_colour[0], pass->clear_colour[1], pass->clear_colour[2]};
    Floats alpha = tile->channels > CHANNEL_COVERAGE ? straighten(colour, pass->clear_coverage) : 1.0f;
    return pack_pixels(colour, alpha, pass->outputs.srgb);
}

INLINE void resolve_picture(Tile *tile, bool has_coverage, bool srgb) {
    Window window = picture_window(tile);
    uint32_t channels = tile->channels;
    FOR_EACH_LINE(window) {
        Floats pixels[LINE_BLOCKS][PARTS];
        const Row *rows = &tile->colour[0][first * channels];
        uint32_t states;
        memcpy(&states, &tile->states[first], LINE_BLOCKS);
        if (PARTS == 1 && states == BLOCK_WHOLE * 0x01010101u) {
            FOR_UNROLLED(size_t i = 0; i < LINE_BLOCKS; i++)
                block_pixels(rows + i * channels, false, has_coverage, srgb, pixels[i]);
            window_write_line(window, x, y, pixels);
            continue;
        }
        if (states == BLOCK_FINISHED * 0x01010101u) continue;
        for (uint32_t at = x; at < x + LINE_TEXELS && at < window.width;
             at += BLOCK_SIDE, rows += channels, states >>= 8) {
            BlockState state = (uint8_t)states;
            if (state == BLOCK_FINISHED) continue;
            state == BLOCK_SPLIT ? block_pixels(rows, true, has_coverage, srgb, *pixels)
                                 : block_pixels(rows, false, has_coverage, srgb, *pixels);
            window_write_words(window, at, y, *pixels);
        }
    }
}

static void write_picture(Tile *tile) {
    if (!tile->has_colour && !(tile->kept && tile->kept->colour.size)) {
        fill_words(picture_window(tile), clear_pixel(tile));
        return;
    }
    tile_need_colour(tile, NULL);
    uint8_t everywhere = BLOCK_FINISHED;
    for (size_t block = 0; block < TILE_BLOCKS; block++) everywhere &= tile->states[block];
    if (everywhere) return;
    bool srgb = tile->round->pass.outputs.srgb;
    if (tile->channels > CHANNEL_COVERAGE) {
        resolve_picture(tile, true, srgb);
    } else {
        srgb ? resolve_picture(tile, false, true) : resolve_picture(tile, false, false);
    }
}

static Window texture_window(const Tile *tile, const Texture *texture) {
    const RasterOutputs *outputs = &tile->round->pass.outputs;
    return (Window){texture_texel(texture, 0, outputs->layer, (int)(outputs->left + tile->left),
                                  (int)(outputs->bottom + tile->bottom)),
                    (ptrdiff_t)texture_row_size(texture, 0), tile->width, tile->height};
}

// The row that a texture takes as alpha, or one past the tile's channels when it is all ones.
static uint32_t alpha_channel(const Tile *tile) {
    return tile->round->pass.outputs.alpha_is_coverage ? CHANNEL_COVERAGE : CHANNEL_ALPHA;
}

INLINE void block_colours(Tile *tile, uint32_t block, bool split, uint32_t alpha, bool saturate,
                          Floats colours[PARTS][4]) {
    const Row *rows = tile_colour(tile, block, 0);
    FOR_UNROLLED(int i = 0; i < 3 * PARTS; i++)
        colours[i / 3][i % 3] = mean_of_samples(&rows[i % 3], split, i / 3, saturate);
    FOR_UNROLLED(int part = 0; part < PARTS; part++)
        colours[part][3] = alpha < tile->channels ? mean_of_samples(&rows[alpha], split, part, saturate) : 1.0f;
}

static void resolve_bytes(Tile *tile, Window window) {
    uint32_t alpha = alpha_channel(tile);
    FOR_EACH_BLOCK(window) {
        Floats pixels[PARTS], colours[PARTS][4];
        block_colours(tile, block, tile->states[block] == BLOCK_SPLIT, alpha, true, colours);
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            pixels[part] = pack_pixels(colours[part], colours[part][3], false);
        window_write_words(window, x, y, pixels);
    }
}

// Narrows each channel first, as halves are cheaper to interleave than floats. Gives the block's rows of texels.
INLINE void block_halves(Floats colours[PARTS][4], Float4 texels[2 * BLOCK_SIDE]) {
    typedef uint32_t Pairs __attribute__((ext_vector_type(PACKET_LANES)));
    Pairs pairs[2] = {};
    FOR_UNROLLED(int channel = 0; channel < 4; channel++) {
        Row row;
        FOR_UNROLLED(int part = 0; part < PARTS; part++) row_store(&row, part, colours[part][channel]);
        pairs[channel / 2] |= CONVERT(Pairs, row_narrow(&row)) << channel % 2 * 16;
    }
#define TEXEL_PAIR(first) (first), (first) + PACKET_LANES, (first) + 1, (first) + 1 + PACKET_LANES
#define TWO_ROWS(first)                                                                                                \
    __builtin_shufflevector(pairs[0], pairs[1], TEXEL_PAIR(first), TEXEL_PAIR((first) + 4), TEXEL_PAIR((first) + 2),   \
                            TEXEL_PAIR((first) + 6))
    Pairs rows[2] = {TWO_ROWS(0), TWO_ROWS(8)};
    memcpy(texels, rows, sizeof rows);
}

static void resolve_halves(Tile *tile, Window window) {
    uint32_t alpha = alpha_channel(tile);
    FOR_EACH_BLOCK(window) {
        Floats colours[PARTS][4];
        Float4 texels[2 * BLOCK_SIDE];
        tile->states[block] == BLOCK_SPLIT ? block_colours(tile, block, true, alpha, false, colours)
                                           : block_colours(tile, block, false, alpha, false, colours);
        block_halves(colours, texels);
        window_write(window, x, y, texels, 4 * sizeof(uint16_t));
    }
}

static void resolve_depth(Tile *tile, Window window) {
    if (!tile->has_depth && !(tile->kept && tile->kept->depth.size)) {
        fill_words(window, 0);
        return;
    }
    tile_need_depth(tile);
    FOR_EACH_LINE(window) {
        Floats depths[LINE_BLOCKS][PARTS];
        FOR_UNROLLED(uint32_t i = 0; i < LINE_BLOCKS; i++) memcpy(depths[i], tile_depth(tile, first + i), sizeof(Row));
        window_write_line(window, x, y, depths);
    }
}

void tile_resolve(Tile *tile) {
    const RasterOutputs *outputs = &tile->round->pass.outputs;
    if (outputs->depth) resolve_depth(tile, texture_window(tile, outputs->depth));
    if (outputs->picture) write_picture(tile);
    if (!outputs->colour) return;
    tile_need_colour(tile, NULL);
    (outputs->colour->storage == STORAGE_HALVES ? resolve_halves
                                                : resolve_bytes)(tile, texture_window(tile, outputs->colour));
}
