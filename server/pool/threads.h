// Threads for calls that block. A call gets an idle thread or a new one, and waits only if the system refuses that.
#pragma once

#include "server/pool/pool.h"

typedef struct Threads Threads;

// `finished` is told of each call after its `run`, on the same thread. NULL when memory or threads run out.
Threads *threads_create(void (*finished)(void *context, PoolCall *call), void *context);
void threads_run(Threads *threads, PoolCall *call);
// Waits for calls under way.
void threads_destroy(Threads *threads);
