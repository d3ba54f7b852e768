// A lane takes one task after another: prepare, draw, conclude. Whatever touches the disk runs off the loop.
//
// No file may be replaced until it is known that no job reads it, and only loading a job tells what it reads. So the
// lanes go through the work in rounds, and in the first a task that would replace a file is only loaded.
#include "server/batch/run.h"

#include "api/problem/problem.h"
#include "api/request/json.h"
#include "server/batch/report.h"
#include "server/batch/stamp.h"
#include "server/cli/guard.h"
#include "server/cli/output_file.h"
#include "server/cli/progress.h"
#include "server/cli/provenance.h"
#include "server/stream/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum BatchRound {
    ROUND_NEW,       // Each task is skipped, drawn to new files, or surveyed.
    ROUND_ELSEWHERE, // The other shards' jobs are surveyed, if a file that we did not write is at stake.
    ROUND_REPLACING, // The tasks that were surveyed are drawn.
    ROUND_COUNT,
} BatchRound;

typedef struct BatchRun {
    Plan *plan;
    const CheckOptions *check;
    Runner *runner;
    Path real_folder;
    struct BatchLane *lanes;
    BatchRound round;
    size_t lane_count, busy_lanes, started; // The last counts within the round.
    atomic_bool replaces_foreign;
    uint64_t files_done;
    Progress progress;
} BatchRun;

typedef struct BatchLane {
    BatchRun *batch;
    PoolCall call;
    Task *task;
    const BatchJob *job;
    bool is_postponed, surveys, draws_motion;
    Request *request;
    Stream *stream;
    StreamPiece piece;
    bool storing; // Another thread has the piece, so the stream must not be cancelled.
    Path path;
    OutputFile file;
    uint64_t start_time;
    Error error;
} BatchLane;

static void take_next(BatchLane *lane);

static void call(BatchLane *lane, void (*run)(PoolCall *call), void (*done)(PoolCall *call)) {
    lane->call = (PoolCall){.run = run, .done = done, .context = lane};
    pool_call(lane->batch->runner->pool, &lane->call);
}

static void end_task(BatchLane *lane) {
    Task *task = lane->task;
    BatchRun *batch = lane->batch;
    task->seconds = (float)(uv_hrtime() - lane->start_time) / 1e9f;
    if (lane->error.kind) {
        task->outcome = OUTCOME_FAILED;
        task->verdict = VERDICT_NONE;
        task->is_fault = command_status(&lane->error) == EXIT_FAULT;
        task_note(task, "error", problem_to_json(&lane->error, 0));
    }
    if (task->notes && lane->error.kind != ERROR_CANCELLED) {
        progress_clear(&batch->progress);
        report_print(batch->plan, task);
    }
    progress_show(&batch->progress, batch->files_done += task->file_count);
    request_release(lane->request);
    take_next(lane);
}

static void check(BatchLane *lane) {
    const BatchRun *batch = lane->batch;
    if (batch->plan->is_checked)
        check_task(batch->check, batch->plan, lane->task, lane->request->output.encoding, &lane->error);
}

// A symbolic link in the output folder may lead out of it.
static bool stays_inside(const BatchRun *batch, Path path, Error *error) {
    Path real, asked = path;
    while (*path.text && !realpath(path.text, real.text)) path = path_folder(path.text);
    return (*path.text &&
            (!strcmp(real.text, batch->real_folder.text) || path_within(real.text, batch->real_folder.text))) ||
           error_set(error, ERROR_REQUEST, "the output %s is outside the output folder", asked.text);
}

static bool open_file(BatchLane *lane, uint32_t index) {
    lane->path = task_path(lane->task, index, lane->batch->plan->folder);
    if (lane->draws_motion && !guard_allows(lane->path.text, NAMED_BY_US, &lane->error)) return false;
    return stays_inside(lane->batch, lane->path, &lane->error) && output_make_folders(lane->path.text, &lane->error) &&
           output_file_open(&lane->file, lane->path.text, &lane->error);
}

static void store_piece(PoolCall *call) {
    BatchLane *lane = call->context;
    Task *task = lane->task;
    const StreamPiece *piece = &lane->piece;
    bool is_sequence = task->job->frames;
    if (lane->file.is_open ||
        open_file(lane, is_sequence ? (uint32_t)piece->frame - task->first_frame : lane->draws_motion))
        output_file_write(&lane->file, piece->bytes, piece->size, &lane->error);
    if (!(is_sequence || piece->last) || !output_file_finish(&lane->file, &lane->error) || !piece->last) return;
    if (task->has_motion && !lane->draws_motion) return;
    stamp_save(lane->batch->plan, task, lane->request, lane->file.checksum);
    task->outcome = OUTCOME_RENDERED;
    check(lane);
}

