// stb_image_write makes a small PNG of each strip, and through its hooks ISA-L deflates and checksums it, in the
// thread's workspace. A strip below the first is given the row above it too, which filtering needs and deflating skips.
#include "renderer/encode/strip.h"

#include "renderer/base/cpu.h"
#include "renderer/encode/scanlines.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum {
    STRIP_PIXELS = 1 << 16,
    FILTER_UP = 2,
    DICTIONARY_SIZE = 8,
    STB_DATA_OFFSET = 8 + 25 + 8, // After the signature, IHDR, and IDAT's length and type.
    STB_TAIL_SIZE = 4 + 12,       // IDAT's checksum, and IEND.
    SLACK = 4096,
};

typedef struct Deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
} Deflater;

// The hooks take no context.
static thread_local struct {
    uint8_t *free_memory;
    Strip *strip;
    size_t skipped;
    bool last;
} current;

#define CPU_ROUTINES scanline_routines
static const ScanlineRoutines *scanlines(void) { return CPU_CHOOSE_ROUTINES(ScanlineRoutines); }

static void *take_memory(size_t size) {
    void *taken = current.free_memory;
    current.free_memory += (size + 63) & ~(size_t)63;
    return taken;
}

// Generous: bytes that do not compress grow by a fraction of a per cent.
static size_t deflated_bound(size_t size) { return size + size / 8 + 1024; }

// Returns the end of the output, or NULL.
static uint8_t *deflate_after_dictionary(uint8_t *bytes, size_t size, uint8_t *out) {
    Deflater *deflater = take_memory(sizeof *deflater);
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->end_of_stream = current.last;
    stream->flush = current.last ? NO_FLUSH : SYNC_FLUSH;
    stream->next_in = bytes + DICTIONARY_SIZE;
    stream->avail_in = (uint32_t)(size - DICTIONARY_SIZE);
    stream->next_out = out;
    stream->avail_out = (uint32_t)deflated_bound(size);
    bool done = isal_deflate_set_dict(stream, bytes, DICTIONARY_SIZE) == COMP_OK && isal_deflate(stream) == COMP_OK;
    return done && stream->avail_out ? stream->next_out : NULL;
}

// With no history, ISA-L hashes the stream's address in place of its first bytes, so its output changes from run to
// run. Those bytes are therefore written as a stored block, and given to it as history.
static unsigned char *deflate_with_isal(unsigned char *bytes, int filtered_size, int *deflated_size, int) {
    size_t size = (size_t)filtered_size - current.skipped;
    bytes += current.skipped;
    current.strip->size = size;
    current.strip->checksum = scanlines()->adler32(bytes, size);
    uint8_t stored = size < DICTIONARY_SIZE ? (uint8_t)size : DICTIONARY_SIZE;
    uint8_t header[] = {current.last && stored == size, stored, 0, (uint8_t)~stored, UINT8_MAX};
    uint8_t *deflated = take_memory(sizeof header + stored + deflated_bound(size));
    uint8_t *end = mempcpy(mempcpy(deflated, header, sizeof header), bytes, stored);
    if (stored < size && !(end = deflate_after_dictionary(bytes, size, end))) return NULL;
    *deflated_size = (int)(end - deflated);
    return deflated;
}

#define STBIW_ZLIB_COMPRESS deflate_with_isal
#define STBIW_CRC32(bytes, size) crc32_gzip_refl(0, bytes, (uint64_t)(size))
#define STBIW_MALLOC(size) take_memory(size)
#define STBIW_REALLOC(bytes, size) NULL
#define STBIW_FREE(bytes) ((void)(bytes))
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

// Trying every filter on every row costs more than deflating does, and on rendered pictures gains little.
[[gnu::constructor]] static void choose_filter(void) { stbi_write_force_png_filter = FILTER_UP; }

static size_t strip_rows(const Encoding *encoding) {
    size_t rows = STRIP_PIXELS / encoding->width;
    return rows > 8 ? rows : 8;
}

size_t strip_count(const Encoding *encoding) { return (encoding->height - 1) / strip_rows(encoding) + 1; }

static const uint8_t *without_alpha(const uint8_t *pixels, size_t count) {
    uint8_t *packed = take_memory(3 * count + SCANLINE_SPILL);
    scanlines()->drop_alpha(packed, pixels, count);
    return packed;
}

bool strip_compress(const Piece *piece, bool alpha, size_t index, Workspace *workspace, Strip *strip) {
    const Encoding *encoding = piece->encoding;
    size_t width = encoding->width, channels = alpha ? 4 : 3, row_size = 1 + width * channels;
    size_t top = index * strip_rows(encoding) - (index > 0), bottom = (index + 1) * strip_rows(encoding);
    current.last = bottom >= encoding->height;
    size_t rows = (current.last ? encoding->height : bottom) - top;
    if (!changes_touch(piece->changes, 0, (uint32_t)top, encoding->width, (uint32_t)rows)) return true;
    // For the packed rows, the filtered rows and one more, the deflated bytes, and the PNG.
    size_t needed = 4 * deflated_bound(rows * row_size) + row_size + sizeof(Deflater) + SLACK;
    if (!(current.free_memory = workspace_reserve(workspace, needed))) return false;
    current.strip = strip;
    current.skipped = index ? row_size : 0;

    const uint8_t *pixels = piece->pixels + 4 * top * width;
    int size;
    const uint8_t *png = stbi_write_png_to_mem(alpha ? pixels : without_alpha(pixels, rows * width), 0, (int)width,
                                               (int)rows, (int)channels, &size);
    strip->deflated.size = 0;
    if (png) buffer_append(&strip->deflated, png + STB_DATA_OFFSET, (size_t)size - STB_DATA_OFFSET - STB_TAIL_SIZE);
    return png && !strip->deflated.failed;
}

static const uint8_t ZLIB_HEADER[] = {0x78, 0x01};

size_t strip_joined_size(const Strip *strips, size_t count) {
    size_t size = sizeof ZLIB_HEADER + sizeof strips->checksum;
    for (size_t i = 0; i < count; i++) size += strips[i].deflated.size;
    return size;
}

// Bytes that come before a strip add their sum to each of its checksum's running totals.
void strip_join(const Strip *strips, size_t count, Buffer *out) {
    uint64_t sum = 0, sum_of_totals = 0;
    buffer_append(out, ZLIB_HEADER, sizeof ZLIB_HEADER);
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        buffer_append(out, strip->deflated.bytes, strip->deflated.size);
        sum_of_totals = (sum_of_totals + sum * strip->size + (strip->checksum >> 16)) % ADLER_MODULUS;
        sum = (sum + (strip->checksum & UINT16_MAX) + ADLER_MODULUS - 1) % ADLER_MODULUS;
    }
    buffer_put_u32(out, htobe32((uint32_t)(sum_of_totals << 16 | (sum + 1) % ADLER_MODULUS)));
}
