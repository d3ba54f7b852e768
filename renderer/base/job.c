#include "renderer/base/job.h"

#include <stdlib.h>

void job_stop(Job *job, const Error *reason) {
    int running = ERROR_NONE;
    if (atomic_compare_exchange_strong(&job->stop, &running, (int)reason->kind)) job->error = *reason;
}

bool job_run_here(Job *job) {
    Workspace workspace = {};
    for (size_t count; !job->stop && (count = job->advance(job));)
        for (size_t task = 0; task < count && !job->stop; task++) job->run(job, task, &workspace);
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
