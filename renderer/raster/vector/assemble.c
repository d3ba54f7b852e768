// Culls a chunk's triangles, and keeps the rest with their bounding boxes.
#include "renderer/raster/vector/geometry.h"

INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
INLINE int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }

[[gnu::noinline]] static bool make_room(Assembly *assembly) {
    enum { MORE = 64 };
    assembly->next = buffer_extend(&assembly->chunk->triangles, MORE * sizeof(Triangle));
    assembly->end = assembly->next ? assembly->next + MORE : NULL;
    assembly->failed |= !assembly->next;
    return assembly->next;
}

// What every triangle of a chunk is held against.
typedef struct Culling {
    int32_t last_x, last_y;
    int32_t margin; // From a pixel's edge to its nearest sample.
    bool mirrored, front, back;
} Culling;

INLINE Culling culling_of(const Assembly *assembly) {
    const RasterPass *pass = &assembly->round->pass;
    const Draw *draw = assembly->chunk->plan->draw;
    return (Culling){(int32_t)pass->width - 1, (int32_t)pass->height - 1,      SUBPIXELS / (pass->samples == 1 ? 2 : 8),
                     draw->mirrored,           draw->state.cull == CULL_FRONT, draw->state.cull == CULL_BACK};
}

INLINE void add_triangle(Assembly *assembly, Culling culling, const ShadedVertex *a, const ShadedVertex *b,
                         const ShadedVertex *c, bool has_back) {
    int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
    bool clockwise = area < 0, front = !has_back || clockwise != culling.mirrored;
    if (!area || (has_back && (front ? culling.front : culling.back))) return;

    int32_t left = most((least(a->x, least(b->x, c->x)) + culling.margin - 1) >> SUBPIXEL_BITS, 0);
    int32_t bottom = most((least(a->y, least(b->y, c->y)) + culling.margin - 1) >> SUBPIXEL_BITS, 0);
    int32_t right = least((most(a->x, most(b->x, c->x)) - culling.margin) >> SUBPIXEL_BITS, culling.last_x);
    int32_t top = least((most(a->y, most(b->y, c->y)) - culling.margin) >> SUBPIXEL_BITS, culling.last_y);
    if (((right - left) | (top - bottom)) < 0) return;

    if (assembly->next == assembly->end && !make_room(assembly)) return;
    const ShadedVertex *second = clockwise ? c : b, *third = clockwise ? b : c, *ring[] = {a, second, third, a, second};
    uint32_t farthest = third->w > a->w && third->w > second->w ? 2 : second->w > a->w;
    *assembly->next++ = (Triangle){{ring[farthest], ring[farthest + 1], ring[farthest + 2]},
                                   {(int16_t)left, (int16_t)bottom, (int16_t)right, (int16_t)top},
                                   assembly->primitive,
                                   farthest ? 3 - farthest : 0,
                                   front};
}

void assemble_triangle(Assembly *assembly, const ShadedVertex *a, const ShadedVertex *b, const ShadedVertex *c,
                       bool has_back) {
    add_triangle(assembly, culling_of(assembly), a, b, c, has_back);
}

static void add_indexed(Assembly *assembly) {
    const Chunk *chunk = assembly->chunk;
    Culling culling = culling_of(assembly);
    for (uint32_t triangle = chunk->first, end = triangle + chunk->count; triangle < end; triangle++) {
        const void *corners[3];
        if (!find_corners(chunk->plan, triangle, corners)) continue;
        const ShadedVertex *a = corners[0], *b = corners[1], *c = corners[2];
        assembly->primitive = triangle;
        if (least(a->x, least(b->x, c->x)) == VERTEX_OUTSIDE) {
            clip_primitive(assembly, (const ShadedVertex *[]){a, b, c}, 3);
        } else {
            add_triangle(assembly, culling, a, b, c, true);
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
    if (assembly.next) chunk->triangles.size -= (size_t)(assembly.end - assembly.next) * sizeof(Triangle);
    return !assembly.failed;
}
