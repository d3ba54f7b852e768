// Takes one picture through the pool: the frame's job, then the encoder's.
#include "server/stream/slot.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

size_t picture_size(const Encoding *encoding) { return (size_t)encoding->width * encoding->height * 4; }

static void finish(PoolWork *work) {
    Slot *slot = work->context;
    SlotGroup *group = slot->group;
    group->shade_seconds += work->seconds;
    group->encode_seconds += work->sequel_seconds;
    if (work->job->stop) slot->error = work->job->error;
    slot->state = work->job->stop ? SLOT_FAILED : SLOT_READY;
    group->busy--;
    group->finished(group->context);
}

void slot_start(Slot *slot, uint64_t index, double time) {
    SlotGroup *group = slot->group;
    if (!slot->frame) slot->frame = frame_create(group->pipeline, &slot->error);
    if (!slot->encoder) slot->encoder = encoder_create(&group->encoding, &slot->error);
    // Not aligned_alloc, whose freed blocks glibc finds too small for the next picture of the same size.
    if (!slot->block) slot->block = malloc(picture_size(&group->encoding) + CACHE_LINE);
    if (!slot->frame || !slot->encoder || !slot->block) {
        error_out_of_memory(&slot->error);
        slot->state = SLOT_FAILED;
        return;
    }
    slot->pixels = __builtin_align_up(slot->block, CACHE_LINE); // So that neighbouring tiles share no line.
    slot->state = SLOT_BUSY;
    slot->index = index;
    slot->encoded.size = 0;
    Job *drawing = frame_begin(slot->frame, time, slot->pixels);
    slot->work = (PoolWork){.job = drawing,
                            .flow = &group->flow,
                            .order = index,
                            .timeout = group->timeout,
                            .done = finish,
                            .context = slot};
    if (group->encoding.format != FORMAT_RGBA)
        slot->work.sequel =
            encoder_begin(slot->encoder, group->encoding.frames > 1 ? index : 0, slot->pixels, &slot->encoded);
    group->busy++;
    pool_submit(group->pool, &slot->work);
}

void slot_stop(Slot *slot, const Error *reason) {
    if (slot->state == SLOT_BUSY) pool_stop(slot->group->pool, &slot->work, reason);
}

void slot_destroy(Slot *slot) {
    frame_destroy(slot->frame);
    encoder_destroy(slot->encoder);
    free(slot->block);
    buffer_destroy(&slot->encoded);
}
