// What the rasteriser's phases hand on to one another. A round of draws has three:
//   1. Vertices are shaded and projected.
//   2. Chunks of triangles are assembled, clipped, culled and binned by tile.
//   3. Each tile draws its bins in its worker's own memory, and is resolved.
// Screen coordinates start at the picture's bottom left.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/raster/linkage.h"

enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS, MOST_SAMPLES = 4 };
// A sample's rows: red, green, blue, then these two if the pass needs them.
enum { CHANNEL_ALPHA = 3, CHANNEL_COVERAGE = 4, MOST_CHANNELS = 5 };

// As a vertex's x, it says that the vertex lies outside the clip planes whose bits are in y.
#define VERTEX_OUTSIDE INT32_MIN

typedef struct ShadedVertex {
    int32_t x, y; // In subpixels.
    float depth, w;
    float clip[4];
    float values[];
} ShadedVertex;

// Both ends are included.
typedef struct Box {
    int16_t left, bottom, right, top;
} Box;

static inline bool box_holds(Box box, int32_t x, int32_t y) {
    return ((x - box.left) | (box.right - x) | (y - box.bottom) | (box.top - y)) >= 0;
}

enum { BOXES_AT_ONCE = 8 };

static inline bool any_box_holds(const Box boxes[BOXES_AT_ONCE], int32_t x, int32_t y) {
    typedef int16_t Sides __attribute__((ext_vector_type(4 * BOXES_AT_ONCE), aligned(alignof(Box))));
    typedef uint64_t Each __attribute__((ext_vector_type(BOXES_AT_ONCE)));
    Sides point = (Sides)(Each) __builtin_bit_cast(uint64_t, ((Box){(int16_t)x, (int16_t)y, (int16_t)x, (int16_t)y}));
    Sides inwards = (Sides)(Each) __builtin_bit_cast(uint64_t, ((Box){1, 1, -1, -1}));
    return __builtin_reduce_or((Each)((point - *(const Sides *)boxes) * inwards < 0) == 0);
}

// Counter-clockwise on the screen, with the farthest vertex first, where interpolation loses least.
typedef struct Triangle {
    const ShadedVertex *vertices[3];
    Box pixels;
    uint32_t primitive;
    uint8_t provoking; // The vertex that gives flat values.
    bool front;
} Triangle;

enum {
    ROUND_BYTES = 96 << 20
}; // Past this much geometry, the tiles are kept and the other draws wait for another round.
enum { MOST_BATCH_PACKETS = 64, MOST_MOSAIC_VALUES = 16 };

// What is done before a fragment is shaded.
typedef enum EarlyTest {
    EARLY_NOTHING,
    EARLY_NEARER,       // ZTest LEqual or Less, writing nothing.
    EARLY_NEARER_WRITE, // The same with ZWrite On.
    EARLY_GENERAL,      // Any depth and stencil test.
} EarlyTest;

// The usual sums of two colours, each of which gets code of its own: a name, and the source's and destination's
// factors.
#define USUAL_BLENDS(X)                                                                                                \
    X(ALPHA, BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA)                                                               \
    X(PREMULTIPLIED, BLEND_ONE, BLEND_ONE_MINUS_SRC_ALPHA)                                                             \
    X(ADD, BLEND_ONE, BLEND_ONE)                                                                                       \
    X(ADD_BY_ALPHA, BLEND_SRC_ALPHA, BLEND_ONE)                                                                        \
    X(SCREEN, BLEND_ONE, BLEND_ONE_MINUS_SRC_COLOR)                                                                    \
    X(MULTIPLY, BLEND_DST_COLOR, BLEND_ZERO)

#define BLEND_KIND_NAME(name, ...) BLEND_KIND_##name,
typedef enum BlendKind {
    BLEND_KIND_NO_COLOUR,
    BLEND_KIND_REPLACE,
    USUAL_BLENDS(BLEND_KIND_NAME) BLEND_KIND_GENERAL,
} BlendKind;

#define BLEND_KIND_EQUATION(name, source, destination) [BLEND_KIND_##name] = {source, destination},
static const BlendEquation BLEND_EQUATIONS[BLEND_KIND_GENERAL] = {[BLEND_KIND_REPLACE] = {BLEND_ONE, BLEND_ZERO},
                                                                  USUAL_BLENDS(BLEND_KIND_EQUATION)};

// An alpha-blended draw often has an alpha of 1 all over, and is then as good as opaque. Once enough of its packets
// have shown that, tiles draw it so, and one that finds otherwise starts again.
enum { SOLID_NEVER = INT32_MIN, SOLID_ENOUGH = 256 };
typedef struct Solidity Solidity;

// A draw, with all that is decided once for it.
typedef struct DrawPlan {
    const Draw *draw;
    const StageLinkage *linkage;
    // Shaded vertices, from the draw's first. Before another stage they are the vertex kernel's bare outputs.
    char *shaded;
    size_t shaded_size, vertex_size;
    uint32_t first_chunk;

    EarlyTest early_test;
    BlendKind blend;  // Of red, green and blue.
    bool parts_alpha; // Its alpha shows, and is blended in another way than its colour.
    bool uses_depth, writes_depth, uses_stencil;
    bool drops_samples; // By discard, AlphaToMask or SV_Coverage.
    bool tests_late;    // Depth and stencil depend on what the fragment kernel gives.
    bool shades;
    bool opaque; // What it covers need not be shaded.
    bool allows_mosaic, allows_compacting;
    uint32_t batch_packets; // For each call of the fragment kernel.
    uint32_t whole_quads;   // A block with this many quads in one triangle is a packet by itself.
    Solidity *solidity;     // NULL unless it might prove solid.
} DrawPlan;

