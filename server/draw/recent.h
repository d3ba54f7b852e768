// The scene that was loaded last, kept for a moment for clients that ask for an animation one still at a time.
#pragma once

#include "server/draw/loading.h"

#include <uv.h>

typedef struct RecentScene {
    Loading *loading; // Or NULL.
    Hash key;
    double time;
    uint64_t own_bytes, borrowed_bytes;
    unsigned uses;
    uv_timer_t expiry;
} RecentScene;

void recent_start(RecentScene *recent, uv_loop_t *loop);
void recent_stop(RecentScene *recent);

// Keeps a scene that has just loaded on this account, if the order allows it and it is small enough.
void recent_offer(RecentScene *recent, Loading *loading, const DrawingOrder *order, const MemoryAccount *account);
// A reference to the scene, charged to the account, if it will do for the order. If not, it is let go to make room.
Loading *recent_share(RecentScene *recent, const DrawingOrder *order, MemoryAccount *account);
// Call it when a drawing has let its scene go. While none has this one, its memory is not held against any request.
void recent_count(const RecentScene *recent);
