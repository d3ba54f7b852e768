// Reads the jobs, refuses those whose outputs clash or stray, and deals the rest out to the shards.
#include "server/batch/plan.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/report.h"
#include "server/cli/guard.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The most that an interrupted sequence has to draw again.
enum { MOST_FRAMES_IN_A_TASK = 250 };

static Request *begin_request(const Plan *plan, Error *error) {
    bool is_folder = plan->is_folder;
    Path folder = is_folder ? path_join("", plan->input) : path_folder(plan->input);
    Files *files = files_reopen_disk(plan->disk, is_folder ? "" : folder.text, folder.text);
    Request *request = files ? request_create(files) : NULL;
    files_release(files);
    bool begun = request || error_out_of_memory(error);
    for (size_t i = 0; begun && i < plan->arguments->field_count; i++)
        begun = request_add_default(request, plan->arguments->fields[i].name, plan->arguments->fields[i].value, error);
    if (begun) return request;
    request_release(request);
    return NULL;
}

static bool add_job(Request *request, const BatchJob *job, Error *error) {
    if (!job->line)
        return request_add_field(request, text_has_extension(job->text, "mat") ? "mat" : "shader", job->text, error);
    cJSON *json = json_parse(job->text, strlen(job->text), "the job", error);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "output");
    return json && request_add_document(request, json, error) && input_imply_format(request, job->output, true, error);
}

static bool check_format(const Request *request, const BatchJob *job, Error *error) {
    if (job->line && !json_get(request->document, "format"))
        return error_set(error, ERROR_REQUEST,
                         "cannot tell a format from the output's name; end it in .png, or give \"format\"");
    return request->output.encoding.frames ||
           error_set(error, ERROR_REQUEST, "mjpeg without a length never ends; give frames or duration");
}

Request *plan_request(const Plan *plan, const BatchJob *job, Error *error) {
    Request *request = begin_request(plan, error);
    if (request) request->as_stills = job->line && output_is_numbered(job->output);
    if (request && add_job(request, job, error) && request_finish(request, error) && check_format(request, job, error))
        return request;
    request_release(request);
    return NULL;
}

static void read_output(Plan *plan, BatchJob *job) {
    Error error = {};
    cJSON *json = json_parse(job->text, strlen(job->text), "the job", &error);
    const char *output = json_text(json, "output", "");
    Path clean = path_join("", output);
    if (!*clean.text) error_set(&error, ERROR_REQUEST, "a job must be an object with \"output\", the name of a file");
    if (path_escapes(clean.text))
        error_set(&error, ERROR_REQUEST, "the output %s is outside the output folder", output);
    if (report_owns(clean.text))
        error_set(&error, ERROR_REQUEST, "the output %s has a name that the batch itself uses", output);
    cJSON_Delete(json);
    if (*clean.text) job->output = arena_format(&plan->arena, "%s", clean.text);
    Request *sequence = !error.kind && output_is_numbered(clean.text) ? plan_request(plan, job, &error) : NULL;
    if (sequence) job->frames = sequence->output.encoding.frames;
    request_release(sequence);
    if (error.kind) job->refusal = arena_format(&plan->arena, "%s", error.message);
}

static bool read_lines(Plan *plan, Error *error) {
    if (!disk_read(plan->input, &plan->texts, error)) return false;
    guard_note_read(plan->input);
    char *rest = plan->texts.bytes;
    if (strlen(rest) != plan->texts.size)
        return error_set(error, ERROR_REQUEST, "%s is not JSON Lines: it must be UTF-8, but has a NUL byte",
                         plan->input);
    size_t number = 0;
    for (char *line; (line = strsep(&rest, "\n"));) {
        number++;
        if (!strncmp(line, "\uFEFF", 3)) line += 3;
        if (!line[strspn(line, " \t\r")]) continue;
        const char *start = line + strspn(line, " \t");
        if (!plan->jobs.count && (*start == '[' || (*start == '{' && !start[1 + strspn(start + 1, " \r")])))
            return error_set(error, ERROR_REQUEST,
                             "%s is not JSON Lines, which has one whole job on each line and no list around them",
                             plan->input);
        BatchJob *job = LIST_PUSH(&plan->arena, plan->jobs);
        *job = (BatchJob){line, number};
        read_output(plan, job);
    }
    return true;
}

static bool note_file(void *paths, const char *path) {
    if (text_has_extension(path, "shader") || text_has_extension(path, "mat")) buffer_put_text(paths, path);
    return true;
}

static bool find_files(Plan *plan, Format format, Error *error) {
    disk_walk(plan->input, true, note_file, &plan->texts);
    if (plan->texts.failed) return error_out_of_memory(error);
    for (const char *path = plan->texts.bytes; path && *path; path += strlen(path) + 1) {
        const char *within = path + strlen(plan->input);
        const char *output = arena_format(&plan->arena, "%s.%s", within + strspn(within, "/"), FORMATS[format].name);
        *LIST_PUSH(&plan->arena, plan->jobs) = (BatchJob){.text = path, .output = output};
    }
    return true;
}

