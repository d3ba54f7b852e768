// Strikes out hidden samples, packs what is left into full packets, and runs the fragment kernel on batches of them.
#include "renderer/base/simd/colour.h"
#include "renderer/raster/vector/tile.h"

enum { QUEUE_SIZE = 4 * MOST_BATCH_PACKETS + 4, FEWEST_IN_PLACE = 4, FEWEST_MOSAIC_FACES = 24 };

typedef struct Queue {
    FragmentBatch batch;
    uint32_t count;
    Fragment fragments[QUEUE_SIZE];
    // The lanes of each block that wait here. Where order matters, the other queue must not overtake them.
    uint16_t waiting[TILE_BLOCKS];
} Queue;

// Blending would also bring a colour into the range of a half float.
static bool is_solid(const FragmentBatch *batch, const Row *outputs) {
    const StageLinkage *linkage = batch->plan->linkage;
    const int32_t *rows = linkage->colour_rows;
    Words largest = 0, alpha_change = 0;
    for (uint32_t left = batch->packets; left--; outputs += linkage->kernels[STAGE_FRAGMENT]->interface.outputs.count) {
        FOR_UNROLLED(int part = 0; part < PARTS; part++) {
            alpha_change |= BITS_AS(Words, row_load(&outputs[rows[CHANNEL_ALPHA]], part)) ^ BITS_AS(uint32_t, 1.0f);
            FOR_UNROLLED(int channel = 0; channel < 3; channel++)
                largest = __builtin_elementwise_max(largest,
                                                    BITS_AS(Words, lanes_abs(row_load(&outputs[rows[channel]], part))));
        }
    }
    return !lanes_to_bits((alpha_change != 0) | (largest > BITS_AS(uint32_t, HALF_MAX)));
}

static void watch_solidity(Tile *tile, const FragmentBatch *batch, const Row *outputs) {
    atomic_int *packets = &batch->plan->solidity->packets;
    int so_far = atomic_load_explicit(packets, memory_order_relaxed);
    if (so_far < 0 && !batch->plan->opaque) return;
    if (!is_solid(batch, outputs)) {
        atomic_store_explicit(packets, SOLID_NEVER, memory_order_relaxed);
        tile->is_spoilt |= batch->plan->opaque;
    } else if (so_far >= 0 && so_far < SOLID_ENOUGH) {
        atomic_fetch_add_explicit(packets, (int)batch->packets, memory_order_relaxed);
    }
}

static void run_batch(Tile *tile, const FragmentBatch *batch) {
    const DrawStage *stage = &batch->plan->draw->stages[STAGE_FRAGMENT];
    Row *outputs = tile->batch + batch->plan->batch_packets * stage->kernel->interface.inputs.count;
    const atomic_int *stop = &tile->round->job->stop;
    if (atomic_load_explicit(stop, memory_order_relaxed)) return;
    interpolate_batch(tile, batch, tile->batch);
    KernelCall call = {tile->batch,   outputs, stage->uniforms, stage->samplers,
                       tile->scratch, stop,    batch->packets,  tile->scratch_user == batch->plan};
    batch->compacts ? run_compacted(batch, tile->batch, call) : kernel_run(stage->kernel, &call);
    tile->scratch_user = batch->plan;
    if (batch->plan->solidity) watch_solidity(tile, batch, outputs);
    merge_batch(tile, batch, outputs);
}

void shade_batch(Tile *tile, const FragmentBatch *batch) {
    if (tile->tape) tape_put_batch(tile, batch);
    run_batch(tile, batch);
}

// Shades the first `count` fragments, which is all or all but a few.
static void drain(Tile *tile, Queue *queue, uint32_t count) {
    if (!count) return;
    queue->batch.packets = queue->batch.of_quads ? (count + 3) / 4 : count;
    for (uint32_t spare = count; queue->batch.of_quads && spare % 4; spare++) {
        queue->fragments[spare] = queue->fragments[count - 1];
        queue->fragments[spare].mask = 0;
    }
    shade_batch(tile, &queue->batch);
    queue->count -= count;
    memmove(queue->fragments, queue->fragments + count, queue->count * sizeof(Fragment));
    if (queue->batch.plan->opaque) return;
    memset(queue->waiting, 0, sizeof queue->waiting);
    for (uint32_t i = 0; i < queue->count; i++) queue->waiting[queue->fragments[i].block] = UINT16_MAX;
}

// Writes all four and keeps those that are live, which takes no branch.
INLINE uint32_t add_quads(Fragment *to, Fragment block, uint32_t quads) {
    uint32_t count = 0;
    FOR_UNROLLED(uint32_t quad = 0; quad < 4; quad++) {
        to[count] = (Fragment){.mask = block.mask & EACH_SAMPLE * 15 << 4 * quad,
                               .place = block.place + fragment_place(0, 0, quad % 2 * 2, quad & 2)};
        count += quads >> 4 * quad & 1;
    }
    return count;
}

