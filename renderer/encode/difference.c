#include "renderer/encode/difference.h"

#include <string.h>
#include <sys/param.h>

// WebP's blocks then stay in their places from frame to frame.
enum { BOX_GRID = 16, CELL_BYTES = 4 * DIFFERENCE_CELL };

bool encode_takes_differences(const Encoding *encoding) {
    return encoding->frames > 1 &&
           (encoding->format == FORMAT_WEBP || (encoding->format == FORMAT_GIF && !encoding->transparent));
}

static size_t cells_along(uint32_t side) { return howmany(side, DIFFERENCE_CELL); }

bool difference_at(const Difference *difference, uint32_t x, uint32_t y) {
    return difference->cells
        .bytes[y / DIFFERENCE_CELL * cells_along(difference->encoding->width) + x / DIFFERENCE_CELL];
}

static void compare_row(const uint8_t *now, char *last, size_t size, char *cells) {
    if (!memcmp(now, last, size)) return;
    size_t whole = size / CELL_BYTES, rest = size % CELL_BYTES;
    for (size_t i = 0; i < whole; i++) cells[i] |= memcmp(now + i * CELL_BYTES, last + i * CELL_BYTES, CELL_BYTES) != 0;
    if (rest) cells[whole] |= memcmp(now + size - rest, last + size - rest, rest) != 0;
    memcpy(last, now, size);
}

static PixelBox box_round(const Difference *difference) {
    uint32_t width = difference->encoding->width, height = difference->encoding->height;
    uint32_t left = width, top = height, right = 0, bottom = 0;
    for (uint32_t y = 0; y < height; y += DIFFERENCE_CELL)
        for (uint32_t x = 0; x < width; x += DIFFERENCE_CELL) {
            if (!difference_at(difference, x, y)) continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x);
            bottom = y;
        }
    PixelBox box = {.left = MIN(left, right) / BOX_GRID * BOX_GRID, .top = MIN(top, bottom) / BOX_GRID * BOX_GRID};
    box.width = MIN(roundup(right + 1, BOX_GRID), width) - box.left;
    box.height = MIN(roundup(bottom + 1, BOX_GRID), height) - box.top;
    return box;
}

static size_t compare(Job *job) {
    Difference *difference = (Difference *)job;
    const Encoding *encoding = difference->encoding;
    size_t pitch = 4 * (size_t)encoding->width, across = cells_along(encoding->width);
    bool is_first = !difference->last->size;
    if (is_first) buffer_append(difference->last, difference->pixels, pitch * encoding->height);
    if (!buffer_grow_to(&difference->cells, across * cells_along(encoding->height)) || difference->last->failed) {
        Error error = {};
        error_out_of_memory(&error);
        job_stop(job, &error);
        return 0;
    }
    memset(difference->cells.bytes, is_first, difference->cells.size);
    for (size_t y = 0; !is_first && y < encoding->height; y++)
        compare_row(difference->pixels + y * pitch, difference->last->bytes + y * pitch, pitch,
                    difference->cells.bytes + y / DIFFERENCE_CELL * across);
    difference->box = box_round(difference);
    return 0;
}

Job *difference_begin(Difference *difference, const Encoding *encoding, const uint8_t *pixels, Buffer *last) {
    *difference = (Difference){
        .job.advance = compare, .encoding = encoding, .pixels = pixels, .last = last, .cells = difference->cells};
    return &difference->job;
}

void difference_destroy(Difference *difference) { buffer_destroy(&difference->cells); }
