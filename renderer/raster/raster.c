// Cuts a pass into rounds that fit in memory, and each round into phases of tasks.
#include "renderer/base/cpu.h"
#include "renderer/base/limits.h"
#include "renderer/formats/optional_passes.h"
#include "renderer/raster/pipeline.h"

#include <stdlib.h>
#include <string.h>

#define CPU_ROUTINES raster_routines

enum {
    VERTICES_PER_TASK = 2048,
    SLIGHT_WORK = 300000, // Instructions. Geometry below this is done at once, as waking the workers would cost more.
    // A task draws a run of tiles, the longer the cheaper its kernels are.
    FEWEST_TILE_TASKS = 32,
    MOST_TILES_PER_TASK = 16,
    COST_PER_TASK = 800,
    BANDS = 4,
};

typedef enum RasterPhase { PHASE_START, PHASE_VERTICES, PHASE_CHUNKS, PHASE_TILES, PHASE_DONE } RasterPhase;

typedef struct VertexTask {
    const DrawPlan *plan;
    uint32_t first, count;
} VertexTask;

struct Rasteriser {
    const RasterRoutines *routines;
    RasterPass pass;
    RasterPhase phase;
    size_t next_draw;
    Round round;

    Arena arena; // For one round.
    StageLinkage *linkages;
    LIST(VertexTask) vertex_tasks;
    uint64_t geometry_work;
    uint32_t tiles_per_task;
    atomic_size_t geometry_bytes;

    // These outlast passes.
    Workspace own_workspace;
    GeometryStore geometry;
    Buffer kept;
    uint64_t keep_count, round_count;
    size_t lent_bytes;
};

Rasteriser *rasteriser_create(void) {
    Rasteriser *rasteriser = calloc(1, sizeof *rasteriser);
    if (rasteriser) rasteriser->routines = CPU_CHOOSE_ROUTINES(RasterRoutines);
    return rasteriser;
}

void rasteriser_destroy(Rasteriser *rasteriser) {
    if (!rasteriser) return;
    for (size_t i = 0; i < rasteriser->kept.size / sizeof(KeptTile); i++) {
        KeptTile *tile = (KeptTile *)rasteriser->kept.bytes + i;
        buffer_destroy(&tile->colour);
        buffer_destroy(&tile->depth);
        buffer_destroy(&tile->stencil);
    }
    store_destroy(&rasteriser->geometry);
    buffer_destroy(&rasteriser->kept);
    workspace_destroy(&rasteriser->own_workspace);
    arena_destroy(&rasteriser->arena);
    free(rasteriser);
}

static void stop_for_memory(const Rasteriser *rasteriser) {
    Error error = {};
    error_out_of_memory(&error);
    job_stop(rasteriser->round.job, &error);
}

bool round_charge(const Round *round, size_t bytes) {
    Error error = {};
    size_t total = atomic_fetch_add(round->geometry_bytes, bytes) + bytes;
    if (limit_check(&limits.memory, total, ERROR_REQUEST, "a draw's vertices and triangles", &error)) return true;
    job_stop(round->job, &error);
    return false;
}

bool chunk_charge(const Round *round, Chunk *chunk) {
    size_t before = chunk->charged;
    size_t now = chunk->triangles.size + chunk->starts.size + chunk->binned.size + chunk->vertices.used;
    if (now <= before) return true;
    chunk->charged = now;
    return round_charge(round, now - before);
}

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

static bool add_geometry_work(Rasteriser *rasteriser, const DrawPlan *plan) {
    enum { TRIANGLE_WORK = 50, VECTOR_GAIN = 4 };
    const VertexData *data = &plan->draw->vertices;
    uint32_t total = data->vertex_count;
    rasteriser->geometry_work +=
        (uint64_t)total * plan->linkage->kernels[STAGE_VERTEX]->cost / VECTOR_GAIN +
        (uint64_t)data->triangle_count * (plan->linkage->last != STAGE_VERTEX ? SLIGHT_WORK : TRIANGLE_WORK);
    for (uint32_t first = 0; first < total; first += VERTICES_PER_TASK) {
        VertexTask *task = LIST_PUSH(&rasteriser->arena, rasteriser->vertex_tasks);
        if (!task) return false;
        *task = (VertexTask){plan, first, smaller(VERTICES_PER_TASK, total - first)};
    }
    return true;
}

