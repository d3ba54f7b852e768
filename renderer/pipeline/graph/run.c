// Feeds passes to the rasteriser one by one, but for those whose targets already hold their results.
#include "renderer/pipeline/graph/recording.h"

#include "renderer/formats/optional_passes.h"

#include <string.h>

static bool targets_hold(const RecordedPass *pass, Stamp stamp) {
    for (Outlet outlet = 0; outlet < OUTLET_COUNT; outlet++)
        if (pass->targets[outlet] && written_part(pass, outlet)->holds != stamp) return false;
    return true;
}

static void stamp_targets(Graph *graph, const RecordedPass *pass, Stamp stamp) {
    if (pass->raster.outputs.picture) graph->picture_holds = stamp;
    for (Outlet outlet = 0; outlet < OUTLET_COUNT; outlet++)
        if (pass->targets[outlet]) written_part(pass, outlet)->holds = stamp;
}

static PassHistory *current_history(const Graph *graph) { return &graph->histories.items[graph->next_pass - 1]; }

static bool holds_earlier(const Graph *graph, const RecordedPass *pass) {
    return pass->earlier && current_history(graph)->describes == pass->earlier->stamp &&
           targets_hold(pass, pass->earlier->stamp) &&
           (!pass->raster.outputs.picture || (graph->keeps_picture && graph->picture_holds == pass->earlier->stamp));
}

static void meet_demand(RecordedPass *pass) {
    RasterPass *raster = &pass->raster;
    raster->wanted = pass->demand.find(pass->demand.context, pass->part);
    if (!memchr(raster->wanted, true, (size_t)tiles_across(raster->width) * tiles_up(raster->height)))
        raster->draw_count = 0;
}

// Until it ends, its targets hold nothing that a later picture could use.
static void begin_pass(Graph *graph, RecordedPass *pass, Job *job) {
    if (pass->raster.keep && rasteriser_keep_count(graph->rasteriser) != graph->samples_count)
        written_part(pass, OUTLET_SAMPLES)->holds = 0;
    pass->changed = REGION_NONE;
    if (targets_hold(pass, pass->stamp) && !pass->raster.outputs.picture) return;
    if (pass->demand.find) meet_demand(pass);
    PassHistory *history = current_history(graph);
    history->tiles.holds = holds_earlier(graph, pass) && optimisation_is_on("tiles");
    history->describes = 0;
    pass_prepare_history(pass, &history->tiles);
    pass->raster.history = &history->tiles;
    stamp_targets(graph, pass, 0);
    graph->running = pass;
    graph->passes_run++;
    rasteriser_begin(graph->rasteriser, &pass->raster, job);
}

static void end_pass(Graph *graph) {
    RecordedPass *pass = graph->running;
    PassHistory *history = current_history(graph);
    stamp_targets(graph, pass, history->describes = pass->stamp);
    if (!pass->earlier || pass->stamp != pass->earlier->stamp)
        pass->changed = history_redrawn_region(&history->tiles, &pass->raster);
    if (pass->raster.keep) graph->samples_count = rasteriser_keep_count(graph->rasteriser);
    if (pass->raster.outputs.picture)
        graph->changes =
            (PictureChanges){(const bool *)history->tiles.redrawn.bytes, pass->raster.width, pass->raster.height};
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

const PictureChanges *graph_keep_picture(Graph *graph) {
    graph->keeps_picture = true;
    return &graph->changes;
}
