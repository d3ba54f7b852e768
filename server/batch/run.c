// A lane takes one task after another: prepare, draw, conclude. Whatever touches the disk runs off the loop.
#include "server/batch/run.h"

#include "api/problem/problem.h"
#include "api/request/json.h"
#include "server/batch/report.h"
#include "server/batch/stamp.h"
#include "server/cli/output_file.h"
#include "server/cli/progress.h"
#include "server/stream/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Batch {
    Plan *plan;
    const CheckOptions *check;
    Runner *runner;
    Path real_folder;
    struct Lane *lanes;
    size_t lane_count, started;
    uint64_t files_done;
    Progress progress;
} Batch;

typedef struct Lane {
    Batch *batch;
    PoolCall call;
    Task *task;
    Request *request;
    Stream *stream;
    StreamPiece piece;
    bool storing; // Another thread has the piece, so the stream must not be cancelled.
    Path path;
    OutputFile file;
    uint64_t start_time;
    Error error;
} Lane;

static void start_task(Lane *lane);

static void call(Lane *lane, void (*run)(PoolCall *call), void (*done)(PoolCall *call)) {
    lane->call = (PoolCall){run, done, lane};
    pool_call(lane->batch->runner->pool, &lane->call);
}

static void print_remark(Lane *lane, const char *label, const char *remark) {
    Buffer text = {};
    buffer_format(&text, "%s: ", label);
    report_name_task(lane->batch->plan, lane->task, &text);
    buffer_format(&text, ": ");
    text_append_printable(&text, remark);
    progress_clear(&lane->batch->progress);
    if (!text.failed) fprintf(stderr, "%s\n", text.bytes);
    buffer_destroy(&text);
}

static void end_task(Lane *lane) {
    Task *task = lane->task;
    Batch *batch = lane->batch;
    task->seconds = (float)(uv_hrtime() - lane->start_time) / 1e9f;
    if (lane->error.kind) {
        task->outcome = OUTCOME_FAILED;
        task->verdict = VERDICT_NONE;
        task_note(task, "error", problem_to_json(&lane->error, 0));
    }
    JSON_EACH(warning, task->outcome == OUTCOME_RENDERED ? json_get(task->notes, "warnings") : NULL) {
        print_remark(lane, "warning", warning->valuestring);
    }
    const char *failure = json_text(json_get(task->notes, "error"), "detail", NULL);
    const char *difference = json_text(json_get(task->notes, "difference"), "message", NULL);
    if (failure && lane->error.kind != ERROR_CANCELLED) print_remark(lane, "error", failure);
    if (difference) print_remark(lane, "different", difference);
    progress_show(&batch->progress, batch->files_done += task->file_count);
    request_release(lane->request);
    start_task(lane);
}

static void check(Lane *lane) {
    const Batch *batch = lane->batch;
    if (batch->check->baseline)
        check_task(batch->check, batch->plan, lane->task, lane->request->output.encoding, &lane->error);
}

// A symbolic link in the output folder may lead out of it.
static bool stays_inside(const Batch *batch, Path path, Error *error) {
    Path real, asked = path;
    while (*path.text && !realpath(path.text, real.text)) path = path_folder(path.text);
    return (*path.text &&
            (!strcmp(real.text, batch->real_folder.text) || path_within(real.text, batch->real_folder.text))) ||
           error_set(error, ERROR_REQUEST, "the output %s is outside the output folder", asked.text);
}

static bool open_file(Lane *lane, uint32_t index) {
    lane->path = task_path(lane->task, index, lane->batch->plan->folder);
    return stays_inside(lane->batch, lane->path, &lane->error) && output_make_folders(lane->path.text, &lane->error) &&
           output_file_open(&lane->file, lane->path.text, &lane->error);
}

static void store_piece(PoolCall *call) {
    Lane *lane = call->context;
    Task *task = lane->task;
    const StreamPiece *piece = &lane->piece;
    bool is_sequence = task->job->frames;
    if (lane->file.is_open || open_file(lane, is_sequence ? (uint32_t)piece->frame - task->first_frame : 0))
        output_file_write(&lane->file, piece->bytes, piece->size, &lane->error);
    if (!(is_sequence || piece->last) || !output_file_finish(&lane->file, &lane->error) || !piece->last) return;
    stamp_save(lane->batch->plan, task, lane->request);
    task->outcome = OUTCOME_RENDERED;
    check(lane);
}

