// Finds the samples that triangles cover, with exact integer edge functions, and tests their depth before shading.
#include "renderer/raster/vector/tile.h"

// Samples lie on a grid of sixteenths of a pixel, so edge functions need only count in those.
enum { GRID = 16, GRID_SHIFT = SUBPIXEL_BITS - 4, BLOCK_GRID = BLOCK_SIDE * GRID };
// Edge functions of triangles smaller than this, in subpixels, fit 32 bits all over the tile.
enum { SMALL_EXTENT = 1 << 16, FEW_BLOCKS = 12 };
// Where they do not, one that is this far from zero is as good as any farther.
enum { FAR_FROM_EDGE = 1 << 30 };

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

// Gives each face's nearest depth, and whether all lie before everything that the tile holds.
static bool set_up_faces(const Tile *tile, const RenderState *state, const Triangle *const *triangles, uint32_t count,
                         Face *faces, Row *nearest) {
    Ints behind = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        Floats x[3], y[3], depth[3], w[3];

        FOR_UNROLLED(uint32_t lane = 0; lane < LANES; lane++)
            faces[first + lane].triangle = triangles[first + lane < count ? first + lane : 0];
        FOR_UNROLLED(int corner = 0; corner < 3; corner++) {
            const void *vertices[LANES];
            FOR_UNROLLED(int lane = 0; lane < LANES; lane++)
                vertices[lane] = faces[first + lane].triangle->vertices[corner];
            Floats header[4];
            lanes_gather_fours(vertices, 0, header);
            x[corner] = CONVERT(Floats, BITS_AS(Ints, header[0])) * (1.0f / SUBPIXELS);
            y[corner] = CONVERT(Floats, BITS_AS(Ints, header[1])) * (1.0f / SUBPIXELS);
            depth[corner] = header[2];
            w[corner] = header[3];
        }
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
        row_store(nearest, (int)(first / LANES), range.nearest);
        behind |= (range.farthest <= tile->nearest) | (tile->nearest == 1);
    }
    return !lanes_to_bits(behind);
}

// at_corner + a x + b y is not negative inside the triangle, with x and y in sixteenths from the tile's corner.
typedef struct Edges {
    int32_t a[3], b[3];
    int64_t at_corner[3];
} Edges;

INLINE Edges edges_of(const Tile *tile, const Triangle *triangle) {
    Edges edges;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        const ShadedVertex *from = triangle->vertices[i], *to = triangle->vertices[(i + 1) % 3];
        int32_t a = edges.a[i] = from->y - to->y, b = edges.b[i] = to->x - from->x;
        // Direct3D's fill rule: a sample on an edge belongs to the triangle on its right, or else in the later rows.
        bool excluded = 2 * a + (b > 0) <= 0;
        int64_t x = (int64_t)tile->left * SUBPIXELS - from->x, y = (int64_t)tile->bottom * SUBPIXELS - from->y;
        edges.at_corner[i] = (a * x + b * y - excluded) >> GRID_SHIFT;
    }
    return edges;
}

// From a pixel's centre to each sample.
typedef struct Shifts {
    int32_t edges[3][MOST_SAMPLES];
    float depth[MOST_SAMPLES];
} Shifts;

INLINE void find_shifts(const Edges *edges, const Face *face, Shifts *shifts) {
    Float4 depth = depth_shifts(face);
    memcpy(shifts->depth, &depth, sizeof depth);
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        Int4 edge = edges->a[i] * SAMPLES_ACROSS + edges->b[i] * SAMPLES_UP;
        memcpy(shifts->edges[i], &edge, sizeof edge);
    }
    KEEP_IN_MEMORY(*shifts);
}

// One triangle on its way into the tile.
typedef struct TriangleWalk {
    Tile *tile;
    const DrawPlan *plan;
    uint32_t samples;
    EarlyTest test;
    int32_t fails_equal;
    const Face *face;
    uint16_t face_number;
    const Shifts *shifts;
    Fragment *next;
} TriangleWalk;

