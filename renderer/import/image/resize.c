// Resamples a picture with a separable filter, on its values as they are stored. Edges are clamped.
#include "renderer/import/image/picture.h"

#include "renderer/base/cpu.h"

#define CPU_ROUTINES picture_row_adder

// Mitchell and Netravali's cubic, with B = C = 1/3.
static float mitchell(float x) {
    if (x < 1) return ((21 * x - 36) * x * x + 16) / 18;
    return x < 2 ? (((-7 * x + 36) * x - 60) * x + 32) / 18 : 0;
}

static float tent(float x) { return fmaxf(1 - x, 0); }

// Along one axis, new texel i is the sum of `count` old ones from first[i], by weights from i * count.
typedef struct ResizeTaps {
    uint32_t count, *first;
    float *weights;
} ResizeTaps;

static void weigh(ResizeTaps taps, uint32_t index, uint32_t from, double scale, ResizeFilter filter) {
    double centre = (index + 0.5) * scale - 0.5, spread = filter == RESIZE_MITCHELL ? fmax(scale, 1) : 1;
    double reach = filter == RESIZE_MITCHELL ? 2 * spread : 1;
    int64_t low = (int64_t)floor(centre - reach) + 1, high = (int64_t)ceil(centre + reach) - 1;
    uint32_t first = taps.first[index] = (uint32_t)maths_clamp((double)low, 0, from - taps.count);
    float *weights = taps.weights + (size_t)index * taps.count, total = 0;
    for (int64_t at = low; at <= high; at++) {
        float distance = (float)(fabs((double)at - centre) / spread);
        float weight = filter == RESIZE_MITCHELL ? mitchell(distance) : tent(distance);
        weights[(uint32_t)maths_clamp((double)at, first, first + taps.count - 1) - first] += weight;
        total += weight;
    }
    for (uint32_t i = 0; i < taps.count; i++) weights[i] /= total;
}

static ResizeTaps taps_create(uint32_t from, uint32_t to, ResizeFilter filter) {
    double scale = (double)from / to, width = filter == RESIZE_MITCHELL ? ceil(4 * fmax(scale, 1)) : 2;
    ResizeTaps taps = {.count = (uint32_t)fmin(width, from), .first = calloc(to, sizeof(uint32_t))};
    taps.weights = taps.first ? calloc((size_t)to * taps.count, sizeof(float)) : NULL;
    for (uint32_t i = 0; taps.weights && i < to; i++) weigh(taps, i, from, scale, filter);
    return taps;
}

static void write_row(Picture *made, size_t y, ResizeTaps across, const Vec4 *row) {
    const float *weights = across.weights;
    for (size_t x = 0; x < made->width; x++) {
        const Vec4 *texels = row + across.first[x];
        Vec4 sum = 0, lowest = 0;
        for (uint32_t i = 0; i < across.count; i++) sum += texels[i] * *weights++;
        // The cubic's negative lobes would leave negative light round a sun.
        if (made->depth == DEPTH_FLOATS) lowest = __builtin_elementwise_min(texels[across.count / 2], lowest);
        picture_set(made, x, y, made->depth == DEPTH_FLOATS ? __builtin_elementwise_max(sum, 2 * lowest) : sum);
    }
}

bool picture_resize(Picture *picture, uint32_t width, uint32_t height, ResizeFilter filter) {
    if (width == picture->width && height == picture->height) return true;
    ResizeTaps across = taps_create(picture->width, width, filter), down = taps_create(picture->height, height, filter);
    Vec4 *row = malloc(picture->width * sizeof *row);
    PictureRowAdder *add_row = *CPU_CHOOSE_ROUTINES(typeof(add_row));
    Picture made = {};
    if (across.weights && down.weights && row) made = picture_create(picture->depth, width, height, picture->layers);
    for (size_t line = 0; made.texels && line < (size_t)height * made.layers; line++) {
        size_t y = line % height, top = line / height * picture->height + down.first[y];
        memset(row, 0, picture->width * sizeof *row);
        for (uint32_t i = 0; i < down.count; i++)
            add_row(picture, top + i, down.weights[y * down.count + i], (float *)row);
        write_row(&made, line, across, row);
    }
    free(across.first);
    free(across.weights);
    free(down.first);
    free(down.weights);
    free(row);
    return picture_replace(picture, made);
}
