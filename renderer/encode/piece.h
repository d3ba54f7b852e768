// What each format implements: one frame's part of a file.
#pragma once

#include "renderer/encode/difference.h"

typedef struct Piece {
    const Encoding *encoding;
    uint32_t index;
    const uint8_t *pixels;
    size_t pixel_count;
    bool first, last;
    const PictureChanges *changes; // Since the encoder's last piece, or NULL.
    const Difference *difference;  // From the frame before, or NULL.
} Piece;

// The part of the picture that it must hold.
PixelBox piece_box(const Piece *piece);
static inline const uint8_t *piece_pixel(const Piece *piece, size_t x, size_t y) {
    return piece->pixels + 4 * (y * piece->encoding->width + x);
}

// Each fails only when memory runs out.
bool webp_encode(const Piece *piece, Buffer *out);
bool gif_encode(const Piece *piece, Buffer *out);

// How long the frame shows, in whole ticks. Rounding the frame's start and end, rather than its length, keeps an
// animation from drifting.
uint32_t piece_ticks(const Piece *piece, double ticks_per_second);
