// A request's way in: from libmicrohttpd's calls to an Exchange's callbacks, within the limits on bodies.
#include "server/http/connection.h"

#include "renderer/base/limits.h"

#include <stdlib.h>
#include <string.h>

const char *exchange_header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection->mhd, MHD_HEADER_KIND, name);
}

const char *exchange_query(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection->mhd, MHD_GET_ARGUMENT_KIND, name);
}

typedef struct QueryWalk {
    FieldVisitor *visit;
    void *context;
} QueryWalk;

static enum MHD_Result visit_field(void *context, enum MHD_ValueKind, const char *name, size_t name_size,
                                   const char *value, size_t value_size) {
    QueryWalk *walk = context;
    if (!name_size && !value_size) return MHD_YES; // A stray `&`.
    return walk->visit(walk->context, (Span){name, name_size}, (Span){value ? value : "", value_size}) ? MHD_YES
                                                                                                       : MHD_NO;
}

void exchange_each_query(const Exchange *exchange, FieldVisitor *visit, void *context) {
    MHD_get_connection_values_n(exchange->connection->mhd, MHD_GET_ARGUMENT_KIND, visit_field,
                                &(QueryWalk){visit, context});
}

typedef struct HeaderSearch {
    const char *name, *argument;
    bool (*test)(const char *value, const char *argument);
    bool found;
} HeaderSearch;

static enum MHD_Result test_header(void *context, enum MHD_ValueKind, const char *name, const char *value) {
    HeaderSearch *search = context;
    search->found |= value && !strcasecmp(name, search->name) && search->test(value, search->argument);
    return MHD_YES;
}

bool exchange_any_header(const Exchange *exchange, const char *name,
                         bool (*test)(const char *value, const char *argument), const char *argument) {
    HeaderSearch search = {.name = name, .argument = argument, .test = test};
    MHD_get_connection_values(exchange->connection->mhd, MHD_HEADER_KIND, test_header, &search);
    return search.found;
}

int exchange_outcome(const Exchange *exchange) { return exchange->status ? exchange->status : 499; }

static bool body_fits(Exchange *exchange, uint64_t size) {
    Error error = {};
    if (limit_check(&limits.body, size, ERROR_TOO_LARGE, "the body", &error)) return true;
    exchange_fail(exchange, 0, &error);
    return false;
}

static void check_connection(Exchange *exchange) {
    Error error = {};
    const Connection *connection = exchange->connection;
    if (!connection->excess || limit_check(&limits.connections, connection->daemon->connection_count, ERROR_BUSY,
                                           "the server is busy", &error))
        return;
    exchange_add_header(exchange, "Connection", "close");
    exchange_fail(exchange, 0, &error);
}

static Exchange *begin(Connection *connection, const char *path, const char *method) {
    Exchange *exchange = connection->exchange = malloc(sizeof *exchange);
    if (!exchange) return NULL;
    *exchange = (Exchange){.method = method,
                           .path = path,
                           .target = connection->target,
                           .peer = connection->peer,
                           .started = uv_hrtime(),
                           .connection = connection};
    const char *length = exchange_header(exchange, "Content-Length");
    exchange->declared = length ? strtoull(length, NULL, 10) : 0;
    framing_read_target(exchange);
    exchange->malformed = framing_fault(exchange); // Then there is no telling whether a body follows.
    exchange->has_body = exchange->declared || exchange_header(exchange, "Transfer-Encoding") || exchange->malformed;
    connection_await_nothing(connection);

    const DaemonSettings *settings = &connection->daemon->settings;
    settings->begin(settings->context, exchange);
    if (!exchange->status && body_fits(exchange, exchange->declared)) check_connection(exchange);
    exchange->receiving = exchange->has_body && !exchange->status;
    if (exchange->receiving) connection_await_body(connection);
    return exchange;
}

static enum MHD_Result queue_reply(Exchange *exchange) {
    if (!exchange->response) return MHD_NO;
    return MHD_queue_response(exchange->connection->mhd, exchange->status, exchange->response);
}

// libmicrohttpd calls this once for the headers, then for each piece of the body, then until a reply is queued.
enum MHD_Result exchange_handle(void *, struct MHD_Connection *, const char *path, const char *method,
                                const char *version, const char *bytes, size_t *size, void **state) {
    Connection *connection = *state;
    if (!connection) return MHD_NO;
    Exchange *exchange = connection->exchange;
    if (!exchange) {
        connection->takes_interim = strcmp(version, MHD_HTTP_VERSION_1_0) != 0;
        if (!(exchange = begin(connection, path, method))) return MHD_NO;
        // A reply queued now closes the connection, which is worth it only to be spared a body.
        if (!exchange->status || !exchange->has_body) return MHD_YES;
        connection->unread = true;
        return queue_reply(exchange);
    }
    if (exchange->aborted) return MHD_NO;
    if (*size) {
        if (body_fits(exchange, exchange->received += *size) && exchange->receive)
            exchange->receive(exchange, bytes, *size);
        *size = 0;
        return exchange->aborted ? MHD_NO : MHD_YES;
    }
    if (!exchange->complete) {
        exchange->complete = true;
        exchange->receiving = false;
        connection_await_nothing(connection);
        if (!exchange->status) exchange->ready(exchange);
    }
    if (exchange->aborted) return MHD_NO;
    if (!exchange->status) {
        connection_suspend(connection);
        return MHD_YES;
    }
    // A client that ignores Retry-After would otherwise spend the workers' cores on being refused.
    bool busy = exchange->status == MHD_HTTP_TOO_MANY_REQUESTS, again = busy && connection->was_busy;
    connection->was_busy = busy && !again;
    if (!again) return queue_reply(exchange);
    connection_pause(connection);
    return MHD_YES;
}

void exchange_complete(void *, struct MHD_Connection *, void **state, enum MHD_RequestTerminationCode code) {
    Connection *connection = *state;
    if (!connection) return;
    *state = NULL;
    Exchange *exchange = connection->exchange;
    if (exchange) {
        exchange->delivered |= code == MHD_REQUEST_TERMINATED_COMPLETED_OK && !exchange->aborted;
        if (exchange->closed) exchange->closed(exchange);
        connection->daemon->settings.end(connection->daemon->settings.context, exchange);
        if (exchange->response) MHD_destroy_response(exchange->response);
        buffer_destroy(&exchange->headers);
        free(exchange->owned);
        free(exchange);
    }
    free(connection->target);
    connection->target = NULL;
    connection->exchange = NULL;
    connection_await_headers(connection);
}
