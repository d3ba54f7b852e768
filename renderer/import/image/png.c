// Reads a PNG, a band of rows at a time, so that it is inflated, unfiltered and widened while still in the cache. ISA-L
// inflates several times as fast as the zlib under libpng, and checks the stream's checksum.
#include "renderer/import/image/reader.h"

#include <isa-l/igzip_lib.h>

enum { HAS_PALETTE = 1, HAS_COLOUR = 2, HAS_ALPHA = 4 }; // The bits of a colour type.
enum { FILTER_NONE, FILTER_LEFT, FILTER_ABOVE, FILTER_MEAN, FILTER_PAETH };
enum { BAND_SIZE = 256 << 10, SLACK = 32, MOST_ROWS = 8, SIGNATURE_SIZE = 8 };

typedef struct Png {
    Reading *reading;
    Reader chunks;
    uint32_t bits, type, channels;
    bool interlaced, has_key;
    uint32_t key[3]; // The colour that is clear.
    double gamma;
    Bytes4 palette[256];
    struct inflate_state inflater;
} Png;

typedef struct PngChunk {
    char name[5];
    Reader content;
} PngChunk;

static PngChunk next_chunk(Png *png) {
    PngChunk chunk = {};
    uint32_t size = take_big(&png->chunks, 4);
    reader_copy(&png->chunks, chunk.name, 4);
    const char *content = reader_take(&png->chunks, 1, (size_t)size + 4); // With its CRC.
    if (content) chunk.content = (Reader){.at = content, .end = content + size};
    return chunk;
}

static bool read_header(Png *png) {
    PngChunk chunk = next_chunk(png);
    if (png->chunks.failed) return reading_truncated(png->reading);
    uint32_t width = take_big(&chunk.content, 4), height = take_big(&chunk.content, 4);
    uint32_t bits = png->bits = take_big(&chunk.content, 1), type = png->type = take_big(&chunk.content, 1);
    uint32_t methods = take_big(&chunk.content, 3);
    png->interlaced = methods;
    png->channels = (type & HAS_COLOUR && !(type & HAS_PALETTE) ? 3 : 1) + !!(type & HAS_ALPHA);
    bool is_type = type == 0 || type == 2 || type == 3 || type == 4 || type == 6;
    bool fits_type =
        bits == 8 || (bits == 16 ? !(type & HAS_PALETTE) : png->channels == 1 && (bits == 1 || bits == 2 || bits == 4));
    if (strcmp(chunk.name, "IHDR") != 0 || chunk.content.failed || methods > 1 || !is_type || !fits_type)
        return reading_damaged(png->reading, "a bad header");
    return reading_begin(png->reading, bits == 16 ? DEPTH_SHORTS : DEPTH_BYTES, width, height, 1);
}

static void read_transparency(Png *png, Reader content) {
    for (size_t i = 0; png->type & HAS_PALETTE && i < COUNT_OF(png->palette) && content.at < content.end; i++)
        png->palette[i].a = (uint8_t)take_big(&content, 1);
    if (png->type & (HAS_PALETTE | HAS_ALPHA)) return;
    for (uint32_t i = 0; i < 3; i++) png->key[i] = i < png->channels ? take_big(&content, 2) : png->key[0];
    png->has_key = !content.failed;
    if (png->has_key && png->channels == 1 && png->key[0] < COUNT_OF(png->palette)) png->palette[png->key[0]].a = 0;
}

// Up to the first data. Grey of up to eight bits is read through a palette too.
static bool read_tables(Png *png) {
    for (uint32_t i = 0; i < COUNT_OF(png->palette); i++) {
        uint8_t grey = png->type & HAS_PALETTE ? 0 : (uint8_t)(i * UINT8_MAX / ((1U << png->bits) - 1));
        png->palette[i] = (Bytes4){grey, grey, grey, UINT8_MAX};
    }
    for (;;) {
        Reader before = png->chunks;
        PngChunk chunk = next_chunk(png);
        if (png->chunks.failed) return reading_truncated(png->reading);
        if (!strcmp(chunk.name, "IDAT")) return png->chunks = before, true;
        if (!strcmp(chunk.name, "tRNS")) read_transparency(png, chunk.content);
        if (!strcmp(chunk.name, "gAMA")) png->gamma = take_big(&chunk.content, 4) / 1e5;
        bool is_palette = !strcmp(chunk.name, "PLTE") && png->type & HAS_PALETTE;
        for (size_t i = 0; is_palette && i < COUNT_OF(png->palette) && chunk.content.at < chunk.content.end; i++)
            reader_copy(&chunk.content, &png->palette[i], 3);
    }
}

