// Where a round's geometry lies. Passes share one store, which stays in the processor's cache. One whose draws keep
// their shapes from picture to picture gets its own, and then shades and bins only the others.
#include "renderer/raster/pipeline.h"

enum { TRIANGLES_PER_CHUNK = 2048, PRIMITIVES_PER_GEOMETRY_CHUNK = 128, FEWEST_STEADY_BYTES = 64 << 10 };

void store_destroy(GeometryStore *store) {
    for (size_t i = 0; i < store->chunks.size / sizeof(Chunk); i++) {
        Chunk *chunk = (Chunk *)store->chunks.bytes + i;
        buffer_destroy(&chunk->triangles);
        buffer_destroy(&chunk->starts);
        buffer_destroy(&chunk->binned);
        arena_destroy(&chunk->vertices);
    }
    buffer_destroy(&store->chunks);
    buffer_destroy(&store->chunk_tiles);
    workspace_destroy(&store->shaded);
    *store = (GeometryStore){};
}

GeometryStore *store_choose(GeometryStore *common, TileHistory *history, size_t bytes, size_t steady_bytes,
                            size_t *lent) {
    bool was_disturbed = history->geometry_bytes || common->round != history->round;
    *lent -= history->geometry_bytes;
    bool has_own =
        history->holds && was_disturbed && steady_bytes >= FEWEST_STEADY_BYTES && *lent + bytes <= ROUND_BYTES;
    *lent += history->geometry_bytes = has_own ? bytes : 0;
    if (has_own) return &history->geometry;
    store_destroy(&history->geometry);
    return common;
}

const Chunk *store_add_chunks(GeometryStore *store, Round *round, const DrawPlan *plan, bool may_keep) {
    uint32_t total = plan->draw->vertices.triangle_count;
    uint32_t step = plan->linkage->last != STAGE_VERTEX ? PRIMITIVES_PER_GEOMETRY_CHUNK : TRIANGLES_PER_CHUNK;
    size_t start = round->chunk_count, count = start + (total - 1) / step + 1;
    if (!buffer_grow_to(&store->chunks, count * sizeof(Chunk)) ||
        !buffer_grow_to(&store->chunk_tiles, count * sizeof(Box)))
        return NULL;
    round->chunk_tiles = (Box *)store->chunk_tiles.bytes;
    round->chunks = (Chunk *)store->chunks.bytes;
    size_t draw = (size_t)(plan->draw - round->pass.draws),
           offset = (size_t)(plan->shaded - (char *)store->shaded.bytes);
    const Chunk *old = &round->chunks[start];
    bool is_ready =
        may_keep && start < store->chunk_count && old->draw == draw && !old->first && old->shaded_offset == offset;
    for (uint32_t first = 0; first < total; first += step) {
        Chunk *chunk = &round->chunks[round->chunk_count++];
        chunk->plan = plan;
        chunk->draw = draw;
        chunk->shaded_offset = offset;
        chunk->is_ready = is_ready;
        chunk->first = first;
        chunk->count = total - first < step ? total - first : step;
    }
    return old;
}
