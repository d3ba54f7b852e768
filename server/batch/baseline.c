// Reads and writes a baseline's record, and finds the orphans in it.
#include "server/batch/baseline.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/report.h"
#include "server/cli/guard.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"
#include "server/cli/provenance.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RECORD_HEAD_LINE "{\"shadercast_baseline\":1}"

typedef struct ChecksumText {
    char text[17]; // Empty when the file cannot be read.
} ChecksumText;

static ChecksumText checksum_of(const char *path) {
    ChecksumText text = {};
    uint64_t checksum;
    if (provenance_checksum_file(path, &checksum)) snprintf(text.text, sizeof text.text, "%016" PRIx64, checksum);
    return text;
}

static Path path_in(const Baseline *baseline, const char *file) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", baseline->folder, file);
    return path;
}

static bool add_picture(Baseline *baseline, const char *file, const char *checksum, bool is_found) {
    Arena *arena = &baseline->arena;
    StoredPicture picture = {.file = arena_format(arena, "%s", file),
                             .checksum = checksum ? arena_format(arena, "%s", checksum) : NULL,
                             .is_found = is_found};
    StoredPicture *slot = picture.file ? LIST_PUSH(arena, baseline->pictures) : NULL;
    if (slot) *slot = picture;
    return slot;
}

static int compare_pictures(const void *a, const void *b) {
    return strcmp(((const StoredPicture *)a)->file, ((const StoredPicture *)b)->file);
}

static void sort_pictures(Baseline *baseline) {
    if (baseline->pictures.count)
        qsort(baseline->pictures.items, baseline->pictures.count, sizeof(StoredPicture), compare_pictures);
}

static Path without_extension(const char *file) {
    const char *dot = strrchr(path_base_name(file), '.');
    Path stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", dot ? (int)(dot - file) : PATH_MAX - 1, file);
    return stem;
}

// Only a folder batch would give a picture a name such as Foo.mat.png.
static bool note_unrecorded(void *context, const char *path) {
    Baseline *baseline = context;
    const char *file = path + strlen(baseline->folder), *dot = strrchr(path, '.');
    file += strspn(file, "/");
    if (!dot || format_find(dot + 1) == FORMAT_COUNT || report_owns(file)) return true;
    Path source = without_extension(file);
    bool has_our_name = text_has_extension(source.text, "shader") || text_has_extension(source.text, "mat");
    bool is_ours = provenance_is_ours(path);
    return !(has_our_name || is_ours) ||
           add_picture(baseline, file, has_our_name && is_ours ? checksum_of(path).text : NULL, true);
}

static bool read_line(Baseline *baseline, const char *line, const char *path, Error *error) {
    cJSON *json = json_parse(line, strlen(line), path, &(Error){});
    const char *file = json_text(json, "file", "");
    bool is_picture = *file && !path_escapes(path_join("", file).text);
    if (!is_picture && json_number(json, "shadercast_baseline", 0) != 1)
        error_set(error, ERROR_REQUEST, "%s has a line that this release cannot read: %.100s", path, line);
    if (is_picture && !add_picture(baseline, file, json_text(json, "checksum", NULL), json_get(json, "found")))
        error_out_of_memory(error);
    cJSON_Delete(json);
    return !error->kind;
}

bool baseline_read(Baseline *baseline, Error *error) {
    baseline->arena.limit = SIZE_MAX / 2;
    Path path = path_in(baseline, BASELINE_RECORD);
    Buffer text = {};
    if (!disk_is_file(path.text)) {
        if (!disk_walk(baseline->folder, true, note_unrecorded, baseline)) error_out_of_memory(error);
    } else if (disk_read(path.text, &text, error)) {
        for (char *rest = text.bytes, *line; !error->kind && (line = strsep(&rest, "\r\n"));)
            if (line[strspn(line, " \t")]) read_line(baseline, line, path.text, error);
    }
    buffer_destroy(&text);
    sort_pictures(baseline);
    return !error->kind;
}

void baseline_destroy(Baseline *baseline) { arena_destroy(&baseline->arena); }

const StoredPicture *baseline_find(const Baseline *baseline, const char *file) {
    if (!baseline->pictures.count) return NULL;
    return bsearch(&(StoredPicture){.file = file}, baseline->pictures.items, baseline->pictures.count,
                   sizeof(StoredPicture), compare_pictures);
}

bool baseline_remove(const Baseline *baseline, const char *file, Error *error) {
    const StoredPicture *picture = baseline_find(baseline, file);
    Path path = path_in(baseline, file);
    if (!picture || !picture->checksum || strcmp(picture->checksum, checksum_of(path.text).text) != 0 ||
        !guard_allows(path.text, NAMED_BY_USER, &(Error){}))
        return false;
    if (unlink(path.text) && errno != ENOENT)
        return error_set(error, ERROR_INTERNAL, "cannot remove %s: %m", path.text);
    for (Path folder = path_folder(file); *folder.text && !rmdir(path_in(baseline, folder.text).text);)
        folder = path_folder(folder.text);
    return true;
}

// The still that a picture of motion belongs to. Any other picture is its own.
static Path still_of(const char *file) {
    size_t length = strlen(file), suffix = strlen(MOTION_SUFFIX);
    if (length > suffix && !strcmp(file + length - suffix, MOTION_SUFFIX)) length -= suffix;
    Path still;
    snprintf(still.text, sizeof still.text, "%.*s", (int)length, file);
    return still;
}

