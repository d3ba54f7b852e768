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

typedef struct Difference {
    char message[sizeof(Error){}.message + 64]; // Empty when there is none.
    size_t pixels;
    int largest;
    bool has_image;
} Difference;

static int distance(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    // A pixel that is transparent in both has no colour to compare.
    for (int channel = 0; channel < 4 && (a[3] || b[3]); channel++)
        if (abs(a[channel] - b[channel]) > largest) largest = abs(a[channel] - b[channel]);
    return largest;
}

// Turns `ours` into the difference image: a pale grey copy, with what differs in red, the stronger for more.
static void compare_frame(Frames *ours, const Frames *stored, double tolerance, Difference *difference) {
    uint8_t *pixel = (uint8_t *)ours->pixels.bytes;
    for (size_t at = 0; at < ours->pixels.size; at += 4, pixel += 4) {
        int apart = distance(pixel, (const uint8_t *)stored->pixels.bytes + at);
        uint8_t grey = (uint8_t)(190 + (pixel[0] + 2 * pixel[1] + pixel[2]) / 16),
                pale = (uint8_t)(apart < 32 ? 128 - 4 * apart : 0);
        if (apart > difference->largest) difference->largest = apart;
        difference->pixels += apart > tolerance;
        memcpy(pixel, apart > tolerance ? (uint8_t[]){255, pale, pale, 255} : (uint8_t[]){grey, grey, grey, 255}, 4);
    }
}

static bool save_image(const Frames *frames, const char *path, Error *error) {
    Encoding still = {
        .format = FORMAT_PNG, .width = frames->width, .height = frames->height, .frames = 1, .fps = 1, .quality = 100};
    Buffer png = {};
    bool saved = encode_frame(&still, 0, (const uint8_t *)frames->pixels.bytes, &png, error) &&
                 output_save(path, png.bytes, png.size, error);
    buffer_destroy(&png);
    return saved;
}

// Stops at the first frame that differs.
static bool compare_files(Frames *ours, Frames *stored, const CheckOptions *options, const char *image_path,
                          Difference *difference, Error *error) {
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
        } else {
            compare_frame(ours, stored, options->tolerance, difference);
            if (!difference->pixels) continue;
            snprintf(message, room, "%zu pixels of frame %u differ, by up to %d", difference->pixels, frame,
                     difference->largest);
            difference->has_image =
                !options->update && !guard_is_taken(image_path) && save_image(ours, image_path, error);
        }
    }
    return !error->kind;
}

static void note_difference(Task *task, uint32_t index, const Difference *difference) {
    if (json_get(task->notes, "difference")) return;
    Path file = task_file(task, index);
    cJSON *note = cJSON_CreateObject();
    json_add_text(note, "file", file.text);
    json_add_text(note, "message", difference->message);
    if (difference->has_image) {
        cJSON_AddNumberToObject(note, "pixels", (double)difference->pixels);
        cJSON_AddNumberToObject(note, "largest", difference->largest);
        Path image;
        snprintf(image.text, sizeof image.text, "%s" DIFFERENCE_SUFFIX, file.text);
        json_add_text(note, "image", image.text);
    }
    task_note(task, "difference", note);
}

static Path difference_path(const Plan *plan, const Task *task, uint32_t index) {
    Path image;
    snprintf(image.text, sizeof image.text, "%s" DIFFERENCE_SUFFIX, task_path(task, index, plan->folder).text);
    return image;
}

static bool check_file(const CheckOptions *options, const Plan *plan, Task *task, uint32_t index, Encoding encoding,
                       Error *error) {
    Path path = task_path(task, index, plan->folder), baseline = task_path(task, index, options->baseline);
    Path image = difference_path(plan, task, index);
    if (guard_allows(image.text, NAMED_BY_US, &(Error){})) unlink(image.text);
    Buffer ours = {}, stored = {};
    Difference difference = {};
    bool missing = !disk_is_file(baseline.text);
    if (missing) snprintf(difference.message, sizeof difference.message, "there is no baseline; --update stores one");
    if (disk_read(path.text, &ours, error) && !missing && disk_read(baseline.text, &stored, error) &&
        (ours.size != stored.size || memcmp(ours.bytes, stored.bytes, ours.size) != 0)) {
        Frames our_frames = {{path.text, ours.bytes, ours.size}, encoding};
        Frames stored_frames = {{baseline.text, stored.bytes, stored.size}, encoding};
        compare_files(&our_frames, &stored_frames, options, image.text, &difference, error);
        frames_destroy(&our_frames);
        frames_destroy(&stored_frames);
    }
    if (*difference.message && !error->kind) {
        task->verdict = options->update ? VERDICT_UPDATED : missing ? VERDICT_MISSING : VERDICT_DIFFERENT;
        if (!options->update)
            note_difference(task, index, &difference);
        else if (guard_allows(baseline.text, NAMED_BY_USER, error) && output_make_folders(baseline.text, error))
            output_save(baseline.text, ours.bytes, ours.size, error);
    }
    buffer_destroy(&ours);
    buffer_destroy(&stored);
    return !error->kind;
}

bool check_task(const CheckOptions *options, const Plan *plan, Task *task, Encoding encoding, Error *error) {
    task->verdict = VERDICT_SAME;
    for (uint32_t i = 0; i < task->file_count; i++)
        if (!check_file(options, plan, task, i, encoding, error)) return false;
    return true;
}

bool check_may_replace(const CheckOptions *options, const Plan *plan, const Task *task, uint32_t index) {
    return guard_is_taken(difference_path(plan, task, index).text) ||
           (options->update && guard_is_taken(task_path(task, index, options->baseline).text));
}

// Two hard links are two files here, since replacing one leaves the other.
bool check_spares_baseline(const CheckOptions *options, const Plan *plan, const char *output, const char *file,
                           Error *error) {
    Path real_output, real_baseline, real_folder;
    if (!options->baseline || !realpath(output, real_output.text) || !realpath(options->baseline, real_folder.text))
        return true;
    bool is_own = realpath(path_join(real_folder.text, file).text, real_baseline.text) &&
                  !strcmp(real_output.text, real_baseline.text);
    const char *within = path_within(real_output.text, real_folder.text);
    return !(is_own || (within && plan_writes(plan, within))) ||
           error_set(error, ERROR_REQUEST, "%s is a picture of the baseline, so it is not replaced", output);
}
