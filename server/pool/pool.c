// The scheduler. A worker takes the lock once a slice, to pick the flow with the least virtual time, and within the
// slice claims tasks with one atomic add each. The last worker to leave a phase advances the job.
//
// A flow's virtual time grows by the time spent on it, and starts HEAD_START behind the pool's clock. The clock follows
// the flow that is furthest behind, and also creeps forward by itself, so a flood of new flows cannot hold it still.
//
// That alone would run a crowd of like requests side by side, so that all held memory and all finished late. So a flow
// is ranked from the start by where it expects to end, its turn, and keeps that rank until it gets there.
#include "server/pool/pool.h"

#include "server/pool/quota.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum : int64_t {
    MILLISECOND = 1000000,
    SLICE = MILLISECOND,
    HEAD_START = 40 * MILLISECOND,
    LONGEST_TURN = 30 * MILLISECOND,
    OVERRUN = 20 * MILLISECOND,   // A task this old no longer counts against the number of workers.
    PATIENCE = 100 * MILLISECOND, // A longer work gets all the workers, as its timeout assumes.
    WATCH_MILLISECONDS = 10,
    MOST_WORKERS = 760, // libuv has at most 1024 threads, and starts them all at once.
    MOST_REQUESTS = 256,
    STACK_BYTES = 2 << 20, // A kernel may use half.
};

typedef struct PoolWorker {
    Pool *pool;
    Workspace workspace;
    bool spare, overrunning;
    uint64_t busy_since; // 0 between slices.
    uv_work_t request;
    struct PoolWorker *next;
} PoolWorker;

struct Pool {
    uv_loop_t *loop;
    uv_loop_t workers_loop; // The workers' endless requests belong here, so that they do not keep `loop` alive.
    uv_work_t first_use;
    // An eventfd. With uv_async, the loop spins and yields whenever it wakes before the sender has returned.
    int finished_event;
    uv_poll_t finished_signal;
    uv_timer_t watchdog;
    unsigned worker_count, outstanding, open_handles;

    uv_mutex_t lock; // Guards what follows, and the pool's fields in each work and flow.
    uv_cond_t wake;
    PoolWorker *workers;
    PoolWork *queue, *finished_works;
    unsigned flows, running, overrunning, idle, spares;
    int64_t clock;
    bool closing;
};

static bool can_use_worker(const Pool *pool, const PoolWork *work) {
    // Past the number of workers, a thread goes only to a flow that has none.
    if (pool->running >= pool->worker_count && work->flow->running) return false;
    if (!work->state.running) return true;
    return !work->state.advancing && !work->job->stop && work->state.claimed < work->state.tasks;
}

static int64_t rank(const PoolFlow *flow) { return flow->virtual_time > flow->turn ? flow->virtual_time : flow->turn; }

// Workers that each keep to a work of their own wait at no phase's end, and find its data in their own caches.
static bool goes_before(const PoolWork *work, const PoolWork *other, const PoolWork *own) {
    if (work->flow != other->flow) return rank(work->flow) < rank(other->flow);
    bool is_patient = work->flow->is_patient && work->state.elapsed < PATIENCE && other->state.elapsed < PATIENCE;
    if (is_patient && !work->state.running != !other->state.running) return !work->state.running;
    if (is_patient && (work == own || other == own)) return work == own;
    return work->order < other->order;
}

// `own` is what the worker ran last, which may have ended.
static PoolWork *pick(const Pool *pool, const PoolWork *own) {
    if (pool->running - pool->overrunning >= pool->worker_count) return NULL;
    PoolWork *best = NULL;
    for (PoolWork *work = pool->queue; work; work = work->state.next)
        if (can_use_worker(pool, work) && (!best || goes_before(work, best, own))) best = work;
    return best;
}

static void charge(Pool *pool, PoolWork *work, int64_t spent) {
    *(work->state.in_sequel ? &work->sequel_seconds : &work->seconds) += (double)spent * 1e-9;
    work->flow->virtual_time += spent;
    int64_t least = INT64_MAX;
    for (PoolWork *other = pool->queue; other; other = other->state.next)
        if (other->flow->virtual_time < least) least = other->flow->virtual_time;
    pool->clock += spent / (2 * pool->flows);
    if (pool->clock < least) pool->clock = least;
}

