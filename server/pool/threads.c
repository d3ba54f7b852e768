// Threads for calls that block, made on demand and kept for the next call.
#include "server/pool/threads.h"

#include <stdlib.h>

enum { STACK_BYTES = 4 << 20 };

typedef struct Thread {
    Threads *threads;
    uv_thread_t id;
    uv_cond_t wake;
    PoolCall *call;
    struct Thread *next, *next_idle;
} Thread;

struct Threads {
    void (*finished)(void *context, PoolCall *call);
    void *context;
    uv_mutex_t lock;
    Thread *all;
    Thread *idle; // A stack, so that a light load stays on one warm thread.
    PoolCall *backlog;
    bool closing;
};

static void serve_calls(void *argument) {
    Thread *thread = argument;
    Threads *threads = thread->threads;
    uv_mutex_lock(&threads->lock);
    for (;;) {
        while (!thread->call && !threads->closing) uv_cond_wait(&thread->wake, &threads->lock);
        PoolCall *call = thread->call;
        if (!call) break;
        uv_mutex_unlock(&threads->lock);
        call->run(call);

        // Idle before reporting, so that a call made in answer finds this thread.
        uv_mutex_lock(&threads->lock);
        if ((thread->call = threads->backlog)) {
            threads->backlog = thread->call->next;
        } else {
            thread->next_idle = threads->idle;
            threads->idle = thread;
        }
        uv_mutex_unlock(&threads->lock);
        threads->finished(threads->context, call);
        uv_mutex_lock(&threads->lock);
    }
    uv_mutex_unlock(&threads->lock);
}

static void add_idle_thread(Threads *threads) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return;
    *thread = (Thread){.threads = threads, .next = threads->all, .next_idle = threads->idle};
    uv_cond_init(&thread->wake);
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    if (uv_thread_create_ex(&thread->id, &options, serve_calls, thread) == 0) {
        threads->all = threads->idle = thread;
    } else {
        uv_cond_destroy(&thread->wake);
        free(thread);
    }
}

Threads *threads_create(void (*finished)(void *context, PoolCall *call), void *context) {
    Threads *threads = malloc(sizeof *threads);
    if (!threads) return nullptr;
    *threads = (Threads){.finished = finished, .context = context};
    uv_mutex_init(&threads->lock);
    add_idle_thread(threads);
    if (threads->all) return threads;
    threads_destroy(threads);
    return nullptr;
}

void threads_run(Threads *threads, PoolCall *call) {
    call->next = nullptr;
    uv_mutex_lock(&threads->lock);
    if (!threads->idle) add_idle_thread(threads);
    Thread *thread = threads->idle;
    if (thread) {
        threads->idle = thread->next_idle;
        thread->call = call;
    } else {
        PoolCall **last = &threads->backlog;
        while (*last) last = &(*last)->next;
        *last = call;
    }
    uv_mutex_unlock(&threads->lock);
    if (thread) uv_cond_signal(&thread->wake);
}

void threads_destroy(Threads *threads) {
    uv_mutex_lock(&threads->lock);
    threads->closing = true;
    uv_mutex_unlock(&threads->lock);
    for (Thread *thread = threads->all, *next; thread; thread = next) {
        next = thread->next;
        uv_cond_signal(&thread->wake);
        uv_thread_join(&thread->id);
        uv_cond_destroy(&thread->wake);
        free(thread);
    }
    uv_mutex_destroy(&threads->lock);
    free(threads);
}
