// Carries changes from pass to pass: where an input has been redrawn, the tiles that read there are stale.
#include "renderer/pipeline/graph/recording.h"

static const Texture *texture_of(PassResult input) { return input.pass->targets[input.outlet]->texture; }

static bool is_all(TextureRegion region) {
    return region.left <= 0 && region.bottom <= 0 && region.right >= 1 && region.top >= 1;
}

// Whether all that the sampler reads is unchanged, or will be noted.
static bool is_accounted_for(const RecordedPass *pass, TextureSampler *sampler, bool can_watch) {
    for (size_t i = 0; sampler->texture && i < pass->inputs.count; i++) {
        if (texture_of(pass->inputs.items[i]) != sampler->texture) continue;
        TextureRegion changed = pass->inputs.items[i].pass->changed;
        if (is_all(changed)) return false;
        if (!(can_watch && texture_watch(sampler)) && regions_overlap(changed, REGION_ALL)) return false;
    }
    return true;
}

static bool reads_are_accounted_for(const RecordedPass *pass, const Draw *draw, Stage stage) {
    const DrawStage *own = &draw->stages[stage];
    for (size_t i = 0; own->kernel && i < own->kernel->interface.textures.count; i++)
        if (!is_accounted_for(pass, (TextureSampler *)own->samplers[i], stage == STAGE_FRAGMENT)) return false;
    return true;
}

static void check_reads(const RecordedPass *pass, Draw *draw) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        draw->keeps_shape =
            draw->keeps_shape && (stage == STAGE_FRAGMENT || reads_are_accounted_for(pass, draw, stage));
    draw->repeats = draw->repeats && draw->keeps_shape && reads_are_accounted_for(pass, draw, STAGE_FRAGMENT);
}

void pass_prepare_history(RecordedPass *pass, TileHistory *history) {
    history->stale_reads = pass->stale;
    history->stale_count = 0;
    history->stale_samples = pass->resumed ? pass->resumed->changed : REGION_NONE;
    for (size_t i = 0; i < pass->inputs.count; i++) {
        TextureRegion changed = pass->inputs.items[i].pass->changed;
        if (regions_overlap(changed, REGION_ALL) && !is_all(changed)) pass->stale[history->stale_count++] = changed;
    }
    EACH_ITEM(draw, pass->draws) check_reads(pass, draw);
}