static void note_needs(Rasteriser *rasteriser, const DrawPlan *plan) {
    if (!plan->shades) return;
    Round *round = &rasteriser->round;
    const Kernel *fragment = plan->linkage->kernels[STAGE_FRAGMENT];
    size_t rows = plan->batch_packets * (fragment->interface.inputs.count + fragment->interface.outputs.count);
    if (rows > round->batch_rows) round->batch_rows = rows;
    if (fragment->scratch_size > round->scratch_size) round->scratch_size = fragment->scratch_size;
    rasteriser->tiles_per_task = smaller(rasteriser->tiles_per_task, COST_PER_TASK / (fragment->cost + (size_t)1) + 1);
}

// Vertices are written a whole packet at a time.
static size_t shaded_bytes(const DrawPlan *plan) {
    return (plan->draw->vertices.vertex_count + (size_t)PACKET_LANES - 1) / PACKET_LANES * PACKET_LANES *
           plan->shaded_size;
}

typedef struct RoundDraws {
    DrawPlan *plans;
    size_t count, shaded_bytes, bytes, steady_bytes;
} RoundDraws;

// Takes the next draws, as many as fit, and leaves out those that can change nothing.
static bool plan_draws(Rasteriser *rasteriser, RoundDraws *draws) {
    const RasterPass *pass = &rasteriser->pass;
    draws->plans = ARENA_NEW(&rasteriser->arena, DrawPlan, pass->draw_count - rasteriser->next_draw + 1);
    while (draws->plans && rasteriser->next_draw < pass->draw_count && draws->bytes < ROUND_BYTES) {
        const Draw *draw = &pass->draws[rasteriser->next_draw++];
        const StageLinkage *linkage = linkage_find(&rasteriser->linkages, draw->stages, &rasteriser->arena);
        if (!linkage) return false;
        DrawPlan *plan = &draws->plans[draws->count];
        plan_draw(plan, draw, linkage, &rasteriser->round);
        if (!draw->vertices.vertex_count || !draw->vertices.triangle_count ||
            !(plan->shades || plan->writes_depth || plan->uses_stencil))
            continue;
        note_needs(rasteriser, plan);
        size_t bytes = shaded_bytes(plan) + draw->vertices.triangle_count * sizeof(Triangle);
        draws->shaded_bytes += shaded_bytes(plan);
        draws->bytes += bytes;
        draws->steady_bytes += draw->keeps_shape ? bytes : 0;
        draws->count++;
    }
    return draws->plans;
}

static bool place_draws(Rasteriser *rasteriser, const RoundDraws *draws) {
    Round *round = &rasteriser->round;
    TileHistory *history = round->pass.history;
    GeometryStore *store = history ? store_choose(&rasteriser->geometry, history, draws->bytes, draws->steady_bytes,
                                                  &rasteriser->lent_bytes)
                                   : &rasteriser->geometry;
    bool holds =
        history && history->holds && store->round == history->round && draws->shaded_bytes < store->shaded.size;
    store->round = ++rasteriser->round_count;
    if (history) history->round = store->round;
    char *next =
        round_charge(round, draws->shaded_bytes) ? workspace_reserve(&store->shaded, draws->shaded_bytes + 1) : NULL;
    for (DrawPlan *plan = draws->plans; next && plan < draws->plans + draws->count; next += shaded_bytes(plan++)) {
        plan->shaded = next;
        plan->first_chunk = (uint32_t)round->chunk_count;
        plan_solidity(plan, round, &rasteriser->arena);
        const Chunk *first = store_add_chunks(store, round, plan, holds && plan->draw->keeps_shape);
        if (!first || (!first->is_ready && !add_geometry_work(rasteriser, plan))) return false;
    }
    store->chunk_count = round->chunk_count;
    return next;
}

