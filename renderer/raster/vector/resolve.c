// Averages a tile's samples into the pass's picture and textures.
#include "renderer/raster/vector/picture.h"
#include "renderer/texture/storage.h"

// Clamping each sample first keeps the edges of very bright surfaces smooth.
INLINE Floats mean_of_samples(Tile *tile, uint32_t block, uint32_t channel, int part, bool saturate) {
    Floats samples[MOST_SAMPLES];
    UNROLLED for (uint32_t sample = 0; sample < MOST_SAMPLES; sample++) {
        Floats value = row_load(&tile_colour(tile, block, sample)[channel], part);
        samples[sample] = saturate ? lanes_saturate(value) : colour_finite(value);
        if (!sample && tile->states[block] != BLOCK_SPLIT) return samples[0];
    }
    return ((samples[0] + samples[1]) + (samples[2] + samples[3])) * 0.25f;
}

// Light that hides nothing takes the alpha of its brightest channel.
INLINE Floats straighten(Floats colour[3], Floats coverage) {
    Floats alpha = lanes_max(lanes_max(colour[0], colour[1]), lanes_max(colour[2], coverage));
    UNROLLED for (int channel = 0; channel < 3; channel++) colour[channel] =
        alpha * 255 > 0.5f ? colour[channel] / alpha : 0.0f;
    return alpha;
}

INLINE void block_pixels(Tile *tile, uint32_t block, bool srgb, Floats pixels[PARTS]) {
    UNROLLED for (int part = 0; part < PARTS; part++) {
        Floats colour[3], alpha = 1;
        UNROLLED for (uint32_t channel = 0; channel < 3; channel++) colour[channel] =
            mean_of_samples(tile, block, channel, part, true);
        if (tile->channels > CHANNEL_COVERAGE)
            alpha = straighten(colour, mean_of_samples(tile, block, CHANNEL_COVERAGE, part, true));
        pixels[part] = pack_pixels(colour, alpha, srgb);
    }
}

#define FOR_EACH_BLOCK(window)                                                                                         \
    for (uint32_t y = 0; y < (window).height; y += BLOCK_SIDE)                                                         \
        for (uint32_t x = 0, block = y / BLOCK_SIDE * BLOCKS_ACROSS; x < (window).width; x += BLOCK_SIDE, block++)

INLINE void resolve_picture(Tile *tile, bool srgb) {
    Window window = picture_window(tile);
    uint8_t everywhere = BLOCK_FINISHED;
    for (size_t block = 0; block < TILE_BLOCKS; block++) everywhere &= tile->states[block];
    if (everywhere) return;
    FOR_EACH_BLOCK(window) {
        if (tile->states[block] == BLOCK_FINISHED) continue;
        Floats pixels[PARTS];
        block_pixels(tile, block, srgb, pixels);
        window_write_words(window, x, y, pixels);
    }
}

static void fill_words(Window window, Floats word) {
    for (uint32_t y = 0; y < window.height; y++) {
        char *row = window.corner + y * window.pitch;
        uint32_t x = 0;
        for (; x + LANES <= window.width; x += LANES) memcpy(row + x * sizeof(float), &word, sizeof word);
        for (; x < window.width; x++) memcpy(row + x * sizeof(float), &word, sizeof(float));
    }
}

static void fill_picture(Tile *tile) {
    const RasterPass *pass = &tile->round->pass;
    Floats colour[3], alpha = 1;
    for (int channel = 0; channel < 3; channel++) colour[channel] = lanes_saturate(pass->clear_colour[channel]);
    if (tile->channels > CHANNEL_COVERAGE) alpha = straighten(colour, lanes_saturate(pass->clear_coverage));
    fill_words(picture_window(tile), pack_pixels(colour, alpha, pass->outputs.srgb));
}

static Window texture_window(const Tile *tile, const Texture *texture) {
    return (Window){texture_texel(texture, 0, tile->round->pass.outputs.layer, (int)tile->left, (int)tile->bottom),
                    (ptrdiff_t)texture_row_size(texture, 0), tile->width, tile->height};
}

INLINE void block_colours(Tile *tile, uint32_t block, int part, bool saturate, Floats colour[4]) {
    UNROLLED for (uint32_t channel = 0; channel < 3; channel++) colour[channel] =
        mean_of_samples(tile, block, channel, part, saturate);
    uint32_t alpha = tile->round->pass.outputs.alpha_is_coverage ? CHANNEL_COVERAGE : CHANNEL_ALPHA;
    colour[3] = alpha < tile->channels ? mean_of_samples(tile, block, alpha, part, saturate) : 1.0f;
}

static void resolve_bytes(Tile *tile, Window window) {
    FOR_EACH_BLOCK(window) {
        Floats pixels[PARTS], colour[4];
        for (int part = 0; part < PARTS; part++) {
            block_colours(tile, block, part, true, colour);
            pixels[part] = pack_pixels(colour, colour[3], false);
        }
        window_write_words(window, x, y, pixels);
    }
}

static void resolve_halves(Tile *tile, Window window) {
    FOR_EACH_BLOCK(window) {
        Half8 pairs[BLOCK_SIDE][2]; // A quad's row is a pair of texels.
        UNROLLED for (int part = 0; part < PARTS; part++) {
            Floats colour[4];
            block_colours(tile, block, part, false, colour);
            quads_transpose(colour);
            UNROLLED for (int i = 0; i < 2 * QUADS; i++) {
                int quad = part * QUADS + i / 2, row = i % 2;
                pairs[quad / 2 * 2 + row][quad % 2] =
                    halves_narrow(float8_join(quad_of(colour[2 * row], i / 2), quad_of(colour[2 * row + 1], i / 2)));
            }
        }
        window_write(window, x, y, pairs, sizeof(Half8) / 2);
    }
}

static void resolve_depth(Tile *tile, Window window) {
    if (!tile->has_depth && !(tile->kept && tile->kept->depth.size)) {
        fill_words(window, 0);
        return;
    }
    tile_need_depth(tile);
    FOR_EACH_BLOCK(window) window_write_words(window, x, y, (const Floats *)tile_depth(tile, block));
}

void tile_resolve(Tile *tile) {
    const RasterOutputs *outputs = &tile->round->pass.outputs;
    if (outputs->depth) resolve_depth(tile, texture_window(tile, outputs->depth));
    if (outputs->picture && !tile->has_colour && !(tile->kept && tile->kept->colour.size)) {
        fill_picture(tile);
    } else if (outputs->picture) {
        tile_need_colour(tile, nullptr);
        if (outputs->srgb) resolve_picture(tile, true);
        if (!outputs->srgb) resolve_picture(tile, false);
    }
    if (!outputs->colour) return;
    tile_need_colour(tile, nullptr);
    (outputs->colour->storage == STORAGE_HALVES ? resolve_halves
                                                : resolve_bytes)(tile, texture_window(tile, outputs->colour));
}
