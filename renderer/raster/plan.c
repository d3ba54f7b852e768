// Chooses the quickest way to draw that a draw's state allows.
#include "renderer/raster/pipeline.h"

enum {
    BATCH_ROWS = 256,    // A batch's inputs and outputs stay in the first-level cache.
    COSTLY_KERNEL = 500, // Below this cost, moving lanes together hardly ever pays.
    CHEAP_KERNEL = 40,   // Below this cost, shading idle quads beats gathering busy ones.
};

static bool reads_alpha(BlendFactor factor) {
    return factor == BLEND_DST_ALPHA || factor == BLEND_ONE_MINUS_DST_ALPHA || factor == BLEND_SRC_ALPHA_SATURATE;
}

void plan_channels(Round *round, const RasterPass *pass) {
    round->shows_alpha = pass->outputs.colour || pass->keep;
    for (size_t i = 0; i < pass->draw_count; i++) {
        const Draw *draw = &pass->draws[i];
        const BlendEquation *blend = &draw->state.blend_colour;
        round->shows_alpha |= reads_alpha(blend->source) || reads_alpha(blend->destination) ||
                              (draw->coverage == COVERAGE_FROM_ALPHA && !(pass->clear_coverage >= 1));
    }
    bool has_colour = pass->outputs.picture || pass->outputs.colour || pass->keep || pass->resume;
    round->channels = !has_colour                    ? 0
                      : !(pass->clear_coverage >= 1) ? MOST_CHANNELS
                                                     : 3 + (round->shows_alpha || pass->resume);
}

static bool same_equation(BlendEquation a, BlendEquation b) {
    return a.source == b.source && a.destination == b.destination && a.operation == b.operation;
}

static unsigned needed_mask(const Round *round) { return round->shows_alpha ? COLOUR_MASK_ALL : COLOUR_MASK_RGB; }

// Whether all that matters in a sample is open to the draw, and blended alike.
static bool writes_all(const DrawPlan *plan, const Round *round) {
    const Draw *draw = plan->draw;
    return !plan->parts_alpha && (draw->state.colour_mask & needed_mask(round)) == needed_mask(round) &&
           (round->channels <= CHANNEL_COVERAGE || draw->coverage == COVERAGE_BY_BLEND);
}

static BlendKind blend_kind(const DrawPlan *plan, const Round *round) {
    const Draw *draw = plan->draw;
    unsigned mask = draw->state.colour_mask;
    if (!round->channels || !(mask & needed_mask(round)) || plan->linkage->colour_rows[0] == NO_ROW)
        return BLEND_KIND_NO_COLOUR;
    if ((mask & COLOUR_MASK_RGB) != COLOUR_MASK_RGB) return BLEND_KIND_GENERAL;
    BlendKind kind = BLEND_KIND_REPLACE;
    while (kind < BLEND_KIND_GENERAL && !same_equation(draw->state.blend_colour, BLEND_EQUATIONS[kind])) kind++;
    return kind != BLEND_KIND_REPLACE || writes_all(plan, round) ? kind : BLEND_KIND_GENERAL;
}

static bool can_fail(CompareFunction compare) { return compare >= COMPARE_NEVER && compare < COMPARE_ALWAYS; }

static bool changes_stencil(const StencilFace *face) { return face->pass || face->fail || face->depth_fail; }

static void plan_tests(DrawPlan *plan) {
    const RenderState *state = &plan->draw->state;
    const StencilState *stencil = &state->stencil;
    const StageLinkage *linkage = plan->linkage;
    bool writes_stencil = stencil->write_mask && (changes_stencil(&stencil->front) || changes_stencil(&stencil->back));
    plan->uses_stencil = writes_stencil || can_fail(stencil->front.compare) || can_fail(stencil->back.compare);
    plan->writes_depth = state->depth_write && state->depth_test != COMPARE_DISABLED;
    plan->uses_depth = plan->writes_depth || can_fail(state->depth_test);
    plan->drops_samples = linkage->discard_row != NO_ROW || linkage->sample_mask_row != NO_ROW ||
                          (state->alpha_to_mask && linkage->colour_rows[CHANNEL_ALPHA] != NO_ROW);
    bool sets_depth = plan->uses_depth && linkage->depth_row != NO_ROW;
    plan->tests_late = sets_depth || (plan->drops_samples && (plan->writes_depth || writes_stencil));

    bool usual = (state->depth_test == COMPARE_LESS_EQUAL || state->depth_test == COMPARE_LESS) && !plan->uses_stencil;
    if (plan->tests_late) {
        // Such a draw only brings depth nearer, so what fails now would fail later too.
        plan->early_test = usual && !sets_depth ? EARLY_NEARER : EARLY_NOTHING;
    } else if (usual) {
        plan->early_test = plan->writes_depth ? EARLY_NEARER_WRITE : EARLY_NEARER;
    } else {
        plan->early_test = plan->uses_depth || plan->uses_stencil ? EARLY_GENERAL : EARLY_NOTHING;
    }
}

static void plan_batches(DrawPlan *plan, const Round *round) {
    const Kernel *fragment = plan->linkage->kernels[STAGE_FRAGMENT];
    size_t packets = BATCH_ROWS / (fragment->interface.inputs.count + fragment->interface.outputs.count + 1);
    // In whole groups, as samplers take them.
    packets = __builtin_align_up(packets, MOST_SAMPLED_PACKETS);
    plan->batch_packets = packets < 2 ? 2 : packets > MOST_BATCH_PACKETS ? MOST_BATCH_PACKETS : (uint32_t)packets;
    plan->whole_quads = fragment->cost < CHEAP_KERNEL && !fragment->interface.textures.count ? 1 : 4;
    plan->allows_compacting = round->compacts && !fragment->reads_quads && fragment->cost >= COSTLY_KERNEL;
    plan->allows_mosaic = plan->opaque && round->pass.samples == 1 && !fragment->reads_quads &&
                          plan->linkage->plain_inputs && fragment->interface.inputs.count <= MOST_MOSAIC_VALUES;
}

void plan_draw(DrawPlan *plan, const Draw *draw, const StageLinkage *linkage, const Round *round) {
    *plan = (DrawPlan){.draw = draw, .linkage = linkage};
    plan->vertex_size = sizeof(ShadedVertex) + linkage->value_count * sizeof(float);
    plan->shaded_size = plan_record_size(plan, STAGE_VERTEX);
    plan_tests(plan);
    plan->parts_alpha = round->shows_alpha && !same_equation(draw->state.blend_colour, draw->state.blend_alpha);
    plan->blend = blend_kind(plan, round);
    plan->shades = plan->blend != BLEND_KIND_NO_COLOUR || plan->tests_late;
    plan->opaque = plan->blend == BLEND_KIND_REPLACE && !plan->drops_samples && !plan->tests_late;
    if (plan->shades) plan_batches(plan, round);
}

void plan_solidity(DrawPlan *plan, const Round *round, Arena *arena) {
    if (plan->blend != BLEND_KIND_ALPHA || plan->drops_samples || plan->tests_late || !writes_all(plan, round) ||
        !round->seeks_solids || !(plan->solidity = ARENA_NEW(arena, Solidity, 1)))
        return;
    DrawPlan *solid = &plan->solidity->plan;
    *solid = *plan;
    solid->blend = BLEND_KIND_REPLACE;
    solid->opaque = true;
    plan_batches(solid, round);
}
