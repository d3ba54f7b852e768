// The worker pool: some of libuv's threads drain a priority queue of Jobs' tasks, and the rest make blocking calls.
//
// Every function here is called on the loop's thread, and every `done` runs there, never from inside the call that
// started the work. The pool keeps the loop alive only while it has work, so uv_run returns once all is done.
//
// Workers are shared fairly between flows (a flow is one request). A new flow has a head start, so a small request
// overtakes large ones, and they still advance however many small ones arrive. While a task overruns, spare threads
// serve the other flows.
#pragma once

#include "renderer/base/job.h"
#include "renderer/base/memory.h"

#include <stdint.h>
#include <uv.h>

typedef struct Pool Pool;

// Start one zeroed; it must outlive its work.
typedef struct PoolFlow {
    bool is_patient;        // Its works may run side by side, where otherwise all workers would hurry the first.
    double expected;        // Optional: about how many seconds of work it brings, so that like flows can take turns.
    MemoryAccount *account; // Optional: charged for what its tasks allocate.

    int64_t virtual_time, turn; // The rest is the pool's.
    unsigned works, running;
} PoolFlow;

typedef struct PoolWork PoolWork;
struct PoolWork {
    Job *job;
    PoolFlow *flow;
    uint64_t order; // Within a flow, the lowest goes first.
    double timeout; // Seconds of running, not of waiting, after which it stops with ERROR_TIMEOUT. 0 for no limit.
    void (*done)(PoolWork *work); // The job has ended, or `job->stop` says why not. No task of it is running.
    // Optional: its time has run out, but a task is still running. It is called again and again until that ends, with
    // the seconds past the deadline, and must not call the pool.
    void (*overdue)(PoolWork *work, double seconds);
    void *context;
    // Optional: becomes `job` once that has ended well, with no timeout and no wait for the loop in between.
    Job *sequel;
    double seconds, sequel_seconds; // For `done`: the time that workers spent on each, summed.

    struct {
        PoolWork *next;
        size_t tasks;
        atomic_size_t claimed;
        unsigned running;
        bool queued, advancing, ended, in_sequel;
        uint64_t running_since, elapsed;
    } state; // The pool's.
};

typedef struct PoolCall PoolCall;
struct PoolCall {
    void (*run)(PoolCall *call); // May block.
    void (*done)(PoolCall *call);
    void *context;
    uv_work_t request; // The pool's.
};

// `wanted`, or for 0 the cores that this process may use: its affinity, capped by its cgroup's CPU quota.
unsigned pool_choose_workers(uint64_t wanted);

// There may be no `workers`, in a pool that is only for calls.
// `requests` is how many can be under way at once: each gets a thread besides the workers, for a call or as a spare.
// Call it before anything else uses libuv's threads: their number is fixed at first use. A process must destroy its
// pool before it exits, since libuv then waits for its threads.
Pool *pool_create(uv_loop_t *loop, unsigned workers, uint64_t requests, Error *error);
// Needs all work and calls to be done. Its handles are closed by the loop's next turn.
void pool_destroy(Pool *pool);
uv_loop_t *pool_loop(const Pool *pool);
unsigned pool_workers(const Pool *pool);

// Drives `work->job` to its end. The caller keeps `work` until `done`, and may submit it again from there.
void pool_submit(Pool *pool, PoolWork *work);
// Stops submitted work early; `done` still follows. Does nothing to work that has ended.
void pool_stop(Pool *pool, PoolWork *work, const Error *reason);

// Runs `call->run` on a thread that is not a worker, so that a slow call delays no drawing. With more calls under way
// than the pool was made for, it waits its turn.
void pool_call(Pool *pool, PoolCall *call);
