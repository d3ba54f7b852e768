// Finds the samples that triangles cover, with exact integer edge functions, and tests their depth before shading.
#include "renderer/raster/vector/setup.h"

// Where edge functions do not fit 32 bits, one that is this far from zero is as good as any farther.
enum { FAR_FROM_EDGE = 1 << 30 };

// at_corner + a x + b y is not negative inside the triangle, with x and y in sixteenths from the tile's corner.
typedef struct Edges {
    int32_t a[3], b[3];
    int64_t at_corner[3];
} Edges;

INLINE Edges edges_of(const TriangleOutlines *outlines, size_t lane) {
    Edges edges;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        int64_t a = edges.a[i] = outlines->a[i].i[lane], b = edges.b[i] = outlines->b[i].i[lane];
        edges.at_corner[i] = a * outlines->x[i].i[lane] + b * outlines->y[i].i[lane] + outlines->rest[i].i[lane];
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
    bool is_plain; // The test is LEqual, and no depth needs clamping.
    int32_t fails_equal;
    Face face;
    uint16_t face_number;
    const Shifts *shifts;
    Fragment *next;
} TriangleWalk;

// A block, and the values at its pixels' centres.
typedef struct BlockCursor {
    size_t block;
    Ints edges[3][PARTS];
    Floats dx[PARTS], dy[PARTS];
} BlockCursor;

INLINE BlockCursor cursor_at(const TriangleWalk *walk, const Edges *edges, int32_t column, int32_t row,
                             const int32_t at[3]) {
    BlockCursor cursor = {(uint32_t)(row * BLOCKS_ACROSS + column)};
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        cursor.dx[part] = lanes_across(&walk->face, column * BLOCK_SIDE, part);
        cursor.dy[part] = lanes_up(&walk->face, row * BLOCK_SIDE, part);
        FOR_UNROLLED(int i = 0; i < 3; i++)
            cursor.edges[i][part] = at[i] + edges->a[i] * (lane_columns(part) * GRID + GRID / 2) +
                                    edges->b[i] * (lane_rows(part) * GRID + GRID / 2);
    }
    return cursor;
}

INLINE SampleMask mask_of(const Ints flags[MOST_SAMPLES * PARTS]) {
    typedef int32_t Samples __attribute__((ext_vector_type(MOST_SAMPLES * PACKET_LANES)));
    typedef bool SampleFlags __attribute__((ext_vector_type(MOST_SAMPLES * PACKET_LANES)));
    Samples all;
    FOR_UNROLLED(int i = 0; i < MOST_SAMPLES * PACKET_LANES; i++) all[i] = flags[i / LANES][i % LANES];
    return BITS_AS(SampleMask, CONVERT(SampleFlags, all < 0));
}

// Depths are not negative, so they compare as integers, and a sample that is outside can be given a sign to fail by.
INLINE SampleMask cover_block(const TriangleWalk *walk, const BlockCursor *cursor, bool inside) {
    bool tests = walk->test == EARLY_NEARER || walk->test == EARLY_NEARER_WRITE;
    Row *stored = &walk->tile->depth[cursor->block * walk->samples];
    Ints depths[MOST_SAMPLES][PARTS];
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        uint32_t sample = i / PARTS, part = i % PARTS;
        if (sample >= walk->samples) continue;
        Ints signs = 0;
        FOR_UNROLLED(int edge = 0; edge < 3; edge++)
            if (!inside)
                signs |= cursor->edges[edge][part] + (walk->samples == 1 ? 0 : walk->shifts->edges[edge][sample]);
        Floats depth =
            depth_at(&walk->face, cursor->dx[part], cursor->dy[part], walk->samples, walk->shifts->depth[sample]);
        if (!walk->is_plain) depth = lanes_saturate(depth);
        depths[sample][part] = tests ? BITS_AS(Ints, depth) | (signs & INT32_MIN) : signs;
    }
    Ints passed[MOST_SAMPLES * PARTS] = {};
    FOR_UNROLLED(uint32_t i = 0; i < MOST_SAMPLES * PARTS; i++) {
        uint32_t sample = i / PARTS, part = i % PARTS;
        if (sample >= walk->samples) continue;
        Ints depth = depths[sample][part], old = tests ? row_load_ints(&stored[sample], (int)part) : 0;
        if (walk->test == EARLY_NEARER_WRITE) row_store_ints(&stored[sample], (int)part, ints_max(depth, old));
        passed[i] = depth >= (tests ? old + walk->fails_equal : 0);
    }
    return mask_of(passed);
}

