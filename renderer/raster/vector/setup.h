// Sets up as many as sixteen triangles at once for a tile, one to a lane.
#pragma once

#include "renderer/raster/vector/tile.h"

// Samples lie on a grid of sixteenths of a pixel, so edge functions need only count in those.
enum { GRID = 16, GRID_SHIFT = SUBPIXEL_BITS - 4, BLOCK_GRID = BLOCK_SIDE * GRID };

// What moving from one block to another adds.
typedef struct BlockStep {
    Row block, edges[3], dx, dy;
} BlockStep;

typedef struct TriangleOutlines {
    // At the tile's corner, an edge's function is a x + b y + rest. It is not negative inside the triangle.
    Row a[3], b[3], x[3], y[3], rest[3];
    Row fits;                     // Not zero where the functions fit 32 bits all over the tile.
    Row left, bottom, right, top; // In blocks.
    Row nearest;                  // The nearest depth in the tile.

    // A small triangle tries each block of its box, from the first, by steps along a row and to the next one's start.
    Row small_blocks; // Zero for any other.
    Row first_edges[3];
    BlockStep steps[2];

    bool needs_clamp; // Some depth may reach 0 or 1.
} TriangleOutlines;

// Gives whether all lie before everything that the tile holds.
bool set_up_triangles(const Tile *tile, const RenderState *state, const Triangle *const *triangles, uint32_t count,
                      Face *faces, TriangleOutlines *outlines) PER_LEVEL(raster_set_up_triangles);
