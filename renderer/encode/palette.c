// Chooses colours by splitting: the group of pixels with the greatest squared error is cut at its mean, across the
// channel that varies most, until there are enough groups. Floyd and Steinberg's dithering then hides the steps.
#include "renderer/encode/palette.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLES = 1 << 18, MEMO_BITS = 15 };

// Roughly how much an error in each channel shows.
static const int WEIGHTS[3] = {3, 4, 2};

// A run of pixels of one colour.
typedef struct ColourSample {
    uint8_t rgb[3], count;
} ColourSample;

typedef struct Group {
    ColourSample *begin, *end;
    int64_t count, sums[3], squares[3];
    int64_t errors[3];
} Group;

static size_t take_samples(const uint8_t *pixels, size_t pixel_count, ColourSample *samples) {
    size_t step = (pixel_count + MAX_SAMPLES - 1) / MAX_SAMPLES, count = 0;
    for (size_t start = 0; start + step <= pixel_count; start += step) {
        // Varying the place within each step keeps a regular pattern from hiding a colour.
        const uint8_t *pixel = pixels + 4 * (start + ((uint32_t)(start * 2654435761U) * step >> 32));
        if (pixel[3] < PALETTE_MIN_ALPHA) continue;
        if (count && samples[count - 1].count < UINT8_MAX && !memcmp(samples[count - 1].rgb, pixel, 3))
            samples[count - 1].count++;
        else
            samples[count++] = (ColourSample){{pixel[0], pixel[1], pixel[2]}, 1};
    }
    return count;
}

static void add_up(Group *group) {
    for (const ColourSample *sample = group->begin; sample < group->end; sample++) {
        group->count += sample->count;
        for (int c = 0; c < 3; c++) {
            group->sums[c] += sample->count * sample->rgb[c];
            group->squares[c] += sample->count * sample->rgb[c] * sample->rgb[c];
        }
    }
}

// Rounded up, so that only a group of one colour has no error.
static void measure_errors(Group *group) {
    for (int c = 0; c < 3; c++)
        group->errors[c] = WEIGHTS[c] * (group->squares[c] - group->sums[c] * group->sums[c] / group->count);
}

static int64_t total_error(const Group *group) { return group->errors[0] + group->errors[1] + group->errors[2]; }

// Leaves the upper part in `group`, and returns the lower.
static Group split(Group *group) {
    int axis = 0;
    for (int c = 1; c < 3; c++)
        if (group->errors[c] > group->errors[axis]) axis = c;
    int64_t mean = group->sums[axis] / group->count;
    Group lower = {group->begin, group->begin};
    for (ColourSample *at = group->begin; at < group->end; at++) {
        ColourSample sample = *at;
        *at = *lower.end;
        *lower.end = sample;
        lower.end += sample.rgb[axis] <= mean;
    }
    add_up(&lower);
    group->begin = lower.end;
    group->count -= lower.count;
    for (int c = 0; c < 3; c++) {
        group->sums[c] -= lower.sums[c];
        group->squares[c] -= lower.squares[c];
    }
    measure_errors(group);
    measure_errors(&lower);
    return lower;
}

static int split_into_groups(Group *groups, int max_count) {
    add_up(groups);
    measure_errors(groups);
    int count = 1;
    for (; count < max_count; count++) {
        Group *worst = groups;
        for (int i = 1; i < count; i++)
            if (total_error(&groups[i]) > total_error(worst)) worst = &groups[i];
        if (!total_error(worst)) break;
        groups[count] = split(worst);
    }
    return count;
}

static int compare_green_first(const void *left, const void *right) {
    const uint8_t *a = left, *b = right;
    return a[1] != b[1] ? a[1] - b[1] : memcmp(a, b, 3);
}

bool palette_choose(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count) {
    *palette = (Palette){.count = 1};
    ColourSample *samples = malloc((pixel_count < MAX_SAMPLES ? pixel_count : MAX_SAMPLES) * sizeof *samples);
    if (!samples) return false;
    Group groups[PALETTE_SIZE] = {{samples, samples + take_samples(pixels, pixel_count, samples)}};
    if (groups->end > groups->begin) {
        palette->count = split_into_groups(groups, max_count);
        for (int i = 0; i < palette->count; i++)
            for (int c = 0; c < 3; c++)
                palette->colours[i][c] = (uint8_t)((groups[i].sums[c] + groups[i].count / 2) / groups[i].count);
        qsort(palette->colours, (size_t)palette->count, sizeof *palette->colours, compare_green_first);
    }
    free(samples);
    return true;
}

