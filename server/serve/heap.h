// How the C library's heap behaves in a server: quick to reuse large buffers, and small again once requests stop.
#pragma once

#include "server/pool/pool.h"

typedef struct Heap {
    Pool *pool;
    uv_timer_t timer;
    PoolCall trim;
    bool trimming;
} Heap;

// Before any other thread starts. Where --max-memory is more than the machine or the container has, this lowers it.
void heap_configure(unsigned workers);
void heap_start(Heap *heap, Pool *pool);
// Memory has just been freed. Unless more is freed soon, it goes back to the system.
void heap_note_freeing(Heap *heap);
void heap_stop(Heap *heap);
