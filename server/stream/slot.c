// Takes one picture through the pool: the frame's job, then a job of one step that encodes it.
#include "server/stream/slot.h"

#include <stdlib.h>

size_t picture_size(const Encoding *encoding) { return (size_t)encoding->width * encoding->height * 4; }

static size_t encode(Job *job) {
    Slot *slot = (Slot *)job;
    const Encoding *encoding = &slot->group->encoding;
    Error error = {};
    slot->encoded.size = 0;
    if (!encode_frame(encoding, encoding->frames > 1 ? slot->index : 0, slot->pixels, &slot->encoded, &error))
        job_stop(job, &error);
    return 0;
}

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
    if (!slot->pixels) slot->pixels = malloc(picture_size(&group->encoding));
    if (!slot->frame || !slot->pixels) {
        error_out_of_memory(&slot->error);
        slot->state = SLOT_FAILED;
        return;
    }
    slot->state = SLOT_BUSY;
    slot->index = index;
    slot->encoder.advance = encode;
    Job *drawing = frame_begin(slot->frame, time, slot->pixels);
    slot->work = (PoolWork){drawing, &group->flow, index, group->timeout, finish, slot};
    if (group->encoding.format != FORMAT_RGBA) slot->work.sequel = &slot->encoder;
    group->busy++;
    pool_submit(group->pool, &slot->work);
}

void slot_stop(Slot *slot, const Error *reason) {
    if (slot->state == SLOT_BUSY) pool_stop(slot->group->pool, &slot->work, reason);
}

void slot_destroy(Slot *slot) {
    frame_destroy(slot->frame);
    free(slot->pixels);
    buffer_destroy(&slot->encoded);
}