static void append(PoolWork **list, PoolWork *work) {
    while (*list) list = &(*list)->state.next;
    work->state.next = NULL;
    *list = work;
}

// Best called without the lock, which the loop wants as soon as it wakes.
static void wake_loop(const Pool *pool) { eventfd_write(pool->finished_event, 1); }

// Returns whether the loop must be woken to hear of it.
static bool finish_if_over(Pool *pool, PoolWork *work) {
    if (work->state.running || !(work->state.ended || work->job->stop)) return false;
    if (work->sequel && !work->state.in_sequel && !work->job->stop) {
        work->job = work->sequel;
        work->state.in_sequel = true;
        work->state.ended = false;
        return false;
    }
    PoolWork **link = &pool->queue;
    while (*link != work) link = &(*link)->state.next;
    *link = work->state.next;
    work->state.queued = false;
    if (!--work->flow->works) pool->flows--;
    append(&pool->finished_works, work);
    return pool->finished_works == work;
}

static void run_tasks(PoolWork *work, size_t tasks, Workspace *workspace, uint64_t until) {
    Job *job = work->job;
    do {
        size_t task = atomic_fetch_add_explicit(&work->state.claimed, 1, memory_order_relaxed);
        if (task >= tasks) break;
        job->run(job, task, workspace);
    } while (!job->stop && uv_hrtime() < until);
}

// Called with the lock, which it lets go while it works.
static void run_slice(PoolWorker *worker, PoolWork *work) {
    Pool *pool = worker->pool;
    uint64_t start = worker->busy_since = uv_hrtime();
    size_t tasks = work->state.tasks;
    bool advancing = work->state.advancing = !work->state.running && work->state.claimed >= tasks;
    if (!work->state.running++) work->state.running_since = start;
    work->flow->running++;
    pool->running++;
    bool more = pool->idle && pick(pool, NULL);
    uv_mutex_unlock(&pool->lock);
    if (more) uv_cond_signal(&pool->wake);

    memory_enter(work->flow->account);
    if (advancing) tasks = work->job->advance(work->job);
    if (!advancing) run_tasks(work, tasks, &worker->workspace, start + SLICE);
    memory_enter(NULL);

    uint64_t end = uv_hrtime();
    uv_mutex_lock(&pool->lock);
    if (advancing) {
        work->state.tasks = tasks;
        work->state.claimed = 0;
        work->state.advancing = false;
        work->state.ended = !tasks;
        // Workers otherwise wake one another in turn, which is slow for many.
        if (pool->idle > 1 && tasks > pool->idle) uv_cond_broadcast(&pool->wake);
    }
    if (!--work->state.running) work->state.elapsed += uv_hrtime() - work->state.running_since;
    work->flow->running--;
    pool->running--;
    pool->overrunning -= worker->overrunning;
    worker->overrunning = false;
    worker->busy_since = 0;
    charge(pool, work, (int64_t)(end - start));
    if (!finish_if_over(pool, work)) return;
    uv_mutex_unlock(&pool->lock);
    wake_loop(pool);
    uv_mutex_lock(&pool->lock);
}

// A spare leaves as soon as it is not needed.
static void drain(PoolWorker *worker) {
    Pool *pool = worker->pool;
    uv_mutex_lock(&pool->lock);
    for (PoolWork *work = NULL; !pool->closing && !(worker->spare && pool->idle);) {
        work = pick(pool, work);
        if (work) {
            run_slice(worker, work);
        } else if (worker->spare) {
            break;
        } else {
            pool->idle++;
            uv_cond_wait(&pool->wake, &pool->lock);
            pool->idle--;
        }
    }
    pool->spares -= worker->spare;
    PoolWorker **link = &pool->workers;
    while (*link != worker) link = &(*link)->next;
    *link = worker->next;
    uv_mutex_unlock(&pool->lock);
    uv_cond_signal(&pool->wake);
    workspace_destroy(&worker->workspace);
}