// A block, and the values at its pixels' centres.
typedef struct BlockCursor {
    uint64_t place;
    Ints edges[3][PARTS];
    Floats dx[PARTS], dy[PARTS];
} BlockCursor;

INLINE BlockCursor cursor_at(const TriangleWalk *walk, const Edges *edges, int32_t column, int32_t row,
                             const int32_t at[3]) {
    BlockCursor cursor = {walk->face_number + (uint32_t)column * fragment_place(0, 1, BLOCK_SIDE, 0) +
                          (uint32_t)row * fragment_place(0, BLOCKS_ACROSS, 0, BLOCK_SIDE)};
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        cursor.dx[part] = lanes_across(walk->face, column * BLOCK_SIDE, part);
        cursor.dy[part] = lanes_up(walk->face, row * BLOCK_SIDE, part);
        FOR_UNROLLED(int i = 0; i < 3; i++)
            cursor.edges[i][part] = at[i] + edges->a[i] * (lane_columns(part) * GRID + GRID / 2) +
                                    edges->b[i] * (lane_rows(part) * GRID + GRID / 2);
    }
    return cursor;
}

// Depths are not negative, so they compare as integers, and a sample that is outside can be given a sign to fail by.
INLINE SampleMask cover_block(const TriangleWalk *walk, const BlockCursor *cursor, bool inside) {
    bool tests = walk->test == EARLY_NEARER || walk->test == EARLY_NEARER_WRITE;
    Row *stored = &walk->tile->depth[(Fragment){.place = cursor->place}.block * walk->samples];
    Ints depths[MOST_SAMPLES][PARTS];
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        uint32_t sample = i / PARTS, part = i % PARTS;
        if (sample >= walk->samples) continue;
        Ints signs = 0;
        FOR_UNROLLED(int edge = 0; edge < 3; edge++)
            if (!inside)
                signs |= cursor->edges[edge][part] + (walk->samples == 1 ? 0 : walk->shifts->edges[edge][sample]);
        Floats depth =
            depth_at(walk->face, cursor->dx[part], cursor->dy[part], walk->samples, walk->shifts->depth[sample]);
        depths[sample][part] = tests ? BITS_AS(Ints, depth) | (signs & INT32_MIN) : signs;
    }
    SampleMask failed = 0;
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        uint32_t sample = i / PARTS, part = i % PARTS;
        if (sample >= walk->samples) continue;
        Ints depth = depths[sample][part], old = tests ? row_load_ints(&stored[sample], (int)part) : 0;
        if (walk->test == EARLY_NEARER_WRITE) row_store_ints(&stored[sample], (int)part, ints_max(depth, old));
        failed |= (SampleMask)lanes_to_bits(depth < (tests ? old + walk->fails_equal : 0)) << i * LANES;
    }
    return failed ^ (walk->samples == 1 ? UINT16_MAX : UINT64_MAX);
}

INLINE void add_fragment(TriangleWalk *walk, const BlockCursor *cursor, bool inside) {
    SampleMask mask = cover_block(walk, cursor, inside);
    if (walk->test == EARLY_GENERAL && mask)
        mask = test_fragment(walk->tile, walk->plan, &(Fragment){.mask = mask, .place = cursor->place}, NULL);
    *walk->next = (Fragment){.mask = mask, .place = cursor->place};
    walk->next += mask != 0;
}

// What moving a cursor by some blocks adds to it.
typedef struct BlockStep {
    uint64_t place;
    int32_t edges[3];
    float dx, dy;
} BlockStep;

INLINE BlockStep step_of(const Edges *edges, int32_t columns, int32_t rows) {
    BlockStep step = {.place = (uint64_t)columns * fragment_place(0, 1, BLOCK_SIDE, 0) +
                               (uint64_t)rows * fragment_place(0, BLOCKS_ACROSS, 0, BLOCK_SIDE),
                      .dx = (float)(columns * BLOCK_SIDE),
                      .dy = (float)(rows * BLOCK_SIDE)};
    FOR_UNROLLED(int i = 0; i < 3; i++) step.edges[i] = (edges->a[i] * columns + edges->b[i] * rows) * BLOCK_GRID;
    return step;
}

