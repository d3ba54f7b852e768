// What a Graph holds.
#pragma once

#include "renderer/pipeline/graph/graph.h"

// Names a pass's result: two passes have the same stamp only if they give the same texels. 0 names none.
typedef uint64_t Stamp;

typedef struct RecordedPass RecordedPass;

typedef enum Outlet { OUTLET_COLOUR, OUTLET_DEPTH, OUTLET_SAMPLES, OUTLET_COUNT } Outlet;

typedef struct PassResult {
    RecordedPass *pass;
    Outlet outlet;
} PassResult;

typedef struct TargetPart {
    Stamp holds;
    PassResult latest; // In the recording so far.
} TargetPart;

struct Target {
    const char *name;
    size_t number;
    TextureLayout layout;
    Texture *texture; // NULL until something reads it.
    LIST(TargetPart) parts;
    const RecordedPass *reader; // The last, in this recording.
};

struct RecordedPass {
    RasterPass raster;
    Target *targets[OUTLET_COUNT]; // Once finished, only those that are read.
    bool is_read[OUTLET_COUNT];
    uint32_t part;
    TileDemand demand;
    LIST(PassResult) inputs;
    RecordedPass *resumed; // The pass whose samples it starts from.
    LIST(Draw) draws;
    Stamp stamp;
    const RecordedPass *earlier; // The last recording's pass with the same settings and targets in this place, or NULL.
    TextureRegion *stale;        // Room for one for each input.
    TextureRegion changed;       // Since then, once it has run.
};

typedef struct Recording {
    Arena arena;
    LIST(RecordedPass *) passes;
    bool finished;
} Recording;

typedef struct PassHistory {
    Stamp describes;
    TileHistory tiles;
} PassHistory;

struct Graph {
    Arena arena; // For targets.
    LIST(Target *) targets;
    Target *samples;        // Stands for what the rasteriser keeps,
    uint64_t samples_count; // as long as this is its count of keeps.
    Recording now, last;
    RecordedPass *open; // The one being recorded.
    Stamp last_stamp;

    LIST(PassHistory) histories; // By a pass's place in its recording.
    bool keeps_picture;
    Stamp picture_holds;
    PictureChanges changes;

    Rasteriser *rasteriser;
    size_t next_pass, passes_run;
    RecordedPass *running;
};

static inline TargetPart *written_part(const RecordedPass *pass, Outlet outlet) {
    return &pass->targets[outlet]->parts.items[outlet == OUTLET_SAMPLES ? 0 : pass->part];
}

// prune.c: leaves only the passes and results that are read. `caller` holds what is read after the last pass.
void recording_prune(Recording *recording, const RecordedPass *caller);
// compare.c: sets a pass's `earlier` and marks the draws that repeat. True when it is sure to give what that one gave.
// Its inputs must have been compared, and have their stamps.
bool pass_compare(RecordedPass *pass, const RecordedPass *earlier);
// reuse.c: tells the history what has gone stale since the earlier pass.
void pass_prepare_history(RecordedPass *pass, TileHistory *history);
