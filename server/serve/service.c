// Takes each request through access control, routing and intake to its route, and keeps the limits on load.
#include "server/serve/service.h"

#include "renderer/base/limits.h"
#include "server/serve/log.h"
#include "server/serve/routes.h"

#include <stdlib.h>
#include <string.h>

enum : uint64_t {
    LARGE_BODY = 64 << 10, // Past this, parsing would hold up the loop.
    STALLED_SECONDS = 1,   // For which a client has read nothing.
    SLOW_SECONDS = 10,     // For which it has been reading one piece.
    MOST_WARNINGS = 5,     // Proxies refuse a reply with more than a few kilobytes of headers.
};

void visit_hold(Visit *visit) { visit->holds++; }

void visit_release(Visit *visit) {
    if (--visit->holds) return;
    intake_destroy(&visit->intake);
    if (visit->request) request_release(visit->request);
    cJSON_Delete(visit->result);
    free(visit->answer);
    free(visit->state);
    free(visit);
}

unsigned service_queue(const Service *service) {
    unsigned count = service->queued;
    for (const Visit *visit = service->visits; visit; visit = visit->next)
        count += visit->stream && !visit->streaming && stream_is_working(visit->stream);
    return count;
}

static bool has_room(Visit *visit, const uint64_t *limit, unsigned taken) {
    Error error = {};
    if (limit_check(limit, taken + 1, ERROR_BUSY, "the server is busy", &error)) return true;
    exchange_fail(visit->exchange, 0, &error);
    return false;
}

bool visit_fits_queue(Visit *visit) { return has_room(visit, &limits.queue, service_queue(visit->service)); }

bool visit_take_stream(Visit *visit) {
    visit->streaming = has_room(visit, &limits.streams, visit->service->streams);
    visit->service->streams += visit->streaming;
    return visit->streaming;
}

void *visit_make_state(Visit *visit, size_t size) {
    if (!(visit->state = calloc(1, size))) exchange_reply_json(visit->exchange, 503, NULL);
    return visit->state;
}

static void run_blocking(PoolCall *call) {
    Visit *visit = call->context;
    visit->run(visit);
}

static void carry_on(Visit *visit, void (*then)(Visit *visit)) {
    if (visit->error.kind) {
        exchange_fail(visit->exchange, 0, &visit->error);
    } else {
        then(visit);
    }
}

static void end_blocking(PoolCall *call) {
    Visit *visit = call->context;
    visit->service->queued--;
    if (visit->exchange) carry_on(visit, visit->then);
    visit_release(visit);
}

void visit_block(Visit *visit, void (*run)(Visit *visit), void (*then)(Visit *visit)) {
    if (!visit_fits_queue(visit)) return;
    visit->service->queued++;
    visit_hold(visit);
    visit->run = run;
    visit->then = then;
    visit->call = (PoolCall){.run = run_blocking, .done = end_blocking, .context = visit};
    pool_call(visit->service->pool, &visit->call);
}

void visit_add_warnings(Visit *visit, const StreamScene *loaded) {
    size_t count = loaded->warning_count;
    for (size_t i = 0; i < count && i < MOST_WARNINGS; i++)
        exchange_add_header(visit->exchange, "Shadercast-Warning", "%s", loaded->warnings[i]);
    if (count > MOST_WARNINGS)
        exchange_add_header(visit->exchange, "Shadercast-Warning", "and %zu more, which /v1/inspect lists",
                            count - MOST_WARNINGS);
}

Files *service_files(const Service *service) {
    return service->watch ? watch_snapshot(service->watch)->files : service->library;
}

void service_account(void *context, const StreamTimes *times) {
    Service *service = context;
    metrics_count_stream(&service->metrics, times);
    heap_note_freeing(&service->heap);
}

static bool is_stalled(const Visit *visit) {
    double seconds = visit->unread_since ? (double)(uv_hrtime() - visit->unread_since) * 1e-9 : 0;
    return seconds > SLOW_SECONDS ||
           (seconds > STALLED_SECONDS && exchange_idle_seconds(visit->exchange) > STALLED_SECONDS);
}

bool service_reclaim(void *context) {
    Service *service = context;
    Visit *slowest = NULL;
    for (Visit *visit = service->visits; visit; visit = visit->next)
        if (is_stalled(visit) && (!slowest || visit->unread_since < slowest->unread_since)) slowest = visit;
    if (!slowest) return false;
    slowest->unread_since = 0;
    exchange_drop(slowest->exchange, "the client had stopped reading, and its memory was needed (--max-memory)");
    stream_cancel(slowest->stream);
    return true;
}

static void build_request(Visit *visit) {
    if (intake_apply(&visit->intake, visit->request, &visit->error) && visit->route->body == BODY_REQUEST &&
        request_finish(visit->request, &visit->error))
        visit->identity = request_identity(visit->request);
}

