// Reads a run-length coded BMP, which stb_image does not.
#include "renderer/import/image/reader.h"

enum { DATA_OFFSET = 10, FILE_HEADER_SIZE = 14, INFO_HEADER_SIZE = 40, RUNS_OF_BYTES = 1, RUNS_OF_NIBBLES = 2 };
enum { END_OF_ROW, END_OF_PICTURE, MOVE }; // What may follow a count of zero.

typedef struct Brush {
    Picture *picture;
    Bytes4 palette[256];
    bool nibbles;
    size_t x, y; // From the bottom left.
} Brush;

// A run repeats one byte, which is a `step` of zero. What falls outside the picture is dropped.
static void paint(Brush *brush, const uint8_t *bytes, size_t step, size_t count) {
    Picture *picture = brush->picture;
    for (size_t i = 0; bytes && i < count; i++, brush->x++) {
        uint8_t index = brush->nibbles ? bytes[i / 2 * step] >> (i % 2 ? 0 : 4) & 15 : bytes[i * step];
        if (brush->x < picture->width)
            *(Bytes4 *)picture_at(picture, brush->x, picture->height - 1 - brush->y) = brush->palette[index];
    }
}

static bool read_runs(Brush *brush, Reader runs) {
    while (brush->y < brush->picture->height) {
        uint32_t count = take_little(&runs, 1), value = take_little(&runs, 1);
        if (runs.failed) return false;
        if (count) {
            paint(brush, &(uint8_t){(uint8_t)value}, 0, count);
        } else if (value == END_OF_PICTURE) {
            break;
        } else if (value == END_OF_ROW) {
            brush->x = 0;
            brush->y++;
        } else if (value == MOVE) {
            brush->x += take_little(&runs, 1);
            brush->y += take_little(&runs, 1);
        } else {
            size_t size = brush->nibbles ? (value + 1) / 2 : value;
            paint(brush, reader_take(&runs, 1, size + size % 2), 1, value);
        }
    }
    return true;
}

bool read_bmp(Reading *reading) {
    Reader header = reading_from(reading, DATA_OFFSET);
    uint32_t offset = take_little(&header, 4), header_size = take_little(&header, 4);
    int64_t width = (int32_t)take_little(&header, 4), height = (int32_t)take_little(&header, 4);
    reader_take(&header, 2, sizeof(uint16_t)); // Planes and bits.
    uint32_t coding = take_little(&header, 4);
    if (header_size < INFO_HEADER_SIZE || (coding != RUNS_OF_BYTES && coding != RUNS_OF_NIBBLES))
        return read_with_stb(reading);
    if (!reading_begin(reading, DEPTH_BYTES, (uint64_t)llabs(width), (uint64_t)llabs(height), 1)) return false;

    Brush brush = {.picture = &reading->picture, .nibbles = coding == RUNS_OF_NIBBLES};
    size_t start = (size_t)FILE_HEADER_SIZE + header_size;
    Reader colours = reading_from(reading, start);
    for (size_t i = 0; i < COUNT_OF(brush.palette); i++) {
        if (start + 4 * i < offset) reader_copy(&colours, &brush.palette[i], 4);
        brush.palette[i] = (Bytes4){brush.palette[i].b, brush.palette[i].g, brush.palette[i].r, UINT8_MAX};
    }
    picture_fill(brush.picture, __builtin_convertvector(brush.palette[0], Vec4) / UINT8_MAX);
    if (!read_runs(&brush, reading_from(reading, offset))) return reading_truncated(reading);
    if (height < 0) picture_flip_down(brush.picture);
    return true;
}
