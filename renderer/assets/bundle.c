// An unpacked archive becomes a list of files, whose bytes stay in the helper's reply.
#include "renderer/assets/loader.h"

#include "renderer/base/limits.h"
#include "renderer/base/path.h"

#include <string.h>

static bool is_clean_path(const char *path) { return !path_escapes(path) && !strcmp(path_join("", path).text, path); }

static const void *read_bundle(Storage *storage, Reader *reply, const void *, Error *) {
    size_t count = reader_u32(reply), total = 0;
    FileList *list = ARENA_NEW(&storage->arena, FileList, 1);
    File *files = storage_array(storage, reply, count, sizeof *files);
    if (!list || !files) return NULL;
    for (size_t i = 0; i < count; i++) files[i] = storage_read_file(storage, reply);
    list->items = files;
    for (size_t i = 0; i < count; i++) {
        files[i].name = reader_text(reply);
        if (!*files[i].name) continue;
        if (!is_clean_path(files[i].name)) return NULL;
        total += files[i].size;
        files[list->count++] = files[i];
    }
    return list->count <= limits.files && total <= limits.bundle ? list : NULL;
}

const FileList *assets_bundle(Assets *assets, const File *file, Error *error) {
    return assets_load(assets, &(Load){"bundle", read_bundle, file, ""}, error);
}
