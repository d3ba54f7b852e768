// Writes down one picture's passes and draws before any of them runs.
#pragma once

#include "renderer/pipeline/plan.h"

enum { MOST_BLOOM_LEVELS = 10 };

// The textures that a frame draws into, and keeps from one picture to the next.
typedef enum Target {
    TARGET_SKY,
    TARGET_DEPTH,
    TARGET_DEPTH_NORMALS,
    TARGET_BACKDROP,
    TARGET_SCRATCH, // Two, used in turn by GrabPasses and image effects.
    TARGET_NAMED_GRAB = TARGET_SCRATCH + 2,
    TARGET_BLOOM_SHRUNK = TARGET_NAMED_GRAB + MOST_NAMED_GRABS,
    TARGET_BLOOM_GROWN = TARGET_BLOOM_SHRUNK + MOST_BLOOM_LEVELS,
    TARGET_SHADOW = TARGET_BLOOM_GROWN + MOST_BLOOM_LEVELS, // Two for each light: its map and its mask.
} Target;

// Its functions return no errors: when memory runs out they take the arena's `escape`.
typedef struct Recorder {
    const Pipeline *pipeline;
    Texture **targets;
    Arena arena;
    Globals globals;
    LIST(RasterPass) passes;
    LIST(Draw) draws; // Of the pass being recorded.
    unsigned scratch_turn;
    unsigned uses; // Of all the draws so far.
    // One more than the number of a pass that ends in a grab and is the same in every picture, or 0.
    size_t backdrop_end;
} Recorder;

// Made on first use.
Texture *recorder_target(Recorder *recorder, size_t target, TextureLayout layout);
// Of the picture's size and in HDR, as is the next.
Texture *recorder_picture_target(Recorder *recorder, size_t target);
// Whichever scratch texture was not given last.
Texture *recorder_next_scratch(Recorder *recorder);

// Adds a draw with the globals as they are now. The caller may adjust it until the next one.
Draw *recorder_draw(Recorder *recorder, const Program *program, const VertexData *vertices);
// The same over the whole target, with no depth test. It leaves the globals set for a blit.
Draw *recorder_blit(Recorder *recorder, const Program *program);
// Ends a pass that holds the draws since the last one.
void recorder_end_pass(Recorder *recorder, RasterPass pass);
