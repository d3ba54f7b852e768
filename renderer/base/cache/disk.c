// An entry is a file named by its key, holding a checksum and then the content. Keys are spread over a few folders,
// each with an equal share of the limit, so that a write has only one of them to look through.
#include "renderer/base/cache/disk.h"

#include "renderer/base/arena.h"
#include "renderer/base/limits.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { SHARDS = 32, BLOCK_SIZE = 4096, FRESH_SECONDS = 600, TRIMS_A_LIMIT = 64 };

static DiskCacheDelegate delegate;

void disk_cache_delegate(DiskCacheDelegate chosen) { delegate = chosen; }

static uint64_t shard_limit(void) { return limits.cache_disk / SHARDS; }

static bool name_shard(const Hash *key, char path[PATH_MAX]) {
    static const struct {
        const char *variable, *rest;
    } PLACES[] = {{"SHADERCAST_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/shadercast"}, {"HOME", "/.cache/shadercast"}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *folder = getenv(PLACES[i].variable);
        if (folder && *folder)
            return snprintf(path, PATH_MAX, "%s%s/shaders-%02x", folder, PLACES[i].rest, key->bytes[0] % SHARDS) <
                   PATH_MAX;
    }
    return false;
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
}

// Entries hold machine code, so a folder that another user could have filled is never read.
static int open_shard(const Hash *key, bool create) {
    enum { FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };
    char path[PATH_MAX];
    if (!shard_limit() || !name_shard(key, path)) return -1;
    int folder = open(path, FLAGS);
    if (folder < 0 && create) {
        make_folders(path);
        folder = open(path, FLAGS);
    }
    struct stat status;
    if (folder < 0 ||
        (!fstat(folder, &status) && status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH))))
        return folder;
    close(folder);
    return -1;
}

// It guards against damage, not forgery: only the user can write to the folder.
static XXH128_hash_t checksum(const Hash *key, const void *bytes, size_t size) {
    return XXH3_128bits_withSeed(bytes, size, XXH3_64bits(key, sizeof *key));
}

static bool read_entry(int file, const Hash *key, Buffer *content) {
    struct stat status;
    XXH128_hash_t stored;
    if (fstat(file, &status) || status.st_size < (off_t)sizeof stored || (uint64_t)status.st_size > shard_limit())
        return false;
    size_t size = (size_t)status.st_size - sizeof stored;
    struct iovec pieces[] = {{&stored, sizeof stored}, {buffer_extend(content, size), size}};
    if (content->failed || readv(file, pieces, COUNT_OF(pieces)) != status.st_size) return false;
    if (time(NULL) - status.st_mtime > FRESH_SECONDS) futimens(file, NULL);
    return XXH128_isEqual(stored, checksum(key, content->bytes, size));
}

bool disk_cache_read(const Hash *key, Buffer *content) {
    if (delegate.read) return delegate.read(key, content);
    int folder = open_shard(key, false);
    if (folder < 0) return false;
    int file = openat(folder, hash_text(key).text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    close(folder);
    if (file < 0) return false;
    bool found = read_entry(file, key, content);
    close(file);
    if (!found) buffer_destroy(content);
    return found;
}

typedef struct CacheFile {
    const char *name;
    struct timespec used;
    uint64_t size;
} CacheFile;

static int compare_newest_first(const void *left, const void *right) {
    struct timespec a = ((const CacheFile *)left)->used, b = ((const CacheFile *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec) : (int)(b.tv_nsec - a.tv_nsec);
}

// Closes the folder. Files that a killed process left half written age out with the rest.
static void trim_shard(int folder) {
    DIR *listing = fdopendir(folder);
    if (!listing) {
        close(folder);
        return;
    }
    Arena arena = {.limit = 256 * MEBI};
    LIST(CacheFile) files = {};
    for (struct dirent *entry; (entry = readdir(listing));) {
        struct stat status;
        if (fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) || !S_ISREG(status.st_mode)) continue;
        const char *name = arena_copy(&arena, entry->d_name, strlen(entry->d_name));
        CacheFile *file = name ? LIST_PUSH(&arena, files) : NULL;
        if (file) *file = (CacheFile){name, status.st_mtim, ((uint64_t)status.st_size + BLOCK_SIZE - 1) & -BLOCK_SIZE};
    }
    if (files.count) qsort(files.items, files.count, sizeof *files.items, compare_newest_first);
    // It leaves room for what will be written before the next time.
    uint64_t total = shard_limit() / TRIMS_A_LIMIT * 8;
    for (size_t i = 0; i < files.count; i++)
        if ((total += files.items[i].size) > shard_limit()) unlinkat(folder, files.items[i].name, 0);
    arena_destroy(&arena);
    closedir(listing);
}

void disk_cache_write(const Hash *key, const void *bytes, size_t size) {
    if (delegate.write) return delegate.write(key, bytes, size);
    int folder = size + sizeof(XXH128_hash_t) <= shard_limit() ? open_shard(key, true) : -1;
    if (folder < 0) return;
    char temporary[32];
    snprintf(temporary, sizeof temporary, "new-%08x%08x", arc4random(), arc4random());
    int file = openat(folder, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) {
        XXH128_hash_t sum = checksum(key, bytes, size);
        struct iovec pieces[] = {{&sum, sizeof sum}, {(void *)bytes, size}};
        bool written = writev(file, pieces, COUNT_OF(pieces)) == (ssize_t)(sizeof sum + size);
        if (close(file) || !written || renameat(folder, temporary, folder, hash_text(key).text))
            unlinkat(folder, temporary, 0);
    }
    // Looking through a full folder takes milliseconds, so it is done about once for each 64th of the limit written.
    if (arc4random_uniform(shard_limit() / TRIMS_A_LIMIT / BLOCK_SIZE + 1) <= size / BLOCK_SIZE)
        trim_shard(folder);
    else
        close(folder);
}
