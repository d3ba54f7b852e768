// A timer interrupts this thread now and then, since a shader's loop may never return to us.
#include "api/load/deadline.h"

#include "api/load/load.h"
#include "renderer/base/clock.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 20000000 };

double load_frame_timeout = 30;

typedef struct Watched {
    Job *job;
    const atomic_int *cancel;
    double deadline;
} Watched;

static thread_local const Watched *volatile watched;

static void on_tick(int) {
    if (!watched) return;
    int reason = watched->cancel ? *watched->cancel : ERROR_NONE, running = ERROR_NONE;
    if (!reason && load_frame_timeout && clock_seconds() > watched->deadline) reason = ERROR_TIMEOUT;
    if (reason) atomic_compare_exchange_strong(&watched->job->stop, &running, reason);
}

static bool explain_stop(const Job *job, Error *error) {
    if (job->error.kind) *error = job->error;
    if (job->stop == ERROR_TIMEOUT)
        error_set(error, ERROR_TIMEOUT, "the frame ran out of time: it took over %g seconds (--timeout)",
                  load_frame_timeout);
    return error_set(error, job->stop, "loading was stopped");
}

bool run_within_deadline(Job *job, const atomic_int *cancel, Error *error) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, ._sigev_un._tid = gettid()};
    const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    timer_t timer;
    if (sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL) ||
        timer_create(CLOCK_MONOTONIC, &event, &timer))
        return error_set(error, ERROR_INTERNAL, "cannot start a timer: %m");
    const Watched watch = {.job = job, .cancel = cancel, .deadline = clock_seconds() + load_frame_timeout};
    watched = &watch;
    timer_settime(timer, 0, &(struct itimerspec){.it_interval = tick, .it_value = tick}, NULL);
    bool done = job_run_here(job);
    timer_delete(timer);
    watched = NULL;
    return done || explain_stop(job, error);
}
