// Takes one picture through the pool: the frame's job, perhaps a comparison, and then the encoder's.
#include "server/draw/slot.h"

#include "renderer/base/cpu.h"
#include "server/draw/blame.h"

#include <stdlib.h>
#include <string.h>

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

static void submit(Slot *slot, PoolWork work) {
    SlotGroup *group = slot->group;
    slot->work = work;
    slot->work.flow = &group->flow;
    slot->work.order = slot->index;
    slot->work.context = slot;
    group->busy++;
    pool_submit(group->pool, &slot->work);
}

// Returns whether the slot goes on. `seconds` is the total that its first job counts towards.
static bool take_back(PoolWork *work, double *seconds) {
    Slot *slot = work->context;
    *seconds += work->seconds;
    slot->group->encode_seconds += work->sequel_seconds;
    slot->group->busy--;
    if (!work->job->stop) return true;
    slot->error = work->job->error;
    slot->state = SLOT_FAILED;
    return false;
}

static Job *begin_encoding(Slot *slot, const Difference *difference) {
    slot->encoded.size = 0;
    return encoder_begin(slot->encoder, slot->group->encoding.frames > 1 ? slot->index : 0, slot->pixels, difference,
                         &slot->encoded);
}

static void note_encoded(PoolWork *work) {
    Slot *slot = work->context;
    if (take_back(work, &slot->group->encode_seconds)) slot_fill(slot, slot->encoded.bytes, slot->encoded.size);
    slot->group->finished(slot->group->context);
}

static void draw(Slot *slot, uint64_t index);
static void note_compared(PoolWork *work);

static void compare_next(SlotGroup *group) {
    Slot *slot;
    LIST_FOREACH(slot, &group->drawn, link) {
        if (slot->drawn_index == group->turn) break;
    }
    if (!slot) return;
    LIST_REMOVE(slot, link);
    submit(slot,
           (PoolWork){.job = difference_begin(&slot->difference, &group->encoding, slot->pixels, &group->last_picture),
                      .done = note_compared});
}

static void note_compared(PoolWork *work) {
    Slot *slot = work->context;
    SlotGroup *group = slot->group;
    if (take_back(work, &group->encode_seconds)) {
        group->turn++;
        compare_next(group);
        if (slot->drawn_index < slot->index)
            draw(slot, slot->index);
        else
            submit(slot, (PoolWork){.job = begin_encoding(slot, &slot->difference), .done = note_encoded});
    }
    group->finished(group->context);
}

static void note_drawn(PoolWork *work) {
    Slot *slot = work->context;
    SlotGroup *group = slot->group;
    if (!take_back(work, &group->shade_seconds)) return group->finished(group->context);
    if (work->sequel) {
        slot_fill(slot, slot->encoded.bytes, slot->encoded.size);
    } else if (slot->encoder) {
        LIST_INSERT_HEAD(&group->drawn, slot, link);
        compare_next(group);
    } else {
        slot->state = SLOT_READY;
    }
    group->finished(group->context);
}

static void draw(Slot *slot, uint64_t index) {
    const SlotGroup *group = slot->group;
    bool encodes_at_once = slot->encoder && !encode_takes_differences(&group->encoding);
    slot->drawn_index = index;
    submit(slot, (PoolWork){.job = frame_begin(slot->frame, output_frame_time(group->output, index), slot->pixels),
                            .sequel = encodes_at_once ? begin_encoding(slot, NULL) : NULL,
                            .timeout = group->timeout,
                            .done = note_drawn,
                            .overdue = note_overdue});
}

void slot_start(Slot *slot, uint64_t index) {
    SlotGroup *group = slot->group;
    memory_enter(group->flow.account);
    slot->pixels = equip(slot);
    memory_enter(NULL);
    if (!slot->pixels) return fail_for_memory(slot);
    slot->state = SLOT_BUSY;
    slot->index = index;
    // An animation that is taken up in the middle must come out as if it had not been interrupted.
    if (!group->has_begun && index && encode_takes_differences(&group->encoding)) group->turn = --index;
    group->has_begun = true;
    draw(slot, index);
}

void slot_stop(Slot *slot, const Error *reason) {
    if (slot->state == SLOT_BUSY) pool_stop(slot->group->pool, &slot->work, reason);
}

void slot_destroy(Slot *slot) {
    frame_destroy(slot->frame);
    encoder_destroy(slot->encoder);
    difference_destroy(&slot->difference);
    free(slot->block);
    buffer_destroy(&slot->encoded);
    shelf_release(&slot->piece);
}
