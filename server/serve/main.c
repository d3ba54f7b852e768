// shadercast-serve, which `shadercast serve` becomes: its options, start-up and shut-down.
#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "server/cli/input.h"
#include "server/serve/log.h"
#include "server/serve/routes.h"

#include <sodium.h>
#include <string.h>
#include <sys/prctl.h>

static struct {
    const char *host, *token, *library, *watch, *replica;
    uint64_t port;
    bool public, quiet;
    OptionTexts origins;
    double drain_seconds, preview_seconds;
} settings = {.host = "127.0.0.1", .port = 8080, .drain_seconds = 25, .preview_seconds = 120};

static const Option OPTIONS[] = {
    {"host", OPTION_TEXT, &settings.host, "ADDRESS", "where to listen; beyond loopback it needs a token, or --public"},
    {"port", OPTION_COUNT, &settings.port, "PORT", "the port; 0 takes a free one"},
    {"token", OPTION_TEXT, &settings.token, "TOKEN", "require this token"},
    {"public", OPTION_SWITCH, &settings.public, NULL, "serve anyone, with no token"},
    {"allow-origin", OPTION_TEXTS, &settings.origins, "ORIGIN", "let pages from this origin use the server; * for all"},
    {"library", OPTION_TEXT, &settings.library, "FOLDER", "files that every request may name"},
    {"watch", OPTION_TEXT, &settings.watch, "FILE",
     "open the page on this shader, material, model, prefab, scene or package, and follow it as it is saved"},
    {"replica", OPTION_TEXT, &settings.replica, "NAME",
     "begin previews' ids with NAME and a dot, for a proxy to route by"},
    {"preview-seconds", OPTION_NUMBER, &settings.preview_seconds, "SECONDS",
     "how long an unused preview or project is kept"},
    {"drain-seconds", OPTION_NUMBER, &settings.drain_seconds, "SECONDS",
     "how long requests get to finish after SIGTERM"},
    {"quiet", OPTION_SWITCH, &settings.quiet, NULL, "log no requests"},
    {},
};

static const int STOP_SIGNALS[] = {SIGTERM, SIGINT};

typedef struct Server {
    Service service;
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(STOP_SIGNALS)];
    uv_timer_t stopper;
    char token[ACCESS_TOKEN_SIZE];
} Server;

static void stop(uv_timer_t *stopper) {
    Server *server = stopper->data;
    Service *service = &server->service;
    if (service->daemon) daemon_stop(service->daemon);
    project_delete_all(&service->projects);
    if (service->watch) watch_stop(service->watch);
    if (service->trial) stream_cancel(service->trial);
    heap_stop(&service->heap);
    uv_close((uv_handle_t *)stopper, NULL);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) uv_close((uv_handle_t *)&server->signals[i], NULL);
}

static void stop_soon(Service *service) { uv_timer_start(&((Server *)service)->stopper, stop, 0, 0); }

// A second signal does not wait.
static void note_signal(uv_signal_t *signal, int) {
    Server *server = signal->data;
    if (server->service.draining) {
        stop_soon(&server->service);
    } else {
        uv_timer_start(&server->stopper, stop, (uint64_t)(settings.drain_seconds * 1000), 0);
        service_drain(&server->service);
    }
}

static bool load_library(Service *service, Error *error) {
    if (!settings.library) return true;
    if (!(service->library = files_create(NULL))) return error_out_of_memory(error);
    return files_add_folder(service->library, settings.library, error) &&
           library_index_build(&service->library_index, service->library, error);
}

static bool check_watch(const Service *service, Error *error) {
    return !settings.watch || (daemon_is_loopback(service->daemon) && !settings.public) ||
           error_set(error, ERROR_REQUEST,
                     "--watch serves files from this disk, so it needs a loopback --host and no --public");
}

static bool start_watch(Service *service, Error *error) {
    if (!settings.watch) return true;
    WatchSettings watching = {.pool = service->pool,
                              .drawer = service->drawer,
                              .timeout = service->timeout,
                              .path = settings.watch,
                              .field = input_field_for(settings.watch),
                              .library = service->library,
                              .changed = watching_notify,
                              .context = service};
    return (service->watch = watch_start(&watching, error));
}

static void set_access(Server *server) {
    Access *access = &server->service.access;
    *access = (Access){.token = settings.token,
                       .public = settings.public,
                       .origins = settings.origins.items,
                       .origin_count = settings.origins.count};
    if (!access->token && !access->public && !daemon_is_loopback(server->service.daemon)) {
        access_make_token(server->token);
        access->token = server->token;
    }
    access_derive_key(access);
}

