// Projects: sets of files that are sent once and kept for a while, for any number of requests to name. On the loop's
// thread.
#pragma once

#include "server/preview/preview.h"

typedef struct Project Project;

// Fill in `previews`, whose settings these share, and leave the rest zeroed.
typedef struct Projects {
    const Previews *previews;
    Project *first;
    unsigned count;
} Projects;

// Keeps `files`, which have been through files_make_project, and gives the new project's id. NULL when there is no
// room.
const char *project_create(Projects *projects, Files *files, Error *error);
// NULL when there is none. A project expires once it has gone unfound for a while, and nothing uses its files.
Files *project_find(Projects *projects, const char *id);
// What already uses its files carries on.
void project_delete(Projects *projects, const char *id);
void project_delete_all(Projects *projects);
