// What a batch is to do: its jobs, and this shard's share of them. Every shard works out the same plan.
#pragma once

#include "api/request/request.h"
#include "renderer/base/arena.h"
#include "renderer/base/path.h"
#include "server/batch/selection.h"

// After a still's name, for the APNG of it at other times that a check draws when it moves.
#define MOTION_SUFFIX ".motion.png"

typedef struct BatchJob {
    const char *text;    // A line of JSON, or a file's path. NULL for an orphan of the baseline.
    const char *name;    // How people know it: a file's path within the input, or JOBS.jsonl:LINE.
    size_t line;         // 0 for a file.
    const char *output;  // Relative to the output folder. NULL when it gave none.
    const char *refusal; // Why it cannot be run, or NULL.
    bool is_left_out;    // By --include or --exclude.
    bool is_mine;        // This shard has a task of it.
    uint32_t frames;     // Of a sequence of numbered files; otherwise 0.
} BatchJob;

typedef enum Outcome { OUTCOME_NONE, OUTCOME_RENDERED, OUTCOME_SKIPPED, OUTCOME_FAILED, OUTCOME_ABSENT } Outcome;
typedef enum Verdict {
    VERDICT_NONE,
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_MISSING,
    VERDICT_UPDATED,
    VERDICT_ORPHAN, // From here on, of a picture that has no job.
    VERDICT_REMOVED,
    VERDICT_KEPT,
} Verdict;

// A job, or a run of frames from a sequence, and how it went.
typedef struct Task {
    const BatchJob *job;
    uint32_t first_frame, file_count;
    bool is_postponed; // Until it is known what all jobs read.
    bool has_motion;   // One more file follows the others.
    bool is_fault;     // The machine failed it.
    Outcome outcome;
    Verdict verdict;
    float seconds;
    cJSON *notes; // NULL, or more members for its line of the report: `error`, `warnings` and so on.
} Task;

typedef struct Claim {
    const char *path;
    BatchJob *job;
} Claim;

typedef struct Plan {
    const Arguments *arguments;
    const char *input, *folder;
    unsigned shard, shards;
    const Selection *selection;
    bool is_checked;

    Files *disk;
    bool is_folder, has_refusals;
    Path prefixes[3]; // The ways in which a message may spell the folder of the inputs.
    Buffer texts;     // What the jobs' texts point into.
    Arena arena;
    LIST(BatchJob) jobs;
    LIST(Claim) claims; // Every job's files, in order of name.
    LIST(Task) tasks;
} Plan;

// Fills in a plan whose first group of fields are set. A bad job is no failure here: it has a refusal.
bool plan_make(Plan *plan, Error *error);
void plan_destroy(Plan *plan);

// The job's finished request, over a disk that has been asked for nothing yet. Thread-safe.
Request *plan_request(const Plan *plan, const BatchJob *job, Error *error);
// A task that stands for a picture of the baseline. NULL when memory runs out.
Task *plan_add_orphan(Plan *plan, const char *file);
// Whether any job, of any shard and left out or not, has this file, relative to the output folder.
bool plan_writes(const Plan *plan, const char *file);
static inline uint32_t task_all_files(const Task *task) { return task->file_count + task->has_motion; }
// One of a task's files, relative to the output folder.
Path task_file(const Task *task, uint32_t index);
// The same under some folder.
Path task_path(const Task *task, uint32_t index, const char *folder);
void task_warn(Task *task, const char *warning);
// Says whose values a shader is shown with. "" is none.
// Unless it is empty.
void task_note_text(Task *task, const char *name, const char *text);
// Adds a member to the notes, taking `value`.
void task_note(Task *task, const char *name, cJSON *value);