INLINE void take_step(BlockCursor *cursor, const BlockStep *step) {
    cursor->place += step->place;
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        cursor->dx[part] += step->dx;
        cursor->dy[part] += step->dy;
        FOR_UNROLLED(int i = 0; i < 3; i++) cursor->edges[i][part] += step->edges[i];
    }
}

// Tries every block of the box in one loop, as a mispredicted branch costs as much as a block.
INLINE void walk_small(TriangleWalk *walk, const Edges *edges, Box blocks) {
    int32_t at[3], last_column = blocks.right - blocks.left;
    BlockStep to_first = step_of(edges, blocks.left, blocks.bottom),
              steps[2] = {step_of(edges, 1, 0), step_of(edges, -last_column, 1)};
    KEEP_IN_MEMORY(steps);
    FOR_UNROLLED(int i = 0; i < 3; i++) at[i] = (int32_t)edges->at_corner[i] + to_first.edges[i];
    BlockCursor cursor = cursor_at(walk, edges, blocks.left, blocks.bottom, at);
    for (int32_t left = (last_column + 1) * (blocks.top - blocks.bottom + 1), column = 0; left--;) {
        add_fragment(walk, &cursor, false);
        bool wraps = column == last_column;
        column = (column + 1) & (wraps - 1);
        take_step(&cursor, &steps[wraps]);
    }
}

// One edge function for each block of a row.
typedef int32_t RowEdges __attribute__((ext_vector_type(BLOCKS_ACROSS)));
typedef int64_t WideRowEdges __attribute__((ext_vector_type(BLOCKS_ACROSS)));
typedef bool RowFlags __attribute__((ext_vector_type(BLOCKS_ACROSS)));
typedef uint8_t RowBlocks __attribute__((ext_vector_type(BLOCKS_ACROSS)));

static const RowBlocks COLUMNS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

INLINE uint32_t not_negative(RowEdges values) { return BITS_AS(uint16_t, CONVERT(RowFlags, values >= 0)); }

// From an edge's value at the corner of a block to the least at its samples.
INLINE int32_t to_least(int32_t a, int32_t b, uint32_t samples) {
    int32_t margin = samples == 1 ? GRID / 2 : GRID / 8;
    return a * (a < 0 ? BLOCK_GRID - margin : margin) + b * (b < 0 ? BLOCK_GRID - margin : margin);
}

INLINE RowEdges edge_along_row(const Edges *edges, int i, int32_t row, bool fits) {
    int64_t start = edges->at_corner[i] + (int64_t)edges->b[i] * row * BLOCK_GRID;
    if (fits) return (int32_t)start + CONVERT(RowEdges, COLUMNS) * BLOCK_GRID * edges->a[i];
    WideRowEdges values = start + CONVERT(WideRowEdges, COLUMNS) * BLOCK_GRID * (int64_t)edges->a[i];
    return CONVERT(RowEdges, __builtin_elementwise_min(__builtin_elementwise_max(values, (WideRowEdges)-FAR_FROM_EDGE),
                                                       (WideRowEdges)FAR_FROM_EDGE));
}

// The blocks that a triangle fills, those that it may only touch, and the edge functions at each one's corner.
typedef struct BlockLists {
    RowEdges edges[3][BLOCKS_UP];
    uint8_t inside[TILE_BLOCKS + BLOCKS_ACROSS], crossed[TILE_BLOCKS + BLOCKS_ACROSS];
    uint32_t inside_count, crossed_count;
} BlockLists;

// For bits that are next to one another. Rows go to and fro, which keeps each packet beside the one before.
INLINE uint32_t list_blocks(uint8_t *to, int32_t row, uint32_t bits) {
    int32_t count = __builtin_popcount(bits), first = row * BLOCKS_ACROSS + __builtin_ctz(bits | 1 << BLOCKS_ACROSS);
    RowBlocks blocks = row % 2 ? (uint8_t)(first + count - 1) - COLUMNS : (uint8_t)first + COLUMNS;
    memcpy(to, &blocks, sizeof blocks);
    return (uint32_t)count;
}