static void handle(Visit *visit) {
    if (visit->route->body == BODY_REQUEST)
        intake_destroy(&visit->intake); // From here its stream answers for its files.
    if (visit->service->draining && visit->route->body == BODY_REQUEST && !visit->request->output.encoding.frames) {
        exchange_refuse(visit->exchange, 503, "the server is shutting down");
    } else {
        visit->route->handle(visit);
    }
}

static void note_ready(Exchange *exchange) {
    Visit *visit = exchange->context;
    RouteBody body = visit->route->body;
    if (body != BODY_REQUEST && body != BODY_PATCH) {
        handle(visit);
        return;
    }
    const char *project = exchange_query(exchange, "project");
    Files *files = project ? projects_find(visit, project) : service_files(visit->service);
    if (project && !files) return;
    if (!(visit->request = request_create(files))) {
        error_out_of_memory(&visit->error);
    } else if (intake_end(&visit->intake, &visit->error) && intake_add_query(exchange, visit->request, &visit->error) &&
               route_add_fields(visit->route, visit, &visit->error)) {
        if (visit->intake.size > LARGE_BODY) {
            visit_block(visit, build_request, handle);
            return;
        }
        build_request(visit);
    }
    carry_on(visit, handle);
}

static void receive(Exchange *exchange, const char *bytes, size_t size) {
    Visit *visit = exchange->context;
    if (!intake_receive(&visit->intake, bytes, size, &visit->error)) exchange_fail(exchange, 0, &visit->error);
}

static void note_closed(Exchange *exchange) {
    Visit *visit = exchange->context;
    if ((*visit->link = visit->next)) visit->next->link = visit->link;
    visit->service->streams -= visit->streaming;
    visit->exchange = NULL;
    if (visit->gone) visit->gone(visit);
    visit_release(visit);
}

static bool names_other_coding(const char *list, const char *coding) {
    for (Span member; header_next_member(&list, &member);)
        if (!span_is(member, coding)) return true;
    return false;
}

static void begin_visit(Service *service, Exchange *exchange, const RouteMatch *match) {
    Visit *visit = malloc(sizeof *visit);
    if (!visit) {
        exchange_reply_json(exchange, 503, NULL);
        return;
    }
    *visit = (Visit){.service = service,
                     .exchange = exchange,
                     .route = match->route,
                     .next = service->visits,
                     .link = &service->visits,
                     .holds = 1};
    if (visit->next) visit->next->link = &visit->next;
    service->visits = visit;
    snprintf(visit->parameter, sizeof visit->parameter, "%.*s", (int)match->parameter.size, match->parameter.bytes);
    exchange->context = visit;
    exchange->ready = note_ready;
    exchange->closed = note_closed;
    if (match->route->body == BODY_IGNORED || !exchange->has_body) return;
    if (exchange_any_header(exchange, "Content-Encoding", names_other_coding, "identity")) {
        exchange_add_header(exchange, "Accept-Encoding", "identity");
        return exchange_refuse(exchange, 415, "a body with a Content-Encoding cannot be read; send it plain");
    }
    exchange->receive = receive;
    if (!intake_begin(&visit->intake, exchange, &service->budget, &visit->error))
        exchange_fail(exchange, 0, &visit->error);
}

void service_begin(void *context, Exchange *exchange) {
    Service *service = context;
    log_identify(exchange);
    exchange_add_header(exchange, "X-Content-Type-Options", "nosniff");
    RouteMatch match = route_match(exchange->method, exchange->path);
    exchange->route = match.pattern;
    if (exchange->malformed) {
        exchange_add_header(exchange, "Connection", "close");
        return exchange_refuse(exchange, 400, "%s", exchange->malformed);
    }
    if (!match.probe && !access_check_origin(&service->access, exchange)) return;
    if (!match.pattern) {
        exchange_refuse(exchange, 404, "there is nothing at %s; /openapi.json lists the routes", exchange->path);
    } else if (!strcmp(exchange->method, "OPTIONS")) {
        access_answer_preflight(exchange, match.allow);
    } else if (!match.route) {
        exchange_add_header(exchange, "Allow", "%s", match.allow);
        exchange_refuse(exchange, 405, "%s takes %s, not %s", match.pattern, match.allow, exchange->method);
    } else if (service->draining && !match.probe) {
        exchange_add_header(exchange, "Connection", "close");
        exchange_refuse(exchange, 503, "the server is shutting down");
    } else if (match.route->open || access_check_token(&service->access, exchange)) {
        begin_visit(service, exchange, &match);
    }
}

void service_end(void *context, Exchange *exchange) {
    Service *service = context;
    if (exchange->has_body) heap_note_freeing(&service->heap);
    metrics_count_exchange(&service->metrics, exchange);
    if (!service->quiet && !log_exchange(exchange)) service->metrics.dropped_log_lines++;
    if (service->draining && !service->visits) service->drained(service);
}

void service_drain(Service *service) {
    service->draining = true;
    preview_delete_all(&service->previews);
    for (Visit *visit = service->visits; visit; visit = visit->next)
        if (visit->stop) visit->stop(visit);
    if (!service->visits) service->drained(service);
}
