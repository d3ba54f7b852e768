// GET /v1/watch: the files that `serve --watch` follows, now or as soon as they change.
#include "api/problem/problem.h"
#include "server/serve/routes.h"

#include <stdlib.h>
#include <string.h>

enum { WAIT_MILLISECONDS = 25000 }; // Under the time after which browsers and proxies give up on a reply.
enum { LONGEST_TEXT = 4 << 20 };    // The reply is made on the loop.

static void add_file(void *context, const File *file) {
    bool is_text = file->size <= LONGEST_TEXT && strlen(file->bytes) == file->size;
    cJSON_AddItemToObject(context, file->name, is_text ? json_create_text(file->bytes) : cJSON_CreateNull());
}

static void reply(Visit *visit) {
    const WatchSnapshot *snapshot = watch_snapshot(visit->service->watch);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", (double)snapshot->version);
    cJSON_AddStringToObject(json, "shader", snapshot->name);
    cJSON *files = cJSON_AddObjectToObject(json, "files");
    if (files) files_each(snapshot->project, add_file, files);
    visit->stop = NULL;
    exchange_add_header(visit->exchange, "Cache-Control", "no-store");
    exchange_reply_json(visit->exchange, 200, json);
}

void watching_notify(void *context) {
    for (Visit *visit = ((Service *)context)->visits; visit; visit = visit->next)
        if (visit->stop == reply) reply(visit);
}

static void reply_when_due(uv_timer_t *timer) { reply(timer->data); }
static void release_when_closed(uv_handle_t *timer) { visit_release(timer->data); }
static void stop_waiting(Visit *visit) { uv_close(visit->state, release_when_closed); }

void handle_watch(Visit *visit) {
    Service *service = visit->service;
    const char *after = exchange_query(visit->exchange, "after");
    if (!service->watch) {
        exchange_reply(visit->exchange, 204, NULL, (Span){""});
    } else if (!after || strtoull(after, NULL, 10) != watch_snapshot(service->watch)->version) {
        reply(visit);
    } else if (visit_make_state(visit, sizeof(uv_timer_t))) {
        uv_timer_t *timer = visit->state;
        uv_timer_init(pool_loop(service->pool), timer);
        timer->data = visit;
        uv_timer_start(timer, reply_when_due, WAIT_MILLISECONDS, 0);
        visit_hold(visit);
        visit->gone = stop_waiting;
        visit->stop = reply;
    }
}
