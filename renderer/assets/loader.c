// Runs a helper on a file, or finds the result in the cache.
//
// A result is keyed by the file's contents and the request. One that also drew on side files records their hashes; when
// they differ from the caller's, the caller's are added to the key and the search goes on from there.
#include "renderer/assets/loader.h"

#include "renderer/base/cache/cache.h"
#include "renderer/base/cpu.h"
#include "renderer/base/limits.h"
#include "renderer/base/memory.h"
#include "renderer/base/sandbox/sandbox.h"

#include <stdlib.h>
#include <string.h>

// How many helpers one load keeps busy. Each holds its whole result until that is asked for.
enum { MAX_PREFETCHING = 4 };

typedef struct SideFile {
    const char *reference;
    Hash hash; // Zero when there was no such file.
} SideFile;

typedef struct Cached {
    Storage storage;
    LIST(SideFile) side_files;
    const void *asset;
} Cached;

typedef struct Prefetch {
    Load load;
    Hash key;
    enum { PREFETCH_WAITING, PREFETCH_RUNNING, PREFETCH_OVER } state;
    Sandbox *sandbox;
    size_t size; // Of its result, or 0 when that is not known.
} Prefetch;

struct Assets {
    const atomic_int *stop;
    Arena arena;
    LIST(CacheEntry *) held;
    LIST(Prefetch) prefetches;
};

typedef struct Build {
    Assets *assets;
    const Load *load;
    Sandbox *prefetched; // Has been sent the call.
    Cached *cached;
} Build;

Assets *assets_create(const atomic_int *stop, Error *error) {
    Assets *assets = malloc(sizeof *assets);
    if (assets)
        *assets = (Assets){stop, {.limit = SIZE_MAX / 2}};
    else
        error_out_of_memory(error);
    return assets;
}

void assets_destroy(Assets *assets) {
    if (!assets) return;
    for (size_t i = 0; i < assets->prefetches.count; i++) sandbox_destroy(assets->prefetches.items[i].sandbox);
    for (size_t i = 0; i < assets->held.count; i++) cache_release(assets->held.items[i]);
    arena_destroy(&assets->arena);
    free(assets);
}

Arena *assets_arena(Assets *assets) { return &assets->arena; }

static void destroy_cached(void *data) {
    Cached *cached = data;
    if (cached->storage.texture) texture_destroy(cached->storage.texture);
    buffer_destroy(&cached->storage.reply);
    arena_destroy(&cached->storage.arena);
    free(cached);
}

static const File *find_side_file(const Load *load, const char *reference, Hash *hash, Error *error) {
    FileFinder files = load->files;
    const File *file = files.find ? files.find(files.context, FILE_BY_PATH, reference, load->file->name, error) : NULL;
    *hash = file ? hash_of_file(file) : (Hash){};
    return file;
}

static const File *find_and_record(void *context, FileReference, const char *reference, const char *, Error *error) {
    Build *build = context;
    Arena *arena = &build->cached->storage.arena;
    const char *copy = arena_copy(arena, reference, strlen(reference));
    SideFile *side_file = copy ? LIST_PUSH(arena, build->cached->side_files) : NULL;
    if (!side_file) {
        error_out_of_memory(error);
        return NULL;
    }
    side_file->reference = copy;
    return find_side_file(build->load, reference, &side_file->hash, error);
}

static SandboxCall call_for(const Assets *assets, const Load *load) {
    return (SandboxCall){.subject = load->file->name,
                         .request = load->request,
                         .request_size = load->request_size,
                         .file = load->file,
                         .stop = assets->stop};
}

static bool decode(Build *build, Error *error) {
    const Load *load = build->load;
    Storage *storage = &build->cached->storage;
    SandboxCall call = call_for(build->assets, load);
    call.files = (FileFinder){find_and_record, build};
    if (build->prefetched ? !sandbox_receive(build->prefetched, &storage->reply, error)
                          : !sandbox_run(load->helper, &call, &storage->reply, error))
        return false;
    Reader reply = {storage->reply.bytes, storage->reply.bytes + storage->reply.size};
    build->cached->asset = load->read(storage, &reply, load->request, error);
    return (build->cached->asset && !reply.failed && reply.at == reply.end) ||
           error_set(error, ERROR_CONTENT, "%s: the file is damaged: it decodes to nonsense", load->file->name);
}

