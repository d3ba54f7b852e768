// The worker pool. It needs only sc_pool, so that it can be built alone under ThreadSanitizer.
// Nothing here measures time: a test that fails, hangs, and the alarm ends it.
#include "renderer/base/limits.h"
#include "server/pool/pool.h"
#include "server/pool/quota.h"

#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <cmocka.h>

enum { WORKERS = 4, REQUESTS = 20, MOST_TASKS = 64 };

typedef struct Sample Sample;
struct Sample {
    Job job;
    PoolFlow flow;
    PoolWork work;
    size_t phases, tasks;
    unsigned sleep_milliseconds;
    bool stuck; // Its tasks last until it is stopped.
    void (*then)(Sample *sample);
    Sample *other;

    size_t phase;
    size_t runs[MOST_TASKS]; // Not atomic, so that ThreadSanitizer checks the order between phases.
    atomic_uint started;
    bool wrong, done;
};

static uv_loop_t loop;
static Pool *pool;
static const Error CANCELLED = {ERROR_CANCELLED, "cancelled"};

static size_t advance(Job *job) {
    Sample *sample = (Sample *)job;
    for (size_t i = 0; i < sample->tasks; i++) sample->wrong |= sample->runs[i] != sample->phase;
    return sample->phase++ < sample->phases ? sample->tasks : 0;
}

static void run(Job *job, size_t task, Workspace *workspace) {
    Sample *sample = (Sample *)job;
    sample->started++;
    *(size_t *)workspace_reserve(workspace, 64) = task;
    if (sample->sleep_milliseconds) uv_sleep(sample->sleep_milliseconds);
    while (sample->stuck && !job->stop) uv_sleep(1);
    sample->runs[task]++;
}

static void note_done(PoolWork *work) {
    Sample *sample = work->context;
    sample->done = true;
    if (sample->then) sample->then(sample);
}

static void submit(Sample *sample, double timeout) {
    sample->job = (Job){advance, run};
    sample->work = (PoolWork){
        .job = &sample->job, .flow = &sample->flow, .timeout = timeout, .done = note_done, .context = sample};
    pool_submit(pool, &sample->work);
}

static void stop_other(Sample *sample) { pool_stop(pool, &sample->other->work, &CANCELLED); }

static void wait_until_started(const Sample *sample, unsigned tasks) {
    while (sample->started < tasks) uv_sleep(1);
}

