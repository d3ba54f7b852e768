#include "renderer/raster/texture/mip_taps.h"

#include "renderer/base/maths/scalar.h"

static const double KAISER_REACH = 3, KAISER_ALPHA = 4;

// The area that it covers: two texels, or parts of three where the side is odd.
static MipTaps box_taps(uint32_t index, uint32_t from_side, uint32_t side) {
    if (from_side % 2 == 0) return (MipTaps){2 * index, 2, {0.5f, 0.5f}};
    float unit = 1 / (float)from_side;
    return (MipTaps){2 * index, 3, {(float)(side - index) * unit, (float)side * unit, (float)(index + 1) * unit}};
}

// Bessel's I0, of the root of its argument.
static double bessel_of_root(double square) {
    double sum = 1, term = 1;
    for (int k = 1; k < 12; k++) sum += term *= square / (4 * k * k);
    return sum;
}

static double windowed_sinc(double x) {
    double window = bessel_of_root(KAISER_ALPHA * KAISER_ALPHA * (1 - x * x / (KAISER_REACH * KAISER_REACH)));
    return x == 0 ? window : window * maths_sin_degrees(180 * x) / (M_PI * x);
}

// Edges are clamped.
static MipTaps kaiser_taps(uint32_t index, uint32_t from_side, uint32_t side) {
    double scale = (double)from_side / side, centre = (index + 0.5) * scale - 0.5, total = 0;
    int32_t low = (int32_t)floor(centre - KAISER_REACH * scale) + 1;
    int32_t high = (int32_t)ceil(centre + KAISER_REACH * scale) - 1;
    MipTaps taps = {.first = (uint32_t)fmax(low, 0)};
    taps.count = (uint32_t)fmin(high + 1, from_side) - taps.first;
    for (int32_t at = low; at <= high; at++) {
        double weight = windowed_sinc((at - centre) / scale);
        taps.weights[(uint32_t)maths_clamp(at, 0, from_side - 1) - taps.first] += (float)weight;
        total += weight;
    }
    for (uint32_t i = 0; i < taps.count; i++) taps.weights[i] /= (float)total;
    return taps;
}

MipTaps mip_taps(MipRules rules, uint32_t index, uint32_t from_side, uint32_t side) {
    if (from_side == side) return (MipTaps){index, 1, {1}};
    if (rules.keeps_border && side > 1 && (!index || index == side - 1))
        return (MipTaps){index ? from_side - 1 : 0, 1, {1}};
    return (rules.is_kaiser ? kaiser_taps : box_taps)(index, from_side, side);
}
