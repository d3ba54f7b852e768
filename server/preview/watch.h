// Follows a shader on disk, and the files that compiling it reads, as they are saved. On the loop's thread.
#pragma once

#include "api/files/files.h"
#include "server/pool/pool.h"

typedef struct Watch Watch;

// One state of the watched files, named relative to the deepest folder that holds them all.
typedef struct WatchSnapshot {
    uint64_t version; // Differs after each change, and between runs.
    Files *files;
    char shader[1024]; // The watched file's name among them.
} WatchSnapshot;

// It blocks for the first snapshot. `library`, which may be NULL, is the parent of each snapshot's files.
Watch *watch_start(Pool *pool, const char *path, Files *library, void (*changed)(void *context), void *context,
                   Error *error);
// `changed` is not called again.
void watch_stop(Watch *watch);
const WatchSnapshot *watch_snapshot(const Watch *watch);
