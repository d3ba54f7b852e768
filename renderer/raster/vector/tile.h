// A tile as one worker holds it, and the steps that draw into it.
//
// A tile is blocks of 4x4 pixels, and a block is one packet: four quads, left to right and bottom to top. Triangles are
// first covered and depth-tested into a list of fragments. Shading waits until the list must be emptied, by which time
// later opaque fragments have struck out the samples that they hide.
#pragma once

#include "renderer/base/simd/lanes.h"
#include "renderer/raster/pipeline.h"

enum {
    BLOCK_SIDE = 4,
    BLOCKS_ACROSS = TILE_WIDTH / BLOCK_SIDE,
    BLOCKS_UP = TILE_HEIGHT / BLOCK_SIDE,
    TILE_BLOCKS = BLOCKS_ACROSS * BLOCKS_UP,
    MOST_FRAGMENTS = 16 * TILE_BLOCKS,
    MOST_FACES = 1024,
    MOST_RUNS = 64,
    SAMPLE_ROWS = (TILE_BLOCKS + 1) * MOST_CHANNELS, // The spare rows stagger the samples' cache sets.
};

// Bit 16s + l is sample s of a block's lane l.
typedef uint64_t SampleMask;
#define EACH_SAMPLE UINT64_C(0x0001000100010001)

INLINE uint32_t lanes_of(SampleMask mask) {
    mask |= mask >> 32;
    return (uint16_t)(mask | mask >> 16);
}

// Bit 4q is set when quad q has a lane.
INLINE uint32_t quads_of(uint32_t lanes) {
    lanes |= lanes >> 2;
    return (lanes | lanes >> 1) & 0x1111;
}

// Direct3D's positions, in sixteenths of a pixel from its centre.
static const Int4 SAMPLES_ACROSS = {-2, 6, -6, 2}, SAMPLES_UP = {-6, -2, 2, 6};

// A triangle, set up for one tile. With (dx, dy) measured from its first vertex at (x, y), a point's weights for the
// other two vertices are (u_x dx + u_y dy) / q and (v_x dx + v_y dy) / q, where q = 1 + q_x dx + q_y dy.
typedef struct Face {
    alignas(64) float x;
    float y, q_x, q_y;
    float u_x, u_y, v_x, v_y;
    float depth, depth_x, depth_y, w;
    const Triangle *triangle;
} Face;

// The part of a face in one block, or in one quad of it.
typedef struct Fragment {
    SampleMask mask;
    union {
        struct {
            uint16_t face, block;
            uint16_t x, y; // Of the corner, in the tile.
        };
        uint64_t place;
    };
} Fragment;

// A fragment's `place`, made in one register. Places can be added.
INLINE uint64_t fragment_place(uint64_t face, uint64_t block, uint64_t x, uint64_t y) {
    return face | block << 16 | x << 32 | y << 48;
}

// The fragments of a face that fills an even number of rows. A row's are those of the row before last, moved up.
INLINE Fragment *write_filling(Fragment *to, uint16_t face, uint32_t samples, int32_t rows) {
    typedef uint64_t TwoRows __attribute__((ext_vector_type(4 * BLOCKS_ACROSS)));
    TwoRows fragments, rise = 0;
    FOR_UNROLLED(size_t i = 0; i < 2 * BLOCKS_ACROSS; i++) {
        size_t row = i / BLOCKS_ACROSS, block = row ? i ^ (BLOCKS_ACROSS - 1) : i;
        fragments[2 * i] = samples == 1 ? UINT16_MAX : UINT64_MAX;
        fragments[2 * i + 1] = fragment_place(0, block, block % BLOCKS_ACROSS * BLOCK_SIDE, row * BLOCK_SIDE);
        rise[2 * i + 1] = fragment_place(0, 2 * BLOCKS_ACROSS, 0, 2 * BLOCK_SIDE);
    }
    fragments += (TwoRows)(rise != 0) & face;
    for (int row = 0; row < rows; row += 2, to += 2 * BLOCKS_ACROSS, fragments += rise)
        memcpy(to, &fragments, sizeof fragments);
    return to;
}

// The fragments of one draw, from `start` to the next run.
typedef struct Run {
    const DrawPlan *plan;
    uint32_t start;
} Run;

typedef enum BlockState : uint8_t {
    BLOCK_WHOLE,    // Each pixel has one colour, which is kept as its first sample's.
    BLOCK_SPLIT,    // Samples may differ.
    BLOCK_FINISHED, // Its final colours went straight to the picture.
} BlockState;

// Where a kernel's lanes need not be quads, the pieces of many small faces in a block can share one packet.
typedef struct Mosaic {
    uint32_t first_face;
    Row faces[TILE_BLOCKS]; // Each lane's, counted from the first.
    // For each face, each varying's first value and two slopes.
    Float4 planes[(MOST_FACES + QUADS) * MOST_MOSAIC_VALUES];
} Mosaic;

