// What a set of files consists of, for files.c, which fills one, and find.c, which searches it.
#pragma once

#include "api/files/catalogue.h"
#include "api/files/disk.h"
#include "api/files/remote.h"
#include "api/files/stored.h"

struct Files {
    _Atomic int references;
    Files *parent;
    RemoteFiles remote; // When it has a `find`, that answers for the whole set.
    void *stored;       // A tsearch tree of StoredFile: those added, or for a set on disk those read.
    size_t count, size, bundled_size;
    bool is_library, is_project;
    Hash kept_hash; // Of a library or a project, since every request asks for it.

    pthread_mutex_t lock; // Guards what follows, and for a set on disk `stored` too.
    bool catalogued;
    Catalogue loose, bundled;
    DiskView *view; // Only for a set on disk.
    void *lookups;  // A tsearch tree of FileLookup.
    _Atomic bool is_noting;
    void *noted; // A tsearch tree of File, by name.
};

// Calls `visit` for each item of a tsearch tree, in order.
void tree_each(const void *tree, void (*visit)(void *context, void *item), void *context);
StoredFile *files_stored(const Files *files, const char *name);
// Takes `stored`, whose name must be new, also on failure.
bool files_store(Files *files, StoredFile *stored, Error *error);
void files_each_remote(const Files *files, void (*visit)(void *context, const File *file), void *context);
