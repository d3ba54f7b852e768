// Shares out the memory in which pieces wait for the front to read them. It is thread-safe.
#pragma once

#include "renderer/base/memory.h"
#include "server/link/segment.h"

// Start one zeroed. It must not move while it holds space.
typedef struct ShelfSpace {
    char *bytes;
    size_t offset, size;
    struct ShelfSpace *next;
} ShelfSpace;

void shelf_open(Segment segment);
// Makes sure of at least `size` bytes, aligned to a page, and charges the account. What was there may be lost.
bool shelf_reserve(ShelfSpace *space, size_t size, MemoryAccount *account);
void shelf_release(ShelfSpace *space);
