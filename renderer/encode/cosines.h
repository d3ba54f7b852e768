// JPEG's cosine transform and quantising, for many blocks at once. libjpeg-turbo's, a block at a time, takes three
// times as long.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    COSINE_SIDE = 8,
    COSINE_COUNT = COSINE_SIDE * COSINE_SIDE,
    COSINE_RUN = 8, // A row of blocks is read and written up to a multiple of this.
};

typedef int16_t CosineBlock[COSINE_COUNT]; // Row by row, not in the file's zigzag.

typedef struct CosineScales {
    float factors[COSINE_COUNT];
} CosineScales;

CosineScales cosine_scales(const uint16_t quantisers[static COSINE_COUNT]);

// Two rows of `count` blocks, which may be the same row.
typedef struct CosineRows {
    const uint8_t *levels[2];
    CosineBlock *blocks[2];
    size_t pitch, count;
} CosineRows;

typedef void CosineTransform(const CosineRows *rows, const CosineScales *scales);
CosineTransform cosine_transform;
