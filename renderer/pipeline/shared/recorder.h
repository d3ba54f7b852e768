// Turns programs and the globals into a graph's draws. A draw that samples a target reads it in the graph's sense.
#pragma once

#include "renderer/pipeline/shared/plan.h"

// Its functions return no errors: when memory runs out they take the arena's `escape`.
typedef struct Recorder {
    const Pipeline *pipeline;
    Graph *graph;
    Arena *arena;
    Globals *globals;       // At the start of the descriptor's own.
    uint32_t width, height; // Of the picture: at first, the scene's.
    unsigned scratch_turn;
} Recorder;

// Begins the graph's recording, with all globals zero.
Recorder recorder_begin(const Pipeline *pipeline, Graph *graph, jmp_buf *escape);

// A target of the picture's size.
Target *recorder_picture_target(Recorder *recorder, const char *name, size_t number, TextureFormat format);
// One of two such targets in HDR: whichever was not given last.
Target *recorder_next_scratch(Recorder *recorder);

// Adds a draw with the globals as they are now. The caller may adjust it until the next one. See graph_add_draw.
Draw *recorder_draw(Recorder *recorder, const Program *program, const VertexData *vertices, bool deforms);
// The same over the whole target, with no depth test. It leaves the globals set for a blit.
Draw *recorder_blit(Recorder *recorder, const Program *program);
// The same for an image effect, whose alpha becomes the picture's.
void recorder_blit_image(Recorder *recorder, const Program *program, Target *image);
// Ends a pass that fills an opaque colour target, with one sample a pixel.
void recorder_end_fill(Recorder *recorder, Target *target, uint32_t layer);