INLINE void add_fragment(TriangleWalk *walk, const BlockCursor *cursor, bool inside) {
    SampleMask mask = cover_block(walk, cursor, inside);
    uint64_t place = fragment_place(walk->face_number, cursor->block, cursor->block % BLOCKS_ACROSS * BLOCK_SIDE,
                                    cursor->block / BLOCKS_ACROSS * BLOCK_SIDE);
    if (walk->test == EARLY_GENERAL && mask)
        mask = test_fragment(walk->tile, walk->plan, &(Fragment){.mask = mask, .place = place}, NULL);
    *walk->next = (Fragment){.mask = mask, .place = place};
    walk->next += mask != 0;
}

INLINE void take_step(BlockCursor *cursor, const BlockStep *step, size_t lane) {
    cursor->block = (uint32_t)cursor->block + step->block.u[lane];
    FOR_UNROLLED(int part = 0; part < PARTS; part++) {
        cursor->dx[part] += step->dx.f[lane];
        cursor->dy[part] += step->dy.f[lane];
        FOR_UNROLLED(int i = 0; i < 3; i++) cursor->edges[i][part] += step->edges[i].i[lane];
    }
}

// Tries every block of the box in one loop, as a mispredicted branch costs as much as a block.
INLINE void walk_small(TriangleWalk *walk, const Edges *edges, const TriangleOutlines *outlines, size_t lane) {
    int32_t at[3];
    FOR_UNROLLED(int i = 0; i < 3; i++) at[i] = outlines->first_edges[i].i[lane];
    BlockCursor cursor = cursor_at(walk, edges, outlines->left.i[lane], outlines->bottom.i[lane], at);
    for (uint32_t left = outlines->small_blocks.u[lane], last_column = outlines->right.u[lane]; left--;) {
        add_fragment(walk, &cursor, false);
        take_step(&cursor, &outlines->steps[cursor.block % BLOCKS_ACROSS == last_column], lane);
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
    const uint8_t *next = inside ? lists->inside : lists->crossed;
    for (const uint8_t *end = next + (inside ? lists->inside_count : lists->crossed_count); next < end; next++) {
        size_t block = *next, column = block % BLOCKS_ACROSS, row = block / BLOCKS_ACROSS;
        BlockCursor cursor = {.block = block};
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            cursor.dx[part] = first->dx[part] + block_corner(column);
            cursor.dy[part] = first->dy[part] + block_corner(row);
            FOR_UNROLLED(int i = 0; i < 3; i++)
                cursor.edges[i][part] = first->edges[i][part] + ((const int32_t *)lists->edges[i])[block];
        }
        add_fragment(walk, &cursor, inside);
    }
}

typedef enum Overlap { OVERLAP_NONE, OVERLAP_SOME, OVERLAP_ALL } Overlap;

// Of a triangle and so many rows of the tile, which its bounding box touches.
INLINE Overlap overlap_of(const Edges *edges, int64_t rows) {
    enum { MARGIN = GRID / 8 }; // No sample is nearer to a pixel's side, so an edge along the picture's cuts nothing.
    int64_t least = 0, most = 0;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        int64_t a = edges->a[i], b = edges->b[i], first = edges->at_corner[i] + (a + b) * MARGIN;
        int64_t across = a * (TILE_WIDTH * GRID - 2 * MARGIN), up = b * (rows * BLOCK_GRID - 2 * MARGIN);
        int64_t fall = (across < 0 ? across : 0) + (up < 0 ? up : 0);
        least |= first + fall;
        most |= first + (across + up - fall);
    }
    return most < 0 ? OVERLAP_NONE : least < 0 ? OVERLAP_SOME : OVERLAP_ALL;
}

INLINE void fill_tile(TriangleWalk *walk, int32_t rows) {
    if (walk->next == walk->tile->fragments && walk->plan->shades) walk->tile->filler = walk->plan;
    walk->next = write_filling(walk->next, walk->face_number, walk->samples, rows);
}

INLINE void walk_large(TriangleWalk *walk, const Edges *edges, const TriangleOutlines *outlines, size_t lane) {
    Box blocks = {(int16_t)outlines->left.i[lane], (int16_t)outlines->bottom.i[lane], (int16_t)outlines->right.i[lane],
                  (int16_t)outlines->top.i[lane]};
    int32_t rows = (int32_t)tile_block_count(walk->tile) / BLOCKS_ACROSS;
    Overlap overlap = overlap_of(edges, rows);
    if (overlap == OVERLAP_NONE) return;
    bool is_whole = blocks.right - blocks.left == BLOCKS_ACROSS - 1 && blocks.top - blocks.bottom == rows - 1;
    if (walk->test == EARLY_NOTHING && overlap == OVERLAP_ALL && is_whole && rows % 2 == 0)
        return fill_tile(walk, rows);
    BlockLists lists;
    if (outlines->fits.i[lane])
        sort_blocks(edges, blocks, walk->samples, true, &lists);
    else
        sort_blocks(edges, blocks, walk->samples, false, &lists);
    BlockCursor first = cursor_at(walk, edges, 0, 0, (int32_t[3]){});
    walk_list(walk, &first, &lists, true);
    walk_list(walk, &first, &lists, false);
}