static void run_worker(uv_work_t *request) { drain(request->data); }
static void free_worker(uv_work_t *request, int) { free(request->data); }

static PoolWorker *add_worker(Pool *pool, bool spare) {
    PoolWorker *worker = malloc(sizeof *worker);
    if (!worker) return NULL;
    *worker = (PoolWorker){.pool = pool, .spare = spare, .next = pool->workers, .request.data = worker};
    pool->spares += spare;
    return pool->workers = worker;
}

// Finds a thread for waiting work, and lets the lock go.
static void rouse_and_unlock(Pool *pool) {
    bool waiting = pick(pool, NULL);
    PoolWorker *spare = waiting && !pool->idle && pool->spares < pool->overrunning ? add_worker(pool, true) : NULL;
    uv_mutex_unlock(&pool->lock);
    if (spare) uv_queue_work(pool->loop, &spare->request, run_worker, free_worker);
    if (waiting) uv_cond_signal(&pool->wake);
}

static void check_deadline(PoolWork *work, uint64_t now) {
    if (!work->timeout || !work->state.running || work->state.in_sequel) return;
    double past = (double)(work->state.elapsed + now - work->state.running_since) * 1e-9 - work->timeout;
    if (past < 0) return;
    job_time_out(work->job, work->timeout);
    if (work->overdue) work->overdue(work, past);
}

static void watch(uv_timer_t *timer) {
    Pool *pool = timer->data;
    uv_mutex_lock(&pool->lock);
    uint64_t now = uv_hrtime();
    for (PoolWorker *worker = pool->workers; worker; worker = worker->next) {
        if (!worker->busy_since || worker->overrunning || now - worker->busy_since < OVERRUN) continue;
        worker->overrunning = true;
        pool->overrunning++;
    }
    for (PoolWork *work = pool->queue; work; work = work->state.next) check_deadline(work, now);
    if (!pool->queue) uv_timer_stop(timer);
    rouse_and_unlock(pool);
}

static void hold_loop(Pool *pool) {
    if (!pool->outstanding++) uv_ref((uv_handle_t *)&pool->finished_signal);
}

static void release_loop(Pool *pool) {
    if (!--pool->outstanding) uv_unref((uv_handle_t *)&pool->finished_signal);
}

static void report_finished(uv_poll_t *signal, int, int) {
    Pool *pool = signal->data;
    eventfd_read(pool->finished_event, &(eventfd_t){});
    uv_mutex_lock(&pool->lock);
    PoolWork *works = pool->finished_works;
    pool->finished_works = NULL;
    uv_mutex_unlock(&pool->lock);
    for (PoolWork *work; (work = works);) {
        works = work->state.next;
        release_loop(pool);
        work->done(work);
    }
}

void pool_submit(Pool *pool, PoolWork *work) {
    hold_loop(pool);
    if (!uv_is_active((uv_handle_t *)&pool->watchdog))
        uv_timer_start(&pool->watchdog, watch, WATCH_MILLISECONDS, WATCH_MILLISECONDS);
    work->state = (typeof(work->state)){.queued = true};
    work->seconds = work->sequel_seconds = 0;
    uv_mutex_lock(&pool->lock);
    PoolFlow *flow = work->flow;
    if (!flow->works++) {
        pool->flows++;
        double expected = 2e9 * flow->expected; // Twice over, since it is a rough guess.
        if (flow->virtual_time < pool->clock - HEAD_START) flow->virtual_time = pool->clock - HEAD_START;
        flow->turn = flow->virtual_time + (int64_t)(expected < LONGEST_TURN ? expected : LONGEST_TURN);
    }
    append(&pool->queue, work);
    if (finish_if_over(pool, work)) wake_loop(pool);
    rouse_and_unlock(pool);
}

void pool_stop(Pool *pool, PoolWork *work, const Error *reason) {
    uv_mutex_lock(&pool->lock);
    if (work->state.queued) {
        job_stop(work->job, reason);
        if (finish_if_over(pool, work)) wake_loop(pool);
    }
    uv_mutex_unlock(&pool->lock);
}

