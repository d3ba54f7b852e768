// How the C library's heap behaves under load: quick to reuse large buffers, and small again once requests stop.
#pragma once

#include "server/pool/pool.h"

typedef struct Heap {
    Pool *pool;
    uv_timer_t timer;
    PoolCall trim;
    bool trimming;
} Heap;

// Before any other thread starts.
void heap_configure(unsigned workers);
// About how much free memory is worth keeping for the next request.
size_t heap_kept_bytes(void);
// Gives free memory back to the system now. It may take milliseconds.
void heap_trim(void);

void heap_start(Heap *heap, Pool *pool);
// Memory has just been freed. Unless more is freed soon, it goes back to the system.
void heap_note_freeing(Heap *heap);
void heap_stop(Heap *heap);
