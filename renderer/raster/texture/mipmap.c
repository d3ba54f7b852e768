// Makes a mip level. Each texel is the mean of the area that it covers in the level before, in linear colour.
#include "renderer/raster/texture/storage.h"

enum { SPAN = 256 }; // Texels made at a time.

typedef float Float4 __attribute__((ext_vector_type(4)));

// The texels from 2 * index that one covers along an axis: two, or parts of three where the side is odd.
typedef struct Taps {
    uint32_t count;
    float weights[3];
} Taps;

static Taps taps_of(uint32_t index, uint32_t from_side, uint32_t side) {
    if (from_side == side) return (Taps){1, {1}};
    if (from_side % 2 == 0) return (Taps){2, {0.5f, 0.5f}};
    float unit = 1 / (float)from_side;
    return (Taps){3, {(float)(side - index) * unit, (float)side * unit, (float)(index + 1) * unit}};
}

// Sums the rows under row y of a layer, for `count` texels from x.
static void sum_rows(const Texture *texture, uint32_t level, uint32_t layer, uint32_t x, uint32_t y, uint32_t count,
                     Float4 *sum) {
    const TextureLevel *to = &texture->levels[level], *from = to - 1;
    Taps slices = taps_of(layer, from->layers, to->layers), rows = taps_of(y, from->height, to->height);
    uint32_t first_layer = slices.count == 1 ? layer : 2 * layer;
    Float4 row[2 * SPAN + 1];
    for (uint32_t k = 0; k < slices.count; k++)
        for (uint32_t j = 0; j < rows.count; j++) {
            const char *texels = texture_texel(texture, level - 1, first_layer + k, (int)x, (int)(2 * y + j));
            texture_routines()->decode(texture, texels, (float *)row, count);
            // Depth decodes to one float a texel, so spread it out, from the end.
            if (texture->storage == STORAGE_DEPTH)
                for (uint32_t i = count; i--;) row[i] = ((float *)row)[i];
            float weight = slices.weights[k] * rows.weights[j];
            for (uint32_t i = 0; i < count; i++) sum[i] = j + k ? sum[i] + row[i] * weight : row[i] * weight;
        }
}

static void make_span(Texture *texture, uint32_t level, uint32_t layer, uint32_t x, uint32_t y, uint32_t count) {
    uint32_t width = texture->levels[level].width, from_width = texture->levels[level - 1].width;
    uint32_t tap_count = taps_of(0, from_width, width).count;
    Float4 sum[2 * SPAN + 1], made[SPAN];
    sum_rows(texture, level, layer, 2 * x, y, 2 * count + tap_count - 2, sum);
    if (tap_count == 2) {
        for (uint32_t i = 0; i < count; i++) made[i] = (sum[2 * i] + sum[2 * i + 1]) * 0.5f;
    } else {
        for (uint32_t i = 0; i < count; i++) {
            Taps taps = taps_of(x + i, from_width, width);
            made[i] = 0;
            for (uint32_t tap = 0; tap < taps.count; tap++) made[i] += sum[2 * i + tap] * taps.weights[tap];
        }
    }
    if (texture->storage == STORAGE_DEPTH)
        for (uint32_t i = 0; i < count; i++) ((float *)made)[i] = made[i].x;
    texture_routines()->encode(texture, (float *)made, texture_texel(texture, level, layer, (int)x, (int)y), count);
}

void texture_make_level(Texture *texture, uint32_t level) {
    const TextureLevel *to = &texture->levels[level];
    for (uint32_t layer = 0; layer < to->layers; layer++)
        for (uint32_t y = 0; y < to->height; y++)
            for (uint32_t x = 0; x < to->width; x += SPAN)
                make_span(texture, level, layer, x, y, to->width - x < SPAN ? to->width - x : SPAN);
}
