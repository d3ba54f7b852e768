#include "renderer/assets/mipmaps.h"

#include "renderer/base/maths/vector.h"
#include "renderer/raster/texture/convolve.h"

#include <stdlib.h>

enum { ALPHAS = 256 };

typedef struct MipLevel {
    Texture *texture;
    uint32_t number, width, height;
    Vec4 *row;
} MipLevel;

// shares[a] becomes the share of texels whose alpha, out of 255, is at least a.
static void count_alphas(const MipLevel *level, double shares[ALPHAS]) {
    for (int alpha = 0; alpha < ALPHAS; alpha++) shares[alpha] = 0;
    for (uint32_t y = 0; y < level->height; y++) {
        texture_read_colours(level->texture, level->number, 0, y, (float *)level->row);
        for (uint32_t x = 0; x < level->width; x++) shares[(int)maths_clamp(level->row[x].a * 255 + 0.5, 0, 255)]++;
    }
    for (int alpha = ALPHAS - 1; alpha--;) shares[alpha] += shares[alpha + 1];
    for (int alpha = 0; alpha < ALPHAS; alpha++) shares[alpha] /= (double)level->width * level->height;
}

// What to multiply a level's alpha by, for this share of it to pass the cutoff.
static float coverage_gain(const MipLevel *level, int cutoff, double wanted) {
    double shares[ALPHAS];
    count_alphas(level, shares);
    int best = cutoff;
    for (int alpha = 1; alpha < ALPHAS; alpha++)
        if (fabs(shares[alpha] - wanted) < fabs(shares[best] - wanted)) best = alpha;
    return ((float)cutoff + 0.25f * (best != cutoff)) / (float)best;
}

static void change_level(const MipLevel *level, float gain, float fade, Vec4 grey) {
    for (uint32_t y = 0; y < level->height; y++) {
        texture_read_colours(level->texture, level->number, 0, y, (float *)level->row);
        for (uint32_t x = 0; x < level->width; x++) {
            level->row[x].a = fminf(level->row[x].a * gain, 1);
            level->row[x] += (grey - level->row[x]) * fade;
        }
        texture_write_colours(level->texture, level->number, 0, y, (float *)level->row);
    }
}

static float fade_at(const ImageOptions *options, uint32_t level) {
    if (!options->fade_end || level < options->fade_start) return 0;
    return level >= options->fade_end
               ? 1
               : (float)(level - options->fade_start) / (float)(options->fade_end - options->fade_start);
}

static bool adjust_levels(Texture *texture, const ImageOptions *options, Error *error) {
    TextureLayout layout = texture_layout(texture);
    MipLevel level = {
        .texture = texture, .width = layout.width, .height = layout.height, .row = malloc(layout.width * sizeof(Vec4))};
    if (!level.row) return error_out_of_memory(error);
    int cutoff = (int)maths_clamp(ceil(options->coverage_cutoff * 255.0), 0, 255);
    double shares[ALPHAS] = {};
    if (cutoff) count_alphas(&level, shares);
    Vec4 grey;
    texture_default_colour("grey", layout.format == TEXTURE_SRGBA8 || layout.format == TEXTURE_SRGBA16, (float *)&grey);
    if (options->normal_map) grey = options->pack_normals ? vec4(1, 0.5f, 0.5f, 0.5f) : vec4(0.5f, 0.5f, 1, 1);
    for (level.number = 1; level.number < texture_level_count(texture); level.number++) {
        level.width -= level.width > 1 ? (level.width + 1) / 2 : 0;
        level.height -= level.height > 1 ? (level.height + 1) / 2 : 0;
        change_level(&level, cutoff ? coverage_gain(&level, cutoff, shares[cutoff]) : 1, fade_at(options, level.number),
                     grey);
    }
    free(level.row);
    texture_finish(texture, texture_level_count(texture));
    return true;
}

bool mipmaps_make(Texture **texture, const ImageOptions *options, Error *error) {
    texture_finish(*texture, texture_layout(*texture).absent_levels + 1);
    if (options->shape == TEXTURE_2D && (options->coverage_cutoff > 0 || options->fade_end))
        return adjust_levels(*texture, options, error);
    if (options->shape != TEXTURE_CUBE || !options->convolution || texture_level_count(*texture) == 1) return true;
    Texture *convolved = cube_convolve(*texture, options->convolution == CONVOLVE_DIFFUSE, error);
    if (!convolved) return false;
    texture_destroy(*texture);
    *texture = convolved;
    return true;
}
