// What the drawings of the process have in common, and its life from set-up to exit.
#pragma once

#include "server/draw/recent.h"
#include "server/link/channel.h"
#include "server/link/protocol.h"
#include "server/pool/heap.h"

typedef struct Studio {
    uv_loop_t loop;
    Pool *pool;
    Heap heap;
    RecentScene recent;
    Channel channel;
    Board *board;
    uv_timer_t heart;
    LIST_HEAD(, Drawing) drawings;
    bool is_closing;
} Studio;

// Serves the front until that hangs up, and gives the exit status.
int studio_run(void);
// Sends news to the front, at once if it `is_awaited`, and brings the board up to date.
void studio_tell(Studio *studio, MessageHead head, const void *body, bool is_awaited);
