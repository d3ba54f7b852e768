// Bounds how many threads have helpers at once, so that under load a helper is not starved into its deadline.
// A thread that has a turn may start more helpers without waiting, since it may need several to finish.
#pragma once

#include "renderer/base/error.h"

#include <pthread.h>

// One helper's share in its thread's turn.
typedef struct Turn {
    pthread_t thread;
    struct Turn *next;
} Turn;

// Waits for up to --max-child-seconds, then fails with ERROR_BUSY.
bool turn_take(Turn *turn, Error *error);
// From any thread.
void turn_give_back(Turn *turn);