// Fills `size` bytes, or stops at the end of the stream.
static bool inflate_some(Png *png, uint8_t *into, size_t size) {
    struct inflate_state *inflater = &png->inflater;
    inflater->next_out = into;
    inflater->avail_out = (uint32_t)size;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK) return reading_damaged(png->reading, "bad compressed data");
        if (!inflater->avail_out || inflater->block_state == ISAL_BLOCK_FINISH) return true;
        PngChunk chunk = next_chunk(png);
        if (png->chunks.failed) return reading_truncated(png->reading);
        if (strcmp(chunk.name, "IDAT") != 0) return reading_damaged(png->reading, "too little data");
        inflater->next_in = (uint8_t *)chunk.content.at;
        inflater->avail_in = (uint32_t)(chunk.content.end - chunk.content.at);
    }
}

typedef uint8_t Pixel __attribute__((ext_vector_type(8)));
typedef int16_t WidePixel __attribute__((ext_vector_type(8)));

static inline WidePixel load_pixel(const uint8_t *bytes) {
    Pixel pixel;
    memcpy(&pixel, bytes, sizeof pixel);
    return __builtin_convertvector(pixel, WidePixel);
}

// Whichever of the three is nearest to left + above - corner. That is an extreme of the first two, unless the corner
// lies well between them.
static inline WidePixel paeth(WidePixel left, WidePixel above, WidePixel corner) {
    WidePixel low = __builtin_elementwise_min(left, above), high = __builtin_elementwise_max(left, above);
    WidePixel sign = 3 * corner - above - left;
    return sign <= low ? high : sign >= high ? low : corner;
}

static inline WidePixel shift_in(WidePixel first, WidePixel rest, size_t lanes) {
    return lanes == 1 ? __builtin_shufflevector(first, rest, 0, 8, 9, 10, 11, 12, 13, 14)
                      : __builtin_shufflevector(first, rest, 0, 1, 2, 3, 8, 9, 10, 11);
}

// Rows share a vector, each a pixel behind the last, since waiting for the pixel before is all that takes time. A pixel
// has `lanes` of it. Bytes just outside the rows are read, and written.
[[gnu::always_inline]] static inline void unfilter_paeth_rows(const uint8_t *line, const uint8_t *previous,
                                                              uint8_t *const *rows, size_t size, size_t step,
                                                              size_t lanes) {
    size_t count = sizeof(Pixel) / lanes;
    WidePixel left = 0, corner = 0, begun = 0;
    uint8_t *own[sizeof(Pixel)];
    for (size_t row = 0; row < count; row++) own[row] = rows[row] - row * step;
    for (size_t i = 0; i < size + (count - 1) * step; i += step) {
        uint64_t packed = 0;
#pragma clang loop unroll(full)
        for (size_t row = 0; row < count; row++) {
            uint32_t word = 0;
            memcpy(&word, line + 1 + row * (size + 1 - step) + i, lanes);
            packed |= (uint64_t)word << 8 * lanes * row;
        }
        WidePixel above = shift_in(load_pixel(previous + i), left, lanes);
        begun = shift_in(UINT8_MAX, begun, lanes);
        left = (__builtin_convertvector(__builtin_bit_cast(Pixel, packed), WidePixel) + paeth(left, above, corner)) &
               begun;
        corner = above;
        packed = __builtin_bit_cast(uint64_t, __builtin_convertvector(left, Pixel));
#pragma clang loop unroll(full)
        for (size_t row = 0; row < count; row++) memcpy(own[row] + i, &(uint64_t){packed >> 8 * lanes * row}, lanes);
    }
}

