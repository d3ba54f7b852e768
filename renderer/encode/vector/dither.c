// Floyd and Steinberg's dithering. Colours are matched by the cube of 4x4x4 that they lie in, and the little that this
// misses is spread like any other error. A colour of the palette always finds itself.
#include "renderer/encode/palette.h"

#include "renderer/base/simd/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_COUNT = 1 << 18, MEMO_BITS = 12, BANDS = 2 };
// A cell is an index above its colour, unless it is one of these. Those two would be index 0 with another colour.
enum : uint32_t { CELL_UNKNOWN, CELL_CROWDED, CELL_BITS = 0xfcfcfc };

typedef int16_t Channels __attribute__((ext_vector_type(4)));
typedef uint8_t Rgba __attribute__((ext_vector_type(4)));

typedef struct Matcher {
    const Palette *palette;
    // A colour's squared distance from each, less its own square, is a sum of its channels times the first three rows,
    // and the last. The low byte is the index.
    int32_t terms[4][PALETTE_SIZE];
    uint32_t memo[1 << MEMO_BITS]; // Recent exact answers: a colour above its index.
    uint32_t cells[CELL_COUNT];
} Matcher;

static uint8_t search(const Matcher *matcher, Channels rgb) {
    Ints least = INT32_MAX;
    for (int first = 0; first < matcher->palette->count; first += LANES) {
        Ints terms[4];
        FOR_UNROLLED(int i = 0; i < 4; i++) memcpy(&terms[i], &matcher->terms[i][first], sizeof *terms);
        least = ints_min(least, terms[0] * rgb[0] + terms[1] * rgb[1] + terms[2] * rgb[2] + terms[3]);
    }
    return (uint8_t)__builtin_reduce_min(least);
}

static Channels channels_of(uint32_t colour) {
    return __builtin_convertvector(__builtin_bit_cast(Rgba, colour), Channels);
}

static uint32_t entry_of(const Matcher *matcher, uint8_t index) {
    const uint8_t *colour = matcher->palette->colours[index];
    return (uint32_t)index << 24 | colour[2] << 16 | colour[1] << 8 | colour[0];
}

static uint32_t *cell_of(Matcher *matcher, uint32_t colour) {
    return &matcher->cells[(colour >> 2 & 0x3f) | (colour >> 4 & 0xfc0) | (colour >> 6 & 0x3f000)];
}

[[gnu::noinline]] static uint32_t match_slowly(Matcher *matcher, uint32_t *cell, uint32_t colour) {
    enum { TO_CENTRE = 0x020202 };
    if (*cell == CELL_UNKNOWN) {
        uint32_t entry = entry_of(matcher, search(matcher, channels_of((colour & CELL_BITS) + TO_CENTRE)));
        if ((*cell = entry > CELL_CROWDED ? entry : CELL_CROWDED) == entry) return entry;
    }
    uint32_t key = colour & 0xffffff, *memo = &matcher->memo[key * 2654435761U >> (32 - MEMO_BITS)];
    if (*memo >> 8 != key) *memo = key << 8 | search(matcher, channels_of(key));
    return entry_of(matcher, (uint8_t)*memo);
}

static void start_matcher(Matcher *matcher, const Palette *palette) {
    matcher->palette = palette;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        matcher->terms[3][i] = i < palette->count ? i : INT32_MAX;
        for (int c = 0; i < palette->count && c < 3; c++) {
            int32_t weighted = PALETTE_SIZE * PALETTE_WEIGHTS[c] * palette->colours[i][c];
            matcher->terms[c][i] = -2 * weighted;
            matcher->terms[3][i] += weighted * palette->colours[i][c];
        }
    }
    matcher->memo[0] = search(matcher, 0); // An empty memo reads as black, and this is black's place.
    for (int i = 0; i < palette->count; i++) {
        uint32_t entry = entry_of(matcher, (uint8_t)i), *cell = cell_of(matcher, entry);
        *cell = *cell || entry <= CELL_CROWDED ? CELL_CROWDED : entry;
    }
}

static Channels clamp(Channels value, Channels low, Channels high) {
    return __builtin_elementwise_min(__builtin_elementwise_max(value, low), high);
}

// A row on its way. Errors are in sixteenths of a level.
typedef struct DitherRow {
    const uint8_t *pixels;
    uint8_t *indices;
    Channels *carried; // From the row above, until each is replaced by what the next row takes. It has spare ends.
    Channels last, previous; // The errors of the two pixels before.
} DitherRow;

[[gnu::always_inline]] static inline void dither_pixel(Matcher *matcher, DitherRow *row, ptrdiff_t x, ptrdiff_t step) {
    // A colour far from any in the palette would otherwise smear into its neighbours.
    enum : int16_t { MAX_ERROR = 24 };
    uint32_t pixel;
    memcpy(&pixel, row->pixels + 4 * x, sizeof pixel);
    Channels wanted = clamp(channels_of(pixel) + ((row->carried[x] + 8 + row->last * 7) >> 4), 0, UINT8_MAX);
    uint32_t colour = __builtin_bit_cast(uint32_t, __builtin_convertvector(wanted, Rgba)),
             *cell = cell_of(matcher, colour);
    uint32_t entry = *cell > CELL_CROWDED ? *cell : match_slowly(matcher, cell, colour);
    Channels error = clamp(wanted - channels_of(entry), -MAX_ERROR, MAX_ERROR);
    bool clear = pixel >> 24 < PALETTE_MIN_ALPHA;
    if (__builtin_expect(clear, false)) error = 0;
    row->indices[x] = clear ? PALETTE_CLEAR : entry >> 24;
    row->carried[x - step] = row->previous + row->last * 5 + error * 3;
    row->previous = row->last;
    row->last = error;
}

// Each pixel waits for the one before it, so the picture's two halves take turns. They share the middle of an odd
// height.
static void dither_rows(Matcher *matcher, DitherRow rows[BANDS], ptrdiff_t width, ptrdiff_t step) {
    DitherRow upper = rows[0], lower = rows[1];
    ptrdiff_t first = step > 0 ? 0 : width - 1, last = width - 1 - first;
    for (ptrdiff_t x = first; x != last + step; x += step) {
        dither_pixel(matcher, &upper, x, step);
        dither_pixel(matcher, &lower, x, step);
    }
    upper.carried[last] = upper.previous + upper.last * 5;
    lower.carried[last] = lower.previous + lower.last * 5;
}

static bool dither(const Palette *palette, const uint8_t *pixels, uint32_t width, uint32_t height, uint8_t *indices) {
    size_t span = width + 2;
    Matcher *matcher = calloc(1, sizeof *matcher);
    Channels *carried = calloc(BANDS * span, sizeof *carried);
    bool ready = matcher && carried;
    if (ready) start_matcher(matcher, palette);
    for (size_t y = 0; ready && y < (height + 1) / 2; y++) {
        DitherRow rows[BANDS];
        for (size_t band = 0; band < BANDS; band++) {
            size_t start = (band ? height - 1 - y : y) * width;
            rows[band] = (DitherRow){
                .pixels = pixels + 4 * start, .indices = indices + start, .carried = carried + band * span + 1};
        }
        dither_rows(matcher, rows, width, y % 2 ? -1 : 1);
    }
    free(matcher);
    free(carried);
    return ready;
}

DitherFunction *const ROUTINES PER_LEVEL(dither_function) = dither;
