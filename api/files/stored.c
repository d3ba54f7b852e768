// Reference-counted files.
#include "api/files/stored.h"

#include <stdlib.h>
#include <string.h>

StoredFile *stored_create(const char *name, Buffer *content, bool is_bundle) {
    buffer_append(content, "", 0);
    size_t name_size = strlen(name) + 1;
    StoredFile *stored = content->failed ? NULL : malloc(sizeof *stored + name_size);
    if (!stored) {
        buffer_destroy(content);
        return NULL;
    }
    File file = {memcpy(stored + 1, name, name_size), content->bytes, content->size, &stored->digest};
    *stored = (StoredFile){file, is_bundle, 1, PTHREAD_MUTEX_INITIALIZER};
    *content = (Buffer){};
    return stored;
}

void stored_release(void *file) {
    StoredFile *stored = file;
    if (!stored || --stored->references) return;
    assets_destroy(stored->assets);
    free((void *)stored->file.bytes);
    free(stored);
}

int stored_compare(const void *a, const void *b) {
    return strcmp(((const StoredFile *)a)->file.name, ((const StoredFile *)b)->file.name);
}

const FileList *stored_unpack(StoredFile *stored, Error *error) {
    pthread_mutex_lock(&stored->lock);
    if (!stored->assets) stored->assets = assets_create(NULL, error);
    if (stored->assets && !stored->entries) stored->entries = assets_bundle(stored->assets, &stored->file, error);
    const FileList *entries = stored->entries;
    pthread_mutex_unlock(&stored->lock);
    return entries;
}