// Each pixel needs the one before, so its bytes are the lanes. Spare lanes spill into the next pixel's place.
[[gnu::always_inline]] static inline void unfilter_pixels(int filter, const uint8_t *filtered, const uint8_t *previous,
                                                          uint8_t *row, size_t size, size_t step) {
    WidePixel left = 0, corner = 0;
    for (size_t i = 0; i < size; i += step) {
        WidePixel above = load_pixel(previous + i);
        WidePixel guess = filter == FILTER_LEFT   ? left
                          : filter == FILTER_MEAN ? (left + above) >> 1
                                                  : paeth(left, above, corner);
        left = (load_pixel(filtered + i) + guess) & UINT8_MAX;
        corner = above;
        Pixel pixel = __builtin_convertvector(left, Pixel);
        memcpy(row + i, &pixel, sizeof pixel);
    }
}

static bool unfilter(const uint8_t *line, const uint8_t *previous, uint8_t *restrict row, size_t size, size_t step) {
    const uint8_t *filtered = line + 1;
    switch (*line) {
    case FILTER_NONE: memcpy(row, filtered, size); break;
    case FILTER_ABOVE:
        for (size_t i = 0; i < size; i++) row[i] = filtered[i] + previous[i];
        break;
    case FILTER_LEFT: unfilter_pixels(FILTER_LEFT, filtered, previous, row, size, step); break;
    case FILTER_MEAN: unfilter_pixels(FILTER_MEAN, filtered, previous, row, size, step); break;
    case FILTER_PAETH: unfilter_pixels(FILTER_PAETH, filtered, previous, row, size, step); break;
    default: return false;
    }
    return true;
}

static Shorts4 texel_of(const Png *png, const uint8_t *row, size_t x) {
    uint16_t samples[4] = {};
    for (size_t i = 0, at = x * png->channels; i < png->channels; i++, at++)
        samples[i] = png->bits == 16 ? (uint16_t)(row[2 * at] << 8 | row[2 * at + 1]) : row[at];
    Shorts4 texel = samples[0];
    if (png->type & HAS_COLOUR) texel.gb = (Shorts4){samples[1], samples[2]}.rg;
    bool is_key = png->has_key && texel.r == png->key[0] && texel.g == png->key[1] && texel.b == png->key[2];
    texel.a = png->type & HAS_ALPHA ? samples[png->type & HAS_COLOUR ? 3 : 1] : is_key ? 0 : UINT16_MAX;
    return texel;
}

static void widen(const Png *png, const uint8_t *restrict row, size_t count, void *restrict into, size_t step) {
    uint32_t bits = png->bits;
    Bytes4 *texels = into;
    if (bits == 16) {
        for (size_t x = 0; x < count; x++) ((Shorts4 *)into)[x * step] = texel_of(png, row, x);
    } else if (png->channels == 1 && bits == 8) {
        for (size_t x = 0; x < count; x++) texels[x * step] = png->palette[row[x]];
    } else if (png->channels == 1) {
        for (size_t x = 0; x < count; x++)
            texels[x * step] = png->palette[row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1)];
    } else if (png->channels == 4 && step == 1) {
        memcpy(into, row, 4 * count);
    } else if (png->channels == 3 && !png->has_key) {
        for (size_t x = 0; x < count; x++) {
            uint32_t word;
            memcpy(&word, row + 3 * x, sizeof word);
            ((uint32_t *)into)[x * step] = word | 0xFF000000;
        }
    } else {
        for (size_t x = 0; x < count; x++) texels[x * step] = __builtin_convertvector(texel_of(png, row, x), Bytes4);
    }
}

// The whole picture, or one of Adam7's seven parts of it.
typedef struct PngPass {
    uint32_t x, y, across, down;
} PngPass;

typedef struct PassRows {
    PngPass pass;
    size_t width, size, step;     // The last two are the bytes of a row and of a pixel.
    uint8_t *rows[1 + MOST_ROWS]; // The one above, and room for those that are unfiltered together.
} PassRows;

