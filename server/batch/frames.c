// Each frame is cut out as a still and given to the image decoder. One of a GIF or a WebP may hold only what changes.
#include "server/batch/frames.h"

#include "renderer/assets/asset.h"
#include "renderer/base/limits.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>

enum {
    PNG_HEAD = 33,
    PNG_CHUNK_OVERHEAD = 12,
    APNG_CONTROL_SIZE = 26,
    APNG_DELAY_AT = 20,
    GIF_CONTROL = 0xF9,
    GIF_KEEPS_CANVAS = 1,
    WEBP_DURATION_AT = 12,
    GIF_HEAD = 13,
    GIF_IMAGE_HEAD = 10,
    RIFF_HEAD = 12,
    WEBP_FRAME_HEAD = 16
};

static Reader rest_of(const Frames *frames, size_t head) {
    Reader reader = {frames->file.bytes, frames->file.bytes + frames->file.size};
    reader_take(&reader, frames->at > head ? frames->at : head, 1);
    return reader;
}

static void read_up_to(Frames *frames, const char *at) { frames->at = (size_t)(at - frames->file.bytes); }

// Each cutter fills `still` with the next frame, or leaves it empty.

static void cut_png(Frames *frames, Buffer *still) {
    if (!memmem(frames->file.bytes, frames->file.size < 256 ? frames->file.size : 256, "acTL", 4)) {
        if (!frames->at) buffer_append(still, frames->file.bytes, frames->at = frames->file.size);
        return;
    }
    Reader reader = rest_of(frames, PNG_HEAD);
    for (;;) {
        uint32_t size = ntohl(reader_u32(&reader));
        const char *type = reader_take(&reader, (size_t)size + 8, 1);
        if (!type) break;
        bool numbered = size >= 4 && !memcmp(type, "fdAT", 4);
        if (numbered || !memcmp(type, "IDAT", 4)) {
            if (!still->size) buffer_append(still, frames->file.bytes, PNG_HEAD);
            buffer_put_u32(still, htonl(size - 4 * numbered));
            buffer_append(still, "IDAT", 4);
            buffer_append(still, type + 4 + 4 * numbered, size + 4 - 4 * numbered);
        } else if (still->size) {
            break;
        } else if (size == APNG_CONTROL_SIZE && !memcmp(type, "fcTL", 4)) {
            const uint8_t *delay = (const uint8_t *)type + 4 + APNG_DELAY_AT;
            int parts = delay[2] << 8 | delay[3];
            frames->seconds = (double)(delay[0] << 8 | delay[1]) / (parts ? parts : 100);
        }
        read_up_to(frames, reader.at);
    }
    if (still->size) buffer_append(still, "\0\0\0\0IEND\xAE\x42\x60\x82", PNG_CHUNK_OVERHEAD);
}

static void cut_jpeg(Frames *frames, Buffer *still) {
    Reader reader = rest_of(frames, 0);
    const char *next = memmem(reader.at, (size_t)(reader.end - reader.at), "\xFF\xD9\xFF\xD8", 4);
    read_up_to(frames, next ? next + 2 : reader.end);
    if (reader.at < reader.end) buffer_append(still, reader.at, (size_t)(frames->file.bytes + frames->at - reader.at));
}

static size_t gif_palette_size(uint8_t flags) { return flags & 0x80 ? (size_t)6 << (flags & 7) : 0; }

static void cut_gif(Frames *frames, Buffer *still) {
    if (frames->file.size < GIF_HEAD) return;
    size_t head = GIF_HEAD + gif_palette_size((uint8_t)frames->file.bytes[10]);
    Reader reader = rest_of(frames, head);
    const char *start = reader.at;
    for (bool is_image = false; !is_image;) {
        if (reader.failed || reader.at == reader.end || *reader.at == ';') return;
        is_image = *reader.at == ',';
        const uint8_t *block = reader_take(&reader, is_image ? GIF_IMAGE_HEAD : 2, 1), *length;
        if (block && is_image) reader_take(&reader, gif_palette_size(block[GIF_IMAGE_HEAD - 1]) + 1, 1);
        while ((length = reader_take(&reader, 1, 1)) && *length) {
            const uint8_t *body = reader_take(&reader, *length, 1);
            if (!body || !block || is_image || block[1] != GIF_CONTROL || *length != 4) continue;
            frames->seconds = (body[1] | body[2] << 8) / 100.0;
            frames->has_holes = (body[0] >> 2 & 7) == GIF_KEEPS_CANVAS;
        }
    }
    if (reader.failed) return;
    read_up_to(frames, reader.at);
    buffer_append(still, frames->file.bytes, head);
    buffer_append(still, start, (size_t)(reader.at - start));
    buffer_append(still, ";", 1);
}

// A frame's own chunks, behind the head of a still that may have alpha.
static void wrap_webp_frame(const char *frame, size_t size, Buffer *still) {
    static const char FEATURES[] = "WEBPVP8X\12\0\0\0\x10\0\0\0";
    enum { SIDES_AT = 6, SIDES_SIZE = 6 };
    buffer_append(still, "RIFF", 4);
    buffer_put_u32(still, (uint32_t)(sizeof FEATURES - 1 + SIDES_SIZE + size - WEBP_FRAME_HEAD));
    buffer_append(still, FEATURES, sizeof FEATURES - 1);
    buffer_append(still, frame + SIDES_AT, SIDES_SIZE);
    buffer_append(still, frame + WEBP_FRAME_HEAD, size - WEBP_FRAME_HEAD);
}