// Gives a bit for each triangle that has a fragment.
INLINE uint32_t cover_each(Tile *tile, const DrawPlan *plan, const TriangleOutlines *outlines, uint32_t count,
                           uint32_t samples, EarlyTest test, bool is_plain) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tile->fragment_count + TILE_BLOCKS >= MOST_FRAGMENTS) shade_fragments(tile);
        uint16_t number = (uint16_t)tile->face_count++;
        Edges edges = edges_of(outlines, i);
        Shifts shifts = {};
        if (samples > 1) find_shifts(&edges, &tile->faces[number], &shifts);
        TriangleWalk walk = {.tile = tile,
                             .plan = plan,
                             .samples = samples,
                             .test = test,
                             .fails_equal = !is_plain && plan->draw->state.depth_test == COMPARE_LESS,
                             .is_plain = is_plain,
                             .face = tile->faces[number],
                             .face_number = number,
                             .shifts = &shifts,
                             .next = &tile->fragments[tile->fragment_count]};
        if (outlines->small_blocks.i[i]) {
            walk_small(&walk, &edges, outlines, i);
        } else {
            walk_large(&walk, &edges, outlines, i);
        }
        seen |= (uint32_t)(walk.next != &tile->fragments[tile->fragment_count]) << i;
        if (plan->shades) tile->fragment_count = (uint32_t)(walk.next - tile->fragments);
    }
    return seen;
}

typedef uint32_t CoverFunction(Tile *tile, const DrawPlan *plan, const TriangleOutlines *outlines, uint32_t count);

#define COVER_FUNCTIONS(name, ...)                                                                                     \
    static uint32_t name##_1(Tile *tile, const DrawPlan *plan, const TriangleOutlines *outlines, uint32_t count) {     \
        return cover_each(tile, plan, outlines, count, 1, __VA_ARGS__);                                                \
    }                                                                                                                  \
    static uint32_t name##_4(Tile *tile, const DrawPlan *plan, const TriangleOutlines *outlines, uint32_t count) {     \
        return cover_each(tile, plan, outlines, count, MOST_SAMPLES, __VA_ARGS__);                                     \
    }
COVER_FUNCTIONS(cover_untested, EARLY_NOTHING, false)
COVER_FUNCTIONS(cover_nearer, EARLY_NEARER, false)
COVER_FUNCTIONS(cover_nearer_write, EARLY_NEARER_WRITE, false)
COVER_FUNCTIONS(cover_plainly, EARLY_NEARER_WRITE, true)
COVER_FUNCTIONS(cover_general, EARLY_GENERAL, false)

void cover_triangles(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count) {
    static CoverFunction *const FUNCTIONS[][2] = {
        [EARLY_NOTHING] = {cover_untested_1, cover_untested_4},
        [EARLY_NEARER] = {cover_nearer_1, cover_nearer_4},
        [EARLY_NEARER_WRITE] = {cover_nearer_write_1, cover_nearer_write_4},
        [EARLY_GENERAL] = {cover_general_1, cover_general_4},
    };
    static CoverFunction *const PLAIN[2] = {cover_plainly_1, cover_plainly_4};
    TriangleOutlines outlines;
    bool before_all =
        set_up_triangles(tile, &plan->draw->state, triangles, count, &tile->faces[tile->face_count], &outlines);
    before_all |= tile->nearest == 0 && plan->draw->state.depth_test == COMPARE_LESS_EQUAL;
    EarlyTest test = plan->early_test == EARLY_NEARER && before_all ? EARLY_NOTHING : plan->early_test;
    if (plan->uses_depth && (test != EARLY_NOTHING || plan->tests_late)) tile_need_depth(tile);
    bool is_plain =
        test == EARLY_NEARER_WRITE && plan->draw->state.depth_test == COMPARE_LESS_EQUAL && !outlines.needs_clamp;
    uint32_t seen = (is_plain ? PLAIN : FUNCTIONS[test])[tile->samples > 1](tile, plan, &outlines, count);
    if (!plan->writes_depth) return;
    Floats most = plan->linkage->depth_row == NO_ROW ? tile->nearest : 1;
    for (int part = 0; part * LANES < (int)count; part++)
        most = lanes_max(most, lanes_from_bits(seen, part) ? row_load(&outlines.nearest, part) : 0.0f);
    tile->nearest = __builtin_reduce_max(most);
}