static uint32_t tile_count(const Round *round) { return round->tiles_across * round->tiles_up; }

static bool start_round(Rasteriser *rasteriser) {
    Round *round = &rasteriser->round;
    round->pass = rasteriser->pass;
    size_t first_draw = rasteriser->next_draw;
    round->pass.resume |= first_draw > 0;
    round->chunk_count = round->batch_rows = round->scratch_size = 0;
    arena_destroy(&rasteriser->arena);
    rasteriser->arena = (Arena){.limit = limits.memory};
    rasteriser->linkages = NULL;
    rasteriser->vertex_tasks = (typeof(rasteriser->vertex_tasks)){};
    rasteriser->geometry_work = rasteriser->geometry_bytes = 0;
    rasteriser->tiles_per_task = smaller(tile_count(round) / FEWEST_TILE_TASKS + 1, MOST_TILES_PER_TASK);
    RoundDraws draws = {};
    if (!plan_draws(rasteriser, &draws)) return false;
    bool whole = first_draw == 0 && rasteriser->next_draw == rasteriser->pass.draw_count;
    if (round->pass.history) round->pass.history->holds &= whole;
    if (round->pass.history && !history_prepare(round)) return false;
    if (!whole) round->pass.history = NULL;
    if (!place_draws(rasteriser, &draws)) return false;
    if (rasteriser->next_draw < rasteriser->pass.draw_count) {
        round->pass.keep = true;
        round->pass.outputs = (RasterOutputs){};
    }
    rasteriser->keep_count += round->pass.keep;
    if ((round->pass.keep || round->pass.resume) &&
        !buffer_grow_to(&rasteriser->kept, tile_count(round) * sizeof(KeptTile)))
        return false;
    round->kept = (KeptTile *)rasteriser->kept.bytes;
    return true;
}

static bool texture_fits(const RasterPass *pass, const Texture *texture, TextureFormat format, TextureFormat other) {
    if (!texture) return true;
    TextureLayout layout = texture_layout(texture);
    uint32_t layers =
        layout.depth * (layout.shape == TEXTURE_CUBE || layout.shape == TEXTURE_CUBE_ARRAY ? CUBE_FACES : 1);
    return layout.width >= pass->outputs.left + pass->width && layout.height >= pass->outputs.bottom + pass->height &&
           pass->outputs.layer < layers && (layout.format == format || layout.format == other);
}

static bool check_pass(const RasterPass *pass, Error *error) {
    if (pass->width - 1 >= RASTER_MAX_SIDE || pass->height - 1 >= RASTER_MAX_SIDE)
        return error_set(error, ERROR_REQUEST, "a picture's sides must be from 1 to %d pixels, not %u x %u",
                         RASTER_MAX_SIDE, pass->width, pass->height);
    if ((pass->samples != 1 && pass->samples != MOST_SAMPLES) ||
        !texture_fits(pass, pass->outputs.colour, TEXTURE_HDR, TEXTURE_RGBA8) ||
        !texture_fits(pass, pass->outputs.depth, TEXTURE_DEPTH, TEXTURE_DEPTH))
        return error_set(error, ERROR_INTERNAL, "a render pass does not match its targets");
    return true;
}

void rasteriser_begin(Rasteriser *rasteriser, const RasterPass *pass, Job *job) {
    Error error = {};
    if (!check_pass(pass, &error)) job_stop(job, &error);
    rasteriser->pass = *pass;
    rasteriser->phase = PHASE_START;
    rasteriser->next_draw = 0;
    rasteriser->round = (Round){
        .job = job,
        .geometry_bytes = &rasteriser->geometry_bytes,
        .seeks_solids = optimisation_is_on("solid"),
        .compacts = optimisation_is_on("compact"),
        .tiles_across = tiles_across(pass->width),
        .tiles_up = tiles_up(pass->height),
    };
    plan_channels(&rasteriser->round, pass);
}