static void on_stored(PoolCall *call) {
    BatchLane *lane = call->context;
    lane->storing = false;
    if (lane->error.kind || lane->batch->runner->signal_number)
        stream_cancel(lane->stream);
    else
        stream_release(lane->stream);
}

static void on_piece(void *context, Stream *, const StreamPiece *piece) {
    BatchLane *lane = context;
    lane->piece = *piece;
    lane->storing = true;
    call(lane, store_piece, on_stored);
}

static void on_loaded(void *context, Stream *stream, const StreamScene *loaded) {
    BatchLane *lane = context;
    const Plan *plan = lane->batch->plan;
    const Output *output = &lane->request->output;
    Task *task = lane->task;
    if (lane->draws_motion) return;
    for (size_t i = 0; i < loaded->warning_count; i++) task_warn(task, loaded->warnings[i]);
    task_note_text(task, "material", loaded->found_material);
    task_note_text(task, "holds", loaded->holds);
    task->has_motion = plan->is_checked && loaded->animated && output->speed && stream_encoding(stream)->frames == 1 &&
                       check_file_count(plan, task) > task->file_count;
}

static void draw(BatchLane *lane);

static void on_ended(void *context, Stream *, const Error *error) {
    BatchLane *lane = context;
    lane->stream = NULL;
    if (error && !lane->error.kind) lane->error = *error;
    output_file_finish(&lane->file, &lane->error);
    guard_note_reads(lane->request->files);
    lane->draws_motion = true;
    draw(lane);
}

// Starts on what the task still lacks, or ends it.
static void draw(BatchLane *lane) {
    const Task *task = lane->task;
    if (!lane->error.kind && !task->outcome && !lane->batch->runner->signal_number) {
        bool is_sequence = task->job->frames;
        const Output *output = &lane->request->output;
        StreamSettings settings = {.request = lane->request,
                                   .output = lane->draws_motion ? output_sampled(output) : *output,
                                   .timeout = common_options.timeout,
                                   .stills = is_sequence,
                                   .first_frame = task->first_frame,
                                   .frame_count = is_sequence ? task->file_count : 0};
        StreamSink sink = {.loaded = on_loaded, .piece = on_piece, .ended = on_ended, .context = lane};
        lane->stream = stream_start(lane->batch->runner->drawer, &settings, sink, &lane->error);
    }
    if (!lane->stream) end_task(lane);
}

// The request is made afresh, as a stamp that no longer holds has looked up files that it may no longer read.
static void prepare_survey(BatchLane *lane) {
    request_release(lane->request);
    lane->request = plan_request(lane->batch->plan, lane->job, &(Error){});
    lane->is_postponed = true;
    lane->surveys = lane->request;
}

// A job that cannot be loaded fails in its own turn.
static void on_surveyed(void *context, Stream *, const Error *) {
    BatchLane *lane = context;
    lane->stream = NULL;
    if (lane->surveys) guard_note_reads(lane->request->files);
    request_release(lane->request);
    take_next(lane);
}

// A check writes beside the task's files and over the baseline's, so it too must wait.
static bool may_replace(const BatchLane *lane) {
    BatchRun *batch = lane->batch;
    const CheckOptions *check = batch->check;
    bool replaces = false;
    for (uint32_t i = 0; batch->plan->is_checked && i < check_file_count(batch->plan, lane->task); i++)
        replaces |= check_may_replace(check, batch->plan, lane->task, i);
    for (uint32_t i = 0; i < lane->task->file_count; i++) {
        Path path = task_path(lane->task, i, batch->plan->folder);
        if (lane->task->outcome || !guard_is_taken(path.text)) continue;
        replaces = true;
        if (batch->plan->shards > 1 && !provenance_is_ours(path.text)) batch->replaces_foreign = true;
    }
    if (replaces && check->update) batch->replaces_foreign = true;
    return replaces;
}

static bool check_names(BatchLane *lane) {
    const Plan *plan = lane->batch->plan;
    const Task *task = lane->task;
    bool is_given = task->job->line && !task->job->frames;
    for (uint32_t i = 0; i < task->file_count; i++) {
        Path path = task_path(task, i, plan->folder);
        bool is_free = is_given || guard_allows(path.text, NAMED_BY_US, &(Error){}) || stamp_owns(plan, task, i);
        if (!guard_allows(path.text, is_free ? NAMED_BY_USER : NAMED_BY_US, &lane->error) ||
            !check_spares_baseline(lane->batch->check, plan, path.text, task_file(task, i).text, &lane->error))
            return false;
    }
    return true;
}

