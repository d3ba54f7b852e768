// Culls a chunk's triangles, and keeps the rest with their bounding boxes.
#include "renderer/raster/vector/geometry.h"

// The parts of vertices that culling reads, for one triangle to a lane.
typedef struct Corners {
    Ints x[3], y[3];
    Floats w[3];
} Corners;

INLINE Corners gather_corners(const Assembly *assembly) {
    Corners corners;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        Floats header[4];
        lanes_gather_fours(assembly->corners[i], 0, header);
        corners.x[i] = BITS_AS(Ints, header[0]);
        corners.y[i] = BITS_AS(Ints, header[1]);
        corners.w[i] = header[3];
    }
    return corners;
}

// Rounding an exact area keeps its sign.
INLINE Floats areas_of(const Corners *at) {
    return CONVERT(Floats, CONVERT(Doubles, at->x[1] - at->x[0]) * CONVERT(Doubles, at->y[2] - at->y[0]) -
                               CONVERT(Doubles, at->x[2] - at->x[0]) * CONVERT(Doubles, at->y[1] - at->y[0]));
}

// The first and the last pixel that has a sample within the corners.
INLINE void span_of(const Ints at[3], const RasterPass *pass, uint32_t side, Ints *first, Ints *last) {
    int32_t margin = SUBPIXELS / (pass->samples == 1 ? 2 : 8); // From a pixel's edge to its nearest sample.
    *first = ints_max((ints_min(at[0], ints_min(at[1], at[2])) + (margin - 1)) >> SUBPIXEL_BITS, 0);
    *last = ints_min((ints_max(at[0], ints_max(at[1], at[2])) - margin) >> SUBPIXEL_BITS, (int32_t)side - 1);
}

// `order` has two bits for each of a Triangle's vertices, and `rest` the words that follow those.
INLINE void keep_triangles(Assembly *assembly, uint32_t lanes, Ints order, const Floats rest[4]) {
    static_assert(sizeof(Triangle) == offsetof(Triangle, pixels) + sizeof(Float4));
    Triangle *next = buffer_extend(&assembly->chunk->triangles, __builtin_popcount(lanes) * sizeof *next);
    assembly->failed |= !next;
    Float4 records[LANES];
    lanes_scatter_fours(records, sizeof *records, rest);
    KEEP_IN_MEMORY(order);
    for (; next && lanes; lanes &= lanes - 1, next++) {
        int lane = __builtin_ctz(lanes);
        FOR_UNROLLED(int i = 0; i < 3; i++)
            next->vertices[i] = assembly->corners[((const int32_t *)&order)[lane] >> 2 * i & 3][lane];
        memcpy((char *)next + offsetof(Triangle, pixels), &records[lane], sizeof *records);
    }
}

static void cull_waiting(Assembly *assembly) {
    const RasterPass *pass = &assembly->round->pass;
    const Draw *draw = assembly->chunk->plan->draw;
    for (uint32_t lane = assembly->waiting; lane < LANES; lane++)
        for (int i = 0; i < 3; i++) assembly->corners[i][lane] = assembly->corners[0][0];
    assembly->waiting = 0;
    Corners at = gather_corners(assembly);
    Floats area = areas_of(&at);
    Ints clockwise = area < 0, front = ~assembly->have_backs | (clockwise ^ -draw->mirrored);
    Ints culled = front ? (Ints)(-(draw->state.cull == CULL_FRONT)) : (Ints)(-(draw->state.cull == CULL_BACK));
    Ints left, right, bottom, top;
    span_of(at.x, pass, pass->width, &left, &right);
    span_of(at.y, pass, pass->height, &bottom, &top);
    uint32_t lanes = lanes_to_bits((area != 0) & ~((assembly->have_backs & culled) | (right - left) | (top - bottom)));
    if (!lanes) return;

    Floats second = clockwise ? at.w[2] : at.w[1], third = clockwise ? at.w[1] : at.w[2];
    Ints farthest = ((third > at.w[0]) & (third > second)) ? (Ints)2 : (second > at.w[0]) & 1;
    Ints ring = clockwise ? (Ints)0b1000011000 : (Ints)0b0100100100, provoking = 0b011000 >> 2 * farthest & 3;
    keep_triangles(assembly, lanes, ring >> 2 * farthest,
                   (Floats[]){BITS_AS(Floats, (left & INT16_MAX) | (bottom & INT16_MAX) << 16),
                              BITS_AS(Floats, (right & INT16_MAX) | (top & INT16_MAX) << 16),
                              BITS_AS(Floats, assembly->primitives), BITS_AS(Floats, provoking | (front & 1 << 8))});
}

INLINE void add_triangle(Assembly *assembly, const void *const corners[3], uint32_t primitive, bool has_back) {
    uint32_t lane = assembly->waiting++;
    FOR_UNROLLED(int i = 0; i < 3; i++) assembly->corners[i][lane] = corners[i];
    ((uint32_t *)&assembly->primitives)[lane] = primitive;
    ((int32_t *)&assembly->have_backs)[lane] = -has_back;
    if (lane == LANES - 1) cull_waiting(assembly);
}

void assemble_triangle(Assembly *assembly, const ShadedVertex *a, const ShadedVertex *b, const ShadedVertex *c,
                       bool has_back) {
    add_triangle(assembly, (const void *[]){a, b, c}, assembly->primitive, has_back);
}

static void add_indexed(Assembly *assembly) {
    const Chunk *chunk = assembly->chunk;
    // Copies, which no store can change.
    DrawPlan plan = *chunk->plan;
    Draw draw = *plan.draw;
    plan.draw = &draw;
    for (uint32_t triangle = chunk->first, end = triangle + chunk->count; triangle < end; triangle++) {
        const void *corners[3];
        if (!find_corners(&plan, triangle, corners)) continue;
        const ShadedVertex *a = corners[0], *b = corners[1], *c = corners[2];
        if (a->x == VERTEX_OUTSIDE || b->x == VERTEX_OUTSIDE || c->x == VERTEX_OUTSIDE) {
            assembly->primitive = triangle;
            clip_primitive(assembly, (const ShadedVertex *[]){a, b, c}, 3);
        } else {
            add_triangle(assembly, corners, triangle, true);
        }
    }
}

static void add_geometry(Assembly *assembly, Workspace *workspace) {
    const Chunk *chunk = assembly->chunk;
    GeometryFeed feed;
    if (!feed_start(&feed, assembly, workspace)) {
        assembly->failed = true;
    } else if (chunk->plan->linkage->kernels[STAGE_HULL]) {
        add_patches(assembly, &feed);
    } else {
        for (Invocation next = {.primitive = chunk->first}; next.primitive < chunk->first + chunk->count;
             next.primitive++)
            if (find_corners(chunk->plan, next.primitive, next.corners)) feed_add(&feed, next);
        feed_flush(&feed);
    }
}

bool assemble_chunk(const Round *round, Chunk *chunk, Workspace *workspace) {
    Assembly assembly = {round, chunk};
    if (chunk->plan->linkage->kernels[STAGE_GEOMETRY]) {
        add_geometry(&assembly, workspace);
    } else if (chunk->plan->linkage->kernels[STAGE_HULL]) {
        add_patches(&assembly, NULL);
    } else {
        add_indexed(&assembly);
    }
    if (assembly.waiting) cull_waiting(&assembly);
    return !assembly.failed;
}
