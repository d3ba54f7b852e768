// Makes a mip level. Each texel is a weighted mean of texels of the level before, in linear colour.
#include "renderer/raster/texture/mip_taps.h"
#include "renderer/raster/texture/vector/routines.h"

#include <math.h>

enum {
    SPAN = 256,
    MOST_READ = 2 * SPAN + MOST_MIP_TAPS + QUADS
}; // Texels made at a time, and those that they come from.

// Some columns of a level.
typedef struct MipSpan {
    Texture *texture;
    uint32_t level, x, count;
    uint32_t first_read, read_count;
    bool is_halving; // Each is the mean of its own two.
    MipTaps across[SPAN];
} MipSpan;

// Sums the rows under row y of a layer.
static void sum_rows(const MipSpan *span, uint32_t layer, uint32_t y, Float4 *sum) {
    const Texture *texture = span->texture;
    const TextureLevel *to = &texture->levels[span->level], *from = to - 1;
    MipTaps slices = mip_taps((MipRules){}, layer, from->layers, to->layers);
    MipTaps rows = mip_taps(texture->layout.mip_rules, y, from->height, to->height);
    uint32_t count = span->read_count;
    alignas(Floats) Float4 row[MOST_READ];
    memset(row + count, 0, (QUADS - 1) * sizeof *row);
    for (uint32_t k = 0; k < slices.count; k++)
        for (uint32_t j = 0; j < rows.count; j++) {
            const char *texels =
                texture_texel(texture, span->level - 1, slices.first + k, (int)span->first_read, (int)(rows.first + j));
            decode_texels(texture, texels, (float *)row, count);
            // Depth decodes to one float a texel, so spread it out, from the end.
            if (texture->storage == STORAGE_DEPTH)
                for (uint32_t i = count; i--;) row[i] = ((float *)row)[i];
            float weight = slices.weights[k] * rows.weights[j];
            for (size_t i = 0; i < (count + QUADS - 1) / QUADS; i++) {
                Floats weighed = ((Floats *)row)[i] * weight;
                ((Floats *)sum)[i] = j + k ? ((Floats *)sum)[i] + weighed : weighed;
            }
        }
}

// Kaiser's filter overshoots at an edge.
static void limit_overshoot(Float4 *made, uint32_t count, TextureFormat format) {
    Float4 most = format == TEXTURE_HDR ? INFINITY : 1;
    for (uint32_t i = 0; i < count; i++)
        made[i] = __builtin_elementwise_min(__builtin_elementwise_max(made[i], (Float4)0), most);
}

static void make_row(const MipSpan *span, uint32_t layer, uint32_t y) {
    Texture *texture = span->texture;
    uint32_t count = span->count;
    alignas(Floats) Float4 sum[MOST_READ], made[SPAN];
    sum_rows(span, layer, y, sum);
    if (span->is_halving) {
        for (uint32_t i = 0; i < count; i++) made[i] = (sum[2 * i] + sum[2 * i + 1]) * 0.5f;
    } else {
        for (uint32_t i = 0; i < count; i++) {
            const MipTaps *taps = &span->across[i];
            Float4 total = 0;
            for (uint32_t tap = 0; tap < taps->count; tap++)
                total += sum[taps->first - span->first_read + tap] * taps->weights[tap];
            made[i] = total;
        }
    }
    if (texture->layout.mip_rules.is_kaiser) limit_overshoot(made, count, texture->layout.format);
    if (texture->storage == STORAGE_DEPTH)
        for (uint32_t i = 0; i < count; i++) ((float *)made)[i] = made[i].x;
    texture_routines()->encode(texture, (float *)made, texture_texel(texture, span->level, layer, (int)span->x, (int)y),
                               count);
}

static void plan_span(MipSpan *span) {
    MipRules rules = span->texture->layout.mip_rules;
    const TextureLevel *to = &span->texture->levels[span->level], *from = to - 1;
    span->count = to->width - span->x < SPAN ? to->width - span->x : SPAN;
    span->is_halving = from->width == 2 * to->width && !rules.is_kaiser && !rules.keeps_border;
    uint32_t first = 2 * span->x, end = first + (span->is_halving ? 2 * span->count : 0);
    for (uint32_t i = 0; i < span->count && !span->is_halving; i++) {
        MipTaps taps = span->across[i] = mip_taps(rules, span->x + i, from->width, to->width);
        if (taps.first < first) first = taps.first;
        if (taps.first + taps.count > end) end = taps.first + taps.count;
    }
    span->first_read = first;
    span->read_count = end - first;
}

void make_level(Texture *texture, uint32_t level) {
    const TextureLevel *to = &texture->levels[level];
    MipSpan span;
    span.texture = texture;
    span.level = level;
    for (span.x = 0; span.x < to->width; span.x += SPAN) {
        plan_span(&span);
        for (uint32_t layer = 0; layer < to->layers; layer++)
            for (uint32_t y = 0; y < to->height; y++) make_row(&span, layer, y);
    }
}
