// Drops what nothing reads, from the last pass to the first. Then joins passes that were cut apart for no reader.
#include "renderer/pipeline/graph/recording.h"

static void mark_inputs(const RecordedPass *pass) {
    for (size_t i = 0; i < pass->inputs.count; i++)
        pass->inputs.items[i].pass->is_read[pass->inputs.items[i].outlet] = true;
    if (pass->resumed) pass->resumed->is_read[OUTLET_SAMPLES] = true;
}

static bool has_output(const RecordedPass *pass) {
    return pass->raster.outputs.picture || pass->is_read[OUTLET_COLOUR] || pass->is_read[OUTLET_DEPTH];
}

static bool is_live(const RecordedPass *pass) { return has_output(pass) || pass->is_read[OUTLET_SAMPLES]; }

// Its draws may move to the pass that resumes it, unless something that they read is written again.
static bool can_wait(const RecordedPass *pass) {
    for (size_t i = 0; i < pass->inputs.count; i++) {
        PassResult input = pass->inputs.items[i];
        if (written_part(input.pass, input.outlet)->latest.pass != input.pass) return false;
    }
    return !has_output(pass);
}

static void join(RecordedPass *first, RecordedPass *second, Arena *arena) {
    for (size_t i = 0; i < second->draws.count; i++) *LIST_PUSH(arena, first->draws) = second->draws.items[i];
    for (size_t i = 0; i < second->inputs.count; i++) *LIST_PUSH(arena, first->inputs) = second->inputs.items[i];
    second->draws = first->draws;
    second->inputs = first->inputs;
    second->resumed = first->resumed;
}

static void settle(RecordedPass *pass) {
    for (Outlet outlet = 0; outlet < OUTLET_COUNT; outlet++)
        if (!pass->is_read[outlet]) pass->targets[outlet] = NULL;
    RasterPass *raster = &pass->raster;
    raster->draws = pass->draws.items;
    raster->draw_count = pass->draws.count;
    raster->resume = pass->resumed;
    raster->keep = pass->targets[OUTLET_SAMPLES];
    if (pass->targets[OUTLET_COLOUR]) raster->outputs.colour = pass->targets[OUTLET_COLOUR]->texture;
    if (pass->targets[OUTLET_DEPTH]) raster->outputs.depth = pass->targets[OUTLET_DEPTH]->texture;
}

void recording_prune(Recording *recording, const RecordedPass *caller) {
    RecordedPass **passes = recording->passes.items, *waiting = NULL;
    mark_inputs(caller);
    for (size_t i = recording->passes.count; i-- > 0;)
        if (is_live(passes[i])) mark_inputs(passes[i]);
    size_t kept = 0;
    for (size_t i = 0; i < recording->passes.count; i++) {
        RecordedPass *pass = passes[i];
        if (!is_live(pass)) continue;
        if (waiting && pass->resumed == waiting) join(waiting, pass, &recording->arena);
        if (can_wait(pass)) {
            waiting = pass;
        } else {
            settle(passes[kept++] = pass);
        }
    }
    recording->passes.count = kept;
}
