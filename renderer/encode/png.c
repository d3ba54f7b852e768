// PNG and APNG. stb_image_write makes each frame, deflating and checksumming with ISA-L through its hooks; this file
// adds the chunks that stb does not know: the colour space and the animation.
#include "renderer/encode/piece.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static unsigned char *deflate_with_isal(unsigned char *bytes, int size, int *deflated_size, int) {
    // Enough for stored blocks, which ISA-L falls back on.
    uint32_t room = (uint32_t)size + (uint32_t)size / 1000 + 1024;
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    } *work = malloc(sizeof *work);
    unsigned char *deflated = malloc(room);
    bool done = work && deflated;
    if (done) {
        struct isal_zstream *stream = &work->stream;
        isal_deflate_stateless_init(stream);
        stream->level = 1;
        stream->level_buf = work->tables;
        stream->level_buf_size = sizeof work->tables;
        stream->gzip_flag = IGZIP_ZLIB;
        stream->end_of_stream = true;
        stream->next_in = bytes;
        stream->avail_in = (uint32_t)size;
        stream->next_out = deflated;
        stream->avail_out = room;
        done = isal_deflate_stateless(stream) == COMP_OK;
        *deflated_size = (int)stream->total_out;
    }
    free(work);
    if (done) return deflated;
    free(deflated);
    return NULL;
}

#define STBIW_ZLIB_COMPRESS deflate_with_isal
#define STBIW_CRC32(bytes, size) crc32_gzip_refl(0, bytes, (uint64_t)(size))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

enum {
    FILTER_UP = 2,
    HEAD_SIZE = 8 + 12 + 13, // The signature and IHDR. stb follows them with one IDAT, then IEND.
    CHUNK_OVERHEAD = 12,     // Length, type and checksum.
};

// Trying every filter on every row costs more than deflating does, and on rendered pictures gains little.
[[gnu::constructor]] static void choose_filter(void) { stbi_write_force_png_filter = FILTER_UP; }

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

static void put_frame(const Piece *piece, const uint8_t *png, size_t size, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    bool animated = encoding->frames > 1 || encoding->format == FORMAT_APNG;
    const uint8_t *data_chunk = png + HEAD_SIZE, *end_chunk_bytes = png + size - CHUNK_OVERHEAD;
    size_t data_size = (size_t)(end_chunk_bytes - data_chunk) - CHUNK_OVERHEAD;
    if (piece->first) {
        buffer_append(out, png, HEAD_SIZE);
        put_chunk(out, "sRGB", (uint8_t[1]){}, 1);
        if (animated) put_chunk(out, "acTL", (uint32_t[2]){htobe32(encoding->frames)}, 8);
    }
    if (animated) put_frame_control(piece, out);
    if (piece->first) {
        buffer_append(out, data_chunk, data_size + CHUNK_OVERHEAD);
    } else {
        size_t start = begin_chunk(out, "fdAT", 4 + data_size);
        put_u32(out, 2 * piece->index);
        buffer_append(out, data_chunk + 8, data_size);
        end_chunk(out, start);
    }
    if (piece->last) buffer_append(out, end_chunk_bytes, CHUNK_OVERHEAD);
}

// An animation declares its channels before its later frames are known.
static bool needs_alpha(const Piece *piece) {
    if (!piece->encoding->transparent || piece->encoding->frames > 1) return piece->encoding->transparent;
    for (size_t i = 0; i < piece->pixel_count; i++)
        if (piece->pixels[4 * i + 3] != UINT8_MAX) return true;
    return false;
}

static uint8_t *without_alpha(const uint8_t *restrict pixels, size_t count) {
    uint8_t *restrict packed = malloc(3 * count + 1);
    if (!packed) return NULL;
#pragma unroll 8
    for (size_t i = 0; i < count; i++) memcpy(packed + 3 * i, pixels + 4 * i, 4); // The next pixel overwrites alpha.
    return packed;
}

bool png_encode(const Piece *piece, Buffer *out) {
    bool alpha = needs_alpha(piece);
    uint8_t *packed = alpha ? NULL : without_alpha(piece->pixels, piece->pixel_count);
    if (!alpha && !packed) return false;
    int size;
    uint8_t *png = stbi_write_png_to_mem(alpha ? piece->pixels : packed, 0, (int)piece->encoding->width,
                                         (int)piece->encoding->height, alpha ? 4 : 3, &size);
    free(packed);
    if (!png) return false;
    put_frame(piece, png, (size_t)size, out);
    free(png);
    return true;
}
