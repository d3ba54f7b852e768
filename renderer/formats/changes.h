// Which tiles of a picture may differ from the one that lay in the same memory before it.
#pragma once

#include <stdint.h>

enum { TILE_WIDTH = 64, TILE_HEIGHT = 64 };

static inline uint32_t tiles_across(uint32_t width) { return (width + TILE_WIDTH - 1) / TILE_WIDTH; }
static inline uint32_t tiles_up(uint32_t height) { return (height + TILE_HEIGHT - 1) / TILE_HEIGHT; }

typedef struct PictureChanges {
    const bool *tiles; // Row by row from the bottom left. NULL when all may differ.
    uint32_t width, height;
} PictureChanges;

// Whether any pixel of a rectangle may differ. It lies in the picture, and is counted from the top left.
static inline bool changes_touch(const PictureChanges *changes, uint32_t left, uint32_t top, uint32_t width,
                                 uint32_t height) {
    if (!changes || !changes->tiles) return true;
    uint32_t across = tiles_across(changes->width), bottom = changes->height - top - height;
    for (uint32_t y = bottom / TILE_HEIGHT; y <= (bottom + height - 1) / TILE_HEIGHT; y++)
        for (uint32_t x = left / TILE_WIDTH; x <= (left + width - 1) / TILE_WIDTH; x++)
            if (changes->tiles[y * across + x]) return true;
    return false;
}