static void every_task_runs_once_and_phases_stay_apart(void **) {
    static Sample samples[40];
    for (size_t i = 0; i < 40; i++) {
        samples[i] = (Sample){.phases = i * 5, .tasks = 1 + i * 7 % MOST_TASKS};
        submit(&samples[i], 0);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    for (Sample *sample = samples; sample < samples + 40; sample++) {
        assert_true(sample->done && !sample->wrong && !sample->job.stop);
        assert_int_equal(sample->started, sample->phases * sample->tasks);
    }
}

static void a_sequel_follows_only_a_job_that_ended_well(void **) {
    for (int stuck = 0; stuck < 2; stuck++) {
        Sample first = {{advance, run}, .phases = 2, .tasks = 8, .stuck = stuck};
        Sample second = {{advance, run}, .phases = 1, .tasks = 3};
        first.work = (PoolWork){.job = &first.job,
                                .flow = &first.flow,
                                .timeout = stuck * 0.01,
                                .done = note_done,
                                .context = &first,
                                .sequel = &second.job};
        pool_submit(pool, &first.work);
        uv_run(&loop, UV_RUN_DEFAULT);
        assert_int_equal(second.started, stuck ? 0 : 3);
        assert_int_equal(first.work.job->stop, stuck ? ERROR_TIMEOUT : ERROR_NONE);
    }
}

static void one_job_uses_every_worker_and_no_more(void **) {
    Sample stuck = {.phases = 1, .tasks = MOST_TASKS, .stuck = true};
    submit(&stuck, 0);
    wait_until_started(&stuck, WORKERS);
    Sample slow = {.phases = 1, .tasks = 1, .sleep_milliseconds = 60, .then = stop_other, .other = &stuck};
    submit(&slow, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(stuck.started, WORKERS);
    assert_int_equal(stuck.job.error.kind, ERROR_CANCELLED);
}

static void the_works_of_a_patient_flow_all_end(void **) {
    static Sample samples[3 * WORKERS];
    PoolFlow flow = {.is_patient = true};
    for (size_t i = 0; i < 3 * WORKERS; i++) {
        Sample *sample = &samples[i];
        *sample = (Sample){{advance, run}, .phases = 3, .tasks = 1 + 5 * i, .sleep_milliseconds = i % 2};
        sample->work = (PoolWork){.job = &sample->job, .flow = &flow, .order = i, .done = note_done, .context = sample};
        pool_submit(pool, &sample->work);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    for (Sample *sample = samples; sample < samples + 3 * WORKERS; sample++) {
        assert_true(sample->done && !sample->wrong);
        assert_int_equal(sample->started, sample->phases * sample->tasks);
    }
}

static void stop_all_stuck(Sample *sample) {
    for (size_t i = 0; i < 3 * WORKERS; i++) pool_stop(pool, &sample->other[i].work, &CANCELLED);
}

static void stuck_jobs_leave_a_worker_for_others(void **) {
    static Sample stuck[3 * WORKERS];
    for (size_t i = 0; i < 3 * WORKERS; i++) {
        stuck[i] = (Sample){.phases = 1, .tasks = MOST_TASKS, .stuck = true};
        submit(&stuck[i], 0);
    }
    Sample small = {.phases = 3, .tasks = 8, .then = stop_all_stuck, .other = stuck};
    submit(&small, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(small.started, 24);
}

static void a_deadline_stops_a_job(void **) {
    Sample stuck = {.phases = 1, .tasks = MOST_TASKS, .stuck = true};
    submit(&stuck, 0.02);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(stuck.job.stop, ERROR_TIMEOUT);
    assert_true(stuck.work.seconds > 0);
}

static void a_small_job_overtakes_an_endless_one(void **) {
    Sample large = {.phases = SIZE_MAX, .tasks = MOST_TASKS, .sleep_milliseconds = 1};
    submit(&large, 0);
    wait_until_started(&large, 100);
    Sample small = {.phases = 2, .tasks = 4, .then = stop_other, .other = &large};
    submit(&small, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(small.started, 8);
}

static void resubmit_until_other_is_done(Sample *sample) {
    if (sample->other->done) return;
    *sample = (Sample){.phases = 1, .tasks = 1, .sleep_milliseconds = 1, .then = sample->then, .other = sample->other};
    submit(sample, 0);
}

static void a_flood_of_small_jobs_does_not_starve_a_large_one(void **) {
    Sample large = {.phases = 2, .tasks = 32, .sleep_milliseconds = 1};
    submit(&large, 0);
    static Sample small[3 * WORKERS];
    for (size_t i = 0; i < 3 * WORKERS; i++) {
        small[i] = (Sample){.then = resubmit_until_other_is_done, .other = &large};
        resubmit_until_other_is_done(&small[i]);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(large.started, 64);
}

static void jobs_can_be_stopped_at_any_moment(void **) {
    static Sample samples[200];
    for (size_t i = 0; i < 200; i++) {
        samples[i] = (Sample){.phases = i % 2 ? SIZE_MAX : 2, .tasks = 5};
        submit(&samples[i], 0);
        if (i >= 5) pool_stop(pool, &samples[i - 5].work, &CANCELLED);
        uv_run(&loop, UV_RUN_NOWAIT);
    }
    for (size_t i = 195; i < 200; i++) pool_stop(pool, &samples[i].work, &CANCELLED);
    uv_run(&loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < 200; i++) assert_true(samples[i].done && !samples[i].wrong);
}

static unsigned calls_done;
static void meet(PoolCall *call) { uv_barrier_wait(call->context); }
static void count_call(PoolCall *) { calls_done++; }

static void calls_do_not_wait_for_one_another(void **) {
    PoolCall calls[20];
    uv_barrier_t everyone;
    uv_barrier_init(&everyone, 20);
    for (size_t i = 0; i < 20; i++) {
        calls[i] = (PoolCall){meet, count_call, &everyone};
        pool_call(pool, &calls[i]);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_barrier_destroy(&everyone);
    assert_int_equal(calls_done, 20);
}

static void wait_for_work(PoolCall *call) {
    while (((Sample *)call->context)->started < 24) uv_sleep(1);
}

static void calls_that_block_never_starve_drawing(void **) {
    Sample small = {.phases = 3, .tasks = 8};
    PoolCall calls[5 * REQUESTS];
    for (size_t i = 0; i < 5 * REQUESTS; i++) {
        calls[i] = (PoolCall){.run = wait_for_work, .done = count_call, .context = &small};
        pool_call(pool, &calls[i]);
    }
    submit(&small, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_true(small.done);
}

static void quotas_are_read_from_both_kinds_of_cgroup(void **) {
    // v2 has 2.5 cores on the parent and none on the group itself; v1 has half a core.
    Cgroups v2 = {"data/cgroup/v2/membership", "data/cgroup/v2"}, v1 = {"data/cgroup/v1/membership", "data/cgroup/v1"};
    assert_int_equal(quota_cores(v2), 3);
    assert_int_equal(quota_cores(v1), 1);
    assert_int_equal(quota_memory(v2), 512 << 20);
    assert_int_equal(quota_memory(v1), 256 << 20);
    assert_int_equal(quota_cores((Cgroups){v2.membership, v1.mount}), 0);
    assert_int_equal(quota_cores((Cgroups){"data/cgroup/absent", v2.mount}), 0);
}

static void limits_are_lowered_in_proportion_to_fit(void **) {
    const Limits usual = limits;
    assert_int_equal(quota_fit_limits(16384 * MEBI, 0), usual.child_memory);
    assert_int_equal(limits.memory, usual.memory);
    uint64_t helpers = quota_fit_limits(4200 * MEBI, 200 * MEBI);
    assert_in_range(limits.memory + limits.cache_memory + helpers, 3199 * MEBI, 3200 * MEBI);
    assert_int_equal(limits.memory / MEBI / 2, helpers / MEBI);
    limits = usual;
}

static int start_pool(void **) {
    alarm(60);
    uv_loop_init(&loop);
    pool = pool_create(&loop, WORKERS, REQUESTS, &(Error){});
    return !pool;
}

static int stop_pool(void **) {
    pool_destroy(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop);
}

#define POOL_TEST(name) cmocka_unit_test_setup_teardown(name, start_pool, stop_pool)

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(every_task_runs_once_and_phases_stay_apart),
        POOL_TEST(a_sequel_follows_only_a_job_that_ended_well),
        POOL_TEST(one_job_uses_every_worker_and_no_more),
        POOL_TEST(the_works_of_a_patient_flow_all_end),
        POOL_TEST(stuck_jobs_leave_a_worker_for_others),
        POOL_TEST(a_deadline_stops_a_job),
        POOL_TEST(a_small_job_overtakes_an_endless_one),
        POOL_TEST(a_flood_of_small_jobs_does_not_starve_a_large_one),
        POOL_TEST(jobs_can_be_stopped_at_any_moment),
        POOL_TEST(calls_do_not_wait_for_one_another),
        POOL_TEST(calls_that_block_never_starve_drawing),
        cmocka_unit_test(limits_are_lowered_in_proportion_to_fit),
        cmocka_unit_test(quotas_are_read_from_both_kinds_of_cgroup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
