// Culls a chunk's triangles, and keeps the rest in groups with their bounding boxes.
#include "renderer/raster/vector/geometry.h"

typedef int16_t Sides __attribute__((ext_vector_type(GROUP_SIZE)));

static const Box EMPTY_BOX = {INT16_MAX, INT16_MAX, -1, -1};

INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
INLINE int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }

// A new group's boxes are empty.
[[gnu::noinline]] static bool add_group(Assembly *assembly) {
    Group *group = assembly->group = buffer_extend(&assembly->chunk->groups, sizeof(Group));
    for (int i = 0; group && i < GROUP_SIZE; i++) {
        group->left[i] = group->bottom[i] = EMPTY_BOX.left;
        group->right[i] = group->top[i] = EMPTY_BOX.right;
    }
    assembly->failed |= !group;
    return group;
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

INLINE void add_triangle(Assembly *assembly, Culling culling, const Vertex *a, const Vertex *b, const Vertex *c,
                         bool has_back) {
    int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(c->x - a->x) * (b->y - a->y);
    bool clockwise = area < 0, front = !has_back || clockwise != culling.mirrored;
    if (!area || (has_back && (front ? culling.front : culling.back))) return;

    int32_t left = most((least(a->x, least(b->x, c->x)) + culling.margin - 1) >> SUBPIXEL_BITS, 0);
    int32_t bottom = most((least(a->y, least(b->y, c->y)) + culling.margin - 1) >> SUBPIXEL_BITS, 0);
    int32_t right = least((most(a->x, most(b->x, c->x)) - culling.margin) >> SUBPIXEL_BITS, culling.last_x);
    int32_t top = least((most(a->y, most(b->y, c->y)) - culling.margin) >> SUBPIXEL_BITS, culling.last_y);
    if (((right - left) | (top - bottom)) < 0) return;

    uint32_t slot = assembly->triangle_count % GROUP_SIZE;
    if (!slot && !add_group(assembly)) return;
    assembly->triangle_count++;
    Group *group = assembly->group;
    group->left[slot] = (int16_t)left;
    group->bottom[slot] = (int16_t)bottom;
    group->right[slot] = (int16_t)right;
    group->top[slot] = (int16_t)top;

    const Vertex *second = clockwise ? c : b, *third = clockwise ? b : c, *ring[] = {a, second, third, a, second};
    uint32_t farthest = third->w > a->w && third->w > second->w ? 2 : second->w > a->w;
    group->triangles[slot] = (Triangle){{ring[farthest], ring[farthest + 1], ring[farthest + 2]},
                                        assembly->primitive,
                                        farthest ? 3 - farthest : 0,
                                        front};
}

void assemble_triangle(Assembly *assembly, const Vertex *a, const Vertex *b, const Vertex *c, bool has_back) {
    add_triangle(assembly, culling_of(assembly), a, b, c, has_back);
}

static void add_indexed(Assembly *assembly) {
    const Chunk *chunk = assembly->chunk;
    Culling culling = culling_of(assembly);
    for (uint32_t triangle = chunk->first, end = triangle + chunk->count; triangle < end; triangle++) {
        const void *corners[3];
        if (!find_corners(chunk->plan, triangle, corners)) continue;
        const Vertex *a = corners[0], *b = corners[1], *c = corners[2];
        assembly->primitive = triangle;
        if (least(a->x, least(b->x, c->x)) == VERTEX_OUTSIDE) {
            clip_primitive(assembly, (const Vertex *[]){a, b, c}, 3);
        } else {
            add_triangle(assembly, culling, a, b, c, true);
        }
    }
}

INLINE Sides load_sides(const int16_t *sides) {
    Sides vector;
    memcpy(&vector, sides, sizeof vector);
    return vector;
}

static bool bound_groups(Chunk *chunk) {
    size_t count = chunk->groups.size / sizeof(Group);
    Box all = EMPTY_BOX, *boxes = count ? buffer_extend(&chunk->group_boxes, count * sizeof(Box)) : nullptr;
    for (size_t i = 0; boxes && i < count; i++) {
        const Group *group = (const Group *)chunk->groups.bytes + i;
        Box box = boxes[i] =
            (Box){__builtin_reduce_min(load_sides(group->left)), __builtin_reduce_min(load_sides(group->bottom)),
                  __builtin_reduce_max(load_sides(group->right)), __builtin_reduce_max(load_sides(group->top))};
        all = (Box){least(all.left, box.left), least(all.bottom, box.bottom), most(all.right, box.right),
                    most(all.top, box.top)};
    }
    chunk->box = all;
    return boxes || !count;
}

bool assemble_chunk(const Round *round, Chunk *chunk, Workspace *workspace) {
    Assembly assembly = {round, chunk};
    chunk->groups.size = chunk->group_boxes.size = 0;
    if (chunk->plan->linkage->kernels[STAGE_GEOMETRY]) {
        emit_geometry(&assembly, workspace);
    } else {
        add_indexed(&assembly);
    }
    return bound_groups(chunk) && !assembly.failed;
}