static bool build_cached(void *context, CacheValue *value, Error *error) {
    Build *build = context;
    build->cached = calloc(1, sizeof *build->cached);
    if (!build->cached) return error_out_of_memory(error);
    Storage *storage = &build->cached->storage;
    storage->arena.limit = 256 * MEBI;
    if (!decode(build, error)) {
        destroy_cached(build->cached);
        return false;
    }
    size_t texture_size = storage->texture ? texture_memory_size(storage->texture) : 0;
    *value = (CacheValue){build->cached, storage->reply.size + storage->arena.used + texture_size, destroy_cached};
    return true;
}

static Hash key_for(const Load *load) {
    // Only the extension of a name can change what a file decodes to.
    const char *extension = strrchr(load->file->name, '.');
    Hasher hasher;
    hash_begin(&hasher, load->helper);
    hash_add_text(&hasher, extension ? extension : "");
    hash_add(&hasher, load->request, load->request_size);
    Hash contents = hash_of_file(load->file);
    hash_add(&hasher, &contents, sizeof contents);
    return hash_end(&hasher);
}

// When they do not match, `key` becomes the next place to look.
static bool side_files_match(const Load *load, const Cached *cached, Hash *key, Error *error) {
    bool match = true;
    Hasher hasher;
    hash_begin(&hasher, "side files");
    hash_add(&hasher, key, sizeof *key);
    for (size_t i = 0; i < cached->side_files.count; i++) {
        Hash hash;
        find_side_file(load, cached->side_files.items[i].reference, &hash, error);
        hash_add(&hasher, &hash, sizeof hash);
        match &= hash_equal(&hash, &cached->side_files.items[i].hash);
    }
    *key = hash_end(&hasher);
    return match && !error->kind;
}

static bool hold(Assets *assets, CacheEntry *entry) {
    CacheEntry **place = LIST_PUSH(&assets->arena, assets->held);
    if (place)
        *place = entry;
    else
        cache_release(entry);
    return place;
}

static Prefetch *find_prefetch(Assets *assets, const Load *load) {
    for (size_t i = 0; i < assets->prefetches.count; i++) {
        const Load *known = &assets->prefetches.items[i].load;
        if (known->file == load->file && known->read == load->read && known->request_size == load->request_size &&
            !memcmp(known->request, load->request, load->request_size))
            return &assets->prefetches.items[i];
    }
    return NULL;
}

static void start_prefetch(Assets *assets, Prefetch *prefetch) {
    Error ignored = {};
    SandboxCall call = call_for(assets, &prefetch->load);
    prefetch->sandbox = sandbox_start(prefetch->load.helper, &ignored);
    if (prefetch->sandbox && !sandbox_send(prefetch->sandbox, &call, &ignored)) {
        sandbox_destroy(prefetch->sandbox);
        prefetch->sandbox = NULL;
    }
    prefetch->state = prefetch->sandbox ? PREFETCH_RUNNING : PREFETCH_OVER;
}

// Another helper takes milliseconds to start, which is longer than a small file takes to decode.
static bool is_slight(const Prefetch *prefetch) {
    return prefetch->size && prefetch->size < 2 * MEBI && prefetch->load.file->size < MEBI / 8;
}

static void start_prefetches(Assets *assets) {
    size_t most = cpu_count() < MAX_PREFETCHING ? cpu_count() : MAX_PREFETCHING;
    for (size_t i = 0, running = 0; i < assets->prefetches.count && running < most; i++) {
        Prefetch *prefetch = &assets->prefetches.items[i];
        if (prefetch->state == PREFETCH_WAITING && !(running && is_slight(prefetch))) start_prefetch(assets, prefetch);
        running += prefetch->state == PREFETCH_RUNNING;
    }
}

void assets_prefetch(Assets *assets, const Load *load) {
    if (find_prefetch(assets, load)) return;
    const void *request = arena_copy(&assets->arena, load->request, load->request_size);
    Prefetch *prefetch = request ? LIST_PUSH(&assets->arena, assets->prefetches) : NULL;
    if (!prefetch) return;
    *prefetch = (Prefetch){*load, key_for(load)};
    prefetch->load.request = request;
    CacheEntry *entry = cache_find(&prefetch->key);
    if (entry && hold(assets, entry)) prefetch->state = PREFETCH_OVER;
}

size_t assets_prefetching_size(const Assets *assets) {
    size_t size = 0;
    for (size_t i = 0; i < assets->prefetches.count; i++)
        if (assets->prefetches.items[i].state != PREFETCH_OVER) size += assets->prefetches.items[i].load.file->size;
    return size;
}

