// The steps from a draw's vertex data to triangles on the screen.
#pragma once

#include "renderer/base/simd/lanes.h"
#include "renderer/raster/pipeline.h"

// Triangles are clipped this many pixels from the picture's centre, which keeps a block's edge functions in 32 bits.
enum { GUARD_BAND = 16000 };
#define SMALLEST_W 1e-20f

// Bit numbers in the y of a vertex that is outside.
typedef enum ClipPlane {
    PLANE_NEAR,
    PLANE_FAR,
    PLANE_LEFT,
    PLANE_RIGHT,
    PLANE_BOTTOM,
    PLANE_TOP,
    PLANE_EYE,
    PLANE_DISTANCES,
    PLANE_INVALID = PLANE_DISTANCES + CLIP_DISTANCE_LIMIT, // Not finite: its primitives are dropped.
} ClipPlane;

// The clip x or y, over w, at which the guard band lies.
static inline float guard_ratio(uint32_t side) { return 2.0f * GUARD_BAND / (float)side; }

// Gives the first four words of a Vertex.
INLINE void project(const RasterPass *pass, const Floats clip[4], Floats header[4]) {
    const float LIMIT = GUARD_BAND * SUBPIXELS;
    int32_t half_width = (int32_t)pass->width * SUBPIXELS / 2, half_height = (int32_t)pass->height * SUBPIXELS / 2;
    Floats w = lanes_max(clip[3], SMALLEST_W);
    header[0] = BITS_AS(Floats, half_width + lanes_round(lanes_clamp(clip[0] / w * (float)half_width, -LIMIT, LIMIT)));
    header[1] =
        BITS_AS(Floats, half_height - lanes_round(lanes_clamp(clip[1] / w * (float)half_height, -LIMIT, LIMIT)));
    header[2] = clip[2] / w;
    header[3] = w;
}

// Room in a workspace for a kernel's call on so many packets. False when memory runs out.
bool kernel_call_reserve(KernelCall *call, const DrawStage *stage, uint32_t packets, const Round *round,
                         Workspace *workspace) PER_LEVEL(raster_kernel_call_reserve);

// Makes sixteen vertices from one packet of outputs. `rows` is one vertex's part of Linkage.vertex_rows.
void vertices_store(const Round *round, const DrawPlan *plan, const Row *outputs, const int32_t *rows, char *vertices)
    PER_LEVEL(raster_vertices_store);
// Makes sixteen records of plan_record_size from a packet of the vertex or the domain kernel's outputs.
void vertices_record(const Round *round, const DrawPlan *plan, Stage stage, const Row *outputs, char *records)
    PER_LEVEL(raster_vertices_record);
bool vertices_shade(const Round *round, const DrawPlan *plan, uint32_t first, uint32_t count, Workspace *workspace)
    PER_LEVEL(raster_vertices_shade);

// A chunk as it fills.
typedef struct Assembly {
    const Round *round;
    Chunk *chunk;
    uint32_t primitive; // The one being added.
    bool failed;
    // Triangles wait to be culled together.
    uint32_t waiting;
    const void *corners[3][LANES];
    Ints primitives, have_backs;
} Assembly;

// The shaded vertices of one of a draw's triangles. False when an index is out of range.
INLINE bool find_corners(const DrawPlan *plan, uint32_t triangle, const void *corners[3]) {
    const VertexData *data = &plan->draw->vertices;
    FOR_UNROLLED(int i = 0; i < 3; i++) {
        uint32_t vertex = data->indices[3 * (size_t)triangle + i] - data->first_vertex;
        if (vertex >= data->vertex_count) return false;
        corners[i] = plan->shaded + vertex * plan->shaded_size;
    }
    return true;
}

bool assemble_chunk(const Round *round, Chunk *chunk, Workspace *workspace) PER_LEVEL(raster_assemble_chunk);
// Adds a triangle that needs no clipping. Lines and points have no back.
void assemble_triangle(Assembly *assembly, const ShadedVertex *a, const ShadedVertex *b, const ShadedVertex *c,
                       bool has_back) PER_LEVEL(raster_assemble_triangle);
// Adds a point, a line or a triangle, clipped if it needs to be. The first vertex gives the flat values.
void clip_primitive(Assembly *assembly, const ShadedVertex *const *vertices, uint32_t count)
    PER_LEVEL(raster_clip_primitive);

// A primitive on its way into the hull or the geometry kernel, as records of the stage before.
typedef struct Invocation {
    const void *corners[3];
    uint32_t primitive, instance;
} Invocation;

// Fills a packet of that stage's inputs, one invocation to a lane.
void invocations_fill(const DrawPlan *plan, Stage consumer, const Invocation *invocations, uint32_t count, Row *rows)
    PER_LEVEL(raster_invocations_fill);

// Gathers primitives into packets for the geometry kernel, and adds what it makes of them.
typedef struct GeometryFeed {
    Assembly *assembly;
    KernelCall call;
    char **vertices;
    Invocation waiting[PACKET_LANES];
    uint32_t count;
} GeometryFeed;

// False when memory runs out.
bool feed_start(GeometryFeed *feed, Assembly *assembly, Workspace *workspace) PER_LEVEL(raster_feed_start);
// The corners must last until the feed is flushed.
void feed_add(GeometryFeed *feed, Invocation invocation) PER_LEVEL(raster_feed_add);
void feed_flush(GeometryFeed *feed) PER_LEVEL(raster_feed_flush);

// Tessellates the chunk's triangles, and adds the pieces or gives them to `feed`, unless that is NULL.
void add_patches(Assembly *assembly, GeometryFeed *feed) PER_LEVEL(raster_add_patches);

INLINE bool assembly_goes_on(const Assembly *assembly) {
    return !assembly->failed && !atomic_load_explicit(&assembly->round->job->stop, memory_order_relaxed);
}
