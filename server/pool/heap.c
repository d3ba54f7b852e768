// By default glibc maps each picture afresh, which costs a page fault for every 1024 pixels, or else keeps it in the
// arena of the thread that freed it, where the other threads cannot reuse it.
#include "server/pool/heap.h"

#include "renderer/base/limits.h"

#include <malloc.h>

enum { WORKERS_PER_ARENA = 8, LARGEST_REUSED = 32 << 20, MOST_KEPT = 128 << 20, QUIET_MILLISECONDS = 5000 };

size_t heap_kept_bytes(void) { return limits.memory / 16 < MOST_KEPT ? limits.memory / 16 : MOST_KEPT; }

void heap_configure(unsigned workers) {
    int kept = (int)heap_kept_bytes();
    mallopt(M_ARENA_MAX, 1 + (int)workers / WORKERS_PER_ARENA);
    mallopt(M_MMAP_THRESHOLD, kept < LARGEST_REUSED ? kept : LARGEST_REUSED);
    mallopt(M_TRIM_THRESHOLD, kept);
}

void heap_trim(void) { malloc_trim(0); }

static void trim(PoolCall *) { heap_trim(); }
static void note_trimmed(PoolCall *call) { ((Heap *)call->context)->trimming = false; }

static void trim_when_quiet(uv_timer_t *timer) {
    Heap *heap = timer->data;
    if (!heap->trimming) pool_call(heap->pool, &heap->trim);
    heap->trimming = true;
}

void heap_start(Heap *heap, Pool *pool) {
    *heap = (Heap){.pool = pool, .trim = {.run = trim, .done = note_trimmed, .context = heap}};
    uv_timer_init(pool_loop(pool), &heap->timer);
    heap->timer.data = heap;
}

// libuv refuses to start a timer that is closing.
void heap_note_freeing(Heap *heap) { uv_timer_start(&heap->timer, trim_when_quiet, QUIET_MILLISECONDS, 0); }

void heap_stop(Heap *heap) {
    if (heap->pool) uv_close((uv_handle_t *)&heap->timer, NULL);
}
