// First fit, so that a light load keeps to the start, whose pages are kept. Others go back to the system when freed.
#include "server/draw/shelf.h"

#include "server/pool/heap.h"

#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Segment shelf;
static ShelfSpace *spaces; // In order.

void shelf_open(Segment segment) { shelf = segment; }

static bool place(ShelfSpace *space, size_t size) {
    pthread_mutex_lock(&lock);
    size_t offset = 0;
    ShelfSpace **link = &spaces;
    for (; *link && (*link)->offset - offset < size; link = &(*link)->next) offset = (*link)->offset + (*link)->size;
    bool fits = size <= shelf.size - offset;
    if (fits) {
        *space = (ShelfSpace){.bytes = shelf.bytes + offset, .offset = offset, .size = size, .next = *link};
        *link = space;
    }
    pthread_mutex_unlock(&lock);
    return fits;
}

bool shelf_reserve(ShelfSpace *space, size_t size, MemoryAccount *account) {
    if (space->bytes && size <= space->size) return true;
    size_t page = (size_t)getpagesize(), held = space->size;
    size = (size + held / 4 + page) / page * page; // Pieces that have grown may grow again.
    shelf_release(space);
    return memory_charge(account, size - held) && place(space, size);
}

void shelf_release(ShelfSpace *space) {
    if (!space->bytes) return;
    size_t kept = heap_kept_bytes() / 2;
    segment_discard(&shelf, space->offset > kept ? space->offset : kept, space->offset + space->size);
    pthread_mutex_lock(&lock);
    ShelfSpace **link = &spaces;
    while (*link != space) link = &(*link)->next;
    *link = space->next;
    pthread_mutex_unlock(&lock);
    *space = (ShelfSpace){};
}
