// What a batch is to do: its jobs, and this shard's share of them. Every shard works out the same plan.
#pragma once

#include "api/request/request.h"
#include "renderer/base/arena.h"
#include "renderer/base/path.h"
#include "server/cli/options.h"

typedef struct BatchJob {
    const char *text;    // A line of JSON, or the path of a .shader or .mat.
    size_t line;         // 0 for a file.
    const char *output;  // Relative to the output folder. NULL when it gave none.
    const char *refusal; // Why it cannot be run, or NULL.
    bool is_mine;        // This shard has a task of it.
    uint32_t frames;     // Of a sequence of numbered files; otherwise 0.
} BatchJob;

typedef enum Outcome { OUTCOME_NONE, OUTCOME_RENDERED, OUTCOME_SKIPPED, OUTCOME_FAILED } Outcome;
typedef enum Verdict { VERDICT_NONE, VERDICT_SAME, VERDICT_DIFFERENT, VERDICT_MISSING, VERDICT_UPDATED } Verdict;

// A job, or a run of frames from a sequence, and how it went.
typedef struct Task {
    const BatchJob *job;
    uint32_t first_frame, file_count;
    bool is_postponed; // Until it is known what all jobs read.
    Outcome outcome;
    Verdict verdict;
    float seconds;
    cJSON *notes; // NULL, or more members for its line of the report: `error`, `warnings`, `difference`.
} Task;

typedef struct Claim {
    const char *path;
    BatchJob *job;
} Claim;

typedef struct Plan {
    const Arguments *arguments;
    const char *input, *folder;
    unsigned shard, shards;

    Files *disk;
    bool is_folder;
    Buffer texts; // What the jobs' texts point into.
    Arena arena;
    LIST(BatchJob) jobs;
    LIST(Claim) claims; // Every job's files, in order of name.
    LIST(Task) tasks;
} Plan;

// Fills in a plan whose first five fields are set. A bad job is no failure here: it has a refusal.
bool plan_make(Plan *plan, Error *error);
void plan_destroy(Plan *plan);

// The job's finished request, over a disk that has been asked for nothing yet. Thread-safe.
Request *plan_request(const Plan *plan, const BatchJob *job, Error *error);
// Whether any job has this file, relative to the output folder.
bool plan_writes(const Plan *plan, const char *file);
// One of a task's files, relative to the output folder.
Path task_file(const Task *task, uint32_t index);
// The same under some folder.
Path task_path(const Task *task, uint32_t index, const char *folder);
// Adds a member to the notes, taking `value`.
void task_note(Task *task, const char *name, cJSON *value);