static void on_stored(PoolCall *call) {
    Lane *lane = call->context;
    lane->storing = false;
    if (lane->error.kind || lane->batch->runner->signal_number)
        stream_cancel(lane->stream);
    else
        stream_release(lane->stream);
}

static void on_piece(void *context, Stream *, const StreamPiece *piece) {
    Lane *lane = context;
    lane->piece = *piece;
    lane->storing = true;
    call(lane, store_piece, on_stored);
}

static void on_loaded(void *context, Stream *, const LoadedScene *loaded) {
    if (!loaded->warning_count) return;
    cJSON *warnings = cJSON_CreateArray();
    for (size_t i = 0; i < loaded->warning_count; i++) json_add_text(warnings, NULL, loaded->warnings[i]);
    task_note(((Lane *)context)->task, "warnings", warnings);
}

static void on_ended(void *context, Stream *, const Error *error) {
    Lane *lane = context;
    lane->stream = NULL;
    if (error && !lane->error.kind) lane->error = *error;
    output_file_finish(&lane->file, &lane->error);
    end_task(lane);
}

static void prepare(PoolCall *call) {
    Lane *lane = call->context;
    const Plan *plan = lane->batch->plan;
    const BatchJob *job = lane->task->job;
    if (job->refusal) error_set(&lane->error, ERROR_REQUEST, "%s", job->refusal);
    if (job->refusal || !(lane->request = plan_request(plan, job, &lane->error)) ||
        !stamp_holds(plan, lane->task, lane->request))
        return;
    lane->task->outcome = OUTCOME_SKIPPED;
    check(lane);
}

static void on_prepared(PoolCall *call) {
    Lane *lane = call->context;
    const Task *task = lane->task;
    if (!lane->error.kind && !task->outcome && !lane->batch->runner->signal_number) {
        bool is_sequence = task->job->frames;
        StreamSettings settings = {.request = lane->request,
                                   .output = lane->request->output,
                                   .timeout = common_options.timeout,
                                   .stills = is_sequence,
                                   .first_frame = task->first_frame,
                                   .frame_count = is_sequence ? task->file_count : 0};
        StreamSink sink = {.loaded = on_loaded, .piece = on_piece, .ended = on_ended, .context = lane};
        lane->stream = stream_start(lane->batch->runner->pool, &settings, sink, &lane->error);
    }
    if (!lane->stream) end_task(lane);
}

static void start_task(Lane *lane) {
    Batch *batch = lane->batch;
    if (batch->started == batch->plan->tasks.count || batch->runner->signal_number) return;
    *lane = (Lane){batch, .task = &batch->plan->tasks.items[batch->started++], .start_time = uv_hrtime()};
    call(lane, prepare, on_prepared);
}

static void on_interrupt(void *context) {
    Batch *batch = context;
    for (size_t i = 0; i < batch->lane_count; i++)
        if (batch->lanes[i].stream && !batch->lanes[i].storing) stream_cancel(batch->lanes[i].stream);
}

bool batch_run(Plan *plan, const CheckOptions *check, Runner *runner, Error *error) {
    uint64_t files = 0;
    for (size_t i = 0; i < plan->tasks.count; i++) files += plan->tasks.items[i].file_count;
    Batch batch = {plan, check, runner, .progress = progress_start("files", files)};
    if (!output_make_folders(path_join(plan->folder, STAMP_FOLDER "/stamp").text, error)) return false;
    if (!realpath(plan->folder, batch.real_folder.text))
        return error_set(error, ERROR_REQUEST, "cannot use %s: %m", plan->folder);
    if (!runner_open(runner, on_interrupt, &batch, error)) return false;
    // Some lanes are always waiting for the disk or a helper program.
    size_t lane_count = 2 * (size_t)pool_workers(runner->pool);
    Lane *lanes = batch.lanes = calloc(lane_count, sizeof *lanes);
    batch.lane_count = lanes ? lane_count : 0;
    for (size_t i = 0; lanes && i < lane_count; i++) {
        lanes[i].batch = &batch;
        start_task(&lanes[i]);
    }
    runner_run(runner);
    progress_clear(&batch.progress);
    free(lanes);
    return batch.lane_count || error_out_of_memory(error);
}
