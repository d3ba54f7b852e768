// libjpeg-turbo compresses the segments that have changed as one narrow picture, in which they lie below one another.
#include "renderer/encode/jpeg.h"

#include "renderer/encode/cosines.h"
#include "renderer/encode/planes.h"

#include <isa-l/crc64.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include <jpeglib.h>

enum {
    SUBSAMPLED_MAX_QUALITY = 90, // Above this, colour is kept at full resolution.
    // Each segment costs about five bytes.
    NARROWEST_SEGMENT = 128,
    MOST_SEGMENTS_AT_ONCE = 32, // Their planes stay in the second-level cache.
    MARKER = 0xff,
    START_OF_FRAME = 0xc0,
    START_OF_SCAN = 0xda,
};

typedef struct JpegSegment {
    Buffer coded;      // Without its marker.
    uint64_t checksum; // Of the planes that it was made from.
} JpegSegment;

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

    uint8_t *planes;        // Room for each that waits.
    CosineScales scales[2]; // For luma and chroma.
    JBLOCKROW blocks[4];    // One segment's rows: two of luma, then blue and red.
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
    jpeg_set_quality(library, encoding->quality, true);
    library->comp_info[0].h_samp_factor = library->comp_info[0].v_samp_factor = (int)block_side(encoding) / 8;
    for (int i = 0; i < 2; i++) work->scales[i] = cosine_scales(library->quant_tbl_ptrs[i]->quantval);
    size_t row_size = __builtin_align_up(work->width, COSINE_RUN * DCTSIZE) / DCTSIZE * sizeof(JBLOCK);
    for (size_t i = 0; i < 4; i++)
        work->blocks[i] = library->mem->alloc_large((j_common_ptr)library, JPOOL_PERMANENT, row_size);
}

static Planes planes_of(const JpegWork *work, size_t room) {
    return planes_in(work->planes + room * planes_size(work->format, work->width, work->height), work->format,
                     work->width, work->height);
}

static void convert_segment(const JpegWork *work, uint32_t segment, size_t room) {
    const Encoding *encoding = work->piece->encoding;
    size_t left = (size_t)(segment % work->across) * work->width, top = (size_t)(segment / work->across) * work->height;
    PixelRows rows = {.first = work->piece->pixels + 4 * (top * encoding->width + left),
                      .pitch = 4 * (size_t)encoding->width,
                      .width = work->width,
                      .height = encoding->height - (uint32_t)top};
    Planes planes = planes_of(work, room);
    planes_fill(&planes, work->format, &rows, work->height);
}

static void transform_segment(JpegWork *work, size_t room) {
    Planes planes = planes_of(work, room);
    bool is_subsampled = work->format.is_subsampled;
    size_t count = (work->width + DCTSIZE - 1) / DCTSIZE;
    cosine_transform(&(CosineRows){.levels = {planes.luma, planes.luma + is_subsampled * DCTSIZE * planes.luma_pitch},
                                   .blocks = {work->blocks[0], work->blocks[1]},
                                   .pitch = planes.luma_pitch,
                                   .count = count},
                     &work->scales[0]);
    cosine_transform(&(CosineRows){.levels = {planes.blue, planes.red},
                                   .blocks = {work->blocks[2], work->blocks[3]},
                                   .pitch = planes.chroma_pitch,
                                   .count = (count + is_subsampled) >> is_subsampled},
                     &work->scales[1]);
}

// The library asks for each segment's luma and then its chroma. What it takes for an array is a place in `blocks`.
static JBLOCKARRAY give_blocks(j_common_ptr library, jvirt_barray_ptr array, JDIMENSION row, JDIMENSION count,
                               boolean) {
    JpegWork *work = (JpegWork *)library->err;
    if ((JBLOCKARRAY)array == work->blocks) {
        bool is_still = work->piece->encoding->frames == 1;
        if (is_still) convert_segment(work, row / count, 0);
        transform_segment(work, is_still ? 0 : row / count);
    }
    return (JBLOCKARRAY)array;
}

static void write_picture(JpegWork *work, uint32_t height, Buffer *out) {
    j_compress_ptr library = &work->library;
    jvirt_barray_ptr arrays[] = {(jvirt_barray_ptr)&work->blocks[0], (jvirt_barray_ptr)&work->blocks[2],
                                 (jvirt_barray_ptr)&work->blocks[3]};
    work->written = out;
    library->image_width = work->width;
    library->image_height = height;
    library->mem->access_virt_barray = give_blocks;
    jpeg_write_coefficients(library, arrays);
    jpeg_finish_compress(library);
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
    write_picture(work, work->height * work->waiting_count, &work->column);
    const uint8_t *from = keep_head(work);
    for (uint32_t i = 0; i < work->waiting_count; i++) {
        const uint8_t *end = rawmemchr(from, MARKER);
        while (!end[1]) end = rawmemchr(end + 2, MARKER);
        Buffer *coded = &work->segments->items[work->waiting[i]].coded;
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
        buffer_append(out, segments->items[i].coded.bytes, segments->items[i].coded.size);
        buffer_append(out, (uint8_t[]){MARKER, i + 1 < segments->count ? JPEG_RST0 + i % 8 : JPEG_EOI}, 2);
        out->failed |= segments->items[i].coded.failed;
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
    convert_segment(work, segment, work->waiting_count);
    uint64_t *checksum = &work->segments->items[segment].checksum, before = *checksum;
    *checksum = crc64_ecma_refl(0, planes_of(work, work->waiting_count).luma,
                                planes_size(work->format, work->width, work->height));
    return *checksum != before || !work->segments->are_whole;
}

static bool encode_in_segments(JpegWork *work, Buffer *out) {
    JpegSegments *segments = work->segments;
    uint32_t count = segment_count(work);
    if (!segments->items && !(segments->items = calloc(count, sizeof *segments->items))) return false;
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
    write_picture(work, work->piece->encoding->height, out);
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
    size_t rooms = is_still ? 1 : MIN(segment_count(&work), MOST_SEGMENTS_AT_ONCE);
    work.planes = malloc(rooms * planes_size(work.format, work.width, work.height) + COSINE_RUN * COSINE_SIDE);
    bool done = work.planes && encode_or_escape(&work, out);
    segments->are_whole = done && !out->failed;
    jpeg_destroy_compress(&work.library);
    buffer_destroy(&work.column);
    free(work.planes);
    return done;
}

void jpeg_segments_destroy(JpegSegments *segments) {
    for (size_t i = 0; i < segments->count; i++) buffer_destroy(&segments->items[i].coded);
    free(segments->items);
    buffer_destroy(&segments->head);
}
