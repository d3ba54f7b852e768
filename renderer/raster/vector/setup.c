#include "renderer/raster/vector/setup.h"

// Edge functions of triangles smaller than this, in subpixels, fit 32 bits all over the tile.
enum { SMALL_EXTENT = 1 << 16, FEW_BLOCKS = 12, BLOCK_BITS = 2 };

// a x + b y + c, which is right whenever it fits.
INLINE Ints wrapped_sum(Ints a, Ints x, Ints b, Ints y, Ints c) {
    return BITS_AS(Ints,
                   BITS_AS(Words, a) * BITS_AS(Words, x) + BITS_AS(Words, b) * BITS_AS(Words, y) + BITS_AS(Words, c));
}

// Bounds on the depths that faces have in a tile.
typedef struct DepthRange {
    Floats farthest, nearest;
} DepthRange;

// Each plane is bounded by its triangle's corners and by the tile's. `x` and `y` count from the first vertex: to the
// other two, and to the tile's corner. A NaN gives the whole range.
INLINE DepthRange range_of(Floats depth, Floats depth_x, Floats depth_y, const Floats x[3], const Floats y[3]) {
    Floats rises[3], across = depth_x * TILE_WIDTH, up = depth_y * TILE_HEIGHT;
    FOR_UNROLLED(int i = 0; i < 3; i++) rises[i] = depth_x * x[i] + depth_y * y[i];
    Floats rounding =
        0x1p-20f * (lanes_abs(depth) + lanes_abs(depth_x) * (lanes_abs(x[0]) + lanes_abs(x[1])) +
                    lanes_abs(depth_y) * (lanes_abs(y[0]) + lanes_abs(y[1])) + lanes_abs(across) + lanes_abs(up));
    Floats least =
        lanes_max(lanes_min(lanes_min(rises[0], rises[1]), 0), rises[2] + lanes_min(across, 0) + lanes_min(up, 0));
    Floats most =
        lanes_min(lanes_max(lanes_max(rises[0], rises[1]), 0), rises[2] + lanes_max(across, 0) + lanes_max(up, 0));
    return (DepthRange){.farthest = lanes_max(depth + least - rounding, 0),
                        .nearest = lanes_min(depth + most + rounding, 1)};
}

// The corners and boxes are in subpixels and pixels of the picture.
INLINE void outline(const Tile *tile, const Ints x[3], const Ints y[3], Ints low, Ints high, int part,
                    TriangleOutlines *to) {
    int32_t tile_left = (int32_t)tile->left, tile_bottom = (int32_t)tile->bottom;
    Ints left = ints_max((low & UINT16_MAX) - tile_left, 0) >> BLOCK_BITS;
    Ints bottom = ints_max((low >> 16) - tile_bottom, 0) >> BLOCK_BITS;
    Ints right = ints_min((high & UINT16_MAX) - tile_left, TILE_WIDTH - 1) >> BLOCK_BITS;
    Ints top = ints_min((high >> 16) - tile_bottom, TILE_HEIGHT - 1) >> BLOCK_BITS;
    Ints back = left - right, count = (1 - back) * (top - bottom + 1), extents = 0;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        Ints a = y[i] - y[(i + 1) % 3], b = x[(i + 1) % 3] - x[i];
        Ints across = tile_left * SUBPIXELS - x[i], up = tile_bottom * SUBPIXELS - y[i];
        // Direct3D's fill rule: a sample on an edge belongs to the triangle on its right, or else in the later rows.
        Ints excluded = 2 * a - (b > 0) <= 0;
        Ints rest = (a * (across & (GRID - 1)) + b * (up & (GRID - 1)) + excluded) >> GRID_SHIFT;
        across >>= GRID_SHIFT;
        up >>= GRID_SHIFT;
        row_store_ints(&to->a[i], part, a);
        row_store_ints(&to->b[i], part, b);
        row_store_ints(&to->x[i], part, across);
        row_store_ints(&to->y[i], part, up);
        row_store_ints(&to->rest[i], part, rest);
        row_store_ints(&to->first_edges[i], part,
                       wrapped_sum(a, across + left * BLOCK_GRID, b, up + bottom * BLOCK_GRID, rest));
        row_store_ints(&to->steps[0].edges[i], part, wrapped_sum(a, BLOCK_GRID, 0, 0, 0));
        row_store_ints(&to->steps[1].edges[i], part, wrapped_sum(a, back * BLOCK_GRID, b, BLOCK_GRID, 0));
        extents |= (a + SMALL_EXTENT) | (b + SMALL_EXTENT);
    }
    Ints fits = BITS_AS(Words, extents) < 2 * SMALL_EXTENT;
    row_store_ints(&to->fits, part, fits);
    row_store_ints(&to->left, part, left);
    row_store_ints(&to->bottom, part, bottom);
    row_store_ints(&to->right, part, right);
    row_store_ints(&to->top, part, top);
    row_store_ints(&to->small_blocks, part, fits & (count <= FEW_BLOCKS) & count);
    FOR_UNROLLED(int wraps = 0; wraps < 2; wraps++) {
        Ints columns = wraps ? back : 1;
        row_store_ints(&to->steps[wraps].block, part, columns + wraps * BLOCKS_ACROSS);
        row_store(&to->steps[wraps].dx, part, CONVERT(Floats, columns * BLOCK_SIDE));
        row_store(&to->steps[wraps].dy, part, (float)(wraps * BLOCK_SIDE));
    }
}

