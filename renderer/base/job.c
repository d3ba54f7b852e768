#include "renderer/base/job.h"

#include <stdlib.h>

void job_time_out(Job *job, double seconds) {
    Error late = {};
    error_set(&late, ERROR_TIMEOUT, "the frame ran out of time: it took over %g seconds (--timeout)", seconds);
    job_stop(job, &late);
}

void job_stop(Job *job, const Error *reason) {
    int running = ERROR_NONE;
    if (atomic_compare_exchange_strong(&job->stop, &running, (int)reason->kind)) job->error = *reason;
}

static thread_local struct {
    void (*watch)(void *context, Job *job);
    void *context;
} watcher;

void job_watch_here(void (*watch)(void *context, Job *job), void *context) {
    watcher.watch = watch;
    watcher.context = context;
}

bool job_run_here(Job *job) {
    if (watcher.watch) watcher.watch(watcher.context, job);
    Workspace workspace = {};
    for (size_t count; !job->stop && (count = job->advance(job));)
        for (size_t task = 0; task < count && !job->stop; task++) job->run(job, task, &workspace);
    if (watcher.watch) watcher.watch(watcher.context, NULL);
    workspace_destroy(&workspace);
    return !job->stop;
}

void *workspace_reserve(Workspace *workspace, size_t size) {
    if (size > workspace->size) {
        workspace_destroy(workspace);
        size = (size + 63) & -(size_t)64;
        workspace->bytes = aligned_alloc(64, size);
        if (workspace->bytes) workspace->size = size;
    }
    return workspace->bytes;
}

void workspace_destroy(Workspace *workspace) {
    free(workspace->bytes);
    *workspace = (Workspace){};
}
