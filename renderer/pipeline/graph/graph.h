// One picture's passes, written down before any of them runs. Each says which named targets it reads and writes, and
// the rest follows from that:
//
//   - A pass whose result nothing reads is dropped, and a target that nothing reads takes no memory.
//   - A pass is kept from the last picture when its draws, their values and all that it reads are the same as they were
//     then, and its targets still hold what it wrote. When only some of them are, so is each tile that only they reach.
//
//     Arena *arena = graph_begin(graph, &escape);
//     for each pass: graph_read and graph_add_draw, in any order; then graph_end_pass
//     graph_finish(graph);
//     graph_advance and graph_run, as a Job's two functions
#pragma once

#include "renderer/base/arena.h"
#include "renderer/raster/raster.h"

typedef struct Graph Graph;
// A texture that passes draw into. It lasts as long as its graph.
typedef struct Target Target;

// For a pass of which only a part will be read, where the results of earlier passes tell which.
typedef struct TileDemand {
    // Gives the pass's `wanted`. It may look at what the pass was said to read.
    const bool *(*find)(void *context, uint32_t part);
    void *context;
    bool varies; // With anything but those.
} TileDemand;

typedef struct GraphPass {
    // Without its draws and its output textures. `keep` and `resume` write and read the rasteriser's own samples; two
    // passes so joined become one when the first has no other result that is read.
    RasterPass raster;
    Target *colour, *depth; // Each is optional.
    uint32_t part;          // Passes that fill different parts of a target, such as a cube's faces, number them.
    TileDemand demand;      // Optional.
} GraphPass;

// NULL when memory runs out.
Graph *graph_create(void);
// Allowed between any two tasks. NULL is allowed.
void graph_destroy(Graph *graph);

// Starts a recording. The arena is for all that its draws point to. Until graph_finish, whatever runs out of memory
// jumps to `escape`.
Arena *graph_begin(Graph *graph, jmp_buf *escape);
// The one target of this name and number, which must always be given the same layout. The name is not copied.
Target *graph_target(Graph *graph, const char *name, size_t number, TextureLayout layout);
TextureLayout target_layout(const Target *target);
// The pass being recorded reads what has been written so far. After the last pass, the caller does.
const Texture *graph_read(Graph *graph, Target *target);
// A zeroed draw, which the caller may fill in until the next one. Its vertices are known by their addresses, so
// `deforms` must say when what lies there can change from one picture to the next.
Draw *graph_add_draw(Graph *graph, bool deforms);
// Ends a pass that holds the reads and draws since the last one.
void graph_end_pass(Graph *graph, GraphPass pass);
void graph_finish(Graph *graph);

// Runs the recording as part of `job`. It has ended, or the job has been stopped, when `advance` returns 0.
size_t graph_advance(Graph *graph, Job *job);
void graph_run(Graph *graph, size_t task, Workspace *workspace);
// How many passes have run, in all recordings.
size_t graph_passes_run(const Graph *graph);

// Promises that nothing else writes to a picture between two recordings that output to it. The result lasts as long as
// the graph, and says what each run changed once it has ended.
const PictureChanges *graph_keep_picture(Graph *graph);
