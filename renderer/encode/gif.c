// GIF, through giflib. Each frame has its own palette and is written as a whole file, whose header is kept only for
// the first frame and whose trailer only for the last.
#include "renderer/encode/palette.h"
#include "renderer/encode/piece.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct GifFrame {
    PixelBox box;
    Palette palette;
    bool has_holes; // Transparent pixels, which may be there to show the frame before.
    uint8_t *pixels, *indices;
} GifFrame;

// `UserData` is the Buffer, or NULL while output is dropped.
static int append(GifFileType *gif, const GifByteType *bytes, int size) {
    if (gif->UserData) buffer_append(gif->UserData, bytes, (size_t)size);
    return size;
}

static bool put_head(GifFileType *gif, const Encoding *encoding) {
    static const uint8_t LOOP_FOR_EVER[] = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    if (!EGifPutScreenDesc(gif, (int)encoding->width, (int)encoding->height, 8, 0, NULL)) return false;
    return encoding->frames == 1 ||
           (EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) && EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(gif, sizeof LOOP_FOR_EVER, LOOP_FOR_EVER) && EGifPutExtensionTrailer(gif));
}

static bool put_frame(GifFileType *gif, const Piece *piece, const GifFrame *frame) {
    PixelBox box = frame->box;
    const Encoding *encoding = piece->encoding;
    GraphicsControlBlock control = {
        .DisposalMode = encoding->transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = encoding->frames > 1 ? (int)piece_ticks(piece, 100) : 0,
        .TransparentColor = frame->has_holes ? PALETTE_CLEAR : NO_TRANSPARENT_COLOR,
    };
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    ColorMapObject colours = {
        .ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = (GifColorType *)frame->palette.colours};
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif, (int)box.left, (int)box.top, (int)box.width, (int)box.height, false, &colours) &&
           EGifPutLine(gif, frame->indices, (int)(box.width * box.height));
}

static bool put_piece(const Piece *piece, const GifFrame *frame, Buffer *out) {
    int problem;
    GifFileType *gif = EGifOpen(piece->first ? out : NULL, append, &problem);
    if (!gif) return false;
    bool done = put_head(gif, piece->encoding);
    gif->UserData = out;
    done = done && put_frame(gif, piece, frame);
    if (!piece->last) gif->UserData = NULL;
    return EGifCloseFile(gif, &problem) && done;
}

// Copies the box, and with a difference makes holes of what has not changed.
static void take_pixels(GifFrame *frame, const Piece *piece, const Difference *difference) {
    PixelBox box = frame->box;
    frame->has_holes = piece->encoding->transparent;
    for (uint32_t y = 0; y < box.height; y++) {
        uint8_t *row = frame->pixels + 4 * (size_t)y * box.width;
        memcpy(row, piece_pixel(piece, box.left, box.top + y), 4 * (size_t)box.width);
        for (uint32_t x = 0; difference && x < box.width; x += DIFFERENCE_CELL) {
            if (difference_at(difference, box.left + x, box.top + y)) continue;
            memset(row + 4 * (size_t)x, 0, 4 * (size_t)MIN(box.width - x, DIFFERENCE_CELL));
            frame->has_holes = true;
        }
    }
}

static bool reduce_colours(GifFrame *frame, const Piece *piece) {
    size_t count = (size_t)frame->box.width * frame->box.height;
    take_pixels(frame, piece, piece->difference);
    // Holes take an index, which is not worth an exact frame.
    if (piece->difference && frame->has_holes && palette_list(&frame->palette, PALETTE_SIZE, frame->pixels, count) &&
        frame->palette.count == PALETTE_SIZE)
        take_pixels(frame, piece, NULL);
    return palette_choose(&frame->palette, PALETTE_SIZE - frame->has_holes, frame->pixels, count) &&
           palette_dither(&frame->palette, frame->pixels, frame->box.width, frame->box.height, frame->indices);
}

bool gif_encode(const Piece *piece, Buffer *out) {
    GifFrame frame = {.box = piece_box(piece)};
    size_t count = (size_t)frame.box.width * frame.box.height;
    frame.pixels = malloc(4 * count);
    frame.indices = malloc(count);
    bool done = frame.pixels && frame.indices && reduce_colours(&frame, piece) && put_piece(piece, &frame, out);
    free(frame.pixels);
    free(frame.indices);
    return done;
}
