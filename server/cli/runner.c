// Sets up and takes down a command's loop.
#include "server/cli/runner.h"

#include "renderer/base/arena.h"
#include "server/cli/options.h"

static void on_signal(uv_signal_t *handle, int number) {
    Runner *runner = handle->data;
    runner->signal_number = number;
    runner->interrupt(runner->context);
}

unsigned runner_workers(void) { return pool_choose_workers(common_options.workers); }

bool runner_open(Runner *runner, unsigned requests, void (*interrupt)(void *context), void *context, Error *error) {
    static const int SIGNALS[COUNT_OF(runner->signals)] = {SIGINT, SIGTERM, SIGHUP};
    *runner = (Runner){.interrupt = interrupt, .context = context};
    int failure = uv_loop_init(&runner->loop);
    if (failure) return error_set(error, ERROR_INTERNAL, "cannot start an event loop: %s", uv_strerror(failure));
    if (!(runner->pool = pool_create(&runner->loop, 0, requests, error))) {
        uv_loop_close(&runner->loop);
        return false;
    }
    DrawerSettings drawing = {
        .pool = runner->pool, .workers = runner_workers(), .requests = requests, .is_patient = true};
    if (!(runner->drawer = drawer_create(&drawing, error))) {
        pool_destroy(runner->pool);
        uv_run(&runner->loop, UV_RUN_DEFAULT);
        uv_loop_close(&runner->loop);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_t *handle = &runner->signals[i];
        uv_signal_init(&runner->loop, handle);
        handle->data = runner;
        uv_unref((uv_handle_t *)handle);
        // nohup, and a shell's background jobs, ask for some to be ignored.
        struct sigaction present;
        if (!sigaction(SIGNALS[i], NULL, &present) && present.sa_handler != SIG_IGN)
            uv_signal_start_oneshot(handle, on_signal, SIGNALS[i]);
    }
    return true;
}

void runner_run(Runner *runner) {
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    drawer_destroy(runner->drawer);
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    pool_destroy(runner->pool);
    for (size_t i = 0; i < COUNT_OF(runner->signals); i++) uv_close((uv_handle_t *)&runner->signals[i], NULL);
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    uv_loop_close(&runner->loop);
}

void runner_resignal(const Runner *runner) {
    if (runner->signal_number) raise(runner->signal_number);
}
