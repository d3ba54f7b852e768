// The event loop, the pool and the drawing process for a command that runs until its work is done, or until it is
// interrupted.
#pragma once

#include "server/stream/stream.h"

typedef struct Runner {
    uv_loop_t loop;
    Pool *pool;
    Drawer *drawer;
    uv_signal_t signals[3];
    int signal_number;                // That interrupted it, or 0.
    void (*interrupt)(void *context); // Must cancel all work. A second signal ends the process at once.
    void *context;
} Runner;

// How many workers a runner has.
unsigned runner_workers(void);
// `requests` is as for pool_create.
bool runner_open(Runner *runner, unsigned requests, void (*interrupt)(void *context), void *context, Error *error);
// Runs the loop until no work is left, and closes the runner.
void runner_run(Runner *runner);
// After tidying up: if a signal interrupted the runner, dies of it, as the shell expects.
void runner_resignal(const Runner *runner);
