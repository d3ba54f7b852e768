// A project stays in the list until nothing uses its files, deleted or not, so that their memory is accounted for.
#include "server/preview/project.h"

#include "renderer/base/limits.h"

#include <stdlib.h>

enum { DELETED_MILLISECONDS = 250 };

struct Project {
    Projects *projects;
    Project *next;
    char id[PREVIEW_ID_SIZE];
    Files *files;
    uint64_t memory;
    bool deleted;
    uv_timer_t expiry;
};

static void free_when_closed(uv_handle_t *timer) { free(timer->data); }

static void destroy(Project *project) {
    Projects *projects = project->projects;
    Project **link = &projects->first;
    while (*link != project) link = &(*link)->next;
    *link = project->next;
    projects->count--;
    files_release(project->files);
    budget_release(projects->previews->budget, &project->memory);
    uv_close((uv_handle_t *)&project->expiry, free_when_closed);
}

static void expire(uv_timer_t *timer) {
    Project *project = timer->data;
    if (!files_are_shared(project->files)) destroy(project);
}

static void touch(Project *project) {
    uint64_t milliseconds = (uint64_t)(project->projects->previews->idle_seconds * 1000) + 1;
    uv_timer_start(&project->expiry, expire, milliseconds, milliseconds);
}

const char *project_create(Projects *projects, Files *files, Error *error) {
    const Previews *previews = projects->previews;
    if (!limit_check(&limits.projects, projects->count + 1, ERROR_BUSY, "the server is busy", error)) return NULL;
    // What its bundles unpack to is counted by the cache, for as long as it is held.
    Project *project = calloc(1, sizeof *project);
    if (!project || !budget_hold(previews->budget, &project->memory, files_size(files), error)) {
        error_out_of_memory(error);
        free(project);
        return NULL;
    }
    project->projects = projects;
    project->files = files_retain(files);
    project->next = projects->first;
    projects->first = project;
    projects->count++;
    preview_make_id(previews, project->id);
    uv_timer_init(pool_loop(previews->pool), &project->expiry);
    project->expiry.data = project;
    touch(project);
    return project->id;
}

static Project *find(Projects *projects, const char *id) {
    Project *project = projects->first;
    while (project && (project->deleted || !preview_id_matches(project->id, id))) project = project->next;
    return project;
}

Files *project_find(Projects *projects, const char *id) {
    Project *project = find(projects, id);
    if (project) touch(project);
    return project ? project->files : NULL;
}

void project_delete(Projects *projects, const char *id) {
    Project *project = find(projects, id);
    if (!project) return;
    project->deleted = true;
    uv_timer_start(&project->expiry, expire, 0, DELETED_MILLISECONDS);
}

void project_delete_all(Projects *projects) {
    while (projects->first) destroy(projects->first);
}
