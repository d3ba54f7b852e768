// Compares decoded pixels, since the bytes of a PNG may differ from one CPU to another.
#include "server/batch/check.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/frames.h"
#include "server/cli/guard.h"
#include "server/cli/output_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Mismatch {
    char message[sizeof(Error){}.message + 64]; // Empty when there is none.
    size_t pixels;
    int largest;
    uint32_t frame;
    bool has_image, has_copy;
} Mismatch;

static int distance(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    // A pixel that is transparent in both has no colour to compare.
    for (int channel = 0; channel < 4 && (a[3] || b[3]); channel++)
        if (abs(a[channel] - b[channel]) > largest) largest = abs(a[channel] - b[channel]);
    return largest;
}

static void compare_frame(const Frames *ours, const Frames *stored, double tolerance, Mismatch *difference) {
    for (size_t at = 0; at < ours->pixels.size; at += 4) {
        int apart = distance((const uint8_t *)ours->pixels.bytes + at, (const uint8_t *)stored->pixels.bytes + at);
        if (apart > difference->largest) difference->largest = apart;
        difference->pixels += apart > tolerance;
    }
}

// Turns `ours` into a pale grey copy, with what differs in red, the stronger for more.
static void paint_difference(Frames *ours, const Frames *stored, double tolerance) {
    uint8_t *pixel = (uint8_t *)ours->pixels.bytes;
    for (size_t at = 0; at < ours->pixels.size; at += 4, pixel += 4) {
        int apart = distance(pixel, (const uint8_t *)stored->pixels.bytes + at);
        uint8_t grey = (uint8_t)(190 + (pixel[0] + 2 * pixel[1] + pixel[2]) / 16),
                pale = (uint8_t)(apart < 32 ? 128 - 4 * apart : 0);
        memcpy(pixel, apart > tolerance ? (uint8_t[]){255, pale, pale, 255} : (uint8_t[]){grey, grey, grey, 255}, 4);
    }
}

static bool save_image(const Frames *frames, const char *path, Error *error) {
    Encoding still = {
        .format = FORMAT_PNG, .width = frames->width, .height = frames->height, .frames = 1, .fps = 1, .quality = 100};
    Buffer png = {};
    bool saved = encode_png(&still, (const uint8_t *)frames->pixels.bytes, &png, error) &&
                 output_save(path, png.bytes, png.size, error);
    buffer_destroy(&png);
    return saved;
}

// Stops at the first frame that differs.
static bool compare_files(Frames *ours, Frames *stored, const CheckOptions *options, const char *image_path,
                          Mismatch *difference, Error *error) {
    char *message = difference->message;
    size_t room = sizeof difference->message;
    for (uint32_t frame = 0; !*message; frame++) {
        Error unreadable = {};
        bool has_ours = frames_next(ours, error), has_stored = frames_next(stored, &unreadable);
        if (error->kind || (!has_ours && !has_stored && !unreadable.kind)) break;
        if (unreadable.kind) {
            snprintf(message, room, "the baseline cannot be read: %s", unreadable.message);
        } else if (has_ours != has_stored) {
            snprintf(message, room, "the baseline has %s frames", has_ours ? "fewer" : "more");
        } else if (ours->width != stored->width || ours->height != stored->height) {
            snprintf(message, room, "it is %ux%u, but the baseline is %ux%u", ours->width, ours->height, stored->width,
                     stored->height);
        } else if (ours->seconds != stored->seconds) {
            snprintf(message, room, "frame %u lasts %g s, but %g s in the baseline", frame, ours->seconds,
                     stored->seconds);
        } else {
            compare_frame(ours, stored, options->tolerance, difference);
            if (!difference->pixels) continue;
            snprintf(message, room, "%zu pixels of frame %u differ, by up to %d", difference->pixels, frame,
                     difference->largest);
            difference->frame = frame;
            paint_difference(ours, stored, options->tolerance);
            difference->has_image =
                !options->update && !guard_is_taken(image_path) && save_image(ours, image_path, error);
        }
    }
    return !error->kind;
}

