// JPEG, through libjpeg-turbo.
#include "renderer/encode/piece.h"

#include <stdlib.h>
#include <turbojpeg.h>

// Above this, colour is kept at full resolution.
enum { SUBSAMPLED_MAX_QUALITY = 90 };

static uint8_t *over_black(const uint8_t *pixels, size_t count) {
    uint8_t *flat = malloc(4 * count);
    for (size_t i = 0; flat && i < 4 * count; i++) flat[i] = (uint8_t)((pixels[i] * pixels[i | 3] + 127) / 255);
    return flat;
}

static bool compress(const Encoding *encoding, const uint8_t *pixels, Buffer *out) {
    tjhandle compressor = tjInitCompress();
    if (!compressor) return false;
    unsigned char *jpeg = NULL;
    unsigned long size = 0;
    int sampling = encoding->quality <= SUBSAMPLED_MAX_QUALITY ? TJSAMP_420 : TJSAMP_444;
    bool done = !tjCompress2(compressor, pixels, (int)encoding->width, 0, (int)encoding->height, TJPF_RGBX, &jpeg,
                             &size, sampling, encoding->quality, 0);
    if (done) buffer_append(out, jpeg, size);
    tjFree(jpeg);
    tjDestroy(compressor);
    return done;
}

bool jpeg_encode(const Piece *piece, Buffer *out) {
    if (!piece->encoding->transparent) return compress(piece->encoding, piece->pixels, out);
    uint8_t *flat = over_black(piece->pixels, piece->pixel_count);
    bool done = flat && compress(piece->encoding, flat, out);
    free(flat);
    return done;
}