// How many full blocks lie in a row from here, if they are enough to be a batch where they lie; else 0.
INLINE uint32_t count_full(const Fragment *first, const Fragment *end, uint32_t most, SampleMask all) {
    if (end - first < most) most = (uint32_t)(end - first);
    SampleMask common = all;
    if (first[most - 1].face != first->face || first[most - 1].mask != all) return 0;
    for (uint32_t i = 0; i < most; i++) common &= first[i].mask;
    return common == all && most >= FEWEST_IN_PLACE ? most : 0;
}

// Whole blocks where they are worth it, and else their quads.
typedef struct PieceQueues {
    Queue blocks, quads;
} PieceQueues;

INLINE void start_queue(Queue *queue, FragmentBatch batch) {
    queue->batch = batch;
    queue->batch.fragments = queue->fragments;
    queue->count = 0;
    if (!batch.plan->opaque) memset(queue->waiting, 0, sizeof queue->waiting);
}

INLINE void add_piece(Tile *tile, const DrawPlan *plan, PieceQueues *queues, Fragment piece, bool ordered) {
    Queue *blocks = &queues->blocks, *quads = &queues->quads;
    uint32_t lanes = lanes_of(piece.mask), live = quads_of(lanes), packets = plan->batch_packets;
    bool whole = (live * 0x1111 >> 12 & 15) >= plan->whole_quads;
    if (ordered) {
        Queue *other = whole ? quads : blocks;
        if (other->waiting[piece.block] & lanes) drain(tile, other, other->count);
        (whole ? blocks : quads)->waiting[piece.block] |= lanes;
    }
    // Which it is cannot be predicted, so it is written to both.
    blocks->fragments[blocks->count] = piece;
    blocks->count += whole;
    quads->count += add_quads(quads->fragments + quads->count, piece, live & (whole - 1u));
    if (blocks->count == packets) drain(tile, blocks, packets);
    if (quads->count >= 4 * packets) drain(tile, quads, 4 * packets);
}

static void drain_pieces(Tile *tile, PieceQueues *queues) {
    drain(tile, &queues->blocks, queues->blocks.count);
    drain(tile, &queues->quads, queues->quads.count);
}

static void shade_blended_run(Tile *tile, const DrawPlan *plan, const Fragment *next, const Fragment *end) {
    PieceQueues pieces;
    start_queue(&pieces.blocks, (FragmentBatch){.plan = plan});
    start_queue(&pieces.quads, (FragmentBatch){.plan = plan, .of_quads = true});
    for (; next < end; next++) {
        uint32_t full = next->mask == tile->all_samples ? count_full(next, end, plan->batch_packets, next->mask) : 0;
        if (full) {
            drain_pieces(tile, &pieces);
            shade_batch(tile, &(FragmentBatch){.plan = plan, .fragments = next, .packets = full});
            next += full - 1;
        } else if (next->mask) {
            add_piece(tile, plan, &pieces, *next, true);
        }
    }
    drain_pieces(tile, &pieces);
}

// No two of its fragments overlap, so their order does not matter.
static void shade_opaque_run(Tile *tile, const DrawPlan *plan, const Fragment *next, const Fragment *end, bool final) {
    PieceQueues pieces;
    Queue full;
    start_queue(&pieces.blocks, (FragmentBatch){.plan = plan});
    start_queue(&pieces.quads, (FragmentBatch){.plan = plan, .of_quads = true});
    start_queue(&full, (FragmentBatch){.plan = plan, .final = final});
    uint32_t count = 0, packets = plan->batch_packets;
    for (SampleMask all = tile->all_samples; next < end; next++) {
        if (next->mask == all) {
            full.fragments[count++] = *next;
            if (count < packets) continue;
            drain(tile, &full, full.count = count);
            count = 0;
        } else if (next->mask) {
            add_piece(tile, plan, &pieces, *next, false);
        }
    }
    drain(tile, &full, full.count = count);
    drain_pieces(tile, &pieces);
}

// Gives each lane its face and each block its mask. False unless the blocks hold enough pieces to gain by it.
static bool lay_mosaic(Mosaic *mosaic, const Fragment *first, const Fragment *end, uint16_t masks[TILE_BLOCKS]) {
    uint32_t first_face = mosaic->first_face = first->face, pieces = 0, blocks = 0;
    if (end[-1].face - first_face < FEWEST_MOSAIC_FACES) return false;
    for (const Fragment *next = first; next < end; next++) {
        // No two pieces overlap. Lanes that none has covered yet take this face too, so they have one that is near.
        Row *faces = &mosaic->faces[next->block];
        uint32_t taken = masks[next->block];
        FOR_UNROLLED(int part = 0; part < PARTS; part++)
            row_store_ints(faces, part,
                           lanes_from_bits(taken, part) ? row_load_ints(faces, part)
                                                        : (int32_t)(next->face - first_face));
        masks[next->block] = (uint16_t)(taken | next->mask);
        pieces += next->mask != 0;
    }
    for (uint32_t block = 0; block < TILE_BLOCKS; block++) blocks += masks[block] != 0;
    return 2 * pieces > 3 * blocks;
}

