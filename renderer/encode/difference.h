// What a frame of an animation changes. GIF and WebP need hold only that, which saves both time and bytes.
#pragma once

#include "renderer/encode/encode.h"

enum { DIFFERENCE_CELL = 8 }; // The side of the squares that are compared.

// Counted from the top left.
typedef struct PixelBox {
    uint32_t left, top, width, height;
} PixelBox;

// Start one zeroed. The first frame differs everywhere.
typedef struct Difference {
    Job job; // First, so that a Job * is one of these.
    const Encoding *encoding;
    const uint8_t *pixels;
    Buffer *last;

    Buffer cells; // Whether each has changed, row by row.
    PixelBox box; // Round those, on a grid of sixteen pixels. It is never empty.
} Difference;

// Whether its frames may leave out what stays the same. A GIF cannot make a pixel transparent again.
bool encode_takes_differences(const Encoding *encoding);

// A job that compares a frame with `last`, which starts empty, and leaves it there for the next. So frames must take
// their turns in order.
Job *difference_begin(Difference *difference, const Encoding *encoding, const uint8_t *pixels, Buffer *last);
bool difference_at(const Difference *difference, uint32_t x, uint32_t y);
void difference_destroy(Difference *difference);