// Moves on to the next phase, and gives its number of tasks.
static size_t tile_task_count(const Rasteriser *rasteriser) {
    return (tile_count(&rasteriser->round) + rasteriser->tiles_per_task - 1) / rasteriser->tiles_per_task;
}

static size_t next_phase(Rasteriser *rasteriser) {
    const Round *round = &rasteriser->round;
    if (rasteriser->phase == PHASE_TILES && rasteriser->next_draw < rasteriser->pass.draw_count)
        rasteriser->phase = PHASE_START;
    switch (++rasteriser->phase) {
    case PHASE_VERTICES:
        if (!start_round(rasteriser)) stop_for_memory(rasteriser);
        return rasteriser->vertex_tasks.count;
    case PHASE_CHUNKS: return round->chunk_count;
    case PHASE_TILES: return tile_task_count(rasteriser);
    default:
        if (round->pass.wanted) return 0;
        if (round->pass.outputs.colour) texture_finish(round->pass.outputs.colour, 1);
        if (round->pass.outputs.depth) texture_finish(round->pass.outputs.depth, 1);
        return 0;
    }
}

size_t rasteriser_advance(Rasteriser *rasteriser) {
    const atomic_int *stop = &rasteriser->round.job->stop;
    while (!*stop && rasteriser->phase != PHASE_DONE) {
        size_t tasks = next_phase(rasteriser);
        if (tasks && !*stop && (rasteriser->phase == PHASE_TILES || rasteriser->geometry_work >= SLIGHT_WORK))
            return tasks;
        for (size_t task = 0; task < tasks && !*stop; task++)
            rasteriser_run(rasteriser, task, &rasteriser->own_workspace);
    }
    return 0;
}

static bool run_task(Rasteriser *rasteriser, size_t task, Workspace *workspace) {
    const Round *round = &rasteriser->round;
    if (rasteriser->phase == PHASE_VERTICES) {
        const VertexTask *part = &rasteriser->vertex_tasks.items[task];
        return rasteriser->routines->shade_vertices(round, part->plan, part->first, part->count, workspace);
    }
    if (rasteriser->phase == PHASE_CHUNKS) {
        Chunk *chunk = &round->chunks[task];
        if (chunk->is_ready) return true;
        arena_destroy(&chunk->vertices);
        chunk->vertices = (Arena){.limit = limits.memory};
        chunk->charged = chunk->triangles.size = chunk->starts.size = chunk->binned.size = 0;
        if (!rasteriser->routines->assemble(round, chunk, workspace) || !bin_chunk(chunk)) return false;
        round->chunk_tiles[task] = chunk->tiles;
        return chunk_charge(round, chunk);
    }
    // Tasks that run at once go to distant bands, or each core would keep fetching the lines that another is writing.
    size_t band = tile_task_count(rasteriser) / BANDS;
    if (task < band * BANDS) task = task % BANDS * band + task / BANDS;
    uint32_t first = (uint32_t)task * rasteriser->tiles_per_task;
    return rasteriser->routines->draw_tiles(round, first,
                                            smaller(rasteriser->tiles_per_task, tile_count(round) - first), workspace);
}

void rasteriser_run(Rasteriser *rasteriser, size_t task, Workspace *workspace) {
    if (!run_task(rasteriser, task, workspace)) stop_for_memory(rasteriser);
}

uint64_t rasteriser_keep_count(const Rasteriser *rasteriser) { return rasteriser->keep_count; }

typedef struct PassJob {
    Job job;
    Rasteriser *rasteriser;
} PassJob;

static size_t advance_pass(Job *job) { return rasteriser_advance(((PassJob *)job)->rasteriser); }

static void run_pass(Job *job, size_t task, Workspace *workspace) {
    rasteriser_run(((PassJob *)job)->rasteriser, task, workspace);
}

bool rasteriser_draw_here(Rasteriser *rasteriser, const RasterPass *pass, Error *error) {
    PassJob whole = {{advance_pass, run_pass}, rasteriser};
    rasteriser_begin(rasteriser, pass, &whole.job);
    return job_run_here(&whole.job) || error_set(error, whole.job.error.kind, "%s", whole.job.error.message);
}
