// A short list, in order of use.
#include "api/files/recent.h"

#include "api/files/folder.h"
#include "renderer/base/cache/hash.h"

#include <string.h>

enum { MOST_BYTES = 16 << 20 };

static StoredFile *take(RecentFiles *recent, size_t index) {
    StoredFile *stored = recent->files[index];
    memmove(&recent->files[index], &recent->files[index + 1], (--recent->count - index) * sizeof stored);
    recent->size -= stored->file.size;
    return stored;
}

static StoredFile *take_named(RecentFiles *recent, const char *path) {
    for (size_t i = 0; i < recent->count; i++)
        if (!strcmp(recent->files[i]->file.name, path)) return take(recent, i);
    return NULL;
}

static void keep(RecentFiles *recent, StoredFile *stored) {
    while (recent->count == RECENT_FILE_COUNT || recent->size + stored->file.size > MOST_BYTES)
        stored_release(take(recent, recent->count - 1));
    memmove(&recent->files[1], &recent->files[0], recent->count++ * sizeof stored);
    recent->files[0] = stored;
    recent->size += stored->file.size;
    stored->references++;
}

static StoredFile *read_file(const char *path, Error *error) {
    Buffer content = {};
    // "-" would mean standard input.
    bool is_read = disk_read(strcmp(path, "-") ? path : "./-", &content, error);
    StoredFile *stored = is_read ? stored_create(path, &content, false) : NULL;
    if (!stored) error_out_of_memory(error);
    if (stored) hash_trust_file(&stored->file);
    buffer_destroy(&content);
    return stored;
}

StoredFile *recent_read(RecentFiles *recent, const char *path, Error *error) {
    pthread_mutex_lock(&recent->lock);
    StoredFile *stored = take_named(recent, path);
    if (!stored) {
        pthread_mutex_unlock(&recent->lock);
        stored = read_file(path, error);
        pthread_mutex_lock(&recent->lock);
        stored_release(take_named(recent, path));
    }
    if (stored && stored->file.size <= MOST_BYTES) keep(recent, stored);
    pthread_mutex_unlock(&recent->lock);
    return stored;
}

void recent_destroy(RecentFiles *recent) {
    while (recent->count) stored_release(take(recent, recent->count - 1));
}