typedef struct Matcher {
    const Palette *palette;
    uint8_t starts[256];           // For each green, where in the palette to start looking.
    uint32_t memo[1 << MEMO_BITS]; // Recent answers: a colour above its index.
} Matcher;

// Walks outwards from the same green, until green alone is further off than the best so far.
static uint8_t search(const Matcher *matcher, const int rgb[3]) {
    int best = 0, least = INT_MAX;
    for (int step = 1; step >= -1; step -= 2)
        for (int i = matcher->starts[rgb[1]] - (step < 0); i >= 0 && i < matcher->palette->count; i += step) {
            const uint8_t *colour = matcher->palette->colours[i];
            int red = colour[0] - rgb[0], green = colour[1] - rgb[1], blue = colour[2] - rgb[2];
            int distance = WEIGHTS[1] * green * green;
            if (distance >= least) break;
            distance += WEIGHTS[0] * red * red + WEIGHTS[2] * blue * blue;
            best = distance < least ? i : best;
            least = distance < least ? distance : least;
        }
    return (uint8_t)best;
}

static uint8_t nearest(Matcher *matcher, const int rgb[3]) {
    uint32_t key = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    uint32_t *memo = &matcher->memo[key * 2654435761U >> (32 - MEMO_BITS)];
    if (*memo >> 8 != key) *memo = key << 8 | search(matcher, rgb);
    return (uint8_t)*memo;
}

static void start_matcher(Matcher *matcher, const Palette *palette) {
    matcher->palette = palette;
    for (int green = 0, i = 0; green < 256; green++) {
        while (i + 1 < palette->count && palette->colours[i][1] < green) i++;
        matcher->starts[green] = (uint8_t)i;
    }
    matcher->memo[0] = search(matcher, (int[3]){}); // An empty memo reads as black, and this is black's place.
}

static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

// In sixteenths of a level.
typedef int16_t Carry[3];

// `here` and `below` have a spare item at each end.
static void dither_row(Matcher *matcher, const uint8_t *pixels, int width, int step, Carry *here, Carry *below,
                       uint8_t *indices) {
    // A colour far from any in the palette would otherwise smear into its neighbours.
    enum { MAX_ERROR = 24 };
    for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
        const uint8_t *pixel = pixels + 4 * (size_t)x;
        indices[x] = PALETTE_CLEAR;
        if (pixel[3] < PALETTE_MIN_ALPHA) continue;
        int wanted[3];
        for (int c = 0; c < 3; c++) wanted[c] = clamp(pixel[c] + ((here[x][c] + 8) >> 4), 0, UINT8_MAX);
        indices[x] = nearest(matcher, wanted);
        for (int c = 0; c < 3; c++) {
            int error = clamp(wanted[c] - matcher->palette->colours[indices[x]][c], -MAX_ERROR, MAX_ERROR);
            here[x + step][c] += 7 * error;
            below[x - step][c] += 3 * error;
            below[x][c] += 5 * error;
            below[x + step][c] += error;
        }
    }
}

bool palette_dither(const Palette *palette, const uint8_t *pixels, uint32_t width, uint32_t height, uint8_t *indices) {
    size_t span = width + 2;
    Matcher *matcher = calloc(1, sizeof *matcher);
    Carry *carries = calloc(2 * span, sizeof *carries);
    bool ready = matcher && carries;
    if (ready) start_matcher(matcher, palette);
    for (size_t y = 0; ready && y < height; y++) {
        Carry *here = carries + y % 2 * span, *below = carries + (y + 1) % 2 * span;
        memset(below, 0, span * sizeof *below);
        dither_row(matcher, pixels + 4 * y * width, (int)width, y % 2 ? -1 : 1, here + 1, below + 1,
                   indices + y * width);
    }
    free(matcher);
    free(carries);
    return ready;
}
