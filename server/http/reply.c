// A request's way out: whole replies, problems, and bodies that are sent as they are made.
#include "server/http/connection.h"

#include "api/problem/problem.h"

#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_HEADER = 600,
    BLOCK_BYTES = 256 << 10, // Copied at a time, when the body's size is known.
    UNSENT_BYTES = 16 << 10, // The kernel would otherwise queue seconds of an endless stream for a slow reader.
};

void exchange_add_header(Exchange *exchange, const char *name, const char *format, ...) {
    char value[LONGEST_HEADER];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    Buffer *headers = &exchange->headers;
    buffer_put_text(headers, name);
    size_t end = headers->size + LONGEST_HEADER;
    for (const unsigned char *at = (const unsigned char *)value; *at && headers->size < end; at++) {
        if (*at >= ' ' && *at <= '~' && *at != '%') {
            buffer_append(headers, at, 1);
        } else {
            buffer_format(headers, "%%%02X", *at);
        }
    }
    buffer_put_text(headers, "");
}

static void set_response(Exchange *exchange, struct MHD_Response *response) {
    const Buffer *headers = &exchange->headers;
    exchange->response = response;
    exchange->aborted |= !response || headers->failed;
    for (Reader reader = {headers->bytes, headers->bytes + headers->size};
         !exchange->aborted && reader.at < reader.end;) {
        const char *name = reader_text(&reader);
        MHD_add_response_header(response, name, reader_text(&reader));
    }
    connection_resume(exchange->connection);
}

static bool begin_reply(Exchange *exchange, int status, const char *type) {
    if (exchange->status || exchange->aborted) return false;
    exchange->status = status;
    if (type) exchange_add_header(exchange, "Content-Type", "%s", type);
    return true;
}

void exchange_reply(Exchange *exchange, int status, const char *type, Span body) {
    if (!begin_reply(exchange, status, type)) return;
    exchange->sent = strcmp(exchange->method, "HEAD") != 0 ? body.size : 0;
    if (exchange->receiving) {
        connection_interrupt(exchange->connection, status, &exchange->headers, body);
        exchange->aborted = exchange->delivered = true;
    } else {
        set_response(exchange, MHD_create_response_from_buffer(body.size, (void *)body.bytes, MHD_RESPMEM_PERSISTENT));
    }
}

void exchange_reply_text(Exchange *exchange, int status, const char *type, char *text) {
    if (exchange->status) {
        free(text);
    } else if (text) {
        free(exchange->owned);
        exchange->owned = text;
        exchange_reply(exchange, status, type, (Span){text, strlen(text)});
    } else {
        exchange_reply(exchange, MHD_HTTP_SERVICE_UNAVAILABLE, NULL, (Span){""});
    }
}

void exchange_reply_json(Exchange *exchange, int status, cJSON *json) {
    const char *type = status < MHD_HTTP_BAD_REQUEST ? "application/json" : "application/problem+json";
    exchange_reply_text(exchange, status, type, cJSON_PrintUnformatted(json));
    cJSON_Delete(json);
}

void exchange_fail(Exchange *exchange, int status, const Error *error) {
    if (exchange->failure[0]) return;
    snprintf(exchange->failure, sizeof exchange->failure, "%s", error->message);
    if (exchange->status) {
        // Chunked, the body lacks its last chunk; otherwise it falls short of its length.
        exchange->aborted = true;
        connection_resume(exchange->connection);
        return;
    }
    if (!status) status = problem_status(error);
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        exchange_add_header(exchange, "Retry-After", "1");
    exchange_add_header(exchange, "Cache-Control", "no-store");
    exchange_reply_json(exchange, status, problem_to_json(error, status));
}

void exchange_refuse(Exchange *exchange, int status, const char *format, ...) {
    Error error = {.kind = ERROR_REQUEST};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    exchange_fail(exchange, status, &error);
}

void exchange_drop(Exchange *exchange, const char *reason) {
    snprintf(exchange->failure, sizeof exchange->failure, "%s", reason);
    connection_drop(exchange->connection);
}

static size_t take_spans(Exchange *exchange, char *into, size_t room) {
    size_t taken = 0;
    bool left = false;
    for (Span *span = exchange->spans; span < exchange->spans + EXCHANGE_SPANS; span++) {
        size_t size = span->size < room - taken ? span->size : room - taken;
        if (size) {
            memcpy(into + taken, span->bytes, size);
            *span = (Span){span->bytes + size, span->size - size};
        }
        taken += size;
        left |= span->size > 0;
    }
    exchange->sent += taken;
    if (taken && !left) exchange->drained(exchange);
    return taken;
}

static ssize_t read_body(void *context, uint64_t, char *into, size_t room) {
    Exchange *exchange = context;
    if (exchange->aborted) return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t taken = take_spans(exchange, into, room);
    if (taken) return (ssize_t)taken;
    if (exchange->ended) return MHD_CONTENT_READER_END_OF_STREAM;
    connection_suspend(exchange->connection);
    return 0;
}

void exchange_stream(Exchange *exchange, const char *type, uint64_t size, bool endless) {
    if (!begin_reply(exchange, MHD_HTTP_OK, type)) return;
    exchange->endless = endless;
    if (endless)
        setsockopt(exchange->connection->socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    exchange_add_header(exchange, "X-Accel-Buffering", "no");
    struct MHD_Response *response = MHD_create_response_from_callback(size, BLOCK_BYTES, read_body, exchange, NULL);
    // libmicrohttpd would follow the headers with a last chunk, so this has it close the connection instead.
    if (response && size == EXCHANGE_SIZE_UNKNOWN && !strcmp(exchange->method, "HEAD"))
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    set_response(exchange, response);
}

static ssize_t read_nothing(void *, uint64_t, char *, size_t) { return MHD_CONTENT_READER_END_OF_STREAM; }

// A 304's Content-Length must be the unsent body's. libmicrohttpd leaves it out only on a connection that it closes.
void exchange_reply_unchanged(Exchange *exchange, uint64_t size) {
    if (!begin_reply(exchange, MHD_HTTP_NOT_MODIFIED, NULL)) return;
    struct MHD_Response *response = MHD_create_response_from_callback(size, 1, read_nothing, NULL, NULL);
    if (response && size == EXCHANGE_SIZE_UNKNOWN)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    set_response(exchange, response);
}

void exchange_send(Exchange *exchange, const Span spans[static EXCHANGE_SPANS]) {
    memcpy(exchange->spans, spans, sizeof exchange->spans);
    connection_resume(exchange->connection);
}

void exchange_end(Exchange *exchange) {
    exchange->ended = true;
    connection_resume(exchange->connection);
}

double exchange_idle_seconds(const Exchange *exchange) {
    struct tcp_info state = {};
    getsockopt(exchange->connection->socket, IPPROTO_TCP, TCP_INFO, &state, &(socklen_t){sizeof state});
    return state.tcpi_last_data_sent / 1000.0;
}
