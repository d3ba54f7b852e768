// Follows a file on disk, and the files that drawing it reads, as they are saved. On the loop's thread.
#pragma once

#include "server/stream/stream.h"

typedef struct Watch Watch;

// One state of the watched files, named relative to the deepest folder that holds them all.
typedef struct WatchSnapshot {
    uint64_t version; // Differs after each change, and between runs.
    Files *project;
    Files *files;    // The same, for requests that name no project: a preview then moves on with each patch.
    char name[1024]; // The watched file's name among them.
} WatchSnapshot;

typedef struct WatchSettings {
    Pool *pool;
    Drawer *drawer;
    double timeout;
    const char *path;
    const char *field; // The request's field that the file fills. NULL for a bundle, or a shader of any other name.
    Files *library;    // Optional: the parent of each snapshot's files.
    void (*changed)(void *context);
    void *context;
} WatchSettings;

// It runs the loop until it has the first snapshot.
Watch *watch_start(const WatchSettings *settings, Error *error);
// `changed` is not called again.
void watch_stop(Watch *watch);
const WatchSnapshot *watch_snapshot(const Watch *watch);
