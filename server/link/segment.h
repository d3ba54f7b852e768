// Memory that two processes map. These are System V segments, which unlike a memfd are not held to `ulimit -f`.
#pragma once

#include "renderer/base/error.h"

#include <stddef.h>

typedef struct Segment {
    int id;
    char *bytes;
    size_t size;
} Segment;

// Zeroed, and taking memory only where it is touched. It goes when the last process has let go of it.
bool segment_create(Segment *segment, size_t size, Error *error);
// Maps the segment whose `id` and `size` are set.
bool segment_attach(Segment *segment, Error *error);
// Gives the whole pages of a stretch back to the system, in both processes.
void segment_discard(const Segment *segment, size_t from, size_t to);
// Takes a zeroed one.
void segment_detach(Segment *segment);
