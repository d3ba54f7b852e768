// Draws whole tiles: finds the triangles that touch each, in order, and takes them through to the pass's outputs.
#include "renderer/raster/vector/tile.h"

#include "renderer/raster/vector/geometry.h"

typedef int16_t Sides __attribute__((ext_vector_type(GROUP_SIZE)));
typedef bool GroupFlags __attribute__((ext_vector_type(GROUP_SIZE)));

// Triangles wait here until there are enough to set up together.
typedef struct Waiting {
    const Plan *plan;
    uint32_t count;
    Candidate candidates[2 * GROUP_SIZE];
} Waiting;

// With the far sides negated, each of a's sides must be at most b's opposite one.
INLINE bool boxes_touch(Box a, Box b) {
    typedef int16_t Four __attribute__((ext_vector_type(4)));
    const Four FLIP = {0, 0, -1, -1};
    return !BITS_AS(uint64_t, (BITS_AS(Four, a) ^ FLIP) > (BITS_AS(Four, b).zwxy ^ FLIP));
}

INLINE uint32_t touching_in_group(const Group *group, Box box) {
    Sides sides[4];
    memcpy(sides, group, sizeof sides);
    Sides touch = (sides[0] <= box.right) & (sides[1] <= box.top) & (sides[2] >= box.left) & (sides[3] >= box.bottom);
    return BITS_AS(uint16_t, CONVERT(GroupFlags, touch));
}

static void start_run(Tile *tile, const Plan *plan) {
    if (plan->uses_depth) tile_need_depth(tile);
    if (plan->uses_stencil) tile_need_stencil(tile);
    if (tile->run_count == MOST_RUNS) shade_fragments(tile);
    tile->runs[tile->run_count++] = (Run){plan, tile->fragment_count};
}

static void cover_waiting(Tile *tile, Waiting *waiting) {
    uint32_t count = waiting->count < PACKET_LANES ? waiting->count : PACKET_LANES;
    if (!tile->run_count || tile->runs[tile->run_count - 1].plan != waiting->plan) start_run(tile, waiting->plan);
    if (tile->face_count + PACKET_LANES > MOST_FACES) shade_fragments(tile);
    if (!tile->fragment_count) tile->face_count = 0;
    cover_triangles(tile, waiting->plan, waiting->candidates, count);
    waiting->count -= count;
    memcpy(waiting->candidates, waiting->candidates + PACKET_LANES, GROUP_SIZE * sizeof(Candidate));
}

static void finish_draw(Tile *tile, Waiting *waiting) {
    if (waiting->count) cover_waiting(tile, waiting);
    // The next draw must see the depth that this one leaves.
    if (waiting->plan && waiting->plan->tests_late) shade_fragments(tile);
}

static void cover_group(Tile *tile, Waiting *waiting, const Group *group, Box box) {
    for (uint32_t touching = touching_in_group(group, box); touching; touching &= touching - 1) {
        int slot = __builtin_ctz(touching);
        __builtin_prefetch(&group->triangles[slot]);
        waiting->candidates[waiting->count++] = (Candidate){
            &group->triangles[slot], {group->left[slot], group->bottom[slot], group->right[slot], group->top[slot]}};
    }
    if (waiting->count >= PACKET_LANES) cover_waiting(tile, waiting);
}

// Looks at many groups' boxes before opening any, so that the groups can be fetched together.
static void cover_chunk(Tile *tile, Waiting *waiting, const Chunk *chunk, Box box) {
    enum { AT_ONCE = 64 };
    const Box *boxes = (const Box *)chunk->group_boxes.bytes;
    const Group *groups = (const Group *)chunk->groups.bytes;
    for (size_t first = 0, count = chunk->group_boxes.size / sizeof(Box); first < count; first += AT_ONCE) {
        uint64_t touching = 0;
        for (size_t i = 0; i < AT_ONCE && first + i < count; i++)
            touching |= (uint64_t)boxes_touch(boxes[first + i], box) << i;
        for (uint64_t left = touching; left; left &= left - 1) {
            __builtin_prefetch(groups[first + (size_t)__builtin_ctzll(left)].left);
            __builtin_prefetch(groups[first + (size_t)__builtin_ctzll(left)].top);
        }
        for (; touching; touching &= touching - 1)
            cover_group(tile, waiting, &groups[first + (size_t)__builtin_ctzll(touching)], box);
    }
}

static void cover_chunks(Tile *tile) {
    const Round *round = tile->round;
    Box box = {(int16_t)tile->left, (int16_t)tile->bottom, (int16_t)(tile->left + tile->width - 1),
               (int16_t)(tile->bottom + tile->height - 1)};
    Waiting waiting;
    waiting.plan = nullptr;
    waiting.count = 0;
    for (size_t i = 0; i < round->chunk_count; i++) {
        const Chunk *chunk = &round->chunks[i];
        if (!boxes_touch(chunk->box, box)) continue;
        if (atomic_load_explicit(&round->job->stop, memory_order_relaxed)) return;
        if (chunk->plan != waiting.plan) finish_draw(tile, &waiting);
        waiting.plan = chunk->plan;
        cover_chunk(tile, &waiting, chunk, box);
    }
    finish_draw(tile, &waiting);
}

static bool draw_tile(Tile *tile, uint32_t number) {
    const Round *round = tile->round;
    const RasterPass *pass = &round->pass;
    tile->left = number % round->tiles_across * TILE_WIDTH;
    tile->bottom = number / round->tiles_across * TILE_HEIGHT;
    tile->width = pass->width - tile->left < TILE_WIDTH ? pass->width - tile->left : TILE_WIDTH;
    tile->height = pass->height - tile->bottom < TILE_HEIGHT ? pass->height - tile->bottom : TILE_HEIGHT;
    tile->has_colour = tile->has_depth = tile->has_stencil = tile->ending = false;
    tile->face_count = tile->fragment_count = tile->run_count = 0;
    tile->kept = pass->keep || pass->resume ? &round->kept[number] : nullptr;
    if (tile->kept && !pass->resume) tile->kept->colour.size = tile->kept->depth.size = tile->kept->stencil.size = 0;

    cover_chunks(tile);
    tile->ending = pass->outputs.picture && !pass->outputs.colour && !pass->keep;
    shade_fragments(tile);
    tile_resolve(tile);
    return !pass->keep || tile_keep(tile);
}

static bool draw_tiles(const Round *round, uint32_t first, uint32_t count, Workspace *workspace) {
    Tile *tile = workspace_reserve(workspace, sizeof(Tile) + round->batch_rows * sizeof(Row) + round->scratch_size);
    if (!tile) return false;
    tile->round = round;
    tile->samples = round->pass.samples;
    tile->channels = round->channels;
    tile->all_samples = tile->samples == 1 ? UINT16_MAX : UINT64_MAX;
    tile->batch = (Row *)(tile + 1);
    tile->scratch = tile->batch + round->batch_rows;
    tile->scratch_user = nullptr;
    for (uint32_t number = first; number < first + count; number++)
        if (!draw_tile(tile, number)) return false;
    return true;
}

const RasterRoutines ROUTINES PER_LEVEL(raster_routines) = {vertices_shade, assemble_chunk, draw_tiles};