static bool is_motion(const Task *task, uint32_t index) { return index == task->file_count; }

static Path with_suffix(Path path, const char *suffix) {
    size_t length = strlen(path.text);
    snprintf(path.text + length, sizeof path.text - length, "%s", suffix);
    return path;
}

// Where the stored picture is copied to, so that the output folder alone shows both.
static Path copy_of(Path path) {
    const char *dot = strrchr(path_base_name(path.text), '.');
    return with_suffix(with_suffix(path, ".baseline"), dot ? dot : "");
}

static void note_difference(Task *task, uint32_t index, const Mismatch *difference) {
    if (json_get(task->notes, "difference")) return;
    Path file = task_file(task, index);
    cJSON *note = cJSON_CreateObject();
    json_add_text(note, "file", file.text);
    json_add_text(note, "message", difference->message);
    if (difference->has_copy) json_add_text(note, "baseline", copy_of(file).text);
    if (difference->pixels) {
        cJSON_AddNumberToObject(note, "pixels", (double)difference->pixels);
        cJSON_AddNumberToObject(note, "largest", difference->largest);
    }
    if (difference->has_image) json_add_text(note, "image", with_suffix(file, DIFFERENCE_SUFFIX).text);
    task_note(task, "difference", note);
}

// One of a task's files, on its way through a check.
typedef struct Comparison {
    const CheckOptions *options;
    const Plan *plan;
    Task *task;
    uint32_t index;
    Path path, baseline;
    Buffer ours, stored;
    Mismatch difference;
} Comparison;

static void remove_if_ours(const Plan *plan, Path file) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", plan->folder, file.text);
    if (!plan_writes(plan, file.text) && guard_allows(path.text, NAMED_BY_US, &(Error){})) unlink(path.text);
}

static void compare_contents(Comparison *file, Encoding encoding, Error *error) {
    if (file->ours.size == file->stored.size && !memcmp(file->ours.bytes, file->stored.bytes, file->ours.size)) return;
    bool of_motion = is_motion(file->task, file->index);
    if (of_motion) encoding.format = FORMAT_APNG;
    Frames ours = {.file = {file->path.text, file->ours.bytes, file->ours.size}, .encoding = encoding};
    Frames stored = {.file = {file->baseline.text, file->stored.bytes, file->stored.size}, .encoding = encoding};
    Mismatch *difference = &file->difference;
    compare_files(&ours, &stored, file->options, with_suffix(file->path, DIFFERENCE_SUFFIX).text, difference, error);
    frames_destroy(&ours);
    frames_destroy(&stored);
    if (of_motion && difference->pixels)
        snprintf(difference->message, sizeof difference->message,
                 "its motion has changed: after %g s, %zu pixels differ, by up to %d",
                 OUTPUT_SAMPLE_SECONDS[difference->frame], difference->pixels, difference->largest);
    Path copy = copy_of(file->path);
    if (*difference->message && !file->options->update && !guard_is_taken(copy.text) &&
        !plan_writes(file->plan, copy_of(task_file(file->task, file->index)).text))
        difference->has_copy = output_save(copy.text, file->stored.bytes, file->stored.size, error);
}

// A baseline without a record has only stills, as release 0.1.0 stored them.
static void note_missing(Comparison *file) {
    const StoredPicture *still = baseline_find(&file->options->baseline, task_file(file->task, 0).text);
    bool of_motion = is_motion(file->task, file->index);
    if (!of_motion || file->options->update || (still && !still->is_found))
        snprintf(file->difference.message, sizeof file->difference.message, "%s; --update stores it",
                 of_motion ? "it moves, but the baseline has no motion" : "there is no baseline");
    else if (file->task->verdict == VERDICT_SAME)
        task_warn(file->task, "it moves, but the baseline has only its first picture; --update stores the rest");
}

