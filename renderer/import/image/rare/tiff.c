// Reads a TIFF's first image through libtiff. Grey and RGB samples are taken as they are, at their own depth; libtiff
// turns the other kinds into bytes.
#include "renderer/import/image/rare/rare.h"

#include <tiffio.h>

static char first_problem[256];

[[gnu::format(printf, 2, 0)]] static void note_problem(const char *, const char *format, va_list arguments) {
    if (!*first_problem) vsnprintf(first_problem, sizeof first_problem, format, arguments);
}

static tmsize_t read_bytes(thandle_t cursor, void *into, tmsize_t size) {
    return (tmsize_t)cursor_read(cursor, into, (size_t)size);
}
static tmsize_t write_nothing(thandle_t, void *, tmsize_t) { return 0; }
static toff_t seek(thandle_t cursor, toff_t offset, int whence) {
    return (toff_t)cursor_seek(cursor, (int64_t)offset, whence);
}
static int close_nothing(thandle_t) { return 0; }
static toff_t length(thandle_t cursor) { return ((InputCursor *)cursor)->file.size; }

static bool refuse(Reading *reading) {
    return input_refuse(reading->file, reading->error,
                        "the TIFF is damaged or truncated, or of a variant that cannot be read (%s)", first_problem);
}

static uint32_t field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

// A strip counts as a tile as wide as the picture.
typedef struct TiffLayout {
    uint32_t width, height, tile_width, tile_height;
    uint32_t bits, samples, colours;
    bool is_float, is_planar;
} TiffLayout;

// In place, to floats, for which there is room.
static void widen_samples(const TiffLayout *layout, void *tile, size_t count) {
    float *floats = tile;
    for (size_t i = count; layout->is_float && layout->bits == 16 && i--;) {
        _Float16 half;
        memcpy(&half, (char *)tile + i * sizeof half, sizeof half);
        floats[i] = half;
    }
    for (size_t i = 0; layout->bits == 64 && i < count; i++) {
        double wide;
        memcpy(&wide, (char *)tile + i * sizeof wide, sizeof wide);
        floats[i] = (float)wide;
    }
}

static void put_tile(const TiffLayout *layout, const char *tile, uint32_t left, uint32_t top, uint32_t plane,
                     Picture *picture) {
    size_t size = picture_texel_size(picture) / 4, together = layout->is_planar ? 1 : layout->samples;
    Samples run = {.step = size * together,
                   .count = layout->tile_width < layout->width - left ? layout->tile_width : layout->width - left};
    for (size_t y = 0; y < layout->tile_height && top + y < layout->height; y++)
        for (uint32_t sample = plane; sample < plane + together && sample <= layout->colours; sample++) {
            run.first = tile + y * layout->tile_width * run.step + (sample - plane) * size;
            picture_put_samples(picture, left, top + y, sample < layout->colours ? (int)sample : 3, run);
        }
}

static bool read_tiles(Reading *reading, TIFF *tiff, const TiffLayout *layout) {
    size_t count = (size_t)layout->tile_width * layout->tile_height * (layout->is_planar ? 1 : layout->samples);
    tmsize_t size = (tmsize_t)(count * layout->bits / 8);
    char *tile = calloc(count, layout->is_float ? sizeof(double) : layout->bits / 8);
    bool sound = tile;
    for (uint16_t plane = 0; plane < (layout->is_planar ? layout->samples : 1) && plane <= layout->colours; plane++)
        for (uint32_t y = 0; sound && y < layout->height; y += layout->tile_height)
            for (uint32_t x = 0; sound && x < layout->width; x += layout->tile_width) {
                sound = (TIFFIsTiled(tiff)
                             ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), tile, size)
                             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), tile, size)) > 0 ||
                        refuse(reading);
                widen_samples(layout, tile, count);
                put_tile(layout, tile, x, y, plane, &reading->picture);
            }
    free(tile);
    return sound;
}

static bool read_samples(Reading *reading, TIFF *tiff, TiffLayout layout) {
    ImageDepth depth = layout.is_float ? DEPTH_FLOATS : layout.bits == 16 ? DEPTH_SHORTS : DEPTH_BYTES;
    if (!reading_begin(reading, depth, layout.width, layout.height, 1)) return false;
    layout.tile_width = layout.width;
    TIFFGetFieldDefaulted(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &layout.tile_height);
    if (TIFFIsTiled(tiff)) TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout.tile_width);
    if (!TIFFIsTiled(tiff) && layout.tile_height > layout.height) layout.tile_height = layout.height;
    if (layout.tile_width - 1 > UINT16_MAX || layout.tile_height - 1 > UINT16_MAX)
        return reading_damaged(reading, "bad tiles");
    Picture *picture = &reading->picture;
    if (layout.samples == layout.colours) picture_fill(picture, 1);
    if (!read_tiles(reading, tiff, &layout)) return false;
    bool is_inverted = field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE;
    for (size_t i = 0; is_inverted && i < picture_texel_count(picture); i++)
        picture_set(picture, i, 0, picture_get(picture, i, 0) * vec4(-1, 0, 0, 1) + vec4(1, 0, 0, 0));
    if (layout.colours == 1) picture_spread_grey(picture);
    uint32_t turn = (field(tiff, TIFFTAG_ORIENTATION) - ORIENTATION_TOPLEFT) % 4 + ORIENTATION_TOPLEFT;
    if (turn == ORIENTATION_TOPRIGHT || turn == ORIENTATION_BOTRIGHT) picture_flip_across(picture);
    if (turn == ORIENTATION_BOTRIGHT || turn == ORIENTATION_BOTLEFT) picture_flip_down(picture);
    return true;
}

static bool read_image(Reading *reading, TIFF *tiff) {
    uint32_t colour = field(tiff, TIFFTAG_PHOTOMETRIC);
    TiffLayout layout = {.bits = field(tiff, TIFFTAG_BITSPERSAMPLE),
                         .samples = field(tiff, TIFFTAG_SAMPLESPERPIXEL),
                         .colours = colour == PHOTOMETRIC_RGB ? 3 : 1,
                         .is_float = field(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP,
                         .is_planar = field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    if (!TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout.width) ||
        !TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout.height))
        return refuse(reading);
    bool is_plain = layout.bits == 16 || (layout.is_float ? layout.bits == 32 || layout.bits == 64 : layout.bits == 8);
    if (is_plain && colour <= PHOTOMETRIC_RGB && layout.samples >= layout.colours)
        return read_samples(reading, tiff, layout);
    return reading_begin(reading, DEPTH_BYTES, layout.width, layout.height, 1) &&
           (TIFFReadRGBAImageOriented(tiff, layout.width, layout.height, reading->picture.texels, ORIENTATION_TOPLEFT,
                                      true) ||
            refuse(reading));
}

bool read_tiff(Reading *reading) {
    *first_problem = '\0';
    TIFFSetErrorHandler(note_problem);
    TIFFSetWarningHandler(NULL);
    InputCursor cursor = {.file = *reading->file};
    TIFF *tiff = TIFFClientOpen("", "rm", &cursor, read_bytes, write_nothing, seek, close_nothing, length, NULL, NULL);
    bool read = tiff ? read_image(reading, tiff) : refuse(reading);
    if (tiff) TIFFClose(tiff);
    return read;
}
