// What every kind of asset shares: a helper's reply is read into an asset, which is cached and kept alive.
#pragma once

#include "renderer/assets/asset.h"
#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/formats/import_protocol.h"

// The memory behind one asset.
typedef struct Storage {
    Buffer reply;
    Arena arena;
    Texture *texture;
} Storage;

// Builds an asset in `storage`, which may point into the reply. When the reply makes no sense it returns NULL or fails
// the reader, and need set no error.
typedef const void *AssetReader(Storage *storage, Reader *reply, const void *request, Error *error);

typedef struct Load {
    const char *helper;
    AssetReader *read;
    const File *file;
    const void *request;
    size_t request_size;
    FileFinder files;
} Load;

const void *assets_load(Assets *assets, const Load *load, Error *error);
// Notes a load that is to come, for assets_expect to start. The load must have no `files`.
void assets_prefetch(Assets *assets, const Load *load);

// For what is worked out from an asset, and need not be cached. It has no `escape`.
Arena *assets_arena(Assets *assets);
// Gives the memory that a load's result will take, by asking a helper that is free, or else zero.
typedef size_t LoadMeasure(Sandbox *sandbox, const Load *load, const atomic_int *stop);
// The sum of that over a helper's prefetches.
uint64_t assets_measure(Assets *assets, const char *helper, LoadMeasure *measure);
// Starts the prefetches, unless there is no room for so many bytes.
bool assets_expect(Assets *assets, uint64_t size, Error *error);

// Room for `count` items, of which each takes at least a byte of the reply. Fails the reader when there is none.
void *storage_array(Storage *storage, Reader *reply, size_t count, size_t size);
// A u64 size, the bytes and a NUL. The caller names it.
File storage_read_file(Storage *storage, Reader *reply);
NameList storage_read_names(Storage *storage, Reader *reply);
// Fails the reader on a value out of range.
SamplerState sampler_from_flat(FlatSampler flat, Reader *reply);