static bool shade_as_mosaic(Tile *tile, const DrawPlan *plan, const Fragment *first, const Fragment *end, bool final) {
    uint16_t masks[TILE_BLOCKS] = {};
    if (!lay_mosaic(&tile->mosaic, first, end, masks)) return false;
    interpolate_planes(tile, plan, end[-1].face);
    Fragment blocks[TILE_BLOCKS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < TILE_BLOCKS; i++) {
        uint32_t row = i / BLOCKS_ACROSS, block = row % 2 ? i ^ (BLOCKS_ACROSS - 1) : i;
        blocks[count] = (Fragment){
            .mask = masks[block],
            .place = fragment_place(first->face, block, block % BLOCKS_ACROSS * BLOCK_SIDE, row * BLOCK_SIDE)};
        count += masks[block] != 0;
    }
    for (uint32_t done = 0, packets; done < count; done += packets) {
        packets = count - done < plan->batch_packets ? count - done : plan->batch_packets;
        bool full = count_full(blocks + done, blocks + count, packets, UINT16_MAX);
        shade_batch(tile, &(FragmentBatch){.plan = plan,
                                           .fragments = blocks + done,
                                           .packets = packets,
                                           .of_mosaic = true,
                                           .final = final && full});
    }
    return true;
}

static uint32_t run_start(const Tile *tile, uint32_t run) { return tile->runs[run].start; }

static uint32_t run_end(const Tile *tile, uint32_t run) {
    return run + 1 < tile->run_count ? run_start(tile, run + 1) : tile->fragment_count;
}

// Works back from the last fragment. Returns the last run that is not opaque, or 0.
static uint32_t strike_out_hidden(Tile *tile, SampleMask hidden[TILE_BLOCKS]) {
    uint32_t last_blended = 0;
    for (uint32_t run = tile->run_count; run--;) {
        Fragment *first = &tile->fragments[run_start(tile, run)], *fragment = &tile->fragments[run_end(tile, run)];
        SampleMask hides = tile->runs[run].plan->opaque ? UINT64_MAX : 0;
        if (!hides && !last_blended && fragment > first) last_blended = run;
        while (fragment > first) {
            fragment--;
            SampleMask mask = fragment->mask, covered = hidden[fragment->block];
            fragment->mask = mask & ~covered;
            hidden[fragment->block] = covered | (mask & hides);
        }
    }
    return last_blended;
}

// Nothing is hidden and nothing need be packed.
void shade_filled(Tile *tile, const DrawPlan *plan, bool final) {
    static const SampleMask EVERYTHING[2][TILE_BLOCKS] = {{[0 ... TILE_BLOCKS - 1] = UINT16_MAX},
                                                          {[0 ... TILE_BLOCKS - 1] = UINT64_MAX}};
    if (tile->channels) tile_need_colour(tile, plan->opaque ? EVERYTHING[tile->samples > 1] : NULL);
    for (uint32_t done = 0, count = tile_block_count(tile), packets; done < count; done += packets) {
        packets = count - done < plan->batch_packets ? count - done : plan->batch_packets;
        run_batch(tile, &(FragmentBatch){
                            .plan = plan, .fragments = tile->filling + done, .packets = packets, .final = final});
    }
}

static void shade_runs(Tile *tile) {
    SampleMask hidden[TILE_BLOCKS] = {};
    uint32_t last_blended = strike_out_hidden(tile, hidden);
    if (tile->tape) tape_put_faces(tile, hidden);
    if (tile->channels) tile_need_colour(tile, hidden);
    for (uint32_t run = 0; run < tile->run_count; run++) {
        const DrawPlan *plan = tile->runs[run].plan;
        const Fragment *first = &tile->fragments[run_start(tile, run)], *end = &tile->fragments[run_end(tile, run)];
        bool final = tile->ending && run >= last_blended;
        if (first == end || (plan->allows_mosaic && shade_as_mosaic(tile, plan, first, end, final))) continue;
        if (plan->allows_compacting && shade_compacted(tile, plan, first, end)) continue;
        if (plan->opaque) {
            shade_opaque_run(tile, plan, first, end, final);
        } else {
            shade_blended_run(tile, plan, first, end);
        }
    }
}

void shade_fragments(Tile *tile) {
    if (tile->filler && tile->fragment_count == tile_block_count(tile)) {
        tile->faces[0] = tile->faces[tile->fragments[0].face];
        bool final = tile->ending && tile->filler->opaque;
        if (tile->tape) tape_put_filler(tile, tile->filler, final);
        shade_filled(tile, tile->filler, final);
    } else if (tile->fragment_count) {
        shade_runs(tile);
    }
    tile->filler = NULL;
    tile->fragment_count = 0;
    if (!tile->run_count) return;
    tile->runs[0] = (Run){tile->runs[tile->run_count - 1].plan};
    tile->run_count = 1;
}