static bool is_orphan(const Baseline *baseline, const Plan *plan, const char *file) {
    Path still = still_of(file);
    return !plan_writes(plan, file) && !plan_writes(plan, still.text) && disk_is_file(path_in(baseline, file).text) &&
           selection_admits(plan->selection, plan->is_folder ? without_extension(still.text).text : still.text);
}

static void note_orphan(Task *task, bool update, bool is_removed) {
    cJSON *note = update ? cJSON_CreateArray() : cJSON_CreateObject();
    task->verdict = !update ? VERDICT_ORPHAN : is_removed ? VERDICT_REMOVED : VERDICT_KEPT;
    if (task->verdict == VERDICT_ORPHAN) {
        json_add_text(note, "file", task->job->output);
        json_add_text(note, "message", "the baseline has this picture, but no job draws it; --update removes it");
    } else if (task->verdict == VERDICT_KEPT) {
        json_add_text(
            note, NULL,
            "no job draws this picture of the baseline; it stays, as --update is not known to have written it");
    }
    if (json_first(note))
        task_note(task, update ? "warnings" : "difference", note);
    else
        cJSON_Delete(note);
}

bool baseline_settle_orphans(const Baseline *baseline, Plan *plan, bool update, Error *error) {
    // What a job that cannot be read would write is unknown.
    if (plan->shard || plan->has_refusals) return true;
    for (size_t i = 0; i < baseline->pictures.count && !error->kind; i++) {
        const char *file = baseline->pictures.items[i].file;
        if (!is_orphan(baseline, plan, file)) continue;
        Task *task = plan_add_orphan(plan, file);
        if (!task) return error_out_of_memory(error);
        note_orphan(task, update, update && baseline_remove(baseline, file, error));
        report_print(plan, task);
    }
    return !error->kind;
}

// Adds to `fresh` what the plan now knows of its pictures.
static bool list_checked(const Baseline *old, const Task *task, Baseline *fresh) {
    bool is_current = task->verdict == VERDICT_SAME || task->verdict == VERDICT_UPDATED;
    for (uint32_t i = 0; is_current && i < task_all_files(task); i++) {
        Path file = task_file(task, i), path = path_in(old, file.text);
        const StoredPicture *known = baseline_find(old, file.text);
        ChecksumText stored = checksum_of(path.text), drawn = checksum_of(task_path(task, i, fresh->folder).text);
        bool is_ours = !strcmp(stored.text, drawn.text);
        if (!add_picture(fresh, file.text, is_ours ? stored.text : known ? known->checksum : NULL, false)) return false;
    }
    return true;
}

static void write_picture(const StoredPicture *picture, Buffer *text) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", picture->file);
    if (picture->checksum) cJSON_AddStringToObject(json, "checksum", picture->checksum);
    if (picture->is_found) cJSON_AddTrueToObject(json, "found");
    char *line = cJSON_PrintUnformatted(json);
    text->failed |= !line;
    if (line) buffer_format(text, "%s\n", line);
    cJSON_free(line);
    cJSON_Delete(json);
}

// An orphan that was kept is the user's from now on.
static bool is_given_up(const Plan *plan, const char *file) {
    for (size_t i = plan->tasks.count; i && plan->tasks.items[i - 1].outcome == OUTCOME_ABSENT; i--)
        if (!strcmp(plan->tasks.items[i - 1].job->output, file)) return true;
    return false;
}

static bool write_merged(const Baseline *old, const Plan *plan, Buffer *text) {
    Baseline fresh = {.folder = plan->folder, .arena.limit = SIZE_MAX / 2};
    bool listed = true;
    for (size_t i = 0; i < plan->tasks.count; i++) listed = listed && list_checked(old, &plan->tasks.items[i], &fresh);
    sort_pictures(&fresh);
    const Baseline checked = fresh;
    for (size_t i = 0; listed && i < old->pictures.count; i++) {
        const StoredPicture *picture = &old->pictures.items[i];
        if (!baseline_find(&checked, picture->file) && disk_is_file(path_in(old, picture->file).text) &&
            !is_given_up(plan, picture->file))
            listed = add_picture(&fresh, picture->file, picture->checksum, picture->is_found);
    }
    sort_pictures(&fresh);
    buffer_format(text, RECORD_HEAD_LINE "\n");
    for (size_t i = 0; i < fresh.pictures.count; i++) write_picture(&fresh.pictures.items[i], text);
    baseline_destroy(&fresh);
    return listed && !text->failed;
}

bool baseline_write(const char *folder, const Plan *plan, Error *error) {
    Baseline old = {.folder = folder};
    Path path = path_in(&old, BASELINE_RECORD);
    OutputFile file = {};
    Buffer text = {};
    // Opening it takes the turn, so only then is the old one read.
    if (output_make_folders(path.text, error) && output_file_open(&file, path.text, error) &&
        baseline_read(&old, error) && (write_merged(&old, plan, &text) || error_out_of_memory(error)))
        output_file_write(&file, text.bytes, text.size, error);
    buffer_destroy(&text);
    baseline_destroy(&old);
    return output_file_finish(&file, error);
}
