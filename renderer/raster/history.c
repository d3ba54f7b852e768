// Tells the tiles that would come out as they did in a pass's last run. Draws that repeat touch the tiles that they
// touched then. So a tile that only they touch, and as many of them as touched it then, has the same draws.
#include "renderer/raster/pipeline.h"

#include <math.h>
#include <string.h>

typedef struct TileRecord {
    uint32_t chunks;
    bool watched;   // All of its draws repeated, and so `read` is all that they read of what can go stale.
    bool is_steady; // Its triangles were those of the run before, where they were.
    TextureRegion read;
} TileRecord;

static const TileRecord UNDRAWN = {.chunks = UINT32_MAX}; // No tile has so many.

bool history_prepare(const Round *round) {
    TileHistory *history = round->pass.history;
    size_t count = (size_t)round->tiles_across * round->tiles_up;
    if (history->holds && history->redrawn.size == count) return true;
    history->holds = false;
    history->records.size = history->redrawn.size = 0;
    bool *redrawn = buffer_extend(&history->redrawn, count);
    TileRecord *records = buffer_extend(&history->records, count * sizeof *records);
    if (!redrawn || !records || !buffer_grow_to(&history->tapes, count * sizeof(TileTape))) return false;
    memset(redrawn, true, count);
    // They stay so, should the pass take several rounds and keep no records.
    for (size_t i = 0; i < count; i++) records[i] = UNDRAWN;
    return true;
}

static TextureRegion region_of_tile(const RasterPass *pass, uint32_t x, uint32_t y) {
    float across = (float)TILE_WIDTH / (float)pass->width, up = (float)TILE_HEIGHT / (float)pass->height;
    return (TextureRegion){((float)x + 0.25f) * across, ((float)y + 0.25f) * up, ((float)x + 0.25f) * across,
                           ((float)y + 0.25f) * up};
}

static bool reads_stale(const TileHistory *history, const TileRecord *record) {
    for (size_t i = 0; i < history->stale_count; i++)
        if (!record->watched || regions_overlap(record->read, history->stale_reads[i])) return true;
    return false;
}

bool history_visit(const Round *round, uint32_t tile) {
    TileHistory *history = round->pass.history;
    TileRecord *record = (TileRecord *)history->records.bytes + tile, now = {.watched = true, .is_steady = true};
    int32_t x = (int32_t)(tile % round->tiles_across), y = (int32_t)(tile / round->tiles_across);
    for (size_t i = 0; (i = round_next_chunk(round, i, x, y)) < round->chunk_count; i++) {
        const Chunk *chunk = &round->chunks[i];
        const size_t *starts = (const size_t *)chunk->starts.bytes + chunk_bin(chunk, x, y);
        if (starts[0] == starts[1]) continue;
        now.chunks++;
        now.watched &= chunk->plan->draw->repeats;
        now.is_steady &= chunk->is_ready;
    }
    bool follows = history->holds && now.chunks == record->chunks &&
                   !(round->pass.resume && regions_overlap(history->stale_samples, region_of_tile(&round->pass, x, y)));
    bool same = follows && now.watched && !reads_stale(history, record);
    if (!(now.is_steady &= follows)) history_erase_tape(history, (TileTape *)history->tapes.bytes + tile);
    if (!same) *record = tile_is_wanted(round, tile) ? now : UNDRAWN;
    return ((bool *)history->redrawn.bytes)[tile] = !same && tile_is_wanted(round, tile);
}

TileTape *history_tape(const Round *round, uint32_t tile) {
    const TileHistory *history = round->pass.history;
    return ((const TileRecord *)history->records.bytes)[tile].is_steady ? (TileTape *)history->tapes.bytes + tile
                                                                        : NULL;
}

void history_erase_tape(TileHistory *history, TileTape *tape) {
    if (tape->state == TAPE_RECORDED) history->tape_bytes -= tape->entries.capacity;
    buffer_destroy(&tape->entries);
    tape->state = TAPE_BLANK;
}

void history_note_reads(const Round *round, uint32_t tile, TextureRegion read) {
    ((TileRecord *)round->pass.history->records.bytes)[tile].read = read;
}

TextureRegion history_redrawn_region(const TileHistory *history, const RasterPass *pass) {
    enum { REACH = 5 }; // Texels from a sample's place to the farthest that any filter reads.
    const Texture *texture = pass->outputs.colour ? pass->outputs.colour : pass->outputs.depth;
    TextureLayout whole =
        texture ? texture_layout(texture) : (TextureLayout){.width = pass->width, .height = pass->height};
    uint32_t across = tiles_across(pass->width);
    TextureRegion region = REGION_NONE;
    for (uint32_t tile = 0; tile < history->redrawn.size; tile++) {
        if (!history->redrawn.bytes[tile]) continue;
        uint32_t column = tile % across, row = tile / across;
        float x = (float)(pass->outputs.left + column * TILE_WIDTH),
              y = (float)(pass->outputs.bottom + row * TILE_HEIGHT);
        region.left = fminf(region.left, (x - REACH) / (float)whole.width);
        region.bottom = fminf(region.bottom, (y - REACH) / (float)whole.height);
        region.right = fmaxf(region.right, (x + TILE_WIDTH + REACH) / (float)whole.width);
        region.top = fmaxf(region.top, (y + TILE_HEIGHT + REACH) / (float)whole.height);
    }
    return region;
}

void history_destroy(TileHistory *history) {
    for (size_t i = 0; i < history->tapes.size / sizeof(TileTape); i++)
        buffer_destroy(&((TileTape *)history->tapes.bytes)[i].entries);
    buffer_destroy(&history->tapes);
    store_destroy(&history->geometry);
    buffer_destroy(&history->records);
    buffer_destroy(&history->redrawn);
}
