// libjpeg-turbo compresses the segments that have changed as one narrow picture, in which they lie below one another.
#include "renderer/encode/jpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

enum {
    SUBSAMPLED_MAX_QUALITY = 90, // Above this, colour is kept at full resolution,
    FAST_DCT_MAX_QUALITY = 95,   // and above this, the transform's rounding would show.
    // Each segment costs about five bytes.
    NARROWEST_SEGMENT = 128,
    MOST_SEGMENTS_AT_ONCE = 512,
    MARKER = 0xff,
    START_OF_FRAME = 0xc0,
    START_OF_SCAN = 0xda,
};

typedef struct JpegWork {
    struct jpeg_error_mgr errors; // First, so that the library's callbacks can find the rest.
    jmp_buf escape;
    struct jpeg_compress_struct library;
    struct jpeg_destination_mgr destination;
    Buffer *written, column;
    uint8_t *flattened; // A row over black.

    const Piece *piece;
    JpegSegments *segments;
    uint32_t width, height, across; // Of a segment, and how many there are to a row.
    uint32_t waiting[MOST_SEGMENTS_AT_ONCE], waiting_count;
} JpegWork;

static void fail(j_common_ptr library) { longjmp(((JpegWork *)library->err)->escape, 1); }

static boolean give_room(j_compress_ptr library) {
    enum { ROOM = 32 << 10 };
    library->dest->free_in_buffer = ROOM;
    if (!(library->dest->next_output_byte = buffer_extend(((JpegWork *)library->err)->written, ROOM)))
        fail((j_common_ptr)library);
    return true;
}

static void start_output(j_compress_ptr library) { give_room(library); }
static void end_output(j_compress_ptr library) {
    ((JpegWork *)library->err)->written->size -= library->dest->free_in_buffer;
}

static uint32_t block_side(const Encoding *encoding) { return encoding->quality <= SUBSAMPLED_MAX_QUALITY ? 16 : 8; }

static void start_library(JpegWork *work) {
    const Encoding *encoding = work->piece->encoding;
    j_compress_ptr library = &work->library;
    library->err = jpeg_std_error(&work->errors);
    work->errors.error_exit = fail;
    jpeg_create_compress(library);
    work->destination = (struct jpeg_destination_mgr){
        .init_destination = start_output, .empty_output_buffer = give_room, .term_destination = end_output};
    library->dest = &work->destination;
    library->input_components = 4;
    library->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(library);
    jpeg_set_quality(library, encoding->quality, true);
    library->dct_method = encoding->quality <= FAST_DCT_MAX_QUALITY ? JDCT_FASTEST : JDCT_ISLOW;
    library->comp_info[0].h_samp_factor = library->comp_info[0].v_samp_factor = (int)block_side(encoding) / 8;
}

// Rows below the picture repeat its last.
static void write_rows(JpegWork *work, uint32_t segment) {
    enum { ROWS_AT_ONCE = 16 };
    const Encoding *encoding = work->piece->encoding;
    size_t left = segment % work->across * work->width, top = segment / work->across * work->height,
           size = 4 * (size_t)work->width;
    for (size_t y = top, count; y < top + work->height; y += count) {
        JSAMPROW rows[ROWS_AT_ONCE];
        count = work->flattened ? 1 : top + work->height - y < ROWS_AT_ONCE ? top + work->height - y : ROWS_AT_ONCE;
        for (size_t i = 0; i < count; i++) {
            size_t row = y + i < encoding->height ? y + i : encoding->height - 1;
            rows[i] = (JSAMPROW)work->piece->pixels + 4 * (row * encoding->width + left);
            for (size_t ahead = 0; work->across > 1 && ahead < size; ahead += 64)
                __builtin_prefetch(rows[i] + size + ahead, 0, 2);
        }
        for (size_t i = 0; work->flattened && i < size; i++)
            work->flattened[i] = (uint8_t)((rows[0][i] * rows[0][i | 3] + 127) / 255);
        jpeg_write_scanlines(&work->library, work->flattened ? &work->flattened : rows, (JDIMENSION)count);
    }
}

static void compress_waiting(JpegWork *work, Buffer *out) {
    work->written = out;
    work->library.image_width = work->width;
    work->library.image_height = work->height * work->waiting_count;
    jpeg_start_compress(&work->library, true);
    for (uint32_t i = 0; i < work->waiting_count; i++) write_rows(work, work->waiting[i]);
    jpeg_finish_compress(&work->library);
}

