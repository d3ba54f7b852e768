// Sums are of whole numbers, so that every machine makes the same choices from them.
#include "api/load/sighting.h"

#include <math.h>
#include <string.h>

// A grab or an image effect takes the whole frame through half floats, which moves some pixels by this much.
enum { ROUNDING = 1 };
enum { PLAIN_DIFFERENCE = 12, WHITE = 3 * 255 };

typedef struct PicturePair {
    const uint8_t *with, *without;
    uint32_t width, height;
} PicturePair;

typedef struct Spread {
    int64_t count, sum, squares;
} Spread;

typedef uint8_t Channels __attribute__((ext_vector_type(4)));

static int distance_between(const uint8_t *a, const uint8_t *b) {
    if (!memcmp(a, b, sizeof(Channels)) || !(a[3] | b[3])) return 0;
    Channels one = {a[0], a[1], a[2], a[3]}, other = {b[0], b[1], b[2], b[3]};
    return __builtin_reduce_max(__builtin_elementwise_max(one, other) - __builtin_elementwise_min(one, other));
}

static int change_at(PicturePair pair, size_t i) {
    int apart = distance_between(pair.with + 4 * i, pair.without + 4 * i);
    return apart > ROUNDING ? apart : 0;
}

static int64_t add(Spread *spread, int64_t value) {
    spread->count++;
    spread->sum += value;
    spread->squares += value * value;
    return value;
}

static int64_t add_pixel(Spread *spread, const uint8_t *pixel) { return add(spread, pixel[0] + pixel[1] + pixel[2]); }

// The standard deviation times the count.
static float scatter(Spread spread) { return sqrtf((float)(spread.count * spread.squares - spread.sum * spread.sum)); }
static float ratio(float part, float whole) { return whole > 0 ? part / whole : 0; }
static float reach_of(size_t at, uint32_t side) { return (fabsf(2 * (float)at + 1 - (float)side) + 1) / (float)side; }

static float find_likeness(PicturePair pair) {
    Spread with = {}, without = {};
    int64_t products = 0;
    for (size_t i = 0; i < (size_t)pair.width * pair.height; i++)
        products += add_pixel(&with, pair.with + 4 * i) * add_pixel(&without, pair.without + 4 * i);
    return ratio(fabsf((float)(with.count * products - with.sum * without.sum)), scatter(with) * scatter(without));
}

static bool is_uniform(PicturePair pair) {
    for (size_t i = 0; i < (size_t)pair.width * pair.height; i++)
        if (distance_between(pair.with, pair.with + 4 * i) > ROUNDING) return false;
    return true;
}

static float find_variety(PicturePair pair, int64_t changed) {
    size_t count = (size_t)pair.width * pair.height, varied = 0;
    uint32_t counts[4][256] = {};
    for (size_t i = 0; i < count; i++) {
        if (!change_at(pair, i)) continue;
        for (size_t channel = 0; channel < 4; channel++) counts[channel][pair.with[4 * i + channel]]++;
    }
    uint8_t median[4] = {};
    for (size_t channel = 0; channel < 4; channel++)
        for (int64_t below = 0; 2 * (below += counts[channel][median[channel]]) < changed;) median[channel]++;
    for (size_t i = 0; i < count; i++)
        varied += change_at(pair, i) && distance_between(pair.with + 4 * i, median) > PLAIN_DIFFERENCE;
    return ratio((float)varied, (float)changed);
}

static float find_detail(PicturePair pair) {
    size_t count = (size_t)pair.width * pair.height, steps = 0, levels = 0;
    for (size_t i = 0; i + pair.width < count; i++) {
        if (!change_at(pair, i) || !change_at(pair, i + 1) || !change_at(pair, i + pair.width)) continue;
        const uint8_t *pixel = pair.with + 4 * i;
        levels += distance_between(pixel, pixel + 4) + distance_between(pixel, pixel + 4 * (size_t)pair.width);
        steps += 2;
    }
    return ratio((float)levels / 255, (float)steps);
}

static float find_raggedness(PicturePair pair, int64_t changed) {
    size_t count = (size_t)pair.width * pair.height, joins = 0;
    for (size_t i = 0; i < count; i++) {
        if (!change_at(pair, i)) continue;
        joins += (i + 1) % pair.width && change_at(pair, i + 1);
        joins += i + pair.width < count && change_at(pair, i + pair.width);
    }
    float side = (float)changed - (float)joins / 2;
    return ratio(side * side, (float)changed);
}

static float find_contrast(Spread brightness, const Spread channels[static 3]) {
    float most = fmaxf(scatter(channels[0]), fmaxf(scatter(channels[1]), scatter(channels[2])));
    return ratio(fmaxf(scatter(brightness) / WHITE, most / 255 / 2), (float)brightness.count);
}

Sighting sighting_of(const uint8_t *with, const uint8_t *without, uint32_t width, uint32_t height) {
    PicturePair pair = {.with = with, .without = without, .width = width, .height = height};
    size_t count = (size_t)width * height, levels = 0;
    Spread changed = {}, channels[3] = {};
    float reach = 0;
    for (size_t i = 0; i < count; i++) {
        int change = change_at(pair, i);
        if (!change) continue;
        add_pixel(&changed, with + 4 * i);
        for (size_t channel = 0; channel < 3; channel++) add(&channels[channel], with[4 * i + channel]);
        levels += change;
        reach = fmaxf(reach, fmaxf(reach_of(i % width, width), reach_of(i / width, height)));
    }
    float brightest = fmaxf((float)channels[0].sum, fmaxf((float)channels[1].sum, (float)channels[2].sum));
    return (Sighting){.share = (float)changed.count / (float)count,
                      .strength = (float)levels / 255 / (float)count,
                      .contrast = find_contrast(changed, channels),
                      .brightness = ratio(brightest, (float)changed.count) / 255,
                      .variety = find_variety(pair, changed.count),
                      .detail = find_detail(pair),
                      .raggedness = find_raggedness(pair, changed.count),
                      .likeness = find_likeness(pair),
                      .reach = reach,
                      .is_uniform = is_uniform(pair)};
}
