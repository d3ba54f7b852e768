// The compressed pixels of a PNG, in strips of rows that threads can share and that stay in a core's cache.
#pragma once

#include "renderer/base/job.h"
#include "renderer/encode/piece.h"

typedef struct Strip {
    Buffer deflated;   // Raw deflate blocks that end on a byte, so that strips can be joined.
    uint32_t checksum; // The Adler-32 of what was deflated...
    size_t size;       // ...and its length.
} Strip;

// It depends on the picture's size alone, so the bytes are the same however many threads there are.
size_t strip_count(const Encoding *encoding);
// Leaves a strip as it is if its pixels have not changed. False when memory runs out.
bool strip_compress(const Piece *piece, bool alpha, size_t index, Workspace *workspace, Strip *strip);
// Appends the zlib stream of the whole picture, which is strip_joined_size bytes.
void strip_join(const Strip *strips, size_t count, Buffer *out);
size_t strip_joined_size(const Strip *strips, size_t count);
