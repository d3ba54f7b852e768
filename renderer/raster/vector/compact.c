// A mesh of small triangles leaves a third or more of its quads' lanes empty. Where a costly kernel needs no quads, its
// covered lanes are moved together instead, and put in order of place, so that those of a packet leave loops together.
#include "renderer/raster/vector/tile.h"

// Rough instructions for a fragment, beyond those that it would take as quads.
enum { FRAGMENT_COST = 150, ROW_COST = 12 };
// The most that a kernel shades at once. It pays for all of them.
enum { STEP_LANES = 4 * PACKET_LANES };

INLINE uint32_t count_lanes(const Fragment *fragment) { return __builtin_popcount(lanes_of(fragment->mask)); }

static bool gains_by_compacting(const Kernel *kernel, const Fragment *next, const Fragment *end) {
    uint64_t empty_lanes = 0, fragments = 0, rows = kernel->interface.inputs.count + kernel->interface.outputs.count;
    for (; next < end; next++) {
        empty_lanes += 4 * __builtin_popcount(quads_of(lanes_of(next->mask))) - count_lanes(next);
        fragments += next->mask != 0;
    }
    return empty_lanes * kernel->cost / PACKET_LANES > fragments * (FRAGMENT_COST + rows * ROW_COST);
}

// Along a Z-shaped curve, which keeps neighbours together.
INLINE uint32_t rank_of_block(uint32_t block) {
    static const uint8_t EVERY_OTHER_BIT[BLOCKS_ACROSS] = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
    return EVERY_OTHER_BIT[block % BLOCKS_ACROSS] | EVERY_OTHER_BIT[block / BLOCKS_ACROSS] << 1;
}

// Those of one block keep their order, as blending needs. Gives how many are not empty.
static uint32_t sort_by_place(const Fragment *first, const Fragment *end, Fragment *sorted) {
    uint16_t starts[TILE_BLOCKS + 1] = {};
    for (const Fragment *next = first; next < end; next++) starts[rank_of_block(next->block) + 1] += next->mask != 0;
    for (size_t rank = 0; rank < TILE_BLOCKS; rank++) starts[rank + 1] += starts[rank];
    for (const Fragment *next = first; next < end; next++)
        if (next->mask) sorted[starts[rank_of_block(next->block)]++] = *next;
    return starts[TILE_BLOCKS];
}

// Stops short of `most` where that nearly fills the kernel's last step.
static uint32_t batch_length(const Fragment *fragments, uint32_t count, uint32_t most) {
    if (count <= most) return count;
    uint32_t length = most, lanes = 0;
    for (uint32_t i = 0; i <= most; i++) {
        lanes += count_lanes(&fragments[i]);
        if (lanes <= STEP_LANES) continue;
        lanes -= STEP_LANES;
        length = i;
    }
    return length;
}

bool shade_compacted(Tile *tile, const DrawPlan *plan, const Fragment *first, const Fragment *end) {
    if (!gains_by_compacting(plan->linkage->kernels[STAGE_FRAGMENT], first, end)) return false;
    FragmentBatch batch = {.plan = plan, .fragments = tile->sorted, .compacts = true};
    for (uint32_t left = sort_by_place(first, end, tile->sorted); left; left -= batch.packets) {
        batch.fragments += batch.packets;
        batch.packets = batch_length(batch.fragments, left, plan->batch_packets);
        shade_batch(tile, &batch);
    }
    return true;
}

typedef uint8_t LaneNumbers[PACKET_LANES];

INLINE Floats row_look_up(const Row *row, const LaneNumbers numbers, int part) {
    typedef uint8_t Numbers __attribute__((ext_vector_type(LANES), aligned(1)));
    Ints places = CONVERT(Ints, ((const Numbers *)numbers)[part]);
    Floats found = lanes_look_up(row_load(row, 0), row_load(row, 1 % PARTS), places);
    if (PARTS <= 2) return found;
    return places < 2 * LANES ? found : lanes_look_up(row_load(row, 2 % PARTS), row_load(row, 3 % PARTS), places);
}

// A packet's covered lanes go to one packet from `lane` on, and then round to the start of the next.
typedef struct Move {
    LaneNumbers forth, back;
    uint8_t packet, lane, spills;
} Move;

// Gives how many packets the lanes fill.
static uint32_t plan_moves(const FragmentBatch *batch, Move *moves) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < batch->packets; i++) {
        Move *move = &moves[i];
        *move = (Move){.packet = (uint8_t)(total / PACKET_LANES), .lane = total % PACKET_LANES};
        uint32_t lanes = lanes_of(batch->fragments[i].mask);
        FOR_UNROLLED(int lane = 0; lane < PACKET_LANES; lane++) {
            move->back[lane] = total % PACKET_LANES;
            move->forth[total % PACKET_LANES] = (uint8_t)lane;
            total += lanes >> lane & 1;
        }
        move->spills = total > (move->packet + 1u) * PACKET_LANES;
    }
    return (total + PACKET_LANES - 1) / PACKET_LANES;
}

// No lane moves to a later packet, so this and its reverse work in place.
static void move_together(const Move *move, const Row *from, Row *rows, size_t count) {
    for (Row *to = rows + move->packet * count, *end = to + count; to < end; to++, from++) {
        Row whole = *from;
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            Floats moved = row_look_up(&whole, move->forth, part);
            row_store(to + move->spills * count, part, move->spills ? moved : row_load(to, part));
            row_store(to, part, lane_numbers(part) >= move->lane ? moved : row_load(to, part));
        }
    }
}

static void move_apart(const Move *move, Row *to, const Row *rows, size_t count) {
    for (const Row *from = rows + move->packet * count, *end = from + count; from < end; from++, to++) {
        Row whole;
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store(&whole, part,
                      lane_numbers(part) >= move->lane ? row_load(from, part)
                                                       : row_load(from + move->spills * count, part));
        FOR_UNROLLED(int part = 0; part < PARTS; part++) row_store(to, part, row_look_up(&whole, move->back, part));
    }
}

void run_compacted(const FragmentBatch *batch, Row *inputs, KernelCall call) {
    const Kernel *kernel = batch->plan->linkage->kernels[STAGE_FRAGMENT];
    size_t input_count = kernel->interface.inputs.count, output_count = kernel->interface.outputs.count;
    Move moves[MOST_BATCH_PACKETS];
    call.packets = plan_moves(batch, moves);
    for (size_t i = 0; i < batch->packets; i++) move_together(&moves[i], inputs + i * input_count, inputs, input_count);
    kernel_run(kernel, &call);
    for (size_t i = batch->packets; i--;)
        move_apart(&moves[i], call.outputs + i * output_count, call.outputs, output_count);
}
