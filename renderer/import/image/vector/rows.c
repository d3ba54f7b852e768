// Most of the work of resampling a picture.
#include "renderer/base/simd/lanes.h"
#include "renderer/import/image/picture.h"

static void add_row(const Picture *picture, size_t y, float weight, float *restrict sum) {
    const void *row = picture_at(picture, 0, y);
    size_t count = 4 * (size_t)picture->width;
    if (picture->depth == DEPTH_BYTES) {
        weight /= UINT8_MAX;
        for (size_t i = 0; i < count; i++) sum[i] += weight * (float)((const uint8_t *)row)[i];
    } else if (picture->depth == DEPTH_SHORTS) {
        weight /= UINT16_MAX;
        for (size_t i = 0; i < count; i++) sum[i] += weight * (float)((const uint16_t *)row)[i];
    } else {
        for (size_t i = 0; i < count; i++) sum[i] += weight * ((const float *)row)[i];
    }
}

PictureRowAdder *const ROUTINES PER_LEVEL(picture_row_adder) = add_row;
