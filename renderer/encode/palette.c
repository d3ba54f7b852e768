// Chooses colours by splitting: the group of pixels with the greatest squared error is cut at its mean, across the
// channel that varies most, until there are enough groups.
#include "renderer/encode/palette.h"

#include "renderer/base/cpu.h"

#include <stdlib.h>
#include <string.h>

#define CPU_ROUTINES dither_function

enum { MAX_SAMPLES = 1 << 15 };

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
        group->errors[c] = PALETTE_WEIGHTS[c] * (group->squares[c] - group->sums[c] * group->sums[c] / group->count);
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

bool palette_list(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count) {
    enum { SET_BITS = 10 };
    *palette = (Palette){};
    uint32_t set[1 << SET_BITS] = {}, last = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * pixel_count; pixel += 4) {
        uint32_t key = 1U << 24 | pixel[2] << 16 | pixel[1] << 8 | pixel[0],
                 place = key * 2654435761U >> (32 - SET_BITS);
        if (key == last || pixel[3] < PALETTE_MIN_ALPHA) continue;
        while (set[place] && set[place] != key) place = (place + 1) % (1 << SET_BITS);
        if (!set[place] && palette->count == max_count) return false;
        if (!set[place]) memcpy(palette->colours[palette->count++], pixel, 3);
        set[place] = last = key;
    }
    return true;
}

static bool choose_by_splitting(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count) {
    ColourSample *samples = malloc((pixel_count < MAX_SAMPLES ? pixel_count : MAX_SAMPLES) * sizeof *samples);
    if (!samples) return false;
    Group groups[PALETTE_SIZE] = {{samples, samples + take_samples(pixels, pixel_count, samples)}};
    if (groups->end > groups->begin) {
        palette->count = split_into_groups(groups, max_count);
        for (int i = 0; i < palette->count; i++)
            for (int c = 0; c < 3; c++)
                palette->colours[i][c] = (uint8_t)((groups[i].sums[c] + groups[i].count / 2) / groups[i].count);
    }
    free(samples);
    return true;
}

bool palette_choose(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count) {
    bool chosen = palette_list(palette, max_count, pixels, pixel_count) ||
                  choose_by_splitting(palette, max_count, pixels, pixel_count);
    if (!palette->count) palette->count = 1;
    return chosen;
}

bool palette_dither(const Palette *palette, const uint8_t *pixels, uint32_t width, uint32_t height, uint8_t *indices) {
    return (*CPU_CHOOSE_ROUTINES(typeof(&palette_dither)))(palette, pixels, width, height, indices);
}