// It takes no branch but the loop's, as a triangle has too few blocks to a row for their number to be predicted.
INLINE void sort_blocks(const Edges *edges, Box box, uint32_t samples, bool fits, BlockLists *lists) {
    uint32_t in_box = (2u << box.right) - (1u << box.left), inside_count = 0, crossed_count = 0;
    for (int32_t row = box.bottom; row <= box.top; row++) {
        RowEdges least = 0, most = 0;
        FOR_UNROLLED(int i = 0; i < 3; i++) {
            RowEdges along = lists->edges[i][row] = edge_along_row(edges, i, row, fits);
            least |= along + to_least(edges->a[i], edges->b[i], samples);
            most |= along + ((edges->a[i] + edges->b[i]) * BLOCK_GRID - to_least(edges->a[i], edges->b[i], samples));
        }
        uint32_t inside = not_negative(least) & in_box, crossed = not_negative(most) & in_box & ~inside;
        uint32_t before = (inside & -inside) - 1;
        inside_count += list_blocks(lists->inside + inside_count, row, inside);
        crossed_count += list_blocks(lists->crossed + crossed_count, row, crossed & before);
        crossed_count += list_blocks(lists->crossed + crossed_count, row, crossed & ~before);
    }
    lists->inside_count = inside_count;
    lists->crossed_count = crossed_count;
}

INLINE void walk_list(TriangleWalk *walk, const BlockCursor *first, const BlockLists *lists, bool inside) {
    static const float CORNERS[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    const uint8_t *next = inside ? lists->inside : lists->crossed;
    for (const uint8_t *end = next + (inside ? lists->inside_count : lists->crossed_count); next < end; next++) {
        size_t block = *next, column = block % BLOCKS_ACROSS, row = block / BLOCKS_ACROSS;
        BlockCursor cursor = {.place = first->place + fragment_place(0, block, column * BLOCK_SIDE, row * BLOCK_SIDE)};
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            cursor.dx[part] = first->dx[part] + CORNERS[column];
            cursor.dy[part] = first->dy[part] + CORNERS[row];
            FOR_UNROLLED(int i = 0; i < 3; i++)
                cursor.edges[i][part] = first->edges[i][part] + ((const int32_t *)lists->edges[i])[block];
        }
        add_fragment(walk, &cursor, inside);
    }
}

INLINE bool edges_within(const Edges *edges, uint32_t extent) {
    uint32_t extents = 0;
    FOR_UNROLLED(int i = 0; i < 3; i++) extents |= ((uint32_t)edges->a[i] + extent) | ((uint32_t)edges->b[i] + extent);
    return extents < 2 * extent;
}

INLINE void walk_large(TriangleWalk *walk, const Edges *edges, Box blocks) {
    BlockLists lists;
    if (edges_within(edges, SMALL_EXTENT))
        sort_blocks(edges, blocks, walk->samples, true, &lists);
    else
        sort_blocks(edges, blocks, walk->samples, false, &lists);
    BlockCursor first = cursor_at(walk, edges, 0, 0, (int32_t[3]){});
    walk_list(walk, &first, &lists, true);
    walk_list(walk, &first, &lists, false);
}

INLINE Box blocks_under(const Tile *tile, Box box) {
    int32_t left = box.left - (int32_t)tile->left, bottom = box.bottom - (int32_t)tile->bottom;
    int32_t right = box.right - (int32_t)tile->left, top = box.top - (int32_t)tile->bottom;
    return (Box){(int16_t)((left > 0 ? left : 0) / BLOCK_SIDE), (int16_t)((bottom > 0 ? bottom : 0) / BLOCK_SIDE),
                 (int16_t)((uint32_t)(right < TILE_WIDTH ? right : TILE_WIDTH - 1) / BLOCK_SIDE),
                 (int16_t)((uint32_t)(top < TILE_HEIGHT ? top : TILE_HEIGHT - 1) / BLOCK_SIDE)};
}

