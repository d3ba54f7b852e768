// When the process dies of a fault, says which request the faulting thread was working for.
#pragma once

#include <stdint.h>

// Writes the id of that thread's memory account here.
void blame_faults(_Atomic uint64_t *blamed);
// Lets this thread be blamed even for overflowing its stack.
void blame_watch_stack(void);
// How long after its deadline a job that has not stopped costs the process its life.
enum { BLAME_AFTER_SECONDS = 2 };
// Dies, blaming this stream.
[[noreturn]] void blame_and_exit(uint64_t stream);
