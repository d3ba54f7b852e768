// JPEG. A frame of an animation is cut into restart intervals, which depend on nothing around them, so that those
// whose pixels have not changed need not be compressed again.
#pragma once

#include "renderer/encode/piece.h"

// The last frame's. Start one zeroed.
typedef struct JpegSegments {
    Buffer head; // Up to the first segment.
    struct JpegSegment *items;
    size_t count;
    bool are_whole; // Each is that of its checksum.
} JpegSegments;

// False when memory runs out.
bool jpeg_encode(const Piece *piece, JpegSegments *segments, Buffer *out);
void jpeg_segments_destroy(JpegSegments *segments);
