// Reduces an RGBA8 picture to at most 256 colours, in integers, so that every machine picks the same ones.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    PALETTE_SIZE = 256,
    PALETTE_CLEAR = 255,     // The index of transparent pixels, in a picture that may have any.
    PALETTE_MIN_ALPHA = 128, // Below this a pixel is transparent.
};

// Roughly how much an error in each channel shows.
static const int PALETTE_WEIGHTS[3] = {3, 4, 2};

typedef struct Palette {
    uint8_t colours[PALETTE_SIZE][3];
    int count;
} Palette;

// Every colour that there is. False as soon as there are too many.
bool palette_list(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count);

// Each fails only when memory runs out.
bool palette_choose(Palette *palette, int max_count, const uint8_t *pixels, size_t pixel_count);
typedef bool DitherFunction(const Palette *palette, const uint8_t *pixels, uint32_t width, uint32_t height,
                            uint8_t *indices);
DitherFunction palette_dither;
