// What the readers of image formats share. Each reads its header, calls reading_begin, and fills in the picture.
#pragma once

#include "renderer/import/image/picture.h"
#include "renderer/import/input.h"

typedef struct Reading {
    const File *file;
    ImageOptions options;
    Error *error;
    bool stops_at_header;
    TextureShape shape; // The file's own. One that has layers sets it before reading_begin.
    Picture picture;
    FlatImage image; // What the picture will become. A file that has settings of its own adds them.
} Reading;

// Checks the size and works out `image`. False with no error when the header was all that was wanted.
bool reading_plan(Reading *reading, ImageDepth depth, uint64_t width, uint64_t height, uint64_t layers);
// The same, and then it makes the picture.
bool reading_begin(Reading *reading, ImageDepth depth, uint64_t width, uint64_t height, uint64_t layers);
// Each returns false.
bool reading_truncated(Reading *reading);
bool reading_damaged(Reading *reading, const char *reason);

typedef bool PictureReader(Reading *reading);

// Any format but the rare ones, by the file's signature.
bool read_picture(Reading *reading);
// Reads it, and makes it what `image` says.
bool import_picture(Reading *reading, PictureReader *read);

PictureReader read_png, read_jpeg, read_psd, read_dds, read_bmp;
// A .cubemap, or a texture in an .asset.
bool read_unity_texture(Reading *reading);
// TGA, GIF, Radiance HDR, and BMP that is not run-length coded.
bool read_with_stb(Reading *reading);

// Whole numbers of up to four bytes. Each gives zero once the reader has failed.
static inline uint32_t take_big(Reader *reader, size_t size) {
    const uint8_t *bytes = reader_take(reader, 1, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) value = value << 8 | bytes[i];
    return value;
}

static inline uint32_t take_little(Reader *reader, size_t size) {
    uint32_t value = 0;
    reader_copy(reader, &value, size);
    return value;
}

static inline Reader reading_from(const Reading *reading, size_t offset) {
    Reader reader = {.at = reading->file->bytes, .end = reading->file->bytes + reading->file->size};
    reader_take(&reader, 1, offset);
    return reader;
}