// A token that the user chose stays out of the log.
static void announce(const Server *server) {
    const char *host = settings.host;
    if (!strcmp(host, "0.0.0.0") || !strcmp(host, "::")) host = "localhost";
    bool bracket = strchr(host, ':');
    printf("shadercast is listening at http://%s%s%s:%u/%s%s\n", bracket ? "[" : "", host, bracket ? "]" : "",
           daemon_port(server->service.daemon), *server->token ? "?token=" : "", server->token);
    if (settings.token) puts("The page asks for the token, or takes it from ?token= in its address.");
    fflush(stdout);
}

static void report_death(const char *cause) {
    log_remark("the drawing process has died (%s), and is started again", cause);
}

static bool start_drawer(Service *service, Error *error) {
    DrawerSettings drawing = {.pool = service->pool,
                              .workers = pool_choose_workers(common_options.workers),
                              .requests = limits.queue,
                              .budget = &service->budget,
                              .died = report_death};
    return (service->drawer = drawer_create(&drawing, error));
}

static bool start(Server *server, Error *error) {
    Service *service = &server->service;
    if (sodium_init() < 0) return error_set(error, ERROR_INTERNAL, "cannot start libsodium");
    heap_configure(0);
    if (!(service->pool = pool_create(&server->loop, 0, limits.queue, error)) || !load_library(service, error))
        return false;
    heap_start(&service->heap, service->pool);
    service->budget = (Budget){.reclaim = service_reclaim, .context = service};
    if (!start_drawer(service, error)) return false;
    service->previews = (Previews){.pool = service->pool,
                                   .drawer = service->drawer,
                                   .budget = &service->budget,
                                   .timeout = service->timeout,
                                   .idle_seconds = settings.preview_seconds,
                                   .replica = settings.replica,
                                   .account = service_account,
                                   .context = service};
    service->projects = (Projects){.previews = &service->previews};
    DaemonSettings listening = {
        .host = settings.host, .port = settings.port, .begin = service_begin, .end = service_end, .context = service};
    if (!start_watch(service, error) || !(service->daemon = daemon_start(&server->loop, &listening, error)) ||
        !check_watch(service, error))
        return false;
    set_access(server);
    readiness_try(service);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        uv_signal_start(&server->signals[i], note_signal, STOP_SIGNALS[i]);
    announce(server);
    return true;
}

static const char *find_misuse(void) {
    const char *replica = settings.replica;
    if (settings.port > UINT16_MAX) return "--port must be at most 65535";
    if (settings.token && settings.public) return "give --token or --public, not both";
    if (settings.token && !*settings.token) return "--token must not be empty";
    if (replica && (strlen(replica) > 63 || replica[strspn(replica, "abcdefghijklmnopqrstuvwxyz0123456789-")]))
        return "--replica must be at most 63 lower-case letters, digits and dashes";
    for (size_t i = 0; i < settings.origins.count; i++) {
        const char *origin = settings.origins.items[i];
        if (!strstr(origin, "://") && strcmp(origin, "*") != 0 && strcmp(origin, "null") != 0)
            return "--allow-origin needs an origin with its scheme, such as https://example.com";
    }
    return NULL;
}

static ExitStatus serve(const Arguments *) {
    const char *misuse = find_misuse();
    if (misuse) return command_misused("%s", misuse);
    Server server = {.service = {.timeout = common_options.timeout, .quiet = settings.quiet, .drained = stop_soon}};
    uv_loop_init(&server.loop);
    uv_timer_init(&server.loop, &server.stopper);
    server.stopper.data = &server;
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_signal_init(&server.loop, &server.signals[i]);
        server.signals[i].data = &server;
    }

    Error error = {};
    if (!start(&server, &error)) stop(&server.stopper);
    uv_run(&server.loop, UV_RUN_DEFAULT);

    drawer_destroy(server.service.drawer);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    pool_destroy(server.service.pool);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    uv_loop_close(&server.loop);
    library_index_destroy(&server.service.library_index);
    if (server.service.library) files_release(server.service.library);
    return error.kind ? command_refuse(&error) : EXIT_DONE;
}

int main(int count, char **words) {
    static const Command SERVE = {.name = "serve",
                                  .synopsis = "[OPTIONS]",
                                  .summary = SERVE_SUMMARY,
                                  .options = OPTIONS,
                                  .from_environment = true,
                                  .run = serve};
    if (count < 2 || strcmp(words[1], SERVE.name) != 0) return command_misused("this is run as `shadercast serve`");
    prctl(PR_SET_NAME, "shadercast"); // The name by which it was started is the one that pkill should find.
    return command_run(&SERVE, count - 2, words + 2);
}
