// Feeds passes to the rasteriser one by one, but for those whose targets already hold their results.
#include "renderer/pipeline/graph/recording.h"

static bool is_held(const RecordedPass *pass) {
    for (Outlet outlet = 0; outlet < OUTLET_COUNT; outlet++)
        if (pass->targets[outlet] && written_part(pass, outlet)->holds != pass->stamp) return false;
    return !pass->raster.outputs.picture;
}

static void stamp_targets(const RecordedPass *pass, Stamp stamp) {
    for (Outlet outlet = 0; outlet < OUTLET_COUNT; outlet++)
        if (pass->targets[outlet]) written_part(pass, outlet)->holds = stamp;
}

// Until it ends, its targets hold nothing that a later picture could use.
static void begin_pass(Graph *graph, const RecordedPass *pass, Job *job) {
    if (pass->raster.keep && rasteriser_keep_count(graph->rasteriser) != graph->samples_count)
        written_part(pass, OUTLET_SAMPLES)->holds = 0;
    if (is_held(pass)) return;
    stamp_targets(pass, 0);
    graph->running = pass;
    graph->passes_run++;
    rasteriser_begin(graph->rasteriser, &pass->raster, job);
}

static void end_pass(Graph *graph) {
    stamp_targets(graph->running, graph->running->stamp);
    if (graph->running->raster.keep) graph->samples_count = rasteriser_keep_count(graph->rasteriser);
    graph->running = NULL;
}

size_t graph_advance(Graph *graph, Job *job) {
    while (!job->stop) {
        size_t tasks = graph->running ? rasteriser_advance(graph->rasteriser) : 0;
        if (tasks || job->stop) return tasks;
        if (graph->running) end_pass(graph);
        if (graph->next_pass == graph->now.passes.count) break;
        begin_pass(graph, graph->now.passes.items[graph->next_pass++], job);
    }
    return 0;
}

void graph_run(Graph *graph, size_t task, Workspace *workspace) { rasteriser_run(graph->rasteriser, task, workspace); }

size_t graph_passes_run(const Graph *graph) { return graph->passes_run; }
