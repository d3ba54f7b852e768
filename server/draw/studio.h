// What the drawings of the process have in common, and its life from set-up to exit.
#pragma once

#include "server/link/channel.h"
#include "server/link/protocol.h"
#include "server/pool/heap.h"

typedef struct Studio {
    uv_loop_t loop;
    Pool *pool;
    Heap heap;
    Channel channel;
    Board *board;
    uv_timer_t heart;
    LIST_HEAD(, Drawing) drawings;
    bool is_closing;
} Studio;

// Serves the front until that hangs up, and gives the exit status.
int studio_run(void);
// Sends news to the front, and brings the board up to date.
void studio_tell(Studio *studio, MessageKind kind, uint64_t stream, const void *body, size_t size);
