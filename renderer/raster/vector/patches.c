// Tessellation, sixteen patches at a time: the hull kernel gives their factors, the tessellator their points, and the
// domain kernel a vertex for each point. The points of small patches share packets.
#include "renderer/raster/vector/geometry.h"

#include <stdlib.h>

typedef struct DomainPoint {
    float location[3];
    uint32_t patch; // Its lane in the hull kernel's packet.
} DomainPoint;

typedef struct Patches {
    Assembly *assembly;
    const DrawPlan *plan;
    GeometryFeed *feed;
    KernelCall hull, domain;
    Workspace hull_memory, domain_memory, bare_vertices;

    Invocation waiting[PACKET_LANES];
    uint32_t count;
    Buffer points, indices; // Of those patches, one after another.
    size_t index_ends[PACKET_LANES];

    PatchFactors factors; // Those of `pattern`. Neighbours often have the same.
    PatchPattern pattern;
} Patches;

static PatchShape shape_of(const Patches *patches) {
    return patches->plan->linkage->kernels[STAGE_HULL]->interface.patch;
}

static void read_factors(const Row *outputs, const int32_t *rows, int count, uint32_t lane, float *factors) {
    for (int i = 0; i < count; i++) factors[i] = rows[i] == NO_ROW ? 0 : outputs[rows[i]].f[lane];
}

static const PatchPattern *pattern_of(Patches *patches, uint32_t lane) {
    const StageLinkage *linkage = patches->plan->linkage;
    PatchFactors factors;
    read_factors(patches->hull.outputs, linkage->edge_rows, MOST_EDGE_FACTORS, lane, factors.edges);
    read_factors(patches->hull.outputs, linkage->inside_rows, MOST_INSIDE_FACTORS, lane, factors.inside);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits give the same pattern.
    if (memcmp(&factors, &patches->factors, sizeof factors) != 0)
        tessellate(shape_of(patches), &factors, &patches->pattern);
    patches->factors = factors;
    return &patches->pattern;
}

static bool divide_patches(Patches *patches) {
    patches->points.size = patches->indices.size = 0;
    for (uint32_t lane = 0; lane < patches->count; lane++) {
        const PatchPattern *pattern = pattern_of(patches, lane);
        uint32_t first = (uint32_t)(patches->points.size / sizeof(DomainPoint));
        DomainPoint *points = buffer_extend(&patches->points, pattern->point_count * sizeof *points);
        uint32_t *indices = buffer_extend(&patches->indices, pattern->index_count * sizeof *indices);
        if (patches->points.failed || patches->indices.failed) return false;
        for (uint32_t i = 0; i < pattern->point_count; i++) {
            memcpy(points[i].location, pattern->points[i], sizeof points[i].location);
            points[i].patch = lane;
        }
        for (uint32_t i = 0; i < pattern->index_count; i++) indices[i] = first + pattern->indices[i];
        patches->index_ends[lane] = patches->indices.size / sizeof *indices;
    }
    return true;
}

// Lanes past `count` repeat the last point.
static void fill_domain_inputs(const Patches *patches, const DomainPoint *points, size_t count) {
    const StageLinkage *linkage = patches->plan->linkage;
    const StageInterface *domain = &linkage->kernels[STAGE_DOMAIN]->interface;
    Row *rows = (Row *)patches->domain.inputs, patch, primitive, location[4] = {};
    for (size_t lane = 0; lane < PACKET_LANES; lane++) {
        const DomainPoint *point = &points[lane < count ? lane : count - 1];
        patch.u[lane] = point->patch;
        primitive.u[lane] = patches->waiting[point->patch].primitive;
        for (int axis = 0; axis < 3; axis++) location[axis].f[lane] = point->location[axis];
    }
    for (size_t row = 0; row < domain->inputs.count; row++) {
        int32_t source = linkage->sources[STAGE_DOMAIN][row];
        if (source < 0) {
            rows[row] = source == SOURCE_LOCATION    ? location[domain->inputs.items[row].component]
                        : source == SOURCE_PRIMITIVE ? primitive
                                                     : (Row){};
        } else if (patch.u[0] == patch.u[PACKET_LANES - 1]) {
            for (int part = 0; part < PARTS; part++)
                row_store_ints(&rows[row], part, patches->hull.outputs[source].i[patch.u[0]]);
        } else {
            for (int lane = 0; lane < PACKET_LANES; lane++)
                rows[row].u[lane] = patches->hull.outputs[source].u[patch.u[lane]];
        }
    }
}

