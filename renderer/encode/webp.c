// WebP. libwebp compresses each frame as a still, whose chunks are then wrapped as an animation frame. Its own
// animation encoder would hold every frame in memory, use one thread, and merge frames that look alike.
#include "renderer/encode/piece.h"

#include "renderer/encode/planes.h"

#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

enum {
    RIFF_HEAD_SIZE = 12,
    FEATURES_SIZE = 8 + 10, // The VP8X chunk.
    FEATURE_ANIMATION = 0x02,
    FEATURE_ALPHA = 0x10,
    FRAME_REPLACES_CANVAS = 0x02,
};

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    Buffer *out = picture->custom_ptr;
    buffer_append(out, bytes, size);
    return !out->failed;
}

// Gives their memory.
static uint8_t *lend_planes(const Piece *piece, WebPPicture *picture) {
    static const PlaneFormat FORMAT = {.is_subsampled = true};
    PixelBox box = piece_box(piece);
    uint32_t width = box.width, height = box.height, rows = height + height % 2;
    uint8_t *memory = malloc(planes_size(FORMAT, width, rows));
    if (!memory) return NULL;
    Planes planes = planes_in(memory, FORMAT, width, rows);
    planes_fill(&planes, FORMAT,
                &(PixelRows){.first = piece_pixel(piece, box.left, box.top),
                             .pitch = 4 * (size_t)piece->encoding->width,
                             .width = width,
                             .height = height},
                rows);
    picture->y = planes.luma;
    picture->u = planes.blue;
    picture->v = planes.red;
    picture->y_stride = (int)planes.luma_pitch;
    picture->uv_stride = (int)planes.chroma_pitch;
    return memory;
}

static bool compress(const Piece *piece, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) return false;
    config.quality = (float)encoding->quality;
    config.method = 2; // About three times as fast as the default, for files a few per cent larger.
    if (encoding->frames != 1) {
        // One quantiser for the whole frame spares a quarter of the time. A lower quality then gives the same error.
        config.segments = 1;
        config.sns_strength = 0;
        config.quality *= 0.96f;
    }
    if (encoding->quality == 100 && !WebPConfigLosslessPreset(&config, 1)) return false;
    picture.use_argb = config.exact = config.lossless;
    PixelBox box = piece_box(piece);
    picture.width = (int)box.width;
    picture.height = (int)box.height;
    picture.writer = append;
    picture.custom_ptr = out;
    uint8_t *planes = config.lossless || encoding->transparent ? NULL : lend_planes(piece, &picture);
    bool done =
        (planes || WebPPictureImportRGBA(&picture, piece_pixel(piece, box.left, box.top), 4 * (int)encoding->width)) &&
        WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    free(planes);
    return done;
}

static void put_u24(Buffer *out, uint32_t value) { buffer_append(out, &value, 3); }

static void put_size(uint32_t width, uint32_t height, Buffer *out) {
    put_u24(out, width - 1);
    put_u24(out, height - 1);
}

static void begin_chunk(Buffer *out, const char *type, size_t size) {
    buffer_append(out, type, 4);
    buffer_put_u32(out, (uint32_t)size);
}

static void put_head(const Encoding *encoding, Buffer *out) {
    begin_chunk(out, "RIFF", 0); // encode_finish fills in the size.
    buffer_append(out, "WEBP", 4);
    begin_chunk(out, "VP8X", 10);
    buffer_put_u32(out, FEATURE_ANIMATION | (encoding->transparent ? FEATURE_ALPHA : 0));
    put_size(encoding->width, encoding->height, out);
    begin_chunk(out, "ANIM", 6);
    buffer_append(out, (uint8_t[6]){}, 6); // A clear background, and an endless loop.
}

static void put_frame(const Piece *piece, const Buffer *still, Buffer *out) {
    size_t skipped = RIFF_HEAD_SIZE + (memcmp(still->bytes + RIFF_HEAD_SIZE, "VP8X", 4) ? 0 : FEATURES_SIZE);
    begin_chunk(out, "ANMF", 16 + still->size - skipped);
    PixelBox box = piece_box(piece);
    put_u24(out, box.left / 2);
    put_u24(out, box.top / 2);
    put_size(box.width, box.height, out);
    put_u24(out, piece_ticks(piece, 1000));
    buffer_append(out, &(uint8_t){FRAME_REPLACES_CANVAS}, 1);
    buffer_append(out, still->bytes + skipped, still->size - skipped);
}

bool webp_encode(const Piece *piece, Buffer *out) {
    if (piece->encoding->frames == 1) return compress(piece, out);
    Buffer still = {};
    bool done = compress(piece, &still);
    if (done && piece->first) put_head(piece->encoding, out);
    if (done) put_frame(piece, &still, out);
    buffer_destroy(&still);
    return done;
}
