// A tile whose triangles are all where they were has the same fragments, whatever their colours. It keeps its batches
// on a tape, and in later pictures only shades them.
#include "renderer/raster/vector/tile.h"

// Past the first, reading a tape takes about as long as making the batches again.
enum { LONGEST_TAPE = 96 << 10, MOST_TAPE_BYTES = 32 << 20 };

// Followed by so many faces, and then by what is hidden if there is any, or else by a batch's fragments.
// One that `fills` has one face, which is shaded all over the tile.
typedef struct TapeEntry {
    alignas(Fragment) uint32_t face_count;
    uint32_t hidden_count, packets, chunk;
    bool is_solid, of_quads, compacts, final, fills;
} TapeEntry;

static size_t fragment_bytes(uint32_t packets, bool of_quads) {
    return packets * sizeof(Fragment) * (of_quads ? 4 : 1);
}

static void tape_abandon(Tile *tile) {
    buffer_destroy(&tile->tape->entries);
    tile->tape->state = TAPE_REFUSED;
    tile->tape = NULL;
}

static void put(Tile *tile, const void *bytes, size_t size) {
    Buffer *entries = tile->tape ? &tile->tape->entries : NULL;
    if (!entries) return;
    buffer_append(entries, bytes, size);
    if (entries->size > LONGEST_TAPE || entries->failed) tape_abandon(tile);
}

void tape_put_faces(Tile *tile, const SampleMask hidden[TILE_BLOCKS]) {
    TapeEntry entry = {.face_count = tile->face_count, .hidden_count = tile->has_colour ? 0 : TILE_BLOCKS};
    put(tile, &entry, sizeof entry);
    put(tile, tile->faces, entry.face_count * sizeof(Face));
    put(tile, hidden, entry.hidden_count * sizeof *hidden);
}

void tape_put_batch(Tile *tile, const FragmentBatch *batch) {
    const DrawPlan *plan = batch->plan;
    if (plan->tests_late || batch->of_mosaic) return tape_abandon(tile);
    TapeEntry entry = {.packets = batch->packets,
                       .chunk = plan->first_chunk,
                       .is_solid = plan->solidity && plan->opaque,
                       .of_quads = batch->of_quads,
                       .compacts = batch->compacts,
                       .final = batch->final};
    put(tile, &entry, sizeof entry);
    put(tile, batch->fragments, fragment_bytes(batch->packets, batch->of_quads));
}

void tape_put_filler(Tile *tile, const DrawPlan *plan, bool final) {
    if (plan->tests_late) return tape_abandon(tile);
    TapeEntry entry = {.face_count = 1,
                       .chunk = plan->first_chunk,
                       .is_solid = plan->solidity && plan->opaque,
                       .final = final,
                       .fills = true};
    put(tile, &entry, sizeof entry);
    put(tile, tile->faces, sizeof(Face));
}

void tape_finish(Tile *tile) {
    atomic_size_t *total = &tile->round->pass.history->tape_bytes;
    if (*total > MOST_TAPE_BYTES) return tape_abandon(tile);
    *total += tile->tape->entries.capacity;
    tile->tape->state = TAPE_RECORDED;
}

// Setting them up would have brought their vertices near.
static void load_faces(Tile *tile, const char *from, size_t count) {
    memcpy(tile->faces, from, count * sizeof(Face));
    for (size_t i = 0; i < count; i++) __builtin_prefetch(tile->faces[i].triangle);
    for (size_t i = 0; i < count; i++) {
        FOR_UNROLLED(int corner = 0; corner < 3; corner++)
            __builtin_prefetch(tile->faces[i].triangle->vertices[corner]->values);
    }
}

void tape_play(Tile *tile, const TileTape *tape) {
    for (const char *at = tape->entries.bytes, *end = at + tape->entries.size; at < end && !tile->is_spoilt;) {
        const TapeEntry *entry = (const TapeEntry *)at;
        at += sizeof *entry;
        if (!entry->packets) {
            load_faces(tile, at, entry->face_count);
            at += entry->face_count * sizeof(Face);
            if (entry->hidden_count) tile_need_colour(tile, (const SampleMask *)at);
            at += entry->hidden_count * sizeof(SampleMask);
            if (!entry->fills) continue;
        }
        const DrawPlan *plan = tile->round->chunks[entry->chunk].plan;
        if ((tile->is_spoilt = entry->is_solid && !plan->solidity)) return;
        if (entry->is_solid) plan = &plan->solidity->plan;
        if (entry->fills) {
            shade_filled(tile, plan, entry->final);
            continue;
        }
        size_t size = fragment_bytes(entry->packets, entry->of_quads);
        for (size_t ahead = 0; ahead < size; ahead += 64) __builtin_prefetch(at + size + ahead);
        shade_batch(tile, &(FragmentBatch){.plan = plan,
                                           .fragments = (const Fragment *)at,
                                           .packets = entry->packets,
                                           .of_quads = entry->of_quads,
                                           .compacts = entry->compacts,
                                           .final = entry->final});
        at += size;
    }
}