// Keeps the column's head, with the size of the whole frame. Returns where it ends.
static const uint8_t *keep_head(JpegWork *work) {
    const Encoding *encoding = work->piece->encoding;
    uint8_t *start = (uint8_t *)work->column.bytes, *at = start + 2;
    for (bool last = false; !last; at += 2 + (at[2] << 8 | at[3])) {
        uint8_t size[] = {encoding->height >> 8, encoding->height, encoding->width >> 8, encoding->width};
        if (at[1] == START_OF_FRAME) memcpy(at + 5, size, sizeof size);
        last = at[1] == START_OF_SCAN;
    }
    if (!work->segments->head.size) buffer_append(&work->segments->head, start, (size_t)(at - start));
    return at;
}

// A marker ends each segment. Within one, a zero follows any byte that looks like a marker.
static void renew_waiting(JpegWork *work) {
    work->column.size = 0;
    compress_waiting(work, &work->column);
    const uint8_t *from = keep_head(work);
    for (uint32_t i = 0; i < work->waiting_count; i++) {
        const uint8_t *end = rawmemchr(from, MARKER);
        while (!end[1]) end = rawmemchr(end + 2, MARKER);
        Buffer *coded = &work->segments->coded[work->waiting[i]];
        coded->size = 0;
        buffer_append(coded, from, (size_t)(end - from));
        from = end + 2;
    }
    work->waiting_count = 0;
}

static void join_segments(const JpegSegments *segments, Buffer *out) {
    buffer_append(out, segments->head.bytes, segments->head.size);
    out->failed |= segments->head.failed;
    for (size_t i = 0; i < segments->count; i++) {
        buffer_append(out, segments->coded[i].bytes, segments->coded[i].size);
        buffer_append(out, (uint8_t[]){MARKER, i + 1 < segments->count ? JPEG_RST0 + i % 8 : JPEG_EOI}, 2);
        out->failed |= segments->coded[i].failed;
    }
}

// Segments must divide a row evenly, into whole blocks.
static uint32_t segment_width(const Encoding *encoding) {
    for (uint32_t width = NARROWEST_SEGMENT; width < encoding->width; width += block_side(encoding))
        if (encoding->width % width == 0) return width;
    return encoding->width;
}

static bool encode_in_segments(JpegWork *work, Buffer *out) {
    const Encoding *encoding = work->piece->encoding;
    JpegSegments *segments = work->segments;
    work->width = segment_width(encoding);
    work->height = block_side(encoding);
    work->across = encoding->width / work->width;
    work->library.restart_in_rows = 1;
    size_t count = (size_t)work->across * ((encoding->height + work->height - 1) / work->height);
    if (!segments->coded && !(segments->coded = calloc(count, sizeof *segments->coded))) return false;
    segments->count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t top = i / work->across * work->height, rows = encoding->height - top;
        if (changes_touch(work->piece->changes, i % work->across * work->width, top, work->width,
                          rows < work->height ? rows : work->height))
            work->waiting[work->waiting_count++] = i;
        if (work->waiting_count == MOST_SEGMENTS_AT_ONCE) renew_waiting(work);
    }
    if (work->waiting_count) renew_waiting(work);
    join_segments(segments, out);
    return true;
}

static bool encode_or_escape(JpegWork *work, Buffer *out) {
    if (setjmp(work->escape)) return false;
    start_library(work);
    if (work->piece->encoding->frames != 1) return encode_in_segments(work, out);
    work->waiting_count = 1;
    compress_waiting(work, out);
    return true;
}

bool jpeg_encode(const Piece *piece, JpegSegments *segments, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    JpegWork work = {
        .piece = piece, .segments = segments, .width = encoding->width, .height = encoding->height, .across = 1};
    if (encoding->transparent && !(work.flattened = malloc(4 * (size_t)encoding->width))) return false;
    bool done = encode_or_escape(&work, out);
    jpeg_destroy_compress(&work.library);
    buffer_destroy(&work.column);
    free(work.flattened);
    return done;
}

void jpeg_segments_destroy(JpegSegments *segments) {
    for (size_t i = 0; i < segments->count; i++) buffer_destroy(&segments->coded[i]);
    free(segments->coded);
    buffer_destroy(&segments->head);
}
