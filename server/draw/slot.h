// One picture in flight: it is drawn, then encoded, on the pool. A drawing reuses a few of them for all of its frames.
#pragma once

#include "api/request/request.h"
#include "renderer/encode/difference.h"
#include "renderer/pipeline/frame.h"
#include "server/draw/shelf.h"
#include "server/pool/pool.h"

// An overdue one has failed, but is still on the pool.
typedef enum SlotState { SLOT_FREE, SLOT_BUSY, SLOT_OVERDUE, SLOT_READY, SLOT_FAILED } SlotState;

// What a drawing's slots have in common.
typedef struct SlotGroup {
    Pool *pool;
    PoolFlow flow;
    const Pipeline *pipeline;
    const Output *output;
    Encoding encoding;
    double timeout;
    void (*finished)(void *context); // A slot has left the pool: it may be ready, or have failed.
    void (*overdue)(void *context);  // A slot has become overdue. It must not call the pool.
    void *context;
    unsigned busy; // Slots that are on the pool.
    double shade_seconds, encode_seconds;

    // Where frames hold only differences, each is compared with the one before it, in order.
    LIST_HEAD(, Slot) drawn; // Those that wait for their turn.
    uint64_t turn;
    Buffer last_picture;
    bool has_begun;
} SlotGroup;

// Start one as `{.group = group}`.
typedef struct Slot {
    SlotGroup *group;
    SlotState state;
    uint64_t index;   // The frame's.
    ShelfSpace piece; // Raw frames are drawn straight into it.
    size_t piece_size;
    Error error;

    Frame *frame;
    Encoder *encoder;
    uint8_t *block, *pixels;
    Buffer encoded;
    PoolWork work;
    uint64_t drawn_index; // The frame before, while that is being drawn only to be compared with.
    Difference difference;
    LIST_ENTRY(Slot) link;
} Slot;

size_t picture_size(const Encoding *encoding);
// When memory runs out, the slot has failed by the time this returns, and `finished` is not called.
void slot_start(Slot *slot, uint64_t index);
// Makes it ready with these bytes as its piece, or fails it.
void slot_fill(Slot *slot, const void *bytes, size_t size);
void slot_stop(Slot *slot, const Error *reason);
// Not while it is on the pool.
void slot_destroy(Slot *slot);
