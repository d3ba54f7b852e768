// Reads the simple formats through stb_image, which takes the end of a truncated file for black; so reads are watched.
#include "renderer/import/image/reader.h"

#include <stdio.h>

#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
// It overflows and shifts signed numbers on damaged files, which the sandbox is there to make harmless.
#pragma clang attribute push(__attribute__((no_sanitize("undefined"))), apply_to = function)
#include <stb/stb_image.h>
#pragma clang attribute pop

enum { TGA_DESCRIPTOR = 17, TGA_RIGHT_TO_LEFT = 1 << 4 };

typedef struct ImageSource {
    InputCursor cursor;
    const char *look_ahead; // stb's own buffer, which it asks to have filled whether or not it needs that much.
    bool overran;
} ImageSource;

static int read_bytes(void *context, char *into, int size) {
    ImageSource *source = context;
    if (!source->look_ahead) source->look_ahead = into;
    int count = (int)cursor_read(&source->cursor, into, (size_t)size);
    source->overran |= into == source->look_ahead ? !count : count < size;
    return count;
}

static void skip(void *context, int count) { cursor_seek(&((ImageSource *)context)->cursor, count, SEEK_CUR); }

static int at_end(void *context) {
    const InputCursor *cursor = &((ImageSource *)context)->cursor;
    return cursor->position == cursor->file.size;
}

static bool refuse(Reading *reading) {
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    return strcmp(reason, "outofmem") != 0 && reading_damaged(reading, reason);
}

bool read_with_stb(Reading *reading) {
    const File *file = reading->file;
    const stbi_uc *bytes = (const stbi_uc *)file->bytes;
    int size = file->size < INT_MAX ? (int)file->size : INT_MAX, width, height, channels;
    bool is_tga = !input_begins_with(file, "BM") && !input_begins_with(file, "GIF8") && !input_begins_with(file, "#?R");
    if (!stbi_info_from_memory(bytes, size, &width, &height, &channels))
        return is_tga ? input_refuse_kind(
                            file, "a PNG, JPEG, WebP, TGA, BMP, PSD, GIF, TIFF, DDS, OpenEXR or Radiance HDR image",
                            reading->error)
                      : refuse(reading);
    ImageDepth depth = stbi_is_hdr_from_memory(bytes, size) ? DEPTH_FLOATS : DEPTH_BYTES;
    // A BMP that is stored top row first has a negative height.
    if (!reading_plan(reading, depth, (uint64_t)llabs(width), (uint64_t)llabs(height), 1)) return false;

    ImageSource source = {.cursor.file = *file};
    stbi_io_callbacks callbacks = {.read = read_bytes, .skip = skip, .eof = at_end};
    void *texels = depth == DEPTH_FLOATS
                       ? (void *)stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 4)
                       : stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    reading->picture =
        (Picture){.width = (uint32_t)width, .height = (uint32_t)height, .layers = 1, .depth = depth, .texels = texels};
    if (source.overran) return reading_truncated(reading);
    if (!texels) return refuse(reading);
    if (is_tga && bytes[TGA_DESCRIPTOR] & TGA_RIGHT_TO_LEFT) picture_flip_across(&reading->picture);
    return true;
}