typedef struct Tile {
    const Round *round;
    uint32_t left, bottom, width, height; // In the picture.
    uint32_t samples, channels;
    SampleMask all_samples;
    KeptTile *kept;                          // NULL unless the round keeps or resumes.
    bool has_colour, has_depth, has_stencil; // Each is cleared or loaded when first needed.
    bool ending;                             // No more triangles will come, and only the picture is wanted.
    bool is_spoilt;                          // A draw was wrongly taken to be solid.
    float nearest;                           // No sample's depth is nearer, so what lies before it needs no test.

    TileTape *tape; // NULL unless one is being recorded.

    Row *batch;
    void *scratch;
    const DrawPlan *scratch_user;

    const DrawPlan *filler; // NULL, or the draw whose one face gave the first fragments, which fill the tile.
    uint32_t face_count, fragment_count, run_count;
    Run runs[MOST_RUNS];
    BlockState states[TILE_BLOCKS];
    Face faces[MOST_FACES];
    Fragment fragments[MOST_FRAGMENTS];
    Fragment filling[TILE_BLOCKS]; // Those of face 0 when it fills the tile.
    Row colour[MOST_SAMPLES][SAMPLE_ROWS];
    Row depth[TILE_BLOCKS * MOST_SAMPLES];
    uint8_t stencil[TILE_BLOCKS][MOST_SAMPLES * PACKET_LANES];
    Mosaic mosaic;
    Fragment sorted[MOST_FRAGMENTS]; // A run's, while it is compacted.
} Tile;

// Unrolled, with no test for the three that are always there.
#define FOR_EACH_CHANNEL(channel, count)                                                                               \
    FOR_UNROLLED(uint32_t channel = 0; (channel) < MOST_CHANNELS; (channel)++)                                         \
        if ((channel) < 3 || (channel) < (count))