static int compare_claims(const void *a, const void *b) {
    return strcmp(((const Claim *)a)->path, ((const Claim *)b)->path);
}

// Neither of two jobs with one output has the better right to it.
static void refuse_clashes(Plan *plan) {
    for (size_t i = 0; i < plan->jobs.count; i++) {
        BatchJob *job = &plan->jobs.items[i];
        if (!job->refusal && !job->frames) *LIST_PUSH(&plan->arena, plan->claims) = (Claim){job->output, job};
        for (uint32_t frame = 0; frame < job->frames; frame++) {
            const char *path = arena_format(&plan->arena, "%s", output_frame_path(job->output, frame).text);
            *LIST_PUSH(&plan->arena, plan->claims) = (Claim){path, job};
        }
    }
    if (plan->claims.count) qsort(plan->claims.items, plan->claims.count, sizeof(Claim), compare_claims);
    for (size_t i = 1; i < plan->claims.count; i++) {
        Claim *pair = &plan->claims.items[i - 1];
        for (int side = 0; side < 2 && !compare_claims(&pair[0], &pair[1]); side++)
            if (!pair[side].job->refusal)
                pair[side].job->refusal = arena_format(&plan->arena, "the job on line %zu has the same output, %s",
                                                       pair[!side].job->line, pair->path);
    }
}

// Jobs go round the shards in turn. A sequence is first cut into a run of frames for each shard.
static void deal(Plan *plan) {
    uint64_t turn = 0;
    for (size_t i = 0; i < plan->jobs.count; i++) {
        BatchJob *job = &plan->jobs.items[i];
        uint64_t files = job->frames && !job->refusal ? job->frames : 1,
                 runs = files < plan->shards ? files : plan->shards;
        uint64_t run = (plan->shard + plan->shards - turn % plan->shards) % plan->shards;
        turn += runs;
        if (!(job->is_mine = run < runs)) continue;
        for (uint64_t first = files * run / runs, end = files * (run + 1) / runs; first < end;
             first += MOST_FRAMES_IN_A_TASK) {
            uint64_t count = end - first < MOST_FRAMES_IN_A_TASK ? end - first : MOST_FRAMES_IN_A_TASK;
            *LIST_PUSH(&plan->arena, plan->tasks) =
                (Task){.job = job, .first_frame = (uint32_t)first, .file_count = (uint32_t)count};
        }
    }
}

static bool make(Plan *plan, Error *error) {
    plan->is_folder = disk_is_folder(plan->input);
    // A bad flag is one error, not one for every job.
    Request *defaults = begin_request(plan, error);
    if (defaults) defaults->as_stills = true;
    bool sound = defaults && request_finish(defaults, error);
    Format format = sound ? defaults->output.encoding.format : FORMAT_PNG;
    request_release(defaults);
    if (!sound || !(plan->is_folder ? find_files(plan, format, error) : read_lines(plan, error))) return false;
    if (!plan->jobs.count)
        return error_set(error, ERROR_REQUEST, "%s has no %s", plan->input,
                         plan->is_folder ? ".shader or .mat files" : "jobs");
    refuse_clashes(plan);
    deal(plan);
    return true;
}

bool plan_make(Plan *plan, Error *error) {
    jmp_buf escape;
    plan->arena = (Arena){.limit = SIZE_MAX / 2, .escape = &escape};
    bool made;
    if (setjmp(escape))
        made = error_out_of_memory(error);
    else
        made = (plan->disk = input_open_disk(error)) && make(plan, error);
    plan->arena.escape = NULL;
    return made;
}

void plan_destroy(Plan *plan) {
    for (size_t i = 0; i < plan->tasks.count; i++) cJSON_Delete(plan->tasks.items[i].notes);
    arena_destroy(&plan->arena);
    buffer_destroy(&plan->texts);
    files_release(plan->disk);
}

bool plan_writes(const Plan *plan, const char *file) {
    return plan->claims.count &&
           bsearch(&(Claim){.path = file}, plan->claims.items, plan->claims.count, sizeof(Claim), compare_claims);
}

Path task_file(const Task *task, uint32_t index) {
    if (task->job->frames) return output_frame_path(task->job->output, task->first_frame + index);
    Path path;
    snprintf(path.text, sizeof path.text, "%s", task->job->output);
    return path;
}

Path task_path(const Task *task, uint32_t index, const char *folder) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, task_file(task, index).text);
    return path;
}

void task_note(Task *task, const char *name, cJSON *value) {
    if (!task->notes) task->notes = cJSON_CreateObject();
    json_set(task->notes, name, value);
}
