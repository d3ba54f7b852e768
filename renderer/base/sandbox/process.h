// Starts and ends a helper's process, which inherits nothing from this one.
#pragma once

#include "renderer/base/error.h"

#include <sys/types.h>

typedef struct Process {
    pid_t id; // 0 once it has ended.
    int socket, lifeline;
} Process;

bool process_start(Process *process, const char *name, Error *error);
// Kills it unless it has exited already, and returns its wait status.
int process_end(Process *process);
