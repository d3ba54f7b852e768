// Reads a JPEG through libjpeg-turbo, whose exact transform gives the same bytes on every processor.
#include "renderer/import/image/reader.h"

#include <turbojpeg.h>

static bool refuse(Reading *reading, tjhandle decoder) {
    const char *reason = tjGetErrorStr2(decoder);
    return strstr(reason, "Premature end") ? reading_truncated(reading) : reading_damaged(reading, reason);
}

// The library paints what is missing grey, and only warns. Stray bytes and odd markers harm no pixel.
static bool is_harmless(tjhandle decoder) {
    const char *reason = tjGetErrorStr2(decoder);
    return tjGetErrorCode(decoder) == TJERR_WARNING && !strcasestr(reason, "premature end") && !strstr(reason, "bad ");
}

// Adobe's programs store each ink inverted.
static void inks_to_light(Picture *picture) {
    for (size_t i = 0, count = picture_texel_count(picture); i < count; i++) {
        Vec4 inks = picture_get(picture, i, 0);
        picture_set(picture, i, 0, vec3_extend(inks.xyz * inks.w, 1));
    }
}

static bool decode(Reading *reading, tjhandle decoder) {
    const uint8_t *bytes = (const uint8_t *)reading->file->bytes;
    size_t size = reading->file->size;
    int width = 0, height = 0, subsampling = 0, space = 0;
    // The header of a rare subsampling is read whole and then refused, though the picture can be decoded.
    if (tjDecompressHeader3(decoder, bytes, size, &width, &height, &subsampling, &space) && !width)
        return memmem(bytes, size, "\xFF\xD9", 2) ? refuse(reading, decoder) : reading_truncated(reading);
    if (!reading_begin(reading, DEPTH_BYTES, (uint64_t)width, (uint64_t)height, 1)) return false;
    bool is_inks = space == TJCS_CMYK || space == TJCS_YCCK;
    if (tjDecompress2(decoder, bytes, size, reading->picture.texels, width, 0, height, is_inks ? TJPF_CMYK : TJPF_RGBA,
                      TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) &&
        !is_harmless(decoder))
        return refuse(reading, decoder);
    if (is_inks) inks_to_light(&reading->picture);
    return true;
}

bool read_jpeg(Reading *reading) {
    tjhandle decoder = tjInitDecompress();
    bool read = decoder && decode(reading, decoder);
    if (decoder) tjDestroy(decoder);
    return read;
}
