// RGBA8 frames to the bytes of a picture, an animation or a stream.
//
// Each frame becomes a piece, on any thread and in any order, and the pieces joined in order are the file: the first
// carries the header and the last the trailer. Only animated WebP needs a last step.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/job.h"
#include "renderer/formats/changes.h"

typedef enum Format {
    FORMAT_PNG, // With several frames it is an APNG.
    FORMAT_JPEG,
    FORMAT_MJPEG, // Each piece is one whole JPEG; multipart framing is the caller's.
    FORMAT_APNG,
    FORMAT_WEBP, // Lossless at quality 100.
    FORMAT_GIF,
    FORMAT_RGBA,
    FORMAT_COUNT,
} Format;

typedef struct FormatInfo {
    const char *name;       // As in a request, and the usual file extension.
    const char *alias;      // Another extension, or NULL.
    const char *media_type; // Of the joined pieces.
    bool animates, has_alpha;
    uint32_t max_side;
} FormatInfo;

extern const FormatInfo FORMATS[FORMAT_COUNT];

// By name or alias, in any letter case. FORMAT_COUNT when there is none.
Format format_find(const char *name);

typedef struct Encoding {
    Format format;
    uint32_t width, height;
    uint32_t frames; // 0 is endless, which only mjpeg and rgba can be.
    double fps;
    int quality;      // 1 to 100.
    bool transparent; // False promises that every alpha is 255.
} Encoding;

// Refuses, as ERROR_REQUEST with a pointer to the field, what the format cannot hold: too long a side, several frames
// of jpeg, a frame rate that GIF cannot play. Call it before rendering; the rest assumes that it passed.
bool encode_check(const Encoding *encoding, Error *error);

// Appends a PNG of one picture. A program that needs no more than this loads none of the other codecs.
bool encode_png(const Encoding *encoding, const uint8_t *pixels, Buffer *out, Error *error);

// A job, whose tasks threads can share, that appends frame `index`'s piece. `pixels` is width x height sRGB texels, top
// row first, with straight alpha; formats without alpha show them over black. Animations loop for ever. An encoder does
// one frame at a time, and keeps its memory between them. `pixels` and `out` must last until the job is over.
typedef struct Encoder Encoder;
Encoder *encoder_create(const Encoding *encoding, Error *error);
typedef struct Difference Difference; // Optional: see difference.h.
Job *encoder_begin(Encoder *encoder, uint32_t index, const uint8_t *pixels, const Difference *difference, Buffer *out);
// From now on, `changes` says how each frame differs from the last one given, whose work is then used again. The
// bytes are the same either way.
void encoder_follow(Encoder *encoder, const PictureChanges *changes);
// Takes NULL.
void encoder_destroy(Encoder *encoder);

// False when the file begins with its own length, as an animated WebP does. Then, once every piece is made, pass the
// file's first ENCODE_HEAD_SIZE bytes through encode_finish, in memory or by rewriting the start of a file.
bool encode_streams(const Encoding *encoding);
enum { ENCODE_HEAD_SIZE = 8 };
bool encode_finish(const Encoding *encoding, uint64_t file_size, void *head, Error *error);
