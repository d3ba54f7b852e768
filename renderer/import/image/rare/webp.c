// Reads a WebP, or the first frame of an animated one, through libwebp.
#include "renderer/import/image/rare/rare.h"

#include <webp/demux.h>

static bool read_first_frame(Reading *reading, WebPDemuxer *frames) {
    Picture *picture = &reading->picture;
    if (!reading_begin(reading, DEPTH_BYTES, WebPDemuxGetI(frames, WEBP_FF_CANVAS_WIDTH),
                       WebPDemuxGetI(frames, WEBP_FF_CANVAS_HEIGHT), 1))
        return false;
    WebPIterator frame;
    if (!WebPDemuxGetFrame(frames, 1, &frame)) return reading_damaged(reading, "it has no frame");
    if ((uint32_t)frame.width < picture->width || (uint32_t)frame.height < picture->height) picture_fill(picture, 0);
    uint8_t *corner = picture_at(picture, (size_t)frame.x_offset, (size_t)frame.y_offset);
    size_t room = (size_t)((uint8_t *)picture_at(picture, 0, picture->height) - corner);
    bool decoded = WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, corner, room, (int)picture->width * 4);
    WebPDemuxReleaseIterator(&frame);
    return decoded || reading_damaged(reading, "bad compressed data");
}

bool read_webp(Reading *reading) {
    Reader size = reading_from(reading, 4);
    if (take_little(&size, 4) > reading->file->size - 8) return reading_truncated(reading);
    WebPDemuxer *frames =
        WebPDemux(&(WebPData){.bytes = (const uint8_t *)reading->file->bytes, .size = reading->file->size});
    bool read = frames ? read_first_frame(reading, frames) : reading_damaged(reading, "a bad container");
    WebPDemuxDelete(frames);
    return read;
}
