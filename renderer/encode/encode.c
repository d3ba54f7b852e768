// The formats, and what each can hold.
#include "renderer/encode/piece.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const FormatInfo FORMATS[FORMAT_COUNT] = {
    [FORMAT_PNG] = {"png", NULL, "image/png", true, true, 65535},
    [FORMAT_JPEG] = {"jpeg", "jpg", "image/jpeg", false, false, 65500},
    [FORMAT_MJPEG] = {"mjpeg", "mjpg", "video/x-motion-jpeg", true, false, 65500},
    [FORMAT_APNG] = {"apng", NULL, "image/apng", true, true, 65535},
    [FORMAT_WEBP] = {"webp", NULL, "image/webp", true, true, 16383},
    [FORMAT_GIF] = {"gif", NULL, "image/gif", true, true, 65535},
    [FORMAT_RGBA] = {"rgba", "raw", "application/octet-stream", true, true, 65535},
};

// Browsers slow a GIF or WebP frame of 10 ms or less to 100 ms, which bounds the rates from above. The width of the
// delay field bounds them from below.
static const struct {
    double low, high;
} RATES[FORMAT_COUNT] = {
    [FORMAT_PNG] = {0.001, 65535}, [FORMAT_APNG] = {0.001, 65535}, [FORMAT_WEBP] = {0.001, 90},
    [FORMAT_GIF] = {0.002, 50},    [FORMAT_MJPEG] = {0, INFINITY}, [FORMAT_RGBA] = {0, INFINITY},
};

// The codecs count bytes in an int.
enum { MAX_PIXELS = 1 << 28 };

Format format_find(const char *name) {
    Format format = 0;
    for (; format < FORMAT_COUNT; format++) {
        const FormatInfo *info = &FORMATS[format];
        if (!strcasecmp(name, info->name) || (info->alias && !strcasecmp(name, info->alias))) break;
    }
    return format;
}

static bool check_size(const Encoding *encoding, Error *error) {
    const FormatInfo *info = &FORMATS[encoding->format];
    if (encoding->width > info->max_side || encoding->height > info->max_side)
        error_set(error, ERROR_REQUEST, "%s holds at most %u pixels along a side", info->name, info->max_side);
    else if ((uint64_t)encoding->width * encoding->height > MAX_PIXELS)
        error_set(error, ERROR_REQUEST, "%s holds at most %d pixels in a frame", info->name, MAX_PIXELS);
    else
        return true;
    return error_point_to(error, encoding->width >= encoding->height ? "/width" : "/height");
}

static bool check_length(const Encoding *encoding, Error *error) {
    const FormatInfo *info = &FORMATS[encoding->format];
    if (encoding->frames != 1 && !info->animates)
        error_set(error, ERROR_REQUEST, "%s holds one frame; mjpeg, apng, webp, gif and rgba hold more", info->name);
    else if (!encoding->frames && encoding->format != FORMAT_MJPEG && encoding->format != FORMAT_RGBA)
        error_set(error, ERROR_REQUEST, "%s needs a number of frames", info->name);
    else
        return true;
    return error_point_to(error, "/frames");
}

static bool check_rate(const Encoding *encoding, Error *error) {
    double low = RATES[encoding->format].low, high = RATES[encoding->format].high;
    if (encoding->frames == 1 || (encoding->fps >= low && encoding->fps <= high)) return true;
    error_set(error, ERROR_REQUEST, "%s plays at %g to %g frames a second, not %g%s", FORMATS[encoding->format].name,
              low, high, encoding->fps, high < 100 && encoding->fps > high ? "; apng can go faster" : "");
    return error_point_to(error, "/fps");
}

bool encode_check(const Encoding *encoding, Error *error) {
    return check_size(encoding, error) && check_length(encoding, error) && check_rate(encoding, error);
}

PixelBox piece_box(const Piece *piece) {
    return piece->difference ? piece->difference->box
                             : (PixelBox){.width = piece->encoding->width, .height = piece->encoding->height};
}

uint32_t piece_ticks(const Piece *piece, double ticks_per_second) {
    double ticks_per_frame = ticks_per_second / piece->encoding->fps;
    return (uint32_t)(round((piece->index + 1.0) * ticks_per_frame) - round(piece->index * ticks_per_frame));
}

bool encode_streams(const Encoding *encoding) { return encoding->format != FORMAT_WEBP || encoding->frames == 1; }

bool encode_finish(const Encoding *encoding, uint64_t file_size, void *head, Error *error) {
    if (encode_streams(encoding)) return true;
    if (file_size > UINT32_MAX) return error_set(error, ERROR_REQUEST, "a webp file holds at most 4 GB");
    uint32_t size = (uint32_t)file_size - ENCODE_HEAD_SIZE;
    memcpy(head, "RIFF", 4); // NOLINT(bugprone-not-null-terminated-result): a tag, not a string.
    memcpy((char *)head + 4, &size, sizeof size);
    return true;
}
