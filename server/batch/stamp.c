// A stamp is a small JSON file, named by a hash of the task's first file.
#include "server/batch/stamp.h"

#include "api/files/folder.h"
#include "api/request/json.h"
#include "renderer/base/maths/scalar.h"

#include <isa-l/crc64.h>
#include <stdio.h>
#include <string.h>

static Path stamp_path(const Plan *plan, const Task *task) {
    Path name = task_file(task, 0), path;
    Hash hash = hash_of(name.text, strlen(name.text));
    snprintf(path.text, sizeof path.text, "%s/" STAMP_FOLDER "/%.32s", plan->folder, hash_text(&hash).text);
    return path;
}

// Only to notice a file that was damaged or replaced, so a checksum will do.
static bool hash_written(Hasher *hasher, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    uint8_t piece[1 << 16];
    uint64_t checksum = 0;
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        checksum = crc64_ecma_refl(checksum, piece, size);
    }
    hash_add(hasher, &checksum, sizeof checksum);
    return !fclose(file);
}

static bool hash_lookup(Hasher *hasher, const cJSON *lookup, Files *files) {
    Error error = {};
    const File *file = files_find(files, (FileReference)maths_clamp(json_number(lookup, "kind", 0), 0, FILE_BY_GUID),
                                  json_text(lookup, "reference", ""), json_text(lookup, "from", NULL), &error);
    hash_add_text(hasher, file ? file->name : "");
    Hash content = file ? hash_of_file(file) : (Hash){};
    hash_add(hasher, &content, sizeof content);
    return !error.kind;
}

// Empty when something could not be read.
static HashText hash_all(const Plan *plan, const Task *task, Request *request, const cJSON *lookups) {
    char identity[REQUEST_HASH_SIZE];
    request_hash(request, identity);
    Hasher hasher;
    hash_begin(&hasher, "stamp");
    hash_add_text(&hasher, identity);
    hash_add(&hasher, &task->first_frame, sizeof task->first_frame);
    for (uint32_t i = 0; i < task->file_count; i++)
        if (!hash_written(&hasher, task_path(task, i, plan->folder).text)) return (HashText){};
    JSON_EACH(lookup, lookups) {
        if (!hash_lookup(&hasher, lookup, request->files)) return (HashText){};
    }
    Hash hash = hash_end(&hasher);
    return hash_text(&hash);
}

bool stamp_holds(const Plan *plan, Task *task, Request *request) {
    Buffer text = {};
    Error ignored = {};
    cJSON *stamp = disk_read(stamp_path(plan, task).text, &text, &ignored)
                       ? json_parse(text.bytes, text.size, "", &ignored)
                       : NULL;
    const char *saved = json_text(stamp, "hash", "");
    bool holds = *saved && !strcmp(saved, hash_all(plan, task, request, json_get(stamp, "lookups")).text);
    if (holds && json_get(stamp, "warnings"))
        task_note(task, "warnings", cJSON_DetachItemFromObjectCaseSensitive(stamp, "warnings"));
    cJSON_Delete(stamp);
    buffer_destroy(&text);
    return holds;
}

static void list_lookup(void *list, const FileLookup *lookup) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddNumberToObject(item, "kind", lookup->kind);
    cJSON_AddStringToObject(item, "reference", lookup->reference);
    if (lookup->from) cJSON_AddStringToObject(item, "from", lookup->from);
    if (!cJSON_AddItemToArray(list, item)) cJSON_Delete(item);
}

void stamp_save(const Plan *plan, const Task *task, Request *request) {
    cJSON *stamp = cJSON_CreateObject(), *lookups = cJSON_AddArrayToObject(stamp, "lookups");
    files_each_lookup(request->files, list_lookup, lookups);
    cJSON_AddStringToObject(stamp, "hash", hash_all(plan, task, request, lookups).text);
    json_set(stamp, "warnings", cJSON_Duplicate(json_get(task->notes, "warnings"), true));
    char *text = cJSON_PrintUnformatted(stamp);
    FILE *file = text ? fopen(stamp_path(plan, task).text, "wbe") : NULL;
    if (file) {
        fputs(text, file);
        fclose(file);
    }
    cJSON_free(text);
    cJSON_Delete(stamp);
}
