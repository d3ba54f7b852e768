// The chunks of a PNG or APNG, around a frame's compressed strips.
#include "renderer/encode/png.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <math.h>
#include <stdlib.h>

static void put_u32(Buffer *out, uint32_t value) { buffer_put_u32(out, htobe32(value)); }

// Returns where the checksum starts from.
static size_t begin_chunk(Buffer *out, const char *type, size_t size) {
    put_u32(out, (uint32_t)size);
    buffer_append(out, type, 4);
    return out->size - 4;
}

static void end_chunk(Buffer *out, size_t start) {
    if (!out->failed) put_u32(out, crc32_gzip_refl(0, (uint8_t *)out->bytes + start, out->size - start));
}

static void put_chunk(Buffer *out, const char *type, const void *bytes, size_t size) {
    size_t start = begin_chunk(out, type, size);
    buffer_append(out, bytes, size);
    end_chunk(out, start);
}

// A frame's length as the best fraction of two 16-bit numbers, by continued fractions: 29.97 gives 100/2997.
static uint32_t frame_delay(double fps) {
    double top = 1, bottom = 0, last_top = 0, last_bottom = 1;
    for (double rest = 1 / fps;;) {
        double whole = floor(rest), next_top = whole * top + last_top, next_bottom = whole * bottom + last_bottom;
        if (!(next_top <= UINT16_MAX && next_bottom <= UINT16_MAX)) return (uint32_t)top << 16 | (uint32_t)bottom;
        last_top = top;
        last_bottom = bottom;
        top = next_top;
        bottom = next_bottom;
        rest = 1 / (rest - whole);
    }
}

// Every frame replaces the whole picture. Controls and data share one numbering, in which the first data has no part.
static void put_frame_control(const Piece *piece, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    uint32_t fields[] = {
        piece->first ? 0 : 2 * piece->index - 1, encoding->width, encoding->height, 0, 0, frame_delay(encoding->fps)};
    size_t start = begin_chunk(out, "fcTL", sizeof fields + 2);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) put_u32(out, fields[i]);
    buffer_append(out, (uint8_t[2]){}, 2);
    end_chunk(out, start);
}

static void put_head(const Encoding *encoding, bool alpha, Buffer *out) {
    enum { COLOUR_RGB = 2, COLOUR_RGBA = 6 };
    buffer_append(out, "\x89PNG\r\n\x1A\n", 8);
    size_t start = begin_chunk(out, "IHDR", 13);
    put_u32(out, encoding->width);
    put_u32(out, encoding->height);
    buffer_append(out, (uint8_t[5]){8, alpha ? COLOUR_RGBA : COLOUR_RGB}, 5);
    end_chunk(out, start);
    put_chunk(out, "sRGB", (uint8_t[1]){}, 1);
}

void png_assemble(const Piece *piece, bool alpha, const Strip *strips, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    bool animated = encoding->frames > 1 || encoding->format == FORMAT_APNG;
    if (piece->first) put_head(encoding, alpha, out);
    if (piece->first && animated) put_chunk(out, "acTL", (uint32_t[2]){htobe32(encoding->frames)}, 8);
    if (animated) put_frame_control(piece, out);
    size_t count = strip_count(encoding), size = strip_joined_size(strips, count);
    size_t start = piece->first ? begin_chunk(out, "IDAT", size) : begin_chunk(out, "fdAT", 4 + size);
    if (!piece->first) put_u32(out, 2 * piece->index);
    strip_join(strips, count, out);
    end_chunk(out, start);
    if (piece->last) put_chunk(out, "IEND", NULL, 0);
}

// An animation declares its channels before its later frames are known.
bool png_needs_alpha(const Piece *piece) {
    if (!piece->encoding->transparent || piece->encoding->frames > 1) return piece->encoding->transparent;
    for (size_t i = 0; i < piece->pixel_count; i++)
        if (piece->pixels[4 * i + 3] != UINT8_MAX) return true;
    return false;
}

bool encode_png(const Encoding *encoding, const uint8_t *pixels, Buffer *out, Error *error) {
    Piece piece = {.encoding = encoding,
                   .pixels = pixels,
                   .pixel_count = (size_t)encoding->width * encoding->height,
                   .first = true,
                   .last = true};
    size_t count = strip_count(encoding);
    Strip *strips = calloc(count, sizeof *strips);
    if (!strips) return error_out_of_memory(error);
    Workspace workspace = {};
    bool alpha = png_needs_alpha(&piece), done = true;
    for (size_t i = 0; done && i < count; i++) done = strip_compress(&piece, alpha, i, &workspace, &strips[i]);
    if (done) png_assemble(&piece, alpha, strips, out);
    for (size_t i = 0; i < count; i++) buffer_destroy(&strips[i].deflated);
    free(strips);
    workspace_destroy(&workspace);
    return (done && !out->failed) || error_out_of_memory(error);
}