// In the rows of blocks that lie in the picture.
INLINE uint32_t tile_block_count(const Tile *tile) {
    return (tile->height + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCKS_ACROSS;
}

INLINE Row *tile_colour(Tile *tile, uint32_t block, uint32_t sample) {
    return &tile->colour[sample][block * tile->channels];
}

INLINE Row *tile_depth(Tile *tile, uint32_t block) { return &tile->depth[block * tile->samples]; }

INLINE float block_corner(size_t column_or_row) {
    static const float CORNERS[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    return CORNERS[column_or_row];
}

// A lane's column and row in its block.
INLINE Ints lane_columns(int part) { return (lane_numbers(part) & 1) | (lane_numbers(part) >> 1 & 2); }
INLINE Ints lane_rows(int part) { return (lane_numbers(part) >> 1 & 1) | (lane_numbers(part) >> 2 & 2); }

// Work on one quad has a packet of its own, whose quads are that one's samples.
INLINE uint32_t quad_samples(SampleMask mask, uint32_t quad) {
    mask = mask >> 4 * quad & EACH_SAMPLE * 15;
    mask |= mask >> 12;
    return (uint8_t)mask | (uint32_t)(mask >> 24 & 0xff00);
}

INLINE SampleMask samples_of_quad(uint32_t bits, uint32_t quad) {
    SampleMask mask = (uint8_t)bits | (SampleMask)(bits & 0xff00) << 24;
    return ((mask | mask << 12) & EACH_SAMPLE * 15) << 4 * quad;
}

INLINE uint32_t fragment_quad(const Fragment *fragment) { return fragment->x / 2 % 2 + (fragment->y & 2); }

// `first` is the first sample's row, and the others are `stride` rows apart.
INLINE Floats quad_samples_load(const Row *first, size_t stride, uint32_t quad, int part) {
    Float4 samples[QUADS];
    FOR_UNROLLED(size_t i = 0; i < QUADS; i++)
        samples[i] = float4_load(&first[(part * QUADS + i) * stride].f[4 * quad]);
    return quads_join(samples);
}

INLINE void quad_samples_store(Row *first, size_t stride, uint32_t quad, int part, Floats values) {
    FOR_UNROLLED(int i = 0; i < QUADS; i++) {
        Float4 sample = quad_of(values, i);
        memcpy(&first[(part * QUADS + i) * stride].f[4 * quad], &sample, sizeof sample);
    }
}

// From a face's first vertex to the centres of a block's pixels. The sums are exact, so they can be stepped.
INLINE Floats lanes_across(const Face *face, int32_t x, int part) {
    return (CONVERT(Floats, lane_columns(part)) + 0.5f) + ((float)x - face->x);
}
INLINE Floats lanes_up(const Face *face, int32_t y, int part) {
    return (CONVERT(Floats, lane_rows(part)) + 0.5f) + ((float)y - face->y);
}

// From the depth at a pixel's centre to each sample's.
INLINE Float4 depth_shifts(const Face *face) {
    return face->depth_x * (CONVERT(Float4, SAMPLES_ACROSS) / 16) + face->depth_y * (CONVERT(Float4, SAMPLES_UP) / 16);
}

INLINE Floats plane_at(Floats first, Floats slope_x, Floats slope_y, Floats dx, Floats dy) {
    return lanes_fma(slope_y, dy, lanes_fma(slope_x, dx, first));
}

// Not yet clamped.
INLINE Floats depth_at(const Face *face, Floats dx, Floats dy, uint32_t samples, float shift) {
    Floats centre = plane_at(face->depth, face->depth_x, face->depth_y, dx, dy);
    return samples == 1 ? centre : centre + shift;
}

// Sets up at most sixteen of a draw's triangles, and adds their fragments to the tile's last run.
void cover_triangles(Tile *tile, const DrawPlan *plan, const Triangle *const *triangles, uint32_t count)
    PER_LEVEL(raster_cover_triangles);

// Applies any depth and stencil state to a fragment, and gives the samples that pass. `depth` is that of all a
// pixel's samples; NULL means the face's own.
SampleMask test_fragment(Tile *tile, const DrawPlan *plan, const Fragment *fragment, const Row *depth)
    PER_LEVEL(raster_test_fragment);

// The same for one quad of four samples, in a draw whose early test is EARLY_NEARER.
SampleMask test_quad(Tile *tile, const DrawPlan *plan, const Fragment *fragment) PER_LEVEL(raster_test_quad);

// Shades the whole tile with face 0.
void shade_filled(Tile *tile, const DrawPlan *plan, bool final) PER_LEVEL(raster_shade_filled);
// Shades and merges every fragment. The faces stay, and so does the last run, empty.
void shade_fragments(Tile *tile) PER_LEVEL(raster_shade_fragments);

// Packets are either one block each, or four quads from anywhere.
typedef struct FragmentBatch {
    const DrawPlan *plan;
    const Fragment *fragments;
    uint32_t packets;
    bool of_quads;
    bool of_mosaic; // Blocks whose faces are in the tile's mosaic.
    bool compacts;  // Blocks in any order of faces, whose empty lanes are not shaded.
    bool final;     // These are full opaque blocks, and nothing later will be blended over them.
} FragmentBatch;

void shade_batch(Tile *tile, const FragmentBatch *batch) PER_LEVEL(raster_shade_batch);
// False, with nothing done, unless the kernel's cost outweighs that of moving their lanes.
bool shade_compacted(Tile *tile, const DrawPlan *plan, const Fragment *first, const Fragment *end)
    PER_LEVEL(raster_shade_compacted);
// `inputs` are the call's, and are overwritten.
void run_compacted(const FragmentBatch *batch, Row *inputs, KernelCall call) PER_LEVEL(raster_run_compacted);
void interpolate_batch(const Tile *tile, const FragmentBatch *batch, Row *inputs) PER_LEVEL(raster_interpolate_batch);
// Fills in the mosaic's planes.
void interpolate_planes(Tile *tile, const DrawPlan *plan, uint32_t last_face) PER_LEVEL(raster_interpolate_planes);
void merge_batch(Tile *tile, const FragmentBatch *batch, const Row *outputs) PER_LEVEL(raster_merge_batch);

// The first four need the tile to have a tape, which they may take from it.
void tape_put_faces(Tile *tile, const SampleMask hidden[TILE_BLOCKS]) PER_LEVEL(raster_tape_put_faces);
void tape_put_batch(Tile *tile, const FragmentBatch *batch) PER_LEVEL(raster_tape_put_batch);
void tape_put_filler(Tile *tile, const DrawPlan *plan, bool final) PER_LEVEL(raster_tape_put_filler);
void tape_finish(Tile *tile) PER_LEVEL(raster_tape_finish);
void tape_play(Tile *tile, const TileTape *tape) PER_LEVEL(raster_tape_play);

// Each clears or loads a part of the tile, unless that has been done. Blocks that `hidden` covers are left unset.
void tile_need_colour(Tile *tile, const SampleMask hidden[TILE_BLOCKS]) PER_LEVEL(raster_tile_need_colour);
void tile_need_depth(Tile *tile) PER_LEVEL(raster_tile_need_depth);
void tile_need_stencil(Tile *tile) PER_LEVEL(raster_tile_need_stencil);
// False when memory runs out.
bool tile_keep(Tile *tile) PER_LEVEL(raster_tile_keep);
void tile_resolve(Tile *tile) PER_LEVEL(raster_tile_resolve);
