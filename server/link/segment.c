#include "server/link/segment.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

bool segment_attach(Segment *segment, Error *error) {
    void *bytes = shmat(segment->id, NULL, 0);
    segment->bytes = bytes == (void *)-1 ? NULL : bytes;
    return segment->bytes || error_set(error, ERROR_INTERNAL, "cannot map shared memory: %m");
}

// Linux lets a segment that is marked for removal still be attached. Signals wait until it is marked.
bool segment_create(Segment *segment, size_t size, Error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    *segment = (Segment){.id = shmget(IPC_PRIVATE, size, 0600 | SHM_NORESERVE), .size = size};
    if (segment->id < 0) {
        error_set(error, ERROR_INTERNAL, "cannot make %zu bytes of shared memory: %m", size);
    } else {
        segment_attach(segment, error);
        shmctl(segment->id, IPC_RMID, NULL);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return segment->bytes;
}

void segment_discard(const Segment *segment, size_t from, size_t to) {
    size_t page = (size_t)getpagesize();
    from = (from + page - 1) / page * page;
    to = to / page * page;
    if (from < to) madvise(segment->bytes + from, to - from, MADV_REMOVE);
}

void segment_detach(Segment *segment) {
    if (segment->bytes) shmdt(segment->bytes);
    *segment = (Segment){};
}