static void conclude(Comparison *file, Verdict verdict, Error *error) {
    if (file->task->verdict == VERDICT_SAME) file->task->verdict = file->options->update ? VERDICT_UPDATED : verdict;
    if (!file->options->update)
        note_difference(file->task, file->index, &file->difference);
    else if (guard_allows(file->baseline.text, NAMED_BY_USER, error) && output_make_folders(file->baseline.text, error))
        output_save(file->baseline.text, file->ours.bytes, file->ours.size, error);
}

static bool check_file(Comparison *file, Encoding encoding, Error *error) {
    bool missing = !disk_is_file(file->baseline.text);
    if (missing) note_missing(file);
    if (disk_read(file->path.text, &file->ours, error) && !missing &&
        disk_read(file->baseline.text, &file->stored, error))
        compare_contents(file, encoding, error);
    if (*file->difference.message && !error->kind) conclude(file, missing ? VERDICT_MISSING : VERDICT_DIFFERENT, error);
    buffer_destroy(&file->ours);
    buffer_destroy(&file->stored);
    return !error->kind;
}

static void check_stillness(Comparison *file, Error *error) {
    Path name = task_file(file->task, file->index);
    remove_if_ours(file->plan, name);
    if (!baseline_find(&file->options->baseline, name.text) || !disk_is_file(file->baseline.text)) return;
    if (file->options->update) {
        if (baseline_remove(&file->options->baseline, name.text, error)) file->task->verdict = VERDICT_UPDATED;
    } else {
        snprintf(file->difference.message, sizeof file->difference.message, "it no longer moves, as the baseline does");
        conclude(file, VERDICT_DIFFERENT, error);
    }
}

uint32_t check_file_count(const Plan *plan, const Task *task) {
    return task->file_count + (!task->job->frames && !plan_writes(plan, task_file(task, 1).text));
}

bool check_task(const CheckOptions *options, const Plan *plan, Task *task, Encoding encoding, Error *error) {
    task->verdict = VERDICT_SAME;
    for (uint32_t i = 0; i < check_file_count(plan, task) && !error->kind; i++) {
        Comparison comparison = {.options = options,
                                 .plan = plan,
                                 .task = task,
                                 .index = i,
                                 .path = task_path(task, i, plan->folder),
                                 .baseline = task_path(task, i, options->baseline.folder)};
        remove_if_ours(plan, with_suffix(task_file(task, i), DIFFERENCE_SUFFIX));
        remove_if_ours(plan, copy_of(task_file(task, i)));
        if (i < task_all_files(task))
            check_file(&comparison, encoding, error);
        else
            check_stillness(&comparison, error);
    }
    return !error->kind;
}

bool check_may_replace(const CheckOptions *options, const Plan *plan, const Task *task, uint32_t index) {
    Path path = task_path(task, index, plan->folder);
    return guard_is_taken(with_suffix(path, DIFFERENCE_SUFFIX).text) || guard_is_taken(copy_of(path).text) ||
           (is_motion(task, index) && !task->has_motion && guard_is_taken(path.text)) ||
           (options->update && guard_is_taken(task_path(task, index, options->baseline.folder).text));
}

// Two hard links are two files here, since replacing one leaves the other.
bool check_spares_baseline(const CheckOptions *options, const Plan *plan, const char *output, const char *file,
                           Error *error) {
    Path real_output, real_baseline, real_folder;
    if (!options->baseline.folder || !realpath(output, real_output.text) ||
        !realpath(options->baseline.folder, real_folder.text))
        return true;
    bool is_own = realpath(path_join(real_folder.text, file).text, real_baseline.text) &&
                  !strcmp(real_output.text, real_baseline.text);
    const char *within = path_within(real_output.text, real_folder.text);
    return !(is_own || (within && plan_writes(plan, within))) ||
           error_set(error, ERROR_REQUEST, "%s is a picture of the baseline, so it is not replaced", output);
}