// NULL when memory runs out.
static char *shade_points(Patches *patches, size_t record_size) {
    Assembly *assembly = patches->assembly;
    size_t count = patches->points.size / sizeof(DomainPoint),
           room = (count + PACKET_LANES - 1) & -(size_t)PACKET_LANES;
    char *records = patches->feed ? workspace_reserve(&patches->bare_vertices, room * record_size + 1)
                                  : arena_allocate(&assembly->chunk->vertices, room, record_size);
    if (!records || !chunk_charge(assembly->round, assembly->chunk)) return NULL;
    for (size_t first = 0; first < count && assembly_goes_on(assembly); first += PACKET_LANES) {
        fill_domain_inputs(patches, (const DomainPoint *)patches->points.bytes + first, count - first);
        kernel_run(patches->plan->linkage->kernels[STAGE_DOMAIN], &patches->domain);
        patches->domain.resume = true;
        vertices_record(assembly->round, patches->plan, STAGE_DOMAIN, patches->domain.outputs,
                        records + first * record_size);
    }
    return records;
}

static void join_points(Patches *patches, const char *records, size_t record_size) {
    const uint32_t *indices = (const uint32_t *)patches->indices.bytes;
    uint32_t corners = patch_corners(shape_of(patches).topology);
    for (size_t lane = 0, at = 0; lane < patches->count && assembly_goes_on(patches->assembly); lane++)
        for (; at < patches->index_ends[lane]; at += corners) {
            Invocation piece = {.primitive = patches->assembly->primitive = patches->waiting[lane].primitive};
            for (uint32_t i = 0; i < 3; i++)
                piece.corners[i] = records + indices[at + (i < corners ? i : 0)] * record_size;
            if (patches->feed)
                feed_add(patches->feed, piece);
            else
                clip_primitive(patches->assembly, (const ShadedVertex *const *)piece.corners, corners);
        }
    if (patches->feed) feed_flush(patches->feed);
}

static bool run_patches(Patches *patches) {
    invocations_fill(patches->plan, STAGE_HULL, patches->waiting, patches->count, (Row *)patches->hull.inputs);
    kernel_run(patches->plan->linkage->kernels[STAGE_HULL], &patches->hull);
    patches->hull.resume = true;
    if (!divide_patches(patches)) return false;
    if (!patches->points.size) return true;
    size_t record_size = plan_record_size(patches->plan, STAGE_DOMAIN);
    const char *records = shade_points(patches, record_size);
    if (records) join_points(patches, records, record_size);
    return records;
}

static bool run_chunk(Patches *patches) {
    const Chunk *chunk = patches->assembly->chunk;
    const DrawStage *stages = patches->plan->draw->stages;
    const Round *round = patches->assembly->round;
    if (!kernel_call_reserve(&patches->hull, &stages[STAGE_HULL], 1, round, &patches->hull_memory) ||
        !kernel_call_reserve(&patches->domain, &stages[STAGE_DOMAIN], 1, round, &patches->domain_memory))
        return false;
    for (uint32_t next = chunk->first, end = next + chunk->count; next < end && assembly_goes_on(patches->assembly);) {
        for (patches->count = 0; next < end && patches->count < PACKET_LANES; next++) {
            Invocation *patch = &patches->waiting[patches->count];
            *patch = (Invocation){.primitive = next};
            patches->count += find_corners(patches->plan, next, patch->corners);
        }
        if (patches->count && !run_patches(patches)) return false;
    }
    return true;
}

void add_patches(Assembly *assembly, GeometryFeed *feed) {
    // Zero factors and an empty pattern belong together.
    Patches *patches = calloc(1, sizeof *patches);
    if (!patches) {
        assembly->failed = true;
        return;
    }
    patches->assembly = assembly;
    patches->plan = assembly->chunk->plan;
    patches->feed = feed;
    if (!run_chunk(patches)) assembly->failed = true;
    workspace_destroy(&patches->hull_memory);
    workspace_destroy(&patches->domain_memory);
    workspace_destroy(&patches->bare_vertices);
    buffer_destroy(&patches->points);
    buffer_destroy(&patches->indices);
    free(patches);
}
