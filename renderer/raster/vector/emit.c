// Runs the geometry kernel, one primitive and instance to a lane, and assembles the strips that it emits.
#include "renderer/raster/vector/geometry.h"

enum { EMITTED_NOTHING, EMITTED_CONTINUES, EMITTED_BEGINS };

// A kernel that takes points or lines sees each triangle's first vertices.
void invocations_fill(const DrawPlan *plan, Stage consumer, const Invocation *invocations, uint32_t count, Row *rows) {
    const StageInterface *stage = &plan->linkage->kernels[consumer]->interface;
    for (size_t row = 0; row < stage->inputs.count; row++) {
        int32_t source = plan->linkage->sources[consumer][row];
        uint32_t corner = stage->inputs.items[row].vertex % 3;
        for (uint32_t lane = 0; lane < PACKET_LANES; lane++) {
            const Invocation *from = &invocations[lane < count ? lane : count - 1];
            rows[row].u[lane] = source >= 0                  ? ((const uint32_t *)from->corners[corner])[source]
                                : source == SOURCE_PRIMITIVE ? from->primitive
                                : source == SOURCE_INSTANCE  ? from->instance
                                                             : 0;
        }
    }
}

static uint32_t emitted(const StageLinkage *linkage, const Row *outputs, uint32_t vertex, uint32_t lane) {
    return linkage->emitted_rows[vertex] == NO_ROW ? EMITTED_NOTHING : outputs[linkage->emitted_rows[vertex]].u[lane];
}

// `vertices` has sixteen vertices for each that the kernel can emit, or NULL where no lane did.
static void add_strips(Assembly *assembly, const Row *outputs, char *const *vertices, uint32_t lane) {
    const DrawPlan *plan = assembly->chunk->plan;
    const StageInterface *stage = &plan->linkage->kernels[STAGE_GEOMETRY]->interface;
    uint32_t corners = stage->geometry.output_vertices, length = 0;
    const ShadedVertex *last[3] = {};
    for (uint32_t vertex = 0; vertex < stage->geometry.max_emitted; vertex++) {
        uint32_t how = emitted(plan->linkage, outputs, vertex, lane);
        if (how == EMITTED_NOTHING) continue;
        length = how == EMITTED_BEGINS ? 1 : length + 1;
        last[0] = last[1];
        last[1] = last[2];
        last[2] = (const ShadedVertex *)(vertices[vertex] + lane * plan->vertex_size);
        if (length < corners) continue;
        if (corners == 3 && length % 2 == 0) {
            clip_primitive(assembly, (const ShadedVertex *[]){last[0], last[2], last[1]}, 3);
        } else {
            clip_primitive(assembly, last + 3 - corners, corners);
        }
    }
}

static bool store_emitted(Assembly *assembly, const Row *outputs, char **vertices) {
    const DrawPlan *plan = assembly->chunk->plan;
    const StageLinkage *linkage = plan->linkage;
    for (uint32_t vertex = 0; vertex < linkage->kernels[STAGE_GEOMETRY]->interface.geometry.max_emitted; vertex++) {
        uint32_t any = EMITTED_NOTHING;
        for (uint32_t lane = 0; lane < PACKET_LANES; lane++) any |= emitted(linkage, outputs, vertex, lane);
        vertices[vertex] = any ? arena_allocate(&assembly->chunk->vertices, PACKET_LANES, plan->vertex_size) : NULL;
        if (!any) continue;
        if (!vertices[vertex]) return false;
        const int32_t *rows = linkage->vertex_rows + (size_t)vertex * (4 + linkage->value_count);
        vertices_store(assembly->round, plan, outputs, rows, vertices[vertex]);
    }
    return true;
}

void feed_flush(GeometryFeed *feed) {
    Assembly *assembly = feed->assembly;
    const DrawPlan *plan = assembly->chunk->plan;
    uint32_t count = feed->count;
    feed->count = 0;
    if (!count || !assembly_goes_on(assembly)) return;
    invocations_fill(plan, STAGE_GEOMETRY, feed->waiting, count, (Row *)feed->call.inputs);
    kernel_run(plan->linkage->kernels[STAGE_GEOMETRY], &feed->call);
    feed->call.resume = true;
    assembly->failed |= !store_emitted(assembly, feed->call.outputs, feed->vertices);
    for (uint32_t lane = 0; lane < count && assembly_goes_on(assembly); lane++) {
        assembly->primitive = feed->waiting[lane].primitive;
        add_strips(assembly, feed->call.outputs, feed->vertices, lane);
    }
    assembly->failed |= !chunk_charge(assembly->round, assembly->chunk);
}

void feed_add(GeometryFeed *feed, Invocation invocation) {
    uint32_t instances = feed->assembly->chunk->plan->linkage->kernels[STAGE_GEOMETRY]->interface.geometry.instances;
    do {
        feed->waiting[feed->count++] = invocation;
        if (feed->count == PACKET_LANES) feed_flush(feed);
    } while (++invocation.instance < instances);
}

bool feed_start(GeometryFeed *feed, Assembly *assembly, Workspace *workspace) {
    const DrawStage *stage = &assembly->chunk->plan->draw->stages[STAGE_GEOMETRY];
    uint32_t most = stage->kernel->interface.geometry.max_emitted;
    *feed = (GeometryFeed){.assembly = assembly, .vertices = ARENA_NEW(&assembly->chunk->vertices, char *, most + 1)};
    return feed->vertices && kernel_call_reserve(&feed->call, stage, 1, assembly->round, workspace);
}