static void prepare(PoolCall *call) {
    BatchLane *lane = call->context;
    const Plan *plan = lane->batch->plan;
    Task *task = lane->task;
    bool is_first_round = lane->batch->round == ROUND_NEW;
    if (!task) return prepare_survey(lane);
    if (lane->job->refusal) error_set(&lane->error, ERROR_REQUEST, "%s", lane->job->refusal);
    if (lane->job->refusal || !(lane->request = plan_request(plan, lane->job, &lane->error))) return;
    if (is_first_round && stamp_holds(plan, task, lane->request)) {
        task->outcome = OUTCOME_SKIPPED;
        guard_note_reads(lane->request->files);
    }
    if (is_first_round && (task->is_postponed = may_replace(lane))) {
        if (!task->outcome) prepare_survey(lane);
        lane->is_postponed = true;
    } else if (task->outcome) {
        check(lane);
    } else if (!is_first_round) {
        check_names(lane);
    }
}

static void on_prepared(PoolCall *call) {
    BatchLane *lane = call->context;
    if (!lane->is_postponed) return draw(lane);
    StreamSettings settings = {.task = TASK_LOAD, .request = lane->request, .timeout = common_options.timeout};
    StreamSink sink = {.ended = on_surveyed, .context = lane};
    const Runner *runner = lane->batch->runner;
    if (lane->surveys && !runner->signal_number)
        lane->stream = stream_start(runner->drawer, &settings, sink, &(Error){});
    if (!lane->stream) on_surveyed(lane, NULL, NULL);
}

// Gives the lane the round's next piece of work, if there is any.
static bool find_work(BatchRun *batch, BatchLane *lane) {
    Plan *plan = batch->plan;
    *lane = (BatchLane){.batch = batch, .start_time = uv_hrtime()};
    while (batch->round == ROUND_ELSEWHERE && batch->replaces_foreign && batch->started < plan->jobs.count) {
        lane->job = &plan->jobs.items[batch->started++];
        if (!lane->job->is_mine && !lane->job->refusal) return true;
    }
    while (batch->round != ROUND_ELSEWHERE && batch->started < plan->tasks.count) {
        lane->task = &plan->tasks.items[batch->started++];
        lane->job = lane->task->job;
        if (batch->round == ROUND_NEW || lane->task->is_postponed) return true;
    }
    return false;
}

static void occupy(BatchRun *batch, BatchLane *lane) {
    if (batch->runner->signal_number || !find_work(batch, lane)) return;
    batch->busy_lanes++;
    call(lane, prepare, on_prepared);
}

static void begin_round(BatchRun *batch, BatchRound round) {
    for (; round < ROUND_COUNT && !batch->busy_lanes; round++) {
        batch->round = round;
        batch->started = 0;
        for (size_t i = 0; i < batch->lane_count; i++) occupy(batch, &batch->lanes[i]);
    }
}

static void take_next(BatchLane *lane) {
    BatchRun *batch = lane->batch;
    batch->busy_lanes--;
    occupy(batch, lane);
    begin_round(batch, batch->round + 1);
}

static void on_interrupt(void *context) {
    BatchRun *batch = context;
    for (size_t i = 0; i < batch->lane_count; i++)
        if (batch->lanes[i].stream && !batch->lanes[i].storing) stream_cancel(batch->lanes[i].stream);
}

bool batch_run(Plan *plan, const CheckOptions *check, Runner *runner, Error *error) {
    uint64_t files = 0;
    for (size_t i = 0; i < plan->tasks.count; i++) files += plan->tasks.items[i].file_count;
    BatchRun batch = {.plan = plan, .check = check, .runner = runner, .progress = progress_start("files", files)};
    if (!output_make_folders(path_join(plan->folder, STAMP_FOLDER "/stamp").text, error)) return false;
    if (!realpath(plan->folder, batch.real_folder.text))
        return error_set(error, ERROR_REQUEST, "cannot use %s: %m", plan->folder);
    output_clear_leftovers(plan->folder, NULL);
    if (check->update) output_clear_leftovers(check->baseline.folder, NULL);
    // Some lanes are always waiting for the disk or a helper program.
    unsigned lane_count = 2 * runner_workers();
    if (!runner_open(runner, lane_count, on_interrupt, &batch, error)) return false;
    BatchLane *lanes = batch.lanes = calloc(lane_count, sizeof *lanes);
    batch.lane_count = lanes ? lane_count : 0;
    begin_round(&batch, ROUND_NEW);
    runner_run(runner);
    progress_clear(&batch.progress);
    free(lanes);
    return batch.lane_count || error_out_of_memory(error);
}