static uint32_t u24_at(const char *bytes) {
    uint32_t value = 0;
    memcpy(&value, bytes, 3);
    return value;
}

static void cut_webp(Frames *frames, Buffer *still) {
    bool is_first = !frames->at;
    Reader reader = rest_of(frames, RIFF_HEAD);
    frames->at = frames->file.size;
    for (const char *type; (type = reader_take(&reader, 4, 1));) {
        size_t size = reader_u32(&reader);
        const char *body = reader_take(&reader, size + size % 2, 1);
        if (!body || size < WEBP_FRAME_HEAD || memcmp(type, "ANMF", 4) != 0) continue;
        read_up_to(frames, reader.at);
        frames->left = 2 * u24_at(body);
        frames->top = 2 * u24_at(body + 3);
        frames->seconds = u24_at(body + WEBP_DURATION_AT) / 1000.0;
        return wrap_webp_frame(body, size, still);
    }
    if (is_first) buffer_append(still, frames->file.bytes, frames->file.size);
}

static void cut_rgba(Frames *frames, Buffer *still) {
    Reader reader = rest_of(frames, 0);
    size_t size = (size_t)frames->encoding.width * frames->encoding.height * 4;
    const char *pixels = reader_take(&reader, size, 1);
    if (pixels) buffer_append(still, pixels, size);
    read_up_to(frames, reader.at);
}

// The first frame gives the picture its size.
static bool make_room(Frames *frames, uint32_t width, uint32_t height, Error *error) {
    if (frames->pixels.size)
        return (frames->left + width <= frames->width && frames->top + height <= frames->height) ||
               error_set(error, ERROR_CONTENT, "%s: a frame lies outside the picture", frames->file.name);
    frames->width = frames->left + width;
    frames->height = frames->top + height;
    uint64_t count = (uint64_t)frames->width * frames->height;
    return limit_check(&limits.pixels, count, ERROR_CONTENT, frames->file.name, error) &&
           (buffer_grow_to(&frames->pixels, count * 4) || error_out_of_memory(error));
}

static void lay_texture(Frames *frames, const Texture *texture, TextureLayout layout) {
    for (uint32_t y = 0; y < layout.height; y++)
        for (uint32_t x = 0; x < layout.width; x++) {
            uint8_t *pixel =
                (uint8_t *)frames->pixels.bytes + 4 * ((size_t)(frames->top + y) * frames->width + frames->left + x);
            float texel[4];
            texture_read(texture, 0, 0, x, layout.height - 1 - y, texel);
            for (int channel = 0; channel < 4 && (texel[3] > 0 || !frames->has_holes); channel++)
                pixel[channel] = (uint8_t)rintf(255 * fminf(texel[channel], 1));
        }
}

static bool decode_image(Frames *frames, const Buffer *still, Error *error) {
    Assets *assets = assets_create(NULL, error);
    const File file = {.name = frames->file.name, .bytes = still->bytes, .size = still->size};
    const ImageAsset *image = assets ? assets_image(assets, &file, (ImageOptions){.no_mipmaps = true}, error) : NULL;
    TextureLayout layout = image ? texture_layout(image->texture) : (TextureLayout){};
    bool fits = image && make_room(frames, layout.width, layout.height, error);
    if (fits) lay_texture(frames, image->texture, layout);
    assets_destroy(assets);
    return fits;
}

static bool decode_rgba(Frames *frames, const Buffer *still, Error *error) {
    return make_room(frames, frames->encoding.width, frames->encoding.height, error) &&
           memcpy(frames->pixels.bytes, still->bytes, still->size);
}

static const struct {
    void (*cut)(Frames *frames, Buffer *still);
    bool (*decode)(Frames *frames, const Buffer *still, Error *error);
} READERS[FORMAT_COUNT] = {
    [FORMAT_PNG] = {cut_png, decode_image},   [FORMAT_APNG] = {cut_png, decode_image},
    [FORMAT_JPEG] = {cut_jpeg, decode_image}, [FORMAT_MJPEG] = {cut_jpeg, decode_image},
    [FORMAT_GIF] = {cut_gif, decode_image},   [FORMAT_WEBP] = {cut_webp, decode_image},
    [FORMAT_RGBA] = {cut_rgba, decode_rgba},
};

bool frames_cut(Frames *frames, Buffer *still) {
    still->size = 0;
    READERS[frames->encoding.format].cut(frames, still);
    return still->size && !still->failed;
}

bool frames_next(Frames *frames, Error *error) {
    Buffer still = {};
    bool decoded = frames_cut(frames, &still) && READERS[frames->encoding.format].decode(frames, &still, error);
    if (still.failed) error_out_of_memory(error);
    buffer_destroy(&still);
    return decoded;
}

void frames_destroy(Frames *frames) { buffer_destroy(&frames->pixels); }
