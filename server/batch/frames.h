// Reads back the frames of a file that we wrote, to compare their pixels.
#pragma once

#include "renderer/base/file.h"
#include "renderer/encode/encode.h"

// Start one as `Frames frames = {.file = file, .encoding = encoding}`. The encoding gives the format, and for `rgba`
// the size.
typedef struct Frames {
    File file;
    Encoding encoding;
    size_t at; // How far the file has been read.
    uint32_t width, height;
    double seconds;     // How long the latest frame is shown; 0 where the file does not say.
    Buffer pixels;      // The latest frame: RGBA8, top row first. The next is laid over it.
    uint32_t left, top; // Of the part that the latest holds.
    bool has_holes;     // Its transparent pixels show the frame before.
} Frames;

// False after the last frame, or with an error. It blocks.
bool frames_next(Frames *frames, Error *error);
// The first half of that: what the next frame holds, as a file of its own. The first holds the whole picture.
bool frames_cut(Frames *frames, Buffer *still);
void frames_destroy(Frames *frames);
