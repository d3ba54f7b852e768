// Direct3D's fixed tessellator: from a patch's factors to points in its domain, and the primitives that join them.
#pragma once

#include "renderer/formats/interface.h"

enum { MOST_SEGMENTS = 64, MOST_EDGE_FACTORS = 4, MOST_INSIDE_FACTORS = 2 };

// A triangle has three edges and one inside factor. Isolines have two edge factors: how many lines, and their segments.
typedef struct PatchFactors {
    float edges[MOST_EDGE_FACTORS], inside[MOST_INSIDE_FACTORS];
} PatchFactors;

typedef struct PatchPattern {
    uint32_t point_count, index_count;
    float points[(MOST_SEGMENTS + 1) * (MOST_SEGMENTS + 1)][3]; // SV_DomainLocation
    uint16_t indices[6 * MOST_SEGMENTS * MOST_SEGMENTS];        // patch_corners of them for each primitive.
} PatchPattern;

static inline uint32_t patch_corners(PatchTopology topology) {
    return topology == TOPOLOGY_POINT ? 1 : topology == TOPOLOGY_LINE ? 2 : 3;
}

// Any bits may stand in the factors. The pattern is empty unless every edge's is above zero.
void tessellate(PatchShape shape, const PatchFactors *factors, PatchPattern *pattern);