bool set_up_triangles(const Tile *tile, const RenderState *state, const Triangle *const *triangles, uint32_t count,
                      Face *faces, TriangleOutlines *outlines) {
    Ints behind = 0, at_limit = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        Floats x[3], y[3], depth[3], w[3], boxes[4];
        Ints exact_x[3], exact_y[3];
        const void *own[LANES];
        FOR_UNROLLED(uint32_t lane = 0; lane < LANES; lane++)
            own[lane] = faces[first + lane].triangle = triangles[first + lane < count ? first + lane : 0];
        lanes_gather_fours(own, offsetof(Triangle, pixels), boxes);
        FOR_UNROLLED(int corner = 0; corner < 3; corner++) {
            const void *vertices[LANES];
            FOR_UNROLLED(int lane = 0; lane < LANES; lane++)
                vertices[lane] = faces[first + lane].triangle->vertices[corner];
            Floats header[4];
            lanes_gather_fours(vertices, 0, header);
            x[corner] = CONVERT(Floats, exact_x[corner] = BITS_AS(Ints, header[0])) * (1.0f / SUBPIXELS);
            y[corner] = CONVERT(Floats, exact_y[corner] = BITS_AS(Ints, header[1])) * (1.0f / SUBPIXELS);
            depth[corner] = header[2];
            w[corner] = header[3];
        }
        outline(tile, exact_x, exact_y, BITS_AS(Ints, boxes[0]), BITS_AS(Ints, boxes[1]), (int)(first / LANES),
                outlines);
        Floats x1 = x[1] - x[0], y1 = y[1] - y[0], x2 = x[2] - x[0], y2 = y[2] - y[0];
        Floats area =
            CONVERT(Floats, CONVERT(Doubles, x1) * CONVERT(Doubles, y2) - CONVERT(Doubles, x2) * CONVERT(Doubles, y1));
        // The slopes on the screen of the second and third vertices' weights, a and b, and their factors for
        // perspective.
        Floats a_x = y2 / area, a_y = -x2 / area, b_x = -y1 / area, b_y = x1 / area;
        Floats a = w[0] / w[1], b = w[0] / w[2], rise_a = depth[1] - depth[0], rise_b = depth[2] - depth[0];
        Floats depth_x = a_x * rise_a + b_x * rise_b, depth_y = a_y * rise_a + b_y * rise_b;
        // An offset's unit is the step of a 24-bit depth buffer.
        Floats offset =
            lanes_max(lanes_abs(depth_x), lanes_abs(depth_y)) * state->offset_factor + 0x1p-24f * state->offset_units;

        Face *to = faces + first;
        lanes_scatter_fours(&to->x, sizeof *to,
                            (Floats[]){x[0] - (float)tile->left, y[0] - (float)tile->bottom,
                                       a_x * (a - 1) + b_x * (b - 1), a_y * (a - 1) + b_y * (b - 1)});
        lanes_scatter_fours(&to->u_x, sizeof *to, (Floats[]){a_x * a, a_y * a, b_x * b, b_y * b});
        lanes_scatter_fours(&to->depth, sizeof *to, (Floats[]){depth[0] - offset, depth_x, depth_y, w[0]});
        DepthRange range = range_of(depth[0] - offset, depth_x, depth_y, (Floats[]){x1, x2, (float)tile->left - x[0]},
                                    (Floats[]){y1, y2, (float)tile->bottom - y[0]});
        row_store(&outlines->nearest, (int)(first / LANES), range.nearest);
        at_limit |= (range.farthest == 0) | (range.nearest == 1);
        behind |= (range.farthest <= tile->nearest) | (tile->nearest == 1);
    }
    outlines->needs_clamp = lanes_to_bits(at_limit);
    return !lanes_to_bits(behind);
}