struct Solidity {
    atomic_int packets; // That were solid; negative once one was not.
    DrawPlan plan;      // As an opaque draw.
};

// The size of what the vertex or the domain stage leaves for each vertex.
static inline size_t plan_record_size(const DrawPlan *plan, Stage stage) {
    const StageLinkage *linkage = plan->linkage;
    return stage == linkage->last ? plan->vertex_size
                                  : round_up_to_four(linkage->kernels[stage]->interface.outputs.count) * sizeof(float);
}

// A run of a draw's triangles. Its buffers are kept from pass to pass.
typedef struct Chunk {
    const DrawPlan *plan;
    size_t draw, shaded_offset; // The draw's place in its pass, and that of its vertices in the store.
    bool is_ready;              // It holds from the pass's last run.
    uint32_t first, count;
    Buffer triangles;
    // There is a bin for each of these tiles, row by row. Bin b is the triangle numbers in `binned` from starts[b] up
    // to starts[b + 1].
    Box tiles;
    Buffer starts, binned;
    Arena vertices; // Those that clipping and the optional stages make.
    size_t charged; // Its bytes so far, in the round's count.
} Chunk;

static inline size_t chunk_bin(const Chunk *chunk, int32_t x, int32_t y) {
    return (size_t)((y - chunk->tiles.bottom) * (chunk->tiles.right - chunk->tiles.left + 1) + x - chunk->tiles.left);
}

// A tile between passes. A part that is empty is as it was cleared.
typedef struct KeptTile {
    Buffer colour, depth, stencil;
    float nearest;
} KeptTile;

typedef struct Round {
    RasterPass pass;
    Job *job;
    uint32_t channels; // 0 in a depth-only pass.
    bool shows_alpha;  // Otherwise nothing reads the alpha that draws leave.
    uint32_t tiles_across, tiles_up;
    bool seeks_solids, compacts;
    Chunk *chunks;
    Box *chunk_tiles; // Their `tiles` again, close together, since every tile looks through them all.
    size_t chunk_count;
    KeptTile *kept;
    atomic_size_t *geometry_bytes;
    size_t batch_rows, scratch_size; // The most that any fragment kernel needs.
} Round;

// The first chunk from this one on that has a bin for a tile, or the count of chunks.
static inline size_t round_next_chunk(const Round *round, size_t chunk, int32_t x, int32_t y) {
    while (chunk + BOXES_AT_ONCE <= round->chunk_count && !any_box_holds(round->chunk_tiles + chunk, x, y))
        chunk += BOXES_AT_ONCE;
    while (chunk < round->chunk_count && !box_holds(round->chunk_tiles[chunk], x, y)) chunk++;
    return chunk;
}

// Counts the round's geometry, and stops the job once it is past the limit.
bool round_charge(const Round *round, size_t bytes);
// The same, for what a chunk has grown by since the last call.
bool chunk_charge(const Round *round, Chunk *chunk);

// Settles which of a sample's rows the pass needs.
void plan_channels(Round *round, const RasterPass *pass);
void plan_draw(DrawPlan *plan, const Draw *draw, const StageLinkage *linkage, const Round *round);
// It does nothing if memory runs out.
void plan_solidity(DrawPlan *plan, const Round *round, Arena *arena);

void store_destroy(GeometryStore *store);
// The store for a whole pass. `steady_bytes` are those of `bytes` that belong to draws which keep their shapes, and
// `lent` counts what all histories hold.
GeometryStore *store_choose(GeometryStore *common, TileHistory *history, size_t bytes, size_t steady_bytes,
                            size_t *lent);
// Adds a draw's chunks to the round. With `may_keep`, they are marked ready if they lie as they did. Gives the first,
// or NULL when memory runs out.
const Chunk *store_add_chunks(GeometryStore *store, Round *round, const DrawPlan *plan, bool may_keep);

typedef enum TapeState { TAPE_BLANK, TAPE_RECORDED, TAPE_REFUSED } TapeState;

typedef struct TileTape {
    Buffer entries;
    TapeState state;
} TileTape;

// Gives the history a record for each tile. False when memory runs out.
bool history_prepare(const Round *round);
static inline bool tile_is_wanted(const Round *round, uint32_t tile) {
    return !round->pass.wanted || round->pass.wanted[tile];
}
// Whether a tile needs drawing. If so, history_note_reads must follow it.
bool history_visit(const Round *round, uint32_t tile);
// For a tile that needs drawing. NULL unless its triangles are where they were.
TileTape *history_tape(const Round *round, uint32_t tile);
void history_erase_tape(TileHistory *history, TileTape *tape);
void history_note_reads(const Round *round, uint32_t tile, TextureRegion read);

// Sorts an assembled chunk's triangles into its bins. False when memory runs out.
bool bin_chunk(Chunk *chunk);

// The phases, compiled once for each CpuLevel. Each returns false when memory runs out.
typedef struct RasterRoutines {
    bool (*shade_vertices)(const Round *round, const DrawPlan *plan, uint32_t first, uint32_t count,
                           Workspace *workspace);
    bool (*assemble)(const Round *round, Chunk *chunk, Workspace *workspace);
    bool (*draw_tiles)(const Round *round, uint32_t first, uint32_t count, Workspace *workspace);
} RasterRoutines;
