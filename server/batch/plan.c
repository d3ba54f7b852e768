// Reads the jobs, refuses those whose outputs clash or stray, and deals the rest out to the shards.
#include "server/batch/plan.h"

#include "api/files/folder.h"
#include "api/problem/text.h"
#include "api/request/fields.h"
#include "server/batch/report.h"
#include "server/cli/guard.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The most that an interrupted sequence has to draw again.
enum { MOST_FRAMES_IN_A_TASK = 250 };

static Request *begin_request(const Plan *plan, Error *error) {
    bool is_folder = plan->is_folder;
    Path folder = is_folder ? path_join("", plan->input) : path_folder(plan->input);
    Files *files = files_reopen_disk(plan->disk, is_folder ? "" : folder.text, folder.text);
    Request *request = files ? request_create(files) : NULL;
    files_release(files);
    bool begun = request || error_out_of_memory(error);
    if (begun && is_folder && !input_field(plan->arguments, "time"))
        begun = request_add_default(request, "find_time", "true", error);
    if (begun && is_folder) begun = request_add_default(request, "find_stage", "true", error);
    // A check has the material's picture already, and would miss a change to the shader's defaults.
    if (begun && is_folder && !plan->is_checked)
        begun = request_add_default(request, "find_material", "true", error) &&
                request_add_default(request, "find_values", "true", error);
    if (begun && plan->is_checked) begun = request_add_default(request, "all_keywords", "true", error);
    for (size_t i = 0; begun && i < plan->arguments->field_count; i++)
        begun = request_add_default(request, plan->arguments->fields[i].name, plan->arguments->fields[i].value, error);
    if (begun) return request;
    request_release(request);
    return NULL;
}

static bool add_job(Request *request, const BatchJob *job, Error *error) {
    if (!job->line) return request_add_field(request, input_field_for(job->text), job->text, error);
    cJSON *json = json_parse(job->text, strlen(job->text), "the job", error);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "output");
    return json && request_add_document(request, json, error) && input_imply_format(request, job->output, true, error);
}

static bool check_format(const Request *request, const BatchJob *job, Error *error) {
    if (job->line && !request->fields->has.format)
        return error_set(error, ERROR_REQUEST,
                         "cannot tell a format from the output's name; end it in .png, or give \"format\"");
    return request->output.encoding.frames ||
           error_set(error, ERROR_REQUEST, "mjpeg without a length never ends; give frames or duration");
}

Request *plan_request(const Plan *plan, const BatchJob *job, Error *error) {
    Request *request = begin_request(plan, error);
    if (request) request->as_stills = job->line && output_is_numbered(job->output);
    if (request && add_job(request, job, error) && request_finish(request, error) &&
        check_format(request, job, error)) {
        request->output.allows_empty = plan->is_folder;
        return request;
    }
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
    job->is_left_out = job->output && !selection_admits(plan->selection, job->output);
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
        *job = (BatchJob){.text = line,
                          .name = arena_format(&plan->arena, "%s:%zu", path_base_name(plan->input), number),
                          .line = number};
        read_output(plan, job);
    }
    return true;
}

static const char *name_within(const Plan *plan, const char *path) {
    const char *name = path + strlen(plan->input);
    return name + strspn(name, "/");
}

static bool note_file(void *context, const char *path) {
    Plan *plan = context;
    if (selection_is_job(plan->input, name_within(plan, path))) buffer_put_text(&plan->texts, path);
    return true;
}

static bool find_files(Plan *plan, Format format, Error *error) {
    disk_walk(plan->input, true, note_file, plan);
    if (plan->texts.failed) return error_out_of_memory(error);
    for (const char *path = plan->texts.bytes; path && *path; path += strlen(path) + 1) {
        const char *name = name_within(plan, path);
        *LIST_PUSH(&plan->arena, plan->jobs) =
            (BatchJob){.text = path,
                       .name = name,
                       .output = arena_format(&plan->arena, "%s.%s", name, FORMATS[format].name),
                       .is_left_out = !selection_admits(plan->selection, name)};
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
        plan->has_refusals |= job->refusal != NULL;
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

// Jobs go round the shards in turn. A sequence is first cut into a run of frames for each shard. False when
// there was nothing to deal.
static bool deal(Plan *plan) {
    uint64_t turn = 0;
    for (size_t i = 0; i < plan->jobs.count; i++) {
        BatchJob *job = &plan->jobs.items[i];
        if (job->is_left_out) continue;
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
    return turn;
}

static void find_prefixes(Plan *plan) {
    Path folder = plan->is_folder ? path_join("", plan->input) : path_join("", path_folder(plan->input).text), working;
    plan->prefixes[0] = plan->prefixes[1] = folder;
    if (!getcwd(working.text, sizeof working.text)) return;
    plan->prefixes[1] = path_join(working.text, folder.text);
    const char *within = path_within(plan->prefixes[1].text, working.text);
    if (within) plan->prefixes[2] = path_join("", within);
}

static bool make(Plan *plan, Error *error) {
    plan->is_folder = disk_is_folder(plan->input);
    find_prefixes(plan);
    // A bad flag is one error, not one for every job.
    Request *defaults = begin_request(plan, error);
    if (defaults) defaults->as_stills = true;
    bool sound = defaults && request_finish(defaults, error);
    Format format = sound ? defaults->output.encoding.format : FORMAT_PNG;
    request_release(defaults);
    if (!sound || !(plan->is_folder ? find_files(plan, format, error) : read_lines(plan, error))) return false;
    if (!plan->jobs.count)
        return error_set(error, ERROR_REQUEST, "%s has no %s", plan->input,
                         plan->is_folder ? "shaders, materials, models, prefabs or scenes" : "jobs");
    refuse_clashes(plan);
    return deal(plan) || error_set(error, ERROR_REQUEST, "--include and --exclude leave no job of %s", plan->input);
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

Task *plan_add_orphan(Plan *plan, const char *file) {
    const char *name = arena_format(&plan->arena, "%s", file);
    BatchJob *job = name ? ARENA_NEW(&plan->arena, BatchJob, 1) : NULL;
    Task *task = job ? LIST_PUSH(&plan->arena, plan->tasks) : NULL;
    if (!task) return NULL;
    *job = (BatchJob){.name = name, .output = name};
    *task = (Task){.job = job, .file_count = 1, .outcome = OUTCOME_ABSENT};
    return task;
}

bool plan_writes(const Plan *plan, const char *file) {
    return plan->claims.count &&
           bsearch(&(Claim){.path = file}, plan->claims.items, plan->claims.count, sizeof(Claim), compare_claims);
}

Path task_file(const Task *task, uint32_t index) {
    if (task->job->frames) return output_frame_path(task->job->output, task->first_frame + index);
    Path path;
    snprintf(path.text, sizeof path.text, "%s%s", task->job->output, index ? MOTION_SUFFIX : "");
    return path;
}

Path task_path(const Task *task, uint32_t index, const char *folder) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, task_file(task, index).text);
    return path;
}

void task_warn(Task *task, const char *warning) {
    if (!json_get(task->notes, "warnings")) task_note(task, "warnings", cJSON_CreateArray());
    json_add_text(json_get(task->notes, "warnings"), NULL, warning);
}

void task_note_text(Task *task, const char *name, const char *text) {
    if (!*text) return;
    if (!task->notes) task->notes = cJSON_CreateObject();
    json_add_text(task->notes, name, text);
}

void task_note(Task *task, const char *name, cJSON *value) {
    if (!task->notes) task->notes = cJSON_CreateObject();
    json_set(task->notes, name, value);
}
