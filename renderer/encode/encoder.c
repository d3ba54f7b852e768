// Encoding a frame as a job: a task for each strip of a PNG, or one task for any other format.
#include "renderer/encode/jpeg.h"
#include "renderer/encode/png.h"

#include <stdlib.h>

struct Encoder {
    Job job;
    Encoding encoding;
    Piece piece;
    Buffer *out;
    const PictureChanges *changes;
    bool begun, finished, alpha;
    JpegSegments segments;
    size_t strip_count; // 0 unless it is a PNG.
    Strip strips[];
};

static bool is_png(Format format) { return format == FORMAT_PNG || format == FORMAT_APNG; }

static bool encode_whole(Encoder *encoder) {
    const Piece *piece = &encoder->piece;
    switch (encoder->encoding.format) {
    case FORMAT_WEBP: return webp_encode(piece, encoder->out);
    case FORMAT_GIF: return gif_encode(piece, encoder->out);
    case FORMAT_RGBA: buffer_append(encoder->out, piece->pixels, piece->pixel_count * 4); return true;
    default: return jpeg_encode(piece, &encoder->segments, encoder->out);
    }
}

static void run_out(Job *job) {
    Error error = {};
    error_out_of_memory(&error);
    job_stop(job, &error);
}

static void run(Job *job, size_t task, Workspace *workspace) {
    Encoder *encoder = (Encoder *)job;
    bool done = encoder->strip_count
                    ? strip_compress(&encoder->piece, encoder->alpha, task, workspace, &encoder->strips[task])
                    : encode_whole(encoder);
    if (!done) run_out(job);
}

static size_t advance(Job *job) {
    Encoder *encoder = (Encoder *)job;
    if (!encoder->begun) {
        encoder->begun = true;
        bool alpha = encoder->strip_count && png_needs_alpha(&encoder->piece);
        if (alpha != encoder->alpha) encoder->piece.changes = NULL;
        encoder->alpha = alpha;
        return encoder->strip_count ? encoder->strip_count : 1;
    }
    if (encoder->strip_count) png_assemble(&encoder->piece, encoder->alpha, encoder->strips, encoder->out);
    if (encoder->out->failed) run_out(job);
    encoder->finished = !job->stop;
    return 0;
}

Encoder *encoder_create(const Encoding *encoding, Error *error) {
    size_t count = is_png(encoding->format) ? strip_count(encoding) : 0;
    Encoder *encoder = calloc(1, sizeof *encoder + count * sizeof *encoder->strips);
    if (!encoder) {
        error_out_of_memory(error);
        return NULL;
    }
    encoder->encoding = *encoding;
    encoder->strip_count = count;
    return encoder;
}

Job *encoder_begin(Encoder *encoder, uint32_t index, const uint8_t *pixels, const Difference *difference, Buffer *out) {
    const Encoding *encoding = &encoder->encoding;
    encoder->job = (Job){advance, run};
    encoder->piece = (Piece){.encoding = encoding,
                             .index = index,
                             .pixels = pixels,
                             .pixel_count = (size_t)encoding->width * encoding->height,
                             .first = index == 0,
                             .last = index + 1 == encoding->frames,
                             .changes = encoder->finished ? encoder->changes : NULL,
                             .difference = difference};
    encoder->out = out;
    encoder->begun = encoder->finished = false;
    return &encoder->job;
}

void encoder_follow(Encoder *encoder, const PictureChanges *changes) { encoder->changes = changes; }

void encoder_destroy(Encoder *encoder) {
    if (!encoder) return;
    jpeg_segments_destroy(&encoder->segments);
    for (size_t i = 0; i < encoder->strip_count; i++) buffer_destroy(&encoder->strips[i].deflated);
    free(encoder);
}
