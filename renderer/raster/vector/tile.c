// Draws whole tiles: takes the triangles in each one's bins, in order, through to the pass's outputs.
#include "renderer/raster/vector/tile.h"

#include "renderer/raster/vector/geometry.h"

// Triangles wait here until there are enough to set up together.
typedef struct Waiting {
    const DrawPlan *plan;
    uint32_t count;
    const Triangle *triangles[PACKET_LANES];
} Waiting;

static void start_run(Tile *tile, const DrawPlan *plan) {
    if (plan->uses_stencil) tile_need_stencil(tile);
    if (tile->run_count == MOST_RUNS) shade_fragments(tile);
    tile->runs[tile->run_count++] = (Run){plan, tile->fragment_count};
}

static void cover_waiting(Tile *tile, Waiting *waiting) {
    if (!tile->run_count || tile->runs[tile->run_count - 1].plan != waiting->plan) start_run(tile, waiting->plan);
    if (tile->face_count + PACKET_LANES > MOST_FACES) shade_fragments(tile);
    if (!tile->fragment_count) tile->face_count = 0;
    if (!atomic_load_explicit(&tile->round->job->stop, memory_order_relaxed))
        cover_triangles(tile, waiting->plan, waiting->triangles, waiting->count);
    waiting->count = 0;
}

static void finish_draw(Tile *tile, Waiting *waiting) {
    if (waiting->count) cover_waiting(tile, waiting);
    // The next draw must see the depth that this one leaves.
    if (waiting->plan && waiting->plan->tests_late) shade_fragments(tile);
}

static void cover_bin(Tile *tile, Waiting *waiting, const Chunk *chunk, size_t bin) {
    const size_t *starts = (const size_t *)chunk->starts.bytes;
    const uint32_t *binned = (const uint32_t *)chunk->binned.bytes;
    for (size_t i = starts[bin], end = starts[bin + 1]; i < end; i++) {
        const Triangle *triangle = (const Triangle *)chunk->triangles.bytes + binned[i];
        __builtin_prefetch(triangle);
        waiting->triangles[waiting->count++] = triangle;
        if (waiting->count == PACKET_LANES) cover_waiting(tile, waiting);
    }
}

static const DrawPlan *choose_plan(const DrawPlan *plan) {
    bool is_solid =
        plan->solidity && atomic_load_explicit(&plan->solidity->packets, memory_order_relaxed) >= SOLID_ENOUGH;
    return is_solid ? &plan->solidity->plan : plan;
}

static void cover_chunks(Tile *tile) {
    int32_t x = (int32_t)tile->left / TILE_WIDTH, y = (int32_t)tile->bottom / TILE_HEIGHT;
    Waiting waiting = {};
    for (size_t i = 0; (i = round_next_chunk(tile->round, i, x, y)) < tile->round->chunk_count; i++) {
        const Chunk *chunk = &tile->round->chunks[i];
        if (!waiting.plan || chunk->plan->draw != waiting.plan->draw) {
            finish_draw(tile, &waiting);
            waiting.plan = choose_plan(chunk->plan);
        }
        cover_bin(tile, &waiting, chunk, chunk_bin(chunk, x, y));
    }
    finish_draw(tile, &waiting);
}

static void shade_tile(Tile *tile, TileTape *tape) {
    const RasterPass *pass = &tile->round->pass;
    tile->has_colour = tile->has_depth = tile->has_stencil = tile->ending = tile->is_spoilt = false;
    bool plays = tape && tape->state == TAPE_RECORDED;
    tile->tape = tape && tape->state == TAPE_BLANK ? tape : NULL;
    if (plays) return tape_play(tile, tape);
    tile->face_count = tile->fragment_count = tile->run_count = 0;
    tile->nearest = tile->kept && tile->kept->depth.size ? tile->kept->nearest : 0;
    cover_chunks(tile);
    tile->ending = pass->outputs.picture && !pass->outputs.colour && !pass->keep;
    shade_fragments(tile);
    if (tile->tape) tape_finish(tile);
}

static bool draw_tile(Tile *tile, uint32_t number) {
    const Round *round = tile->round;
    const RasterPass *pass = &round->pass;
    tile->left = number % round->tiles_across * TILE_WIDTH;
    tile->bottom = number / round->tiles_across * TILE_HEIGHT;
    tile->width = pass->width - tile->left < TILE_WIDTH ? pass->width - tile->left : TILE_WIDTH;
    tile->height = pass->height - tile->bottom < TILE_HEIGHT ? pass->height - tile->bottom : TILE_HEIGHT;
    tile->kept = pass->keep || pass->resume ? &round->kept[number] : NULL;
    if (tile->kept && !pass->resume) tile->kept->colour.size = tile->kept->depth.size = tile->kept->stencil.size = 0;
    // A tape has no depths.
    TileTape *tape = pass->history && !pass->keep && !pass->outputs.depth ? history_tape(round, number) : NULL;
    for (shade_tile(tile, tape); tile->is_spoilt; shade_tile(tile, tape))
        if (tape) history_erase_tape(pass->history, tape);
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
    tile->scratch_user = tile->filler = NULL;
    write_filling(tile->filling, 0, tile->samples, BLOCKS_UP);
    bool drawn = true;
    for (uint32_t number = first; drawn && number < first + count; number++) {
        if (!(round->pass.history ? history_visit : tile_is_wanted)(round, number)) continue;
        texture_take_reads();
        drawn = draw_tile(tile, number);
        if (round->pass.history) history_note_reads(round, number, texture_take_reads());
    }
    atomic_thread_fence(memory_order_seq_cst); // A release alone does not order streamed lines.
    return drawn;
}

const RasterRoutines ROUTINES PER_LEVEL(raster_routines) = {vertices_shade, assemble_chunk, draw_tiles};
