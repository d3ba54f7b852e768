// Reads a TIFF's first image through libtiff.
#include "renderer/import/image/picture.h"

#include "renderer/import/input.h"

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

// libtiff multiplies colours by an alpha that is not marked as applied already, and textures often keep a mask there.
static void keep_alpha_straight(TIFF *tiff) {
    uint16_t count, *kinds;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || !count) return;
    kinds[0] = EXTRASAMPLE_ASSOCALPHA;
}

bool picture_read_tiff(const File *file, Picture *picture, Error *error) {
    TIFFSetErrorHandler(note_problem);
    TIFFSetWarningHandler(NULL);
    InputCursor cursor = {*file};
    TIFF *tiff = TIFFClientOpen("", "rm", &cursor, read_bytes, write_nothing, seek, close_nothing, length, NULL, NULL);
    uint32_t width, height;
    if (tiff && TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width) && TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height)) {
        if (!picture_check_size(file, width, height, error)) return false;
        if (!picture_replace(picture, picture_create(&(Picture){}, width, height, 1))) return false;
        keep_alpha_straight(tiff);
        if (TIFFReadRGBAImageOriented(tiff, width, height, picture->texels, ORIENTATION_TOPLEFT, true)) return true;
    }
    return input_refuse(file, error, "the TIFF is damaged or truncated, or of a variant that cannot be read (%s)",
                        first_problem);
}
