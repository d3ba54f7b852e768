// GIF, through giflib. Each frame has its own palette and is written as a whole file, whose header is kept only for
// the first frame and whose trailer only for the last.
#include "renderer/encode/palette.h"
#include "renderer/encode/piece.h"

#include <gif_lib.h>
#include <stdlib.h>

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

static bool put_frame(GifFileType *gif, const Piece *piece, const Palette *palette, uint8_t *indices) {
    const Encoding *encoding = piece->encoding;
    GraphicsControlBlock control = {
        .DisposalMode = encoding->transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = encoding->frames > 1 ? (int)piece_ticks(piece, 100) : 0,
        .TransparentColor = encoding->transparent ? PALETTE_CLEAR : NO_TRANSPARENT_COLOR,
    };
    GifByteType extension[4];
    EGifGCBToExtension(&control, extension);
    ColorMapObject colours = {
        .ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = (GifColorType *)palette->colours};
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof extension, extension) &&
           EGifPutImageDesc(gif, 0, 0, (int)encoding->width, (int)encoding->height, false, &colours) &&
           EGifPutLine(gif, indices, (int)piece->pixel_count);
}

static bool put_piece(const Piece *piece, const Palette *palette, uint8_t *indices, Buffer *out) {
    int problem;
    GifFileType *gif = EGifOpen(piece->first ? out : NULL, append, &problem);
    if (!gif) return false;
    bool done = put_head(gif, piece->encoding);
    gif->UserData = out;
    done = done && put_frame(gif, piece, palette, indices);
    if (!piece->last) gif->UserData = NULL;
    return EGifCloseFile(gif, &problem) && done;
}

bool gif_encode(const Piece *piece, Buffer *out) {
    const Encoding *encoding = piece->encoding;
    Palette palette;
    uint8_t *indices = malloc(piece->pixel_count);
    bool done = indices &&
                palette_choose(&palette, PALETTE_SIZE - encoding->transparent, piece->pixels, piece->pixel_count) &&
                palette_dither(&palette, piece->pixels, encoding->width, encoding->height, indices) &&
                put_piece(piece, &palette, indices, out);
    free(indices);
    return done;
}
