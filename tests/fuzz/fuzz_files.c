// A set of files, parted by form feeds, each with its name on its first line. Each is then sought by its name, by its
// GUID and by what uses it, and the names are tried in other spellings.
#include "api/files/files.h"
#include "api/files/spelling.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 32 };

static bool add_file(Files *files, const char *text, size_t size) {
    const char *line_end = memchr(text, '\n', size);
    if (!line_end) return false;
    char *name = strndup(text, (size_t)(line_end - text));
    Buffer content = {};
    buffer_append(&content, line_end + 1, size - (size_t)(line_end + 1 - text));
    // Unpacking is another target's, and needs a helper.
    bool added =
        !strcasestr(name, ".zip") && !strcasestr(name, ".unitypackage") && files_add(files, name, &content, &(Error){});
    buffer_destroy(&content);
    free(name);
    return added;
}

static bool refuse_spelling(void *, const char *) { return false; }

typedef struct FileNames {
    char *items[MOST_FILES];
    size_t count;
} FileNames;

static void note_name(void *context, const File *file) {
    FileNames *names = context;
    names->items[names->count++] = strdup(file->name);
}

static void seek(Files *files, const char *name) {
    const File *file = files_find(files, FILE_BY_PATH, name, NULL, &(Error){});
    if (!file || strcmp(file->name, name) != 0) abort();
    files_find(files, FILE_BY_PATH, name + strlen(name) / 2, name, &(Error){});
    spelling_try_forms(name, refuse_spelling, NULL);
    spelling_try_code_pages(name, refuse_spelling, NULL);
    const char *guid = file->size ? strstr(file->bytes, "guid: ") : NULL;
    if (!guid) return;
    Buffer reference = {};
    buffer_format(&reference, "%.32s", guid + strlen("guid: "));
    const File *asset = files_find(files, FILE_BY_GUID, reference.bytes, name, &(Error){});
    buffer_format(&reference, "/%zu", file->size % 3);
    files_find(files, FILE_BY_USE, reference.bytes, asset ? asset->name : name, &(Error){});
    buffer_destroy(&reference);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    Files *files = files_create(NULL);
    bool accepted = size;
    const char *at = (const char *)bytes, *end = at + size;
    for (size_t count = 0; accepted && at < end && count < MOST_FILES; count++) {
        const char *next = memchr(at, '\f', (size_t)(end - at));
        accepted = add_file(files, at, (size_t)((next ? next : end) - at));
        at = next ? next + 1 : end;
    }
    FileNames names = {};
    files_each_added(files, note_name, &names);
    for (size_t i = 0; i < names.count; i++) {
        seek(files, names.items[i]);
        free(names.items[i]);
    }
    files_release(files);
    return accepted;
}
