// Floyd and Steinberg's dithering. Colours are matched by the cube of 4x4x4 that they lie in, and the little that this
// misses is spread like any other error. A colour of the palette always finds itself.
#include "renderer/encode/palette.h"

#include "renderer/base/simd/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_COUNT = 1 << 18, MEMO_BITS = 12 };
// A cell is an index above its colour, unless it is one of these. Those two would be index 0 with another colour.
enum : uint32_t { CELL_UNKNOWN, CELL_CROWDED, CELL_BITS = 0xfcfcfc };

typedef int16_t Channels __attribute__((ext_vector_type(4)));
typedef uint8_t Rgba __attribute__((ext_vector_type(4)));

typedef struct Matcher {
    const Palette *palette;
    // A colour's squared distance from each, less its own square, is a sum of its channels times the first three rows,
    // and the last. The low byte is the index.
    int32_t terms[4][PALETTE_SIZE];
    uint32_t entries[PALETTE_SIZE]; // Each index above its colour.
    uint32_t memo[1 << MEMO_BITS];  // Recent exact answers: a colour above its index.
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

#define CELL_NUMBER(colour) (((colour) >> 2 & 0x3f) | ((colour) >> 4 & 0xfc0) | ((colour) >> 6 & 0x3f000))

[[gnu::noinline]] static uint32_t match_slowly(Matcher *matcher, uint32_t *cell, uint32_t colour) {
    enum { TO_CENTRE = 0x020202 };
    if (*cell == CELL_UNKNOWN) {
        uint32_t entry = matcher->entries[search(matcher, channels_of((colour & CELL_BITS) + TO_CENTRE))];
        if ((*cell = entry > CELL_CROWDED ? entry : CELL_CROWDED) == entry) return entry;
    }
    uint32_t key = colour & 0xffffff, *memo = &matcher->memo[key * 2654435761U >> (32 - MEMO_BITS)];
    if (*memo >> 8 != key) *memo = key << 8 | search(matcher, channels_of(key));
    return matcher->entries[(uint8_t)*memo];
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
        const uint8_t *colour = palette->colours[i];
        uint32_t entry = matcher->entries[i] = (uint32_t)i << 24 | colour[2] << 16 | colour[1] << 8 | colour[0];
        uint32_t *cell = &matcher->cells[CELL_NUMBER(entry)];
        *cell = *cell || entry <= CELL_CROWDED ? CELL_CROWDED : entry;
    }
}

// Each pixel waits for the one before it, so bands of the picture go side by side. A band begins in the last rows of
// the one above, to take up its errors.
enum { BANDS = PACKET_LANES, OVERLAP = 2 };

typedef uint32_t BandWords __attribute__((ext_vector_type(BANDS)));
typedef uint8_t BandBytes __attribute__((ext_vector_type(4 * BANDS)));
typedef int16_t BandChannels __attribute__((ext_vector_type(4 * BANDS)));

// The compiler would gather and scatter, which is slower.
#define FOR_EACH_SINGLY _Pragma("clang loop vectorize(disable) unroll_count(8)") for
#define WIDEN(words) CONVERT(BandChannels, BITS_AS(BandBytes, words))
#define CLAMP(value, low, high)                                                                                        \
    __builtin_elementwise_min(__builtin_elementwise_max(value, (BandChannels)(low)), (BandChannels)(high))

INLINE void match_bands(Matcher *matcher, const Row *wanted, Row *entries) {
    Row numbers;
    uint32_t unsettled = 0;
    FOR_UNROLLED(int part = 0; part < PARTS; part++)
        row_store_ints(&numbers, part, CELL_NUMBER(row_load_ints(wanted, part)));
    KEEP_IN_MEMORY(numbers);
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        Words found;
        FOR_UNROLLED(int lane = 0; lane < LANES; lane++) found[lane] = matcher->cells[numbers.u[part * LANES + lane]];
        row_store_ints(entries, part, BITS_AS(Ints, found));
        unsettled |= lanes_to_bits(found <= CELL_CROWDED) << part * LANES;
    }
    for (; unsettled; unsettled &= unsettled - 1) {
        int band = __builtin_ctz(unsettled);
        entries->u[band] = match_slowly(matcher, &matcher->cells[numbers.u[band]], wanted->u[band]);
    }
}

