// Writes down passes, and which results each one reads.
#include "renderer/base/limits.h"
#include "renderer/pipeline/graph/recording.h"

#include <stdlib.h>
#include <string.h>

Graph *graph_create(void) {
    Graph *graph = calloc(1, sizeof *graph);
    if (graph && (graph->rasteriser = rasteriser_create())) {
        graph->arena.limit = limits.memory;
        return graph;
    }
    free(graph);
    return NULL;
}

void graph_destroy(Graph *graph) {
    if (!graph) return;
    rasteriser_destroy(graph->rasteriser);
    for (size_t i = 0; i < graph->targets.count; i++) texture_destroy(graph->targets.items[i]->texture);
    for (size_t i = 0; i < graph->histories.count; i++) history_destroy(&graph->histories.items[i].tiles);
    arena_destroy(&graph->now.arena);
    arena_destroy(&graph->last.arena);
    arena_destroy(&graph->arena);
    free(graph);
}

Arena *graph_begin(Graph *graph, jmp_buf *escape) {
    arena_destroy(graph->now.finished ? &graph->last.arena : &graph->now.arena);
    if (graph->now.finished) graph->last = graph->now;
    graph->now = (Recording){.arena = {.limit = limits.memory, .escape = escape}};
    graph->arena.escape = escape;
    graph->next_pass = 0;
    graph->running = NULL;
    for (size_t t = 0; t < graph->targets.count; t++) {
        Target *target = graph->targets.items[t];
        target->reader = NULL;
        for (size_t i = 0; i < target->parts.count; i++) target->parts.items[i].latest = (PassResult){};
    }
    graph->samples = graph_target(graph, "samples", 0, (TextureLayout){});
    graph->open = ARENA_NEW(&graph->now.arena, RecordedPass, 1);
    return &graph->now.arena;
}

Target *graph_target(Graph *graph, const char *name, size_t number, TextureLayout layout) {
    for (size_t i = 0; i < graph->targets.count; i++) {
        Target *known = graph->targets.items[i];
        if (known->number == number && strcmp(known->name, name) == 0) return known;
    }
    Target *target = ARENA_NEW(&graph->arena, Target, 1);
    *target = (Target){.name = name, .number = number, .layout = layout};
    return *LIST_PUSH(&graph->arena, graph->targets) = target;
}

TextureLayout target_layout(const Target *target) { return target->layout; }

const Texture *graph_read(Graph *graph, Target *target) {
    if (target->reader == graph->open) return target->texture;
    if (!target->texture && !(target->texture = texture_create(target->layout, &(Error){})))
        longjmp(*graph->arena.escape, 1);
    target->reader = graph->open;
    for (size_t i = 0; i < target->parts.count; i++)
        if (target->parts.items[i].latest.pass)
            *LIST_PUSH(&graph->now.arena, graph->open->inputs) = target->parts.items[i].latest;
    return target->texture;
}

Draw *graph_add_draw(Graph *graph, bool deforms) {
    Draw *draw = LIST_PUSH(&graph->now.arena, graph->open->draws);
    draw->deforms = deforms;
    return draw;
}

static void write_target(Graph *graph, Outlet outlet, Target *target) {
    if (!target) return;
    while (target->parts.count <= graph->open->part) LIST_PUSH(&graph->arena, target->parts);
    graph->open->targets[outlet] = target;
    written_part(graph->open, outlet)->latest = (PassResult){.pass = graph->open, .outlet = outlet};
}

void graph_end_pass(Graph *graph, GraphPass pass) {
    RecordedPass *recorded = graph->open;
    recorded->raster = pass.raster;
    recorded->part = pass.part;
    recorded->demand = pass.demand;
    if (pass.raster.resume) recorded->resumed = graph->samples->parts.items[0].latest.pass;
    write_target(graph, OUTLET_COLOUR, pass.colour);
    write_target(graph, OUTLET_DEPTH, pass.depth);
    write_target(graph, OUTLET_SAMPLES, pass.raster.keep ? graph->samples : NULL);
    *LIST_PUSH(&graph->now.arena, graph->now.passes) = recorded;
    graph->open = ARENA_NEW(&graph->now.arena, RecordedPass, 1);
}

void graph_finish(Graph *graph) {
    Recording *now = &graph->now;
    recording_prune(now, graph->open);
    for (size_t i = 0; i < now->passes.count; i++) {
        RecordedPass *pass = now->passes.items[i];
        const RecordedPass *earlier = i < graph->last.passes.count ? graph->last.passes.items[i] : NULL;
        pass->stamp = earlier && pass_compare(pass, earlier) ? earlier->stamp : ++graph->last_stamp;
        pass->stale = ARENA_NEW(&now->arena, TextureRegion, pass->inputs.count);
        if (i == graph->histories.count) LIST_PUSH(&graph->arena, graph->histories);
    }
    now->finished = true;
    now->arena.escape = graph->arena.escape = NULL;
}