static void run_call(uv_work_t *request) { ((PoolCall *)request->data)->run(request->data); }
static void end_call(uv_work_t *request, int) { ((PoolCall *)request->data)->done(request->data); }

void pool_call(Pool *pool, PoolCall *call) {
    call->request.data = call;
    uv_queue_work(pool->loop, &call->request, run_call, end_call);
}

unsigned pool_choose_workers(uint64_t wanted) {
    if (!wanted) {
        uint64_t cores = uv_available_parallelism(), quota = quota_cores(OWN_CGROUPS);
        wanted = quota && quota < cores ? quota : cores;
    }
    return wanted < MOST_WORKERS ? wanted : MOST_WORKERS;
}

static void do_nothing(uv_work_t *) {}

// libuv starts all its threads at first use. It takes their number from a variable, and their stacks from the limit.
static void start_threads(Pool *pool, unsigned count) {
    char size[16];
    snprintf(size, sizeof size, "%u", count);
    setenv("UV_THREADPOOL_SIZE", size, true);
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    setrlimit(RLIMIT_STACK, &(struct rlimit){.rlim_cur = STACK_BYTES, .rlim_max = stack.rlim_max});
    uv_queue_work(&pool->workers_loop, &pool->first_use, do_nothing, NULL);
    setrlimit(RLIMIT_STACK, &stack);
}

static bool start_workers(Pool *pool, unsigned requests) {
    start_threads(pool, pool->worker_count + requests + 1); // One is left for housekeeping.
    for (unsigned i = 0; i < pool->worker_count; i++) {
        uv_mutex_lock(&pool->lock);
        PoolWorker *worker = add_worker(pool, false);
        uv_mutex_unlock(&pool->lock);
        if (!worker) return false;
        uv_queue_work(&pool->workers_loop, &worker->request, run_worker, free_worker);
    }
    return true;
}

Pool *pool_create(uv_loop_t *loop, unsigned workers, uint64_t requests, Error *error) {
    Pool *pool = calloc(1, sizeof *pool);
    int event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (!pool || event < 0 || uv_loop_init(&pool->workers_loop)) {
        if (event >= 0) close(event);
        free(pool);
        error_out_of_memory(error);
        return NULL;
    }
    pool->loop = loop;
    pool->worker_count = workers;
    pool->clock = HEAD_START;
    uv_mutex_init(&pool->lock);
    uv_cond_init(&pool->wake);
    uv_poll_init(loop, &pool->finished_signal, pool->finished_event = event);
    uv_poll_start(&pool->finished_signal, UV_READABLE, report_finished);
    uv_timer_init(loop, &pool->watchdog);
    uv_unref((uv_handle_t *)&pool->finished_signal);
    uv_unref((uv_handle_t *)&pool->watchdog);
    pool->finished_signal.data = pool->watchdog.data = pool;
    pool->open_handles = 2;
    if (start_workers(pool, requests < MOST_REQUESTS ? (unsigned)requests : MOST_REQUESTS)) return pool;
    pool_destroy(pool);
    error_set(error, ERROR_INTERNAL, "cannot start the worker threads");
    return NULL;
}

static void free_when_closed(uv_handle_t *handle) {
    Pool *pool = handle->data;
    if (!--pool->open_handles) free(pool);
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    uv_mutex_lock(&pool->lock);
    pool->closing = true;
    uv_mutex_unlock(&pool->lock);
    uv_cond_broadcast(&pool->wake);
    uv_run(&pool->workers_loop, UV_RUN_DEFAULT);
    uv_loop_close(&pool->workers_loop);
    uv_cond_destroy(&pool->wake);
    uv_mutex_destroy(&pool->lock);
    uv_close((uv_handle_t *)&pool->finished_signal, free_when_closed);
    uv_close((uv_handle_t *)&pool->watchdog, free_when_closed);
    close(pool->finished_event);
}

uv_loop_t *pool_loop(const Pool *pool) { return pool->loop; }
unsigned pool_workers(const Pool *pool) { return pool->worker_count; }
