// Reads an image file through stb_image, which takes the end of a truncated file for black; so reads are watched.
#include "renderer/import/image/picture.h"

#include "renderer/base/limits.h"
#include "renderer/import/input.h"

#include <inttypes.h>
#include <isa-l/igzip_lib.h>
#include <stdio.h>

#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_NO_STDIO
#define STBI_NO_ZLIB
#define STBI_ASSERT(condition) ((void)0)
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
// It overflows and shifts signed numbers on damaged files, which the sandbox is there to make harmless.
#pragma clang attribute push(__attribute__((no_sanitize("undefined"))), apply_to = function)
#include <stb/stb_image.h>
#pragma clang attribute pop

// Stands in for stb's own inflater. ISA-L's is several times as fast and checks the checksum, and this one stops soon
// after the size that the picture's header gives, however much more the stream holds.
static char *stbi_zlib_decode_malloc_guesssize_headerflag(const char *buffer, int len, int initial_size, int *outlen,
                                                          int parse_header) {
    // Interlacing adds a byte or two to each row of its seven passes.
    uint64_t room = (uint64_t)initial_size + 8 * limits.texture_side + 64;
    uint8_t *inflated = room <= INT_MAX ? malloc(room) : NULL;
    if (!inflated) return (char *)stbi__errpuc("outofmem", "");
    static struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = parse_header ? ISAL_ZLIB : ISAL_DEFLATE;
    state.next_in = (uint8_t *)buffer;
    state.avail_in = (uint32_t)len;
    state.next_out = inflated;
    state.avail_out = (uint32_t)room;
    bool sound = isal_inflate(&state) == ISAL_DECOMP_OK;
    *outlen = (int)state.total_out;
    if (sound && state.avail_out) return (char *)inflated;
    free(inflated);
    return (char *)stbi__errpuc(sound ? "more data than pixels" : "bad compressed data", "");
}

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

bool picture_check_size(const File *file, uint64_t width, uint64_t height, Error *error) {
    if (!width || !height) return input_refuse(file, error, "the image has no pixels");
    char subject[400];
    snprintf(subject, sizeof subject, "%s (%" PRIu64 "x%" PRIu64 ")", file->name, width, height);
    return limit_check(&limits.texture_side, width > height ? width : height, ERROR_CONTENT, subject, error);
}

static bool has_signature(const File *file) {
    static const char *const SIGNATURES[] = {"\x89PNG", "\xFF\xD8", "BM", "8BPS", "GIF8", "#?R"};
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++)
        if (input_begins_with(file, SIGNATURES[i])) return true;
    return false;
}

bool picture_read(const File *file, Picture *picture, Error *error) {
    if (input_begins_with(file, "II*") || input_begins_with(file, "MM")) return picture_read_tiff(file, picture, error);
    const stbi_uc *bytes = (const stbi_uc *)file->bytes;
    int size = file->size < INT_MAX ? (int)file->size : INT_MAX, width, height, channels;
    if (stbi_info_from_memory(bytes, size, &width, &height, &channels)) {
        // A BMP that is stored top row first has a negative height.
        if (!picture_check_size(file, (uint64_t)llabs(width), (uint64_t)llabs(height), error)) return false;
    } else if (!has_signature(file)) {
        return input_refuse_kind(file, "a PNG, JPEG, TGA, BMP, PSD, GIF, TIFF or Radiance HDR image", error);
    }

    ImageSource source = {{*file}};
    stbi_io_callbacks callbacks = {read_bytes, skip, at_end};
    bool hdr = stbi_is_hdr_from_memory(bytes, size);
    void *texels = hdr ? (void *)stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 4)
                       : stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    *picture = (Picture){(uint32_t)width, (uint32_t)height, 1, hdr, texels};
    if (source.overran || (!texels && input_begins_with(file, "\xFF\xD8") && at_end(&source)))
        return input_refuse(file, error, "the image is truncated: it ends early, after %zu bytes", file->size);
    if (texels) return picture_check_size(file, picture->width, picture->height, error);
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    if (!strcmp(reason, "outofmem")) return false;
    return input_refuse(file, error, "the image is damaged, or of a variant that cannot be read (%s)", reason);
}
