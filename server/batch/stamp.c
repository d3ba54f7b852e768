// A stamp is a small JSON file, named by a hash of the task's first file.
#include "server/batch/stamp.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "api/request/json.h"
#include "renderer/base/maths/scalar.h"
#include "server/cli/provenance.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// The notes that a skipped job repeats, besides its warnings.
static const char *const KEPT_TEXTS[] = {"material", "holds"};

static Path stamp_path(const Plan *plan, const Task *task) {
    Path name = task_file(task, 0), path;
    Hash hash = hash_of(name.text, strlen(name.text));
    snprintf(path.text, sizeof path.text, "%s/" STAMP_FOLDER "/%.32s", plan->folder, hash_text(&hash).text);
    return path;
}

static HashText checksum_text(uint64_t checksum) {
    HashText text;
    snprintf(text.text, sizeof text.text, "%" PRIx64, checksum);
    return text;
}

// Only to notice a file that was damaged or replaced, so a checksum will do.
static bool hash_written(Hasher *hasher, const char *path, const uint64_t *known, cJSON *written) {
    uint64_t checksum = known ? *known : 0;
    if (!known && !provenance_checksum_file(path, &checksum)) return false;
    hash_add(hasher, &checksum, sizeof checksum);
    if (written) json_add_text(written, NULL, checksum_text(checksum).text);
    return true;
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

// Empty when something could not be read. The files' checksums are added to `written`, unless that is NULL.
static HashText hash_all(const Plan *plan, const Task *task, Request *request, const cJSON *lookups,
                         const uint64_t *last_checksum, cJSON *written) {
    Hasher hasher;
    hash_begin(&hasher, "stamp");
    hash_add_text(&hasher, request_identity(request).tag);
    hash_add(&hasher, &plan->is_checked, sizeof plan->is_checked);
    hash_add(&hasher, &task->first_frame, sizeof task->first_frame);
    for (uint32_t i = 0; i < task_all_files(task); i++)
        if (!hash_written(&hasher, task_path(task, i, plan->folder).text,
                          i + 1 == task_all_files(task) ? last_checksum : NULL, written))
            return (HashText){};
    JSON_EACH(lookup, lookups) {
        if (!hash_lookup(&hasher, lookup, request->files)) return (HashText){};
    }
    Hash hash = hash_end(&hasher);
    return hash_text(&hash);
}

static cJSON *read_stamp(const Plan *plan, const Task *task) {
    Buffer text = {};
    Error ignored = {};
    cJSON *stamp = disk_read(stamp_path(plan, task).text, &text, &ignored)
                       ? json_parse(text.bytes, text.size, "", &ignored)
                       : NULL;
    buffer_destroy(&text);
    return stamp;
}

bool stamp_holds(const Plan *plan, Task *task, Request *request) {
    cJSON *stamp = read_stamp(plan, task);
    const char *saved = json_text(stamp, "hash", "");
    task->has_motion = plan->is_checked && json_get(stamp, "motion");
    bool holds = *saved && !strcmp(saved, hash_all(plan, task, request, json_get(stamp, "lookups"), NULL, NULL).text);
    task->has_motion &= holds;
    JSON_EACH(warning, holds ? json_get(stamp, "warnings") : NULL)
        if (cJSON_IsString(warning)) task_warn(task, warning->valuestring);
    for (size_t i = 0; holds && i < COUNT_OF(KEPT_TEXTS); i++)
        task_note_text(task, KEPT_TEXTS[i], json_text(stamp, KEPT_TEXTS[i], ""));
    cJSON_Delete(stamp);
    return holds;
}

// It does not even begin as a PNG, JPEG, GIF or WebP does.
static bool is_damaged(const char *path) {
    char head[5] = {};
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    bool is_read = fgets(head, sizeof head, file);
    fclose(file);
    return is_read && strncmp(head, "\xFF\xD8", 2) != 0 && strcmp(head, "\x89PNG") != 0 && strcmp(head, "GIF8") != 0 &&
           strcmp(head, "RIFF") != 0;
}

static bool is_no_newer(const char *path, const char *other) {
    struct stat a, b;
    return !stat(path, &a) && !stat(other, &b) &&
           (a.st_ctim.tv_sec != b.st_ctim.tv_sec ? a.st_ctim.tv_sec < b.st_ctim.tv_sec
                                                 : a.st_ctim.tv_nsec <= b.st_ctim.tv_nsec);
}

bool stamp_owns(const Plan *plan, const Task *task, uint32_t index) {
    Path path = task_path(task, index, plan->folder);
    cJSON *stamp = read_stamp(plan, task);
    const cJSON *written = json_get(stamp, "written");
    const char *saved = cJSON_GetStringValue(cJSON_GetArrayItem(written, (int)index));
    uint64_t checksum;
    // A stamp of release 0.1.0 has no checksums, but tells that a file has not been touched since.
    bool owns = saved ? is_damaged(path.text) || (provenance_checksum_file(path.text, &checksum) &&
                                                  !strcmp(saved, checksum_text(checksum).text))
                      : stamp && !written && is_no_newer(path.text, stamp_path(plan, task).text);
    cJSON_Delete(stamp);
    return owns;
}

static void list_lookup(void *list, const FileLookup *lookup) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddNumberToObject(item, "kind", lookup->kind);
    cJSON_AddStringToObject(item, "reference", lookup->reference);
    if (lookup->from) cJSON_AddStringToObject(item, "from", lookup->from);
    if (!cJSON_AddItemToArray(list, item)) cJSON_Delete(item);
}

void stamp_save(const Plan *plan, const Task *task, Request *request, uint64_t last_checksum) {
    cJSON *stamp = cJSON_CreateObject(), *lookups = cJSON_AddArrayToObject(stamp, "lookups");
    files_each_lookup(request->files, list_lookup, lookups);
    cJSON_AddStringToObject(
        stamp, "hash",
        hash_all(plan, task, request, lookups, &last_checksum, cJSON_AddArrayToObject(stamp, "written")).text);
    if (task->has_motion) cJSON_AddTrueToObject(stamp, "motion");
    json_set(stamp, "warnings", cJSON_Duplicate(json_get(task->notes, "warnings"), true));
    for (size_t i = 0; i < COUNT_OF(KEPT_TEXTS); i++)
        json_set(stamp, KEPT_TEXTS[i], cJSON_Duplicate(json_get(task->notes, KEPT_TEXTS[i]), true));
    char *text = cJSON_PrintUnformatted(stamp);
    FILE *file = text ? fopen(stamp_path(plan, task).text, "wbe") : NULL;
    if (file) {
        fputs(text, file);
        fclose(file);
    }
    cJSON_free(text);
    cJSON_Delete(stamp);
}
