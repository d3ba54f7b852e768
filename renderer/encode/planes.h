// RGBA8 to planes of luma and chroma, by BT.601. The lossy formats' libraries take several times as long over this.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Rows of luma are a multiple of this long. The last pixel is repeated to fill them.
enum { PLANE_STEP = 32 };

typedef struct PlaneFormat {
    bool is_subsampled;  // Chroma is halved each way.
    bool has_full_range; // As in JPEG. Otherwise luma runs from 16 to 235.
    bool flattens;       // Colours are shown over black. Otherwise alpha is ignored.
} PlaneFormat;

typedef struct Planes {
    uint8_t *luma, *blue, *red;
    size_t luma_pitch, chroma_pitch;
} Planes;

// A part of a picture. Rows past `height` repeat the last.
typedef struct PixelRows {
    const uint8_t *first;
    size_t pitch;
    uint32_t width, height;
} PixelRows;

// The bytes that planes take, for an even number of rows, and those planes in such memory.
size_t planes_size(PlaneFormat format, uint32_t width, uint32_t rows);
Planes planes_in(uint8_t *memory, PlaneFormat format, uint32_t width, uint32_t rows);

// Fills an even number of rows.
typedef void PlaneFiller(const Planes *planes, PlaneFormat format, const PixelRows *pixels, uint32_t rows);
PlaneFiller planes_fill;
