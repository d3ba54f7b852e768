// libjpeg-turbo compresses the segments that have changed as one narrow picture, in which they lie below one another.
#include "renderer/encode/jpeg.h"

#include "renderer/encode/planes.h"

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
    MOST_SEGMENTS_AT_ONCE = 128,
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

    const Piece *piece;
    JpegSegments *segments;
    PlaneFormat format;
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
    library->input_components = 3;
    library->in_color_space = JCS_YCbCr;
    jpeg_set_defaults(library);
    library->raw_data_in = true;
    jpeg_set_quality(library, encoding->quality, true);
    library->dct_method = encoding->quality <= FAST_DCT_MAX_QUALITY ? JDCT_FASTEST : JDCT_ISLOW;
    library->comp_info[0].h_samp_factor = library->comp_info[0].v_samp_factor = (int)block_side(encoding) / 8;
}

// A still has room for one segment, and an animation for all.
static Planes planes_of(const JpegWork *work, size_t room) {
    return planes_in(work->segments->planes + room * planes_size(work->format, work->width, work->height), work->format,
                     work->width, work->height);
}

// False if the room already held the same.
static bool convert_segment(const JpegWork *work, uint32_t segment, size_t room) {
    const Encoding *encoding = work->piece->encoding;
    size_t left = (size_t)(segment % work->across) * work->width, top = (size_t)(segment / work->across) * work->height;
    PixelRows rows = {.first = work->piece->pixels + 4 * (top * encoding->width + left),
                      .pitch = 4 * (size_t)encoding->width,
                      .width = work->width,
                      .height = encoding->height - (uint32_t)top};
    Planes planes = planes_of(work, room);
    size_t size = planes_size(work->format, work->width, work->height);
    for (size_t at = size; work->across > 1 && at < 2 * size; at += 64) __builtin_prefetch(planes.luma + at, 1, 2);
    return planes_fill(&planes, work->format, &rows, work->height);
}

static void write_segment(JpegWork *work, size_t room) {
    Planes planes = planes_of(work, room);
    JSAMPROW rows[3][2 * DCTSIZE];
    for (size_t y = 0; y < work->height; y++) rows[0][y] = planes.luma + y * planes.luma_pitch;
    for (size_t y = 0; y < DCTSIZE; y++) {
        rows[1][y] = planes.blue + y * planes.chroma_pitch;
        rows[2][y] = planes.red + y * planes.chroma_pitch;
    }
    jpeg_write_raw_data(&work->library, (JSAMPARRAY[]){rows[0], rows[1], rows[2]}, work->height);
}

static void start_picture(JpegWork *work, uint32_t height, Buffer *out) {
    work->written = out;
    work->library.image_width = work->width;
    work->library.image_height = height;
    jpeg_start_compress(&work->library, true);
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
    start_picture(work, work->height * work->waiting_count, &work->column);
    for (uint32_t i = 0; i < work->waiting_count; i++) write_segment(work, work->waiting[i]);
    jpeg_finish_compress(&work->library);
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

static uint32_t segment_count(const JpegWork *work) {
    return work->across * ((work->piece->encoding->height + work->height - 1) / work->height);
}

static bool has_changed(const JpegWork *work, uint32_t segment) {
    uint32_t top = segment / work->across * work->height, rows = work->piece->encoding->height - top;
    if (!changes_touch(work->piece->changes, segment % work->across * work->width, top, work->width,
                       rows < work->height ? rows : work->height))
        return false;
    // A tile that is drawn again often comes out the same in part, or even all over.
    return convert_segment(work, segment, segment) || !work->segments->are_whole;
}

static bool encode_in_segments(JpegWork *work, Buffer *out) {
    JpegSegments *segments = work->segments;
    uint32_t count = segment_count(work);
    if (!segments->coded && !(segments->coded = calloc(count, sizeof *segments->coded))) return false;
    segments->count = count;
    work->library.restart_in_rows = 1;
    for (uint32_t i = 0; i < count; i++) {
        if (has_changed(work, i)) work->waiting[work->waiting_count++] = i;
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
    start_picture(work, work->piece->encoding->height, out);
    for (uint32_t i = 0; i < segment_count(work); i++) {
        convert_segment(work, i, 0);
        write_segment(work, 0);
    }
    jpeg_finish_compress(&work->library);
    return true;
}

bool jpeg_encode(const Piece *piece, JpegSegments *segments, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    bool is_still = encoding->frames == 1;
    JpegWork work = {.piece = piece,
                     .segments = segments,
                     .format = {.is_subsampled = block_side(encoding) > DCTSIZE,
                                .has_full_range = true,
                                .flattens = encoding->transparent},
                     .width = is_still ? encoding->width : segment_width(encoding),
                     .height = block_side(encoding)};
    work.across = encoding->width / work.width;
    if (!segments->planes)
        segments->planes =
            calloc(is_still ? 1 : segment_count(&work), planes_size(work.format, work.width, work.height));
    bool done = segments->planes && encode_or_escape(&work, out);
    segments->are_whole = done && !out->failed;
    jpeg_destroy_compress(&work.library);
    buffer_destroy(&work.column);
    return done;
}

void jpeg_segments_destroy(JpegSegments *segments) {
    for (size_t i = 0; i < segments->count; i++) buffer_destroy(&segments->coded[i]);
    free(segments->coded);
    free(segments->planes);
    buffer_destroy(&segments->head);
}
