// The process's one memory cache, for anything immutable that is slow to make. Every call is thread-safe.
//
// Entries are reference-counted. Those that nobody holds are dropped, least recently used first, whenever the total
// is over limits.cache_memory. However many threads ask for a key at once, one builds it and the rest wait.
#pragma once

#include "renderer/base/cache/hash.h"
#include "renderer/base/error.h"

typedef struct CacheEntry CacheEntry;

typedef struct CacheValue {
    void *data;
    size_t size;                 // The memory that keeping it costs.
    void (*destroy)(void *data); // May release other entries.
} CacheValue;

// Runs on the asking thread with no lock held, so it may block and may acquire other keys.
typedef bool CacheBuild(void *context, CacheValue *value, Error *error);

// Returns a reference to release, or NULL. A failure is not kept: the next thread in line builds for itself.
CacheEntry *cache_acquire(const Hash *key, CacheBuild *build, void *context, Error *error);
// A reference to the entry if it is ready now, else NULL. It never blocks.
CacheEntry *cache_find(const Hash *key);
const void *cache_data(const CacheEntry *entry);
// NULL is allowed.
void cache_release(CacheEntry *entry);
// Drops every entry that nobody holds.
void cache_clear(void);

typedef struct CacheStatistics {
    uint64_t hits, misses, evictions; // Since the process began.
    uint64_t entries, bytes;          // Now.
} CacheStatistics;
CacheStatistics cache_statistics(void);