static bool read_band(Png *png, PassRows *part, const uint8_t *line, size_t first, size_t end) {
    PngPass pass = part->pass;
    uint8_t **rows = part->rows;
    for (size_t y = first, count; y < end; y += count, line += count * (part->size + 1)) {
        size_t run = 0;
        while (run < MOST_ROWS && y + run < end && line[run * (part->size + 1)] == FILTER_PAETH) run++;
        count = part->step == 1 && run == MOST_ROWS ? MOST_ROWS : part->step <= 4 && run >= 2 ? 2 : 1;
        if (count == MOST_ROWS)
            unfilter_paeth_rows(line, rows[0], rows + 1, part->size, 1, 1);
        else if (count == 2)
            unfilter_paeth_rows(line, rows[0], rows + 1, part->size, part->step, 4);
        else if (!unfilter(line, rows[0], rows[1], part->size, part->step))
            return reading_damaged(png->reading, "an unknown filter");
        for (size_t i = 0; i < count; i++)
            widen(png, rows[1 + i], part->width,
                  picture_at(&png->reading->picture, pass.x, pass.y + (y + i) * pass.down), pass.across);
        uint8_t *spent = rows[0];
        rows[0] = rows[count];
        rows[count] = spent;
    }
    return true;
}

static bool read_pass(Png *png, PngPass pass) {
    const Picture *picture = &png->reading->picture;
    if (pass.x >= picture->width || pass.y >= picture->height) return true;
    size_t width = (picture->width - pass.x - 1) / pass.across + 1,
           height = (picture->height - pass.y - 1) / pass.down + 1;
    size_t size = (width * png->channels * png->bits + 7) / 8, pitch = size + SLACK;
    size_t band_rows = __builtin_align_up(BAND_SIZE / (size + 1) + 1, MOST_ROWS);
    if (band_rows > height) band_rows = height;
    size_t rows_size = SLACK + (1 + MOST_ROWS) * pitch;
    uint8_t *room = calloc(rows_size + band_rows * (size + 1) + SLACK, 1);
    if (!room) return false;
    PassRows part = {.pass = pass, .width = width, .size = size, .step = (png->channels * png->bits + 7) / 8};
    for (size_t i = 0; i < COUNT_OF(part.rows); i++) part.rows[i] = room + SLACK + i * pitch;
    bool sound = true;
    for (size_t y = 0; sound && y < height; y += band_rows) {
        size_t count = band_rows < height - y ? band_rows : height - y;
        sound = inflate_some(png, room + rows_size, count * (size + 1)) &&
                (!png->inflater.avail_out || reading_damaged(png->reading, "too little data")) &&
                read_band(png, &part, room + rows_size, y, y + count);
    }
    free(room);
    return sound;
}

static bool read_end(Png *png) {
    uint8_t spare[4096]; // Some programs write a little too much.
    if (!inflate_some(png, spare, sizeof spare)) return false;
    return png->inflater.avail_out || reading_damaged(png->reading, "more data than pixels");
}

// As libpng does for a display of gamma 2.2, which leaves small differences alone.
static void correct_gamma(Picture *picture, double gamma) {
    if (gamma <= 0 || fabs(gamma * 2.2 - 1) <= 0.05) return;
    uint32_t top = picture->depth == DEPTH_BYTES ? UINT8_MAX : UINT16_MAX;
    static uint16_t corrected[UINT16_MAX + 1];
    for (uint32_t i = 1; i <= top; i++)
        corrected[i] = (uint16_t)(maths_pow((double)i / top, 1 / (2.2 * gamma)) * top + 0.5);
    for (size_t i = 0, count = 4 * picture_texel_count(picture); i < count; i += i % 4 == 2 ? 2 : 1) {
        if (picture->depth == DEPTH_BYTES)
            ((uint8_t *)picture->texels)[i] = (uint8_t)corrected[((uint8_t *)picture->texels)[i]];
        else
            ((uint16_t *)picture->texels)[i] = corrected[((uint16_t *)picture->texels)[i]];
    }
}

bool read_png(Reading *reading) {
    static const PngPass WHOLE = {0, 0, 1, 1};
    static const PngPass ADAM7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                    {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    Png png = {.reading = reading, .chunks = reading_from(reading, SIGNATURE_SIZE)};
    if (!read_header(&png) || !read_tables(&png)) return false;
    isal_inflate_init(&png.inflater);
    png.inflater.crc_flag = ISAL_ZLIB;
    png.inflater.next_in = (uint8_t *)png.chunks.at;
    for (size_t i = 0; i < (png.interlaced ? COUNT_OF(ADAM7) : 1); i++)
        if (!read_pass(&png, png.interlaced ? ADAM7[i] : WHOLE)) return false;
    if (reading->options.applies_png_gamma) correct_gamma(&reading->picture, png.gamma);
    return read_end(&png);
}
