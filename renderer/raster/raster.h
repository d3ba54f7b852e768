// Draws lists of triangles into textures and pictures, in tasks that any number of threads can share.
//
// Clip space is Direct3D's with reversed depth: z runs from w at the near plane to 0 at the far one, and y = +w is the
// picture's bottom. Triangles that are clockwise in the picture face the front. Colour is unclamped floats.
//
// Beside the alpha that shaders blend with, each sample has a coverage: how much of what lies behind the picture it
// hides. Colours are premultiplied by it, and it becomes the picture's alpha.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/job.h"
#include "renderer/formats/changes.h"
#include "renderer/formats/kernel.h"
#include "renderer/formats/render_state.h"
#include "renderer/formats/vertex_data.h"
#include "renderer/raster/texture/texture.h"

enum { RASTER_MAX_SIDE = 16384 };

typedef struct RasterPass RasterPass;

typedef struct DrawStage {
    const Kernel *kernel;
    const uint32_t *uniforms;       // After kernel_prepare.
    const Sampler *const *samplers; // One for each of the kernel's textures.
} DrawStage;

typedef enum CoverageRule {
    COVERAGE_BY_BLEND,   // The draw hides as much as its blend removes: all, when it is opaque.
    COVERAGE_FROM_ALPHA, // The alpha that the draw leaves is the coverage, as for an image effect.
    COVERAGE_UNCHANGED,
} CoverageRule;

typedef struct Draw {
    VertexData vertices;
    // The hull and domain kernels may both be NULL, as may the geometry kernel. So may the fragment kernel, and then
    // only depth and stencil are written.
    DrawStage stages[STAGE_COUNT];
    RenderState state;
    bool mirrored; // Swaps front and back, for a transform that mirrors.
    CoverageRule coverage;
    bool deforms; // Its vertices may change where they lie.
    // It is the same as the draw in its place when the pass's history was written. So are its textures, but for stale
    // regions of those that it reads through watched samplers.
    bool repeats;
    bool keeps_shape; // Likewise, but for what only its fragment kernel reads.
} Draw;

// A pass's shaded vertices and binned triangles.
typedef struct GeometryStore {
    Workspace shaded;
    Buffer chunks, chunk_tiles;
    size_t chunk_count;
    uint64_t round; // The rasteriser's count of rounds when it was last filled.
} GeometryStore;

// What a pass leaves for its next run, which then draws only the tiles that can differ. Start one zeroed.
typedef struct TileHistory {
    // Set before each run. `holds` promises that the outputs, and any kept samples, are as the last run left them.
    bool holds;
    const TextureRegion *stale_reads;
    size_t stale_count;
    TextureRegion stale_samples; // Of those that the pass resumes from.

    Buffer records, redrawn, tapes; // For each tile. The second is a bool.
    atomic_size_t tape_bytes;
    uint64_t round;
    GeometryStore geometry; // Only while enough of the draws keep their shapes.
    size_t geometry_bytes;  // 0 when it has none.
} TileHistory;

// Once the pass has ended: all that it drew, as a part of its textures, or else of its picture.
TextureRegion history_redrawn_region(const TileHistory *history, const RasterPass *pass);
void history_destroy(TileHistory *history);

// Where a pass's result goes. Each is optional, and none may be sampled by the pass itself.
// With no colour output and no `keep`, a pass is depth-only: fragment kernels run only if they discard or set depth.
typedef struct RasterOutputs {
    uint8_t *picture; // RGBA8, top row first, with straight alpha.
    bool srgb;        // Whether the picture's colour is encoded as sRGB.
    // Textures are from texture_create, without mipmaps, and are finished when the pass ends.
    Texture *colour;        // TEXTURE_HDR or TEXTURE_RGBA8, with the samples averaged.
    bool alpha_is_coverage; // In `colour`, in place of the alpha that shaders wrote.
    Texture *depth;         // TEXTURE_DEPTH: the first sample's.
    uint32_t layer;         // Of both textures: a cube's face or an array's element.
    uint32_t left, bottom;  // Where the pass lies in textures that are larger than it.
} RasterOutputs;

struct RasterPass {
    uint32_t width, height;
    uint32_t samples; // 1 or 4.
    // A pass starts from these, with depth at the far plane and stencil zero. A coverage of 1 stays 1.
    float clear_colour[4];
    float clear_coverage;
    // `keep` stores colour, depth and stencil in the rasteriser, as a GrabPass needs. A later pass of the same size,
    // samples and clear values may `resume` from them in place of clearing, any number of times, until the rasteriser
    // keeps again.
    bool resume, keep;
    const Draw *draws;
    size_t draw_count;
    RasterOutputs outputs;
    TileHistory *history; // Optional.
    // Optional: for each tile, row by row, whether anything will read it. The others may be left as they are, and so
    // are the textures' borders.
    const bool *wanted;
};

// Runs one pass at a time and reuses its memory, so keep one for all the frames of an animation.
typedef struct Rasteriser Rasteriser;

// NULL when memory runs out.
Rasteriser *rasteriser_create(void);
// Allowed between any two tasks.
void rasteriser_destroy(Rasteriser *rasteriser);

// Starts a pass as part of `job`, whose `stop` kernels poll and through which any failure is reported. The pass is
// copied, but what it points to must stay as it is until the pass ends.
void rasteriser_begin(Rasteriser *rasteriser, const RasterPass *pass, Job *job);
// As a Job's two functions. The pass has ended, or the job has been stopped, when `advance` returns 0.
size_t rasteriser_advance(Rasteriser *rasteriser);
void rasteriser_run(Rasteriser *rasteriser, size_t task, Workspace *workspace);

// Grows whenever what is kept is replaced, which a pass with very much geometry does even without `keep`.
uint64_t rasteriser_keep_count(const Rasteriser *rasteriser);

// Runs a whole pass on this thread.
bool rasteriser_draw_here(Rasteriser *rasteriser, const RasterPass *pass, Error *error);
