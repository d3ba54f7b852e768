// Starts and ends a helper's process, which inherits nothing from this one.
#pragma once

#include "renderer/base/error.h"

#include <errno.h>
#include <stdint.h>
#include <sys/queue.h>
#include <sys/types.h>
#include <sys/wait.h>

// It must not move while it runs.
typedef struct Process {
    pid_t id; // 0 once it has ended, and -1 for one that a delegate started.
    int socket, lifeline;
    int verdict; // The status that it is given, when it was killed for its memory.
    LIST_ENTRY(Process) link;
} Process;

// Wait statuses: it needs more memory than it may have; or than the other helpers have left.
enum { PROCESS_TOO_LARGE = W_EXITCODE(ENOMEM, 0), PROCESS_CROWDED_OUT = W_EXITCODE(EAGAIN, 0) };

bool process_start(Process *process, const char *name, Error *error);
// The same for the drawing process, which does not count as a helper.
bool process_start_lasting(Process *process, const char *name, Error *error);
// Kills it unless it has exited already, and returns its wait status.
int process_end(Process *process);
// The same, where the status is of no interest, and so need not be waited for.
void process_drop(Process *process);

// Call it often: while this process's helpers have more than `bytes` resident between them, it kills the largest.
void process_limit_together(uint64_t bytes);
// 0 when it cannot be told.
uint64_t process_resident_bytes(pid_t id);

// For a process that is itself confined, and has another start and end its helpers.
typedef struct ProcessDelegate {
    bool (*start)(Process *process, const char *name, Error *error);
    int (*end)(const Process *process);
} ProcessDelegate;
void process_delegate(ProcessDelegate chosen);