INLINE bool is_small(const Edges *edges, Box blocks) {
    return edges_within(edges, SMALL_EXTENT) &&
           (blocks.right - blocks.left + 1) * (blocks.top - blocks.bottom + 1) <= FEW_BLOCKS;
}

// Gives a bit for each triangle that has a fragment.
INLINE uint32_t cover_each(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count,
                           uint32_t samples, EarlyTest test) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tile->fragment_count + TILE_BLOCKS >= MOST_FRAGMENTS) shade_fragments(tile);
        uint16_t number = (uint16_t)tile->face_count++;
        Edges edges = edges_of(tile, triangles[i]);
        Shifts shifts = {};
        if (samples > 1) find_shifts(&edges, &tile->faces[number], &shifts);
        TriangleWalk walk = {.tile = tile,
                             .plan = plan,
                             .samples = samples,
                             .test = test,
                             .fails_equal = plan->draw->state.depth_test == COMPARE_LESS,
                             .face = &tile->faces[number],
                             .face_number = number,
                             .shifts = &shifts,
                             .next = &tile->fragments[tile->fragment_count]};
        Box blocks = blocks_under(tile, triangles[i]->pixels);
        if (is_small(&edges, blocks)) {
            walk_small(&walk, &edges, blocks);
        } else {
            walk_large(&walk, &edges, blocks);
        }
        seen |= (uint32_t)(walk.next != &tile->fragments[tile->fragment_count]) << i;
        if (plan->shades) tile->fragment_count = (uint32_t)(walk.next - tile->fragments);
    }
    return seen;
}

typedef uint32_t CoverFunction(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count);

#define COVER_FUNCTIONS(name, test)                                                                                    \
    static uint32_t name##_1(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count) {     \
        return cover_each(tile, plan, triangles, count, 1, test);                                                      \
    }                                                                                                                  \
    static uint32_t name##_4(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count) {     \
        return cover_each(tile, plan, triangles, count, MOST_SAMPLES, test);                                           \
    }
COVER_FUNCTIONS(cover_untested, EARLY_NOTHING)
COVER_FUNCTIONS(cover_nearer, EARLY_NEARER)
COVER_FUNCTIONS(cover_nearer_write, EARLY_NEARER_WRITE)
COVER_FUNCTIONS(cover_general, EARLY_GENERAL)

void cover_triangles(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count) {
    static CoverFunction *const FUNCTIONS[][2] = {
        [EARLY_NOTHING] = {cover_untested_1, cover_untested_4},
        [EARLY_NEARER] = {cover_nearer_1, cover_nearer_4},
        [EARLY_NEARER_WRITE] = {cover_nearer_write_1, cover_nearer_write_4},
        [EARLY_GENERAL] = {cover_general_1, cover_general_4},
    };
    Row nearest;
    bool before_all =
        set_up_faces(tile, &plan->draw->state, triangles, count, &tile->faces[tile->face_count], &nearest);
    before_all |= tile->nearest == 0 && plan->draw->state.depth_test == COMPARE_LESS_EQUAL;
    EarlyTest test = plan->early_test == EARLY_NEARER && before_all ? EARLY_NOTHING : plan->early_test;
    if (plan->uses_depth && (test != EARLY_NOTHING || plan->tests_late)) tile_need_depth(tile);
    uint32_t seen = FUNCTIONS[test][tile->samples > 1](tile, plan, triangles, count);
    if (!plan->writes_depth) return;
    Floats most = plan->linkage->depth_row == NO_ROW ? tile->nearest : 1;
    for (int part = 0; part * LANES < (int)count; part++)
        most = lanes_max(most, lanes_from_bits(seen, part) ? row_load(&nearest, part) : 0.0f);
    tile->nearest = __builtin_reduce_max(most);
}
