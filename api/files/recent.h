// The files most lately read from disk, so that the jobs of a batch read and hash the ones they share only once.
#pragma once

#include "api/files/stored.h"

enum { RECENT_FILE_COUNT = 256 };

// Start one as RECENT_FILES_EMPTY. It is thread-safe.
typedef struct RecentFiles {
    pthread_mutex_t lock;
    StoredFile *files[RECENT_FILE_COUNT]; // The latest first.
    size_t count, size;
} RecentFiles;

#define RECENT_FILES_EMPTY ((RecentFiles){PTHREAD_MUTEX_INITIALIZER})

// The file at this path, for the caller to release.
StoredFile *recent_read(RecentFiles *recent, const char *path, Error *error);
void recent_destroy(RecentFiles *recent);
