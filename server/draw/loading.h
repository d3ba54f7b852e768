// The part of an order that blocks: rebuilding the request, and loading it or answering a question about it.
#pragma once

#include "api/load/load.h"
#include "server/draw/borrowed.h"
#include "server/link/protocol.h"

#include <pthread.h>

typedef struct Loading {
    atomic_uint references;
    const DrawingOrder *order; // These three are needed only until it has run.
    Buffer document;           // Packed.
    MemoryAccount *account;
    atomic_int cancel;

    LoadedScene *scene; // For TASK_DRAW and TASK_LOAD.
    char *answer;       // For the tasks that give JSON.
    Error error;
    atomic_bool lacks_detail;
    Request *request;
    BorrowedFiles *files;

    pthread_mutex_t lock; // Guards the next two.
    Job *job;             // One that the loader is running, such as a small trial frame.
    double job_began;
} Loading;

// NULL when memory runs out.
Loading *loading_create(const DrawingOrder *order, Reader document, MemoryAccount *account);
void loading_run(Loading *loading);
// From another thread, every few milliseconds: holds the loader's jobs to the timeout, and to `cancel`.
void loading_supervise(Loading *loading);
// Takes NULL.
void loading_release(Loading *loading);
