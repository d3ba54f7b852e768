// What GET /v1/library lists.
#pragma once

#include "api/files/files.h"
#include "renderer/base/arena.h"

// Start one zeroed.
typedef struct LibraryIndex {
    Arena arena;
    LIST(const File *) files; // Those that can be drawn, in order of path.
} LibraryIndex;

// The library must outlive it.
bool library_index_build(LibraryIndex *index, Files *library, Error *error);
void library_index_destroy(LibraryIndex *index);
