// Takes one picture through the pool: the frame's job, then the encoder's.
#include "server/draw/slot.h"

#include "server/draw/blame.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

// Seconds past its deadline at which a frame whose tasks have not stopped is reported without waiting for them.
static const double OVERDUE = 0.05;

size_t picture_size(const Encoding *encoding) { return (size_t)encoding->width * encoding->height * 4; }

static void fail_for_memory(Slot *slot) {
    error_out_of_memory(&slot->error);
    slot->state = SLOT_FAILED;
}

void slot_fill(Slot *slot, const void *bytes, size_t size) {
    if (!shelf_reserve(&slot->piece, size, slot->group->flow.account)) return fail_for_memory(slot);
    memcpy(slot->piece.bytes, bytes, slot->piece_size = size);
    slot->state = SLOT_READY;
}

static void finish(PoolWork *work) {
    Slot *slot = work->context;
    SlotGroup *group = slot->group;
    group->shade_seconds += work->seconds;
    group->encode_seconds += work->sequel_seconds;
    if (work->job->stop) slot->error = work->job->error;
    slot->state = work->job->stop ? SLOT_FAILED : SLOT_READY;
    if (slot->state == SLOT_READY && work->sequel) slot_fill(slot, slot->encoded.bytes, slot->encoded.size);
    group->busy--;
    group->finished(group->context);
}

static void note_overdue(PoolWork *work, double seconds) {
    Slot *slot = work->context;
    if (seconds > BLAME_AFTER_SECONDS) blame_and_exit(work->flow->account->id);
    if (seconds < OVERDUE || slot->state != SLOT_BUSY || work->job->stop != ERROR_TIMEOUT) return;
    slot->state = SLOT_OVERDUE;
    slot->error = work->job->error;
    slot->group->overdue(slot->group->context);
}

// Gives the memory for the picture.
static uint8_t *equip(Slot *slot) {
    SlotGroup *group = slot->group;
    size_t size = picture_size(&group->encoding);
    if (!slot->frame && !(slot->frame = frame_create(group->pipeline, &slot->error))) return NULL;
    const PictureChanges *changes = frame_keep_pixels(slot->frame);
    if (group->encoding.format == FORMAT_RGBA) {
        slot->piece_size = size;
        return shelf_reserve(&slot->piece, size, group->flow.account) ? (uint8_t *)slot->piece.bytes : NULL;
    }
    if (!slot->encoder && !(slot->encoder = encoder_create(&group->encoding, &slot->error))) return NULL;
    encoder_follow(slot->encoder, changes);
    // Not aligned_alloc, whose freed blocks glibc finds too small for the next picture of the same size.
    if (!slot->block && !(slot->block = malloc(size + CACHE_LINE))) return NULL;
    return __builtin_align_up(slot->block, CACHE_LINE); // So that neighbouring tiles share no line.
}

void slot_start(Slot *slot, uint64_t index, double time) {
    SlotGroup *group = slot->group;
    memory_enter(group->flow.account);
    uint8_t *pixels = equip(slot);
    memory_enter(NULL);
    if (!pixels) return fail_for_memory(slot);
    slot->state = SLOT_BUSY;
    slot->index = index;
    slot->encoded.size = 0;
    slot->work = (PoolWork){.job = frame_begin(slot->frame, time, pixels),
                            .flow = &group->flow,
                            .order = index,
                            .timeout = group->timeout,
                            .done = finish,
                            .overdue = note_overdue,
                            .context = slot};
    if (slot->encoder)
        slot->work.sequel =
            encoder_begin(slot->encoder, group->encoding.frames > 1 ? index : 0, pixels, &slot->encoded);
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
    shelf_release(&slot->piece);
}
