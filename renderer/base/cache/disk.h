// A private folder of results that outlast the process: $SHADERCAST_CACHE_DIR, else $XDG_CACHE_HOME/shadercast, else
// ~/.cache/shadercast. Any number of threads and processes may share it, and it may be deleted at any time.
//
// Nothing here fails: a damaged entry is a miss, and a folder that cannot be written, or that someone else owns or can
// write to, is not used. It stays within limits.cache_disk by dropping what was used longest ago.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/cache/hash.h"

// Fills an empty buffer, or leaves it empty and returns false.
bool disk_cache_read(const Hash *key, Buffer *content);
void disk_cache_write(const Hash *key, const void *bytes, size_t size);

// For a process that has no files, and has another keep the folder.
typedef struct DiskCacheDelegate {
    bool (*read)(const Hash *key, Buffer *content);
    void (*write)(const Hash *key, const void *bytes, size_t size);
} DiskCacheDelegate;
void disk_cache_delegate(DiskCacheDelegate chosen);
