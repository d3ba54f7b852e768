// Work that any number of threads can share. The renderer owns no threads: it offers jobs, and a pool drains them.
//
// A job is a series of phases, each of independent tasks. Whoever drives it calls `advance` with no task running,
// runs each task it announces once, in any order and on any threads, and repeats until `advance` returns 0.
// Neither call blocks, and both are meant to take about a millisecond.
#pragma once

#include "renderer/base/error.h"

#include <stdatomic.h>
#include <stddef.h>

// Memory that belongs to one thread and outlasts tasks, so that tiles stay in its cache. Start one zeroed.
typedef struct Workspace {
    void *bytes;
    size_t size;
} Workspace;

typedef struct Job Job;
struct Job {
    size_t (*advance)(Job *job);
    void (*run)(Job *job, size_t task, Workspace *workspace);
    // An ErrorKind, set through job_stop from any thread. Shader loops poll it, and the driver starts nothing more
    // once it is set, so the job's owner must be able to destroy it between any two tasks.
    atomic_int stop;
    Error error; // Why it stopped; read it once no task is running.
};

// Stops the job. Only the first call's reason is kept.
void job_stop(Job *job, const Error *reason);
// Stops it for having run longer than so many seconds.
void job_time_out(Job *job, double seconds);
// Drives a job on this thread alone. False when it stopped.
bool job_run_here(Job *job);
// From now on job_run_here, on this thread, tells `watch` of each job before it starts, and of NULL once it is over, so
// that another thread can stop it. A NULL `watch` ends that.
void job_watch_here(void (*watch)(void *context, Job *job), void *context);

// At least `size` bytes aligned to 64, holding whatever an earlier task left. NULL when memory runs out.
void *workspace_reserve(Workspace *workspace, size_t size);
void workspace_destroy(Workspace *workspace);
