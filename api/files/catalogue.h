// A list of files, in memory or on disk, that is indexed on first use by base name, shader name, GUID or
// the materials that they use.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/file.h"

#include <pthread.h>

typedef struct CatalogueItem {
    const char *key, *name;
    const File *file; // NULL when it is on disk.
} CatalogueItem;

typedef struct CatalogueIndex {
    Arena arena;
    CatalogueItem *items; // By key, which spelling_key has made.
    size_t count;
    bool built;
} CatalogueIndex;

typedef struct Catalogue {
    pthread_mutex_t lock;
    Arena arena;
    LIST(CatalogueItem) items;
    CatalogueIndex indexes[FILE_BY_GUID + 1];
} Catalogue;

#define CATALOGUE_EMPTY ((Catalogue){PTHREAD_MUTEX_INITIALIZER, {.limit = SIZE_MAX / 2}})

// Add every file before the first look-up. False when memory runs out.
bool catalogue_add(Catalogue *catalogue, const char *name, const File *file);
void catalogue_destroy(Catalogue *catalogue);

// Look-ups are thread-safe, and give NULL with no error when nothing answers.

// By its whole name: in the same spelling if there is such a file, else in any.
const CatalogueItem *catalogue_at(Catalogue *catalogue, const char *name, Error *error);
// A path matches by its base name. Of several, the one that shares most of the path's end wins; of several with one
// shader name or GUID, the one nearest to `from`. A tie is an error.
const CatalogueItem *catalogue_search(Catalogue *catalogue, FileReference kind, const char *reference, const char *from,
                                      Error *error);