uint64_t assets_measure(Assets *assets, const char *helper, LoadMeasure *measure) {
    Sandbox *sandbox = NULL;
    uint64_t total = 0;
    for (size_t i = 0; i < assets->prefetches.count; i++) {
        Prefetch *prefetch = &assets->prefetches.items[i];
        if (prefetch->state == PREFETCH_OVER || strcmp(prefetch->load.helper, helper) != 0) continue;
        if (prefetch->state == PREFETCH_WAITING) {
            if (!sandbox && !(sandbox = sandbox_start(helper, &(Error){}))) break;
            prefetch->size = measure(sandbox, &prefetch->load, assets->stop);
        }
        total += prefetch->size;
    }
    sandbox_destroy(sandbox);
    return total;
}

bool assets_expect(Assets *assets, uint64_t size, Error *error) {
    if (!memory_expect(size, error)) return false;
    start_prefetches(assets);
    return true;
}

static void end_prefetch(Prefetch *prefetch) {
    sandbox_destroy(prefetch->sandbox);
    prefetch->sandbox = NULL;
    prefetch->state = PREFETCH_OVER;
}

static CacheEntry *acquire(Build *build, Hash key, Error *error) {
    for (;;) {
        CacheEntry *entry = cache_acquire(&key, build_cached, build, error);
        if (!entry || build->cached || side_files_match(build->load, cache_data(entry), &key, error)) return entry;
        cache_release(entry);
        if (error->kind) return NULL;
    }
}

// Helpers that run side by side share their memory, so one that was stopped for that may yet succeed alone.
static CacheEntry *acquire_prefetched(Assets *assets, const Load *load, Prefetch *prefetch, Error *error) {
    Error failure = {};
    CacheEntry *entry =
        acquire(&(Build){.assets = assets, .load = load, .prefetched = prefetch->sandbox}, prefetch->key, &failure);
    bool was_crowded = failure.kind == ERROR_BUSY && prefetch->sandbox;
    end_prefetch(prefetch);
    if (entry) start_prefetches(assets);
    if (!was_crowded) {
        if (!error->kind) *error = failure;
        return entry;
    }
    for (size_t i = 0; i < assets->prefetches.count; i++) end_prefetch(&assets->prefetches.items[i]);
    return acquire(&(Build){.assets = assets, .load = load}, prefetch->key, error);
}

const void *assets_load(Assets *assets, const Load *load, Error *error) {
    Prefetch *prefetch = find_prefetch(assets, load);
    CacheEntry *entry = prefetch ? acquire_prefetched(assets, load, prefetch, error)
                                 : acquire(&(Build){.assets = assets, .load = load}, key_for(load), error);
    if (entry && hold(assets, entry)) return ((const Cached *)cache_data(entry))->asset;
    if (entry) error_out_of_memory(error);
    return NULL;
}

void *storage_array(Storage *storage, Reader *reply, size_t count, size_t size) {
    void *items = count <= (size_t)(reply->end - reply->at) ? arena_allocate(&storage->arena, count + 1, size) : NULL;
    reply->failed |= !items;
    return items;
}

File storage_read_file(Storage *storage, Reader *reply) {
    uint64_t size;
    reader_copy(reply, &size, sizeof size);
    File file = {"", reader_take(reply, size, 1), size, ARENA_NEW(&storage->arena, FileDigest, 1)};
    reply->failed |= *reader_text(reply) != '\0';
    return file;
}

NameList storage_read_names(Storage *storage, Reader *reply) {
    size_t count = reader_u32(reply);
    const char **names = storage_array(storage, reply, count, sizeof *names);
    if (!names) return (NameList){};
    for (size_t i = 0; i < count; i++) names[i] = reader_text(reply);
    return (NameList){names, count};
}

SamplerState sampler_from_flat(FlatSampler flat, Reader *reply) {
    reply->failed |= (flat.wrap[0] | flat.wrap[1] | flat.wrap[2]) > WRAP_MIRROR_ONCE ||
                     flat.filter > FILTER_TRILINEAR || flat.anisotropy > MOST_ANISOTROPY;
    return (SamplerState){.wrap = {flat.wrap[0], flat.wrap[1], flat.wrap[2]},
                          .filter = flat.filter,
                          .anisotropy = (uint8_t)flat.anisotropy};
}
