// One picture in the order of Unity's forward pipeline: shadow maps, depth textures, the opaque queues, the sky, the
// transparent queues, and image effects.
#pragma once

#include "renderer/pipeline/environment.h"
#include "renderer/pipeline/recorder.h"

typedef struct Shot {
    double time;
    uint8_t *pixels;
    const Environment *environment; // NULL unless the pipeline needs it.
    bool repeat;                    // The targets hold an earlier picture's, so what does not vary is done.
} Shot;

void forward_record(Recorder *recorder, const Shot *shot);
