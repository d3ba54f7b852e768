// How a draw's kernels are joined: which output feeds which input, and where it lies in a vertex in between.
#pragma once

#include "renderer/raster/raster.h"
#include "renderer/raster/tessellator.h"

enum { NO_ROW = -1, CLIP_DISTANCE_LIMIT = 8 };
// What feeds an input of an optional stage, where no output of the stage before does.
enum { SOURCE_PRIMITIVE = -2, SOURCE_INSTANCE = -3, SOURCE_LOCATION = -4 };

typedef enum VaryingClass {
    VARYING_PERSPECTIVE,
    VARYING_PERSPECTIVE_CENTROID,
    VARYING_LINEAR,
    VARYING_LINEAR_CENTROID,
    VARYING_FLAT,
    VARYING_CLIP_DISTANCE, // Only the clipper reads these.
    VARYING_CLASS_COUNT,
} VaryingClass;

// A run of a vertex's values. Each starts at a multiple of four.
typedef struct VaryingRange {
    uint32_t start, count;
} VaryingRange;

typedef struct StageLinkage {
    const Kernel *kernels[STAGE_COUNT];
    struct StageLinkage *next;

    VaryingRange varyings[VARYING_CLASS_COUNT];
    uint32_t value_count;
    uint32_t cull_distances; // A bit for each clip distance that drops whole primitives, and cuts none.
    // The outputs of the last stage before the rasteriser: for each vertex that it makes, the rows of its four clip
    // coordinates and then of its values.
    int32_t *vertex_rows;

    Stage last; // Before the rasteriser.
    // For each input of an optional stage: an output of the stage before, NO_ROW or a SOURCE_.
    int32_t *sources[STAGE_COUNT];
    int32_t edge_rows[MOST_EDGE_FACTORS], inside_rows[MOST_INSIDE_FACTORS]; // The hull's factors.
    int32_t *emitted_rows;                                                  // SV_EMITTED, for each vertex.

    // The fragment kernel's inputs.
    uint32_t *value_rows;
    int32_t position_rows[4], facing_row, primitive_row;
    bool plain_inputs; // Whether they are all VARYING_PERSPECTIVE.
    // Its outputs.
    int32_t colour_rows[4], depth_row, discard_row, sample_mask_row;
} StageLinkage;

// Finds the linkage of these stages in a list, or adds it. NULL when memory runs out.
const StageLinkage *linkage_find(StageLinkage **list, const DrawStage stages[STAGE_COUNT], Arena *arena);

static inline uint32_t round_up_to_four(size_t count) { return (uint32_t)(count + 3) & ~3u; }
