// A file's bytes in memory, shared between the sets that hold it.
#pragma once

#include "renderer/assets/asset.h"
#include "renderer/base/buffer.h"

#include <pthread.h>

typedef struct StoredFile {
    File file;
    bool is_bundle;
    _Atomic int references;
    pthread_mutex_t lock; // Guards the next two.
    Assets *assets;
    const FileList *entries;
    FileDigest digest;
} StoredFile;

// Takes `content`. NULL when memory runs out.
StoredFile *stored_create(const char *name, Buffer *content, bool is_bundle);
// Takes a StoredFile, as tdestroy gives it.
void stored_release(void *file);
// Orders by name, for tsearch.
int stored_compare(const void *a, const void *b);
// A bundle's entries. It blocks.
const FileList *stored_unpack(StoredFile *stored, Error *error);