// Replaces a row of each band by its entries. `carried` has the errors from the rows above, in sixteenths of a level,
// until each is replaced by what the next rows take. It has spare ends.
static void dither_rows(Matcher *matcher, BandWords *columns, BandChannels *carried, ptrdiff_t width, ptrdiff_t step) {
    // A colour far from any in the palette would otherwise smear into its neighbours.
    enum : int16_t { MAX_ERROR = 24 };
    BandChannels last = 0, previous = 0; // The errors of the two pixels before.
    ptrdiff_t first = step > 0 ? 0 : width - 1, end = width - 1 - first;
    for (ptrdiff_t x = first; x != end + step; x += step) {
        BandWords pixels = columns[x];
        BandChannels wanted = CLAMP(WIDEN(pixels) + ((carried[x] + 8 + last * 7) >> 4), 0, UINT8_MAX);
        Row colours = BITS_AS(Row, CONVERT(BandBytes, wanted)), entries;
        match_bands(matcher, &colours, &entries);
        columns[x] = pixels >> 24 < PALETTE_MIN_ALPHA ? BITS_AS(BandWords, colours) | (uint32_t)PALETTE_CLEAR << 24
                                                      : BITS_AS(BandWords, entries);
        BandChannels error = CLAMP(wanted - WIDEN(columns[x]), -MAX_ERROR, MAX_ERROR);
        carried[x - step] = previous + last * 5 + error * 3;
        previous = last;
        last = error;
    }
    carried[end] = previous + last * 5;
}

// Rows are moved one at a time, since the bands often lie a power of two apart and would share a set of the cache.
static void dither_bands(Matcher *matcher, const uint32_t *pixels, size_t width, size_t height, uint8_t *indices,
                         BandChannels *scratch) {
    uint32_t(*columns)[BANDS] = (void *)(scratch + width + 2);
    size_t spacing = (height + BANDS - 1) / BANDS, count = spacing + OVERLAP < height ? spacing + OVERLAP : height;
    size_t starts[BANDS];
    for (size_t band = 0; band < BANDS; band++)
        starts[band] = (band * spacing < height - count ? band * spacing : height - count) * width;
    for (size_t y = 0; y < count; y++, pixels += width, indices += width) {
        for (size_t band = 0; band < BANDS; band++)
            FOR_EACH_SINGLY(size_t x = 0; x < width; x++) columns[x][band] = pixels[starts[band] + x];
        dither_rows(matcher, (BandWords *)columns, scratch + 1, (ptrdiff_t)width, y % 2 ? -1 : 1);
        for (size_t band = 0; band < BANDS; band++)
            FOR_EACH_SINGLY(size_t x = 0; x < width; x++) indices[starts[band] + x] = (uint8_t)(columns[x][band] >> 24);
    }
}

static bool dither(const Palette *palette, const uint8_t *pixels, uint32_t width, uint32_t height, uint8_t *indices) {
    Matcher *matcher = calloc(1, sizeof *matcher);
    char *scratch = calloc(width + 3, sizeof(BandChannels) + sizeof(BandWords));
    bool ready = matcher && scratch;
    if (ready) {
        start_matcher(matcher, palette);
        dither_bands(matcher, (const uint32_t *)pixels, width, height, indices,
                     (BandChannels *)__builtin_align_up(scratch, sizeof(BandChannels)));
    }
    free(matcher);
    free(scratch);
    return ready;
}

DitherFunction *const ROUTINES PER_LEVEL(dither_function) = dither;
