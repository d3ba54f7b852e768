// Whole numbers throughout, so every level gives the same bytes.
#include "renderer/encode/planes.h"

#include "renderer/base/simd/lanes.h"

enum { STEP = 2 * LANES, FRACTION_BITS = 15, LOW_BYTES = 0x00ff00ff };

typedef uint8_t Levels __attribute__((ext_vector_type(LANES)));

// For red, green and blue, and what is added.
typedef struct PlaneWeights {
    int16_t red, green, blue, offset;
} PlaneWeights;

// Luma, blue and red; for the limited range and the full one. Chroma's add up to nothing.
static const PlaneWeights WEIGHTS[2][3] = {
    {{8414, 16519, 3208, 16}, {-4857, -9535, 14392, 128}, {14392, -12052, -2340, 128}},
    {{9798, 19235, 3735, 0}, {-5529, -10854, 16383, 128}, {16383, -13719, -2664, 128}},
};

// Sums of pixels, with two channels to a lane.
typedef struct ColourSums {
    Words red_blue, green_alpha;
} ColourSums;

INLINE Ints weigh_pairs(Words pairs, int16_t low, int16_t high) {
#if LANES > 4
    // The compiler does not find this one instruction in the formula.
    typedef short Native __attribute__((vector_size(sizeof(Words))));
    Native weights = BITS_AS(Native, (Words)((uint16_t)low | (uint32_t)(uint16_t)high << 16));
#if LANES == 16
    return __builtin_ia32_pmaddwd512(BITS_AS(Native, pairs), weights);
#else
    return __builtin_ia32_pmaddwd256(BITS_AS(Native, pairs), weights);
#endif
#else
    return BITS_AS(Ints, pairs & UINT16_MAX) * low + BITS_AS(Ints, pairs >> 16) * high;
#endif
}

// Of sums of 1 << `halvings` pixels.
INLINE void put_levels(uint8_t *to, ColourSums sums, PlaneWeights weights, int halvings) {
    int shift = FRACTION_BITS + halvings;
    Ints total =
        weigh_pairs(sums.red_blue, weights.red, weights.blue) + weigh_pairs(sums.green_alpha, weights.green, 0);
    Levels levels = CONVERT(Levels, (total + ((2 * weights.offset + 1) << (shift - 1))) >> shift);
    memcpy(to, &levels, sizeof levels);
}

INLINE void put_chroma(Planes to, size_t at, ColourSums sums, const PlaneWeights weights[3], int halvings) {
    put_levels(to.blue + at, sums, weights[1], halvings);
    put_levels(to.red + at, sums, weights[2], halvings);
}

INLINE Words over_black(Words pairs, Words alpha) {
    Words scaled = pairs * alpha + 0x00800080;
    return (scaled + (scaled >> 8 & LOW_BYTES)) >> 8 & LOW_BYTES;
}

INLINE ColourSums load_colours(const uint8_t *from, bool flattens) {
    Words pixels;
    memcpy(&pixels, from, sizeof pixels);
    ColourSums colours = {pixels & LOW_BYTES, pixels >> 8 & LOW_BYTES};
    if (!flattens) return colours;
    return (ColourSums){over_black(colours.red_blue, pixels >> 24), over_black(colours.green_alpha, pixels >> 24)};
}

INLINE Words sum_squares(Words left, Words right) {
    typedef uint64_t Neighbours __attribute__((ext_vector_type(LANES)));
    Neighbours both = BITS_AS(Neighbours, ((struct { Words halves[2]; }){{left, right}}));
    return CONVERT(Words, both) + CONVERT(Words, both >> 32);
}

// One step along two rows.
INLINE void fill_step(Planes to, PlaneFormat format, const uint8_t *const rows[2], size_t x, size_t y) {
    const PlaneWeights *weights = WEIGHTS[format.has_full_range];
    ColourSums columns[2] = {};
    FOR_UNROLLED(size_t i = 0; i < 4; i++) {
        ColourSums colours = load_colours(rows[i / 2] + i % 2 * sizeof(Words), format.flattens);
        size_t at = (y + i / 2) * to.luma_pitch + x + i % 2 * LANES;
        put_levels(to.luma + at, colours, weights[0], 0);
        if (!format.is_subsampled) put_chroma(to, at, colours, weights, 0);
        columns[i % 2].red_blue += colours.red_blue;
        columns[i % 2].green_alpha += colours.green_alpha;
    }
    if (!format.is_subsampled) return;
    ColourSums squares = {sum_squares(columns[0].red_blue, columns[1].red_blue),
                          sum_squares(columns[0].green_alpha, columns[1].green_alpha)};
    put_chroma(to, y / 2 * to.chroma_pitch + x / 2, squares, weights, 2);
}

static void pad_step(uint8_t step[4 * STEP], const uint8_t *row, size_t x, size_t width) {
    for (size_t i = 0; i < STEP; i++) memcpy(step + 4 * i, row + 4 * (x + i < width ? x + i : width - 1), 4);
}

INLINE void fill_rows(Planes to, PlaneFormat format, PixelRows from, uint32_t row_count) {
    for (size_t y = 0; y < row_count; y += 2)
        for (size_t x = 0; x < to.luma_pitch; x += STEP) {
            uint8_t padded[2][4 * STEP];
            const uint8_t *rows[2];
            FOR_UNROLLED(size_t i = 0; i < 2; i++) {
                rows[i] = from.first + (y + i < from.height ? y + i : from.height - 1) * from.pitch + 4 * x;
                // A narrow part's neighbour is next, and its rows are too short for the processor to see that.
                FOR_UNROLLED(size_t half = 0; half < 2; half++)
                    __builtin_prefetch(rows[i] + 4 * (size_t)from.width + half * sizeof(Words), 0, 2);
                if (x + STEP <= from.width) continue;
                pad_step(padded[i], rows[i] - 4 * x, x, from.width);
                rows[i] = padded[i];
            }
            fill_step(to, format, rows, x, y);
        }
}

static void fill_planes(const Planes *planes, PlaneFormat format, const PixelRows *pixels, uint32_t rows) {
    if (format.is_subsampled && !format.flattens)
        return fill_rows(*planes, (PlaneFormat){.is_subsampled = true, .has_full_range = format.has_full_range},
                         *pixels, rows);
    fill_rows(*planes, format, *pixels, rows);
}

PlaneFiller *const ROUTINES PER_LEVEL(plane_filler) = fill_planes;
