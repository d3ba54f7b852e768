// What libmicrohttpd does not do for a connection: deadlines for a request to arrive, and noticing that a client has
// left while its connection is suspended.
#include "server/http/connection.h"

#include "api/problem/problem.h"
#include "renderer/base/limits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NUDGE_MILLISECONDS = 10, PROBE_MILLISECONDS = 100, PAUSE_MILLISECONDS = 250 };

static void send_now(const Connection *connection, const char *bytes, size_t size) {
    send(connection->socket, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void connection_drop(Connection *connection) {
    if (connection->exchange) connection->exchange->aborted = true;
    connection_await_nothing(connection);
    shutdown(connection->socket, SHUT_RDWR);
    connection_resume(connection);
}

void connection_interrupt(Connection *connection, int status, const Buffer *headers, Span body) {
    Buffer reply = {};
    buffer_format(&reply, "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Length: %zu\r\n", status,
                  MHD_get_reason_phrase_for(status), body.size);
    for (Reader reader = {headers->bytes, headers->bytes + headers->size}; reader.at < reader.end;) {
        const char *name = reader_text(&reader);
        buffer_format(&reply, "%s: %s\r\n", name, reader_text(&reader));
    }
    buffer_format(&reply, "\r\n%.*s", (int)body.size, body.bytes);
    if (!reply.failed) send_now(connection, reply.bytes, reply.size);
    buffer_destroy(&reply);
    connection_await_nothing(connection);
    connection->unread = true;
}

static void expire_headers(uv_timer_t *timer) {
    Connection *connection = timer->data;
    if (connection->target) { // Otherwise it is only idle.
        Error error = {};
        error_set(&error, ERROR_REQUEST, "the request's headers took over %" PRIu64 " seconds (--max-header-seconds)",
                  limits.header_seconds);
        cJSON *problem = problem_to_json(&error, MHD_HTTP_REQUEST_TIMEOUT);
        char *text = cJSON_PrintUnformatted(problem);
        static char type[] = "Content-Type\0application/problem+json";
        if (text)
            connection_interrupt(connection, MHD_HTTP_REQUEST_TIMEOUT, &(Buffer){type, sizeof type},
                                 (Span){text, strlen(text)});
        free(text);
        cJSON_Delete(problem);
    }
    connection_drop(connection);
}

static void expire_body(uv_timer_t *timer) {
    Connection *connection = timer->data;
    exchange_refuse(connection->exchange, MHD_HTTP_REQUEST_TIMEOUT,
                    "the request's body took over %" PRIu64 " seconds (--max-body-seconds)", limits.body_seconds);
    connection_drop(connection);
}

// libmicrohttpd takes a short read to mean that nothing is left, so it misses an end that arrives along with data.
// This gives it a new edge to act on.
static void nudge(uv_timer_t *timer) { shutdown(((Connection *)timer->data)->socket, SHUT_RD); }

static void await_input(Connection *connection, uv_timer_cb expire, uint64_t seconds) {
    if (connection->half_closed) {
        uv_timer_start(&connection->timer, nudge, NUDGE_MILLISECONDS, NUDGE_MILLISECONDS);
    } else {
        uv_timer_start(&connection->timer, expire, seconds * 1000, 0);
    }
}

void connection_await_headers(Connection *connection) {
    await_input(connection, expire_headers, limits.header_seconds);
}
void connection_await_body(Connection *connection) { await_input(connection, expire_body, limits.body_seconds); }
void connection_await_nothing(Connection *connection) { uv_timer_stop(&connection->timer); }

// A client that has gone and one that has only finished sending look alike until they are written to, when the first
// answers with a reset. An interim reply is the one thing that may be written before the real one.
static void probe(uv_timer_t *timer) {
    static const char INTERIM[] = "HTTP/1.1 100 Continue\r\n\r\n";
    Connection *connection = timer->data;
    if (!connection->exchange->status && connection->takes_interim) send_now(connection, INTERIM, sizeof INTERIM - 1);
}

static void notice_half_close(Connection *connection) {
    const Exchange *exchange = connection->exchange;
    if (!exchange || !exchange->complete) {
        connection_await_headers(connection);
    } else if (exchange->endless) {
        connection_drop(connection);
    } else if (!exchange->status) {
        uv_timer_start(&connection->timer, probe, PROBE_MILLISECONDS, 0);
    }
}

static void notice_departure(uv_poll_t *poll, int status, int) {
    Connection *connection = poll->data;
    if (status < 0 || connection->half_closed) {
        uv_poll_stop(poll);
        connection_drop(connection);
        return;
    }
    connection->half_closed = true;
    uv_poll_start(poll, UV_PRIORITIZED, notice_departure); // In effect, only errors from now on.
    notice_half_close(connection);
}

void connection_suspend(Connection *connection) {
    MHD_suspend_connection(connection->mhd);
    connection->suspended = true;
    if (connection->half_closed) notice_half_close(connection);
}

void connection_resume(Connection *connection) {
    if (!connection->suspended) return;
    connection->suspended = false;
    MHD_resume_connection(connection->mhd);
    daemon_wake(connection->daemon);
}

static void resume_when_due(uv_timer_t *timer) { connection_resume(timer->data); }

void connection_pause(Connection *connection) {
    connection_suspend(connection);
    uv_timer_start(&connection->timer, resume_when_due, PAUSE_MILLISECONDS, 0);
}

Connection *connection_open(Daemon *daemon, struct MHD_Connection *mhd) {
    int socket = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    Connection *connection = malloc(sizeof *connection);
    if (connection)
        *connection = (Connection){
            .daemon = daemon, .mhd = mhd, .next = daemon->connections, .link = &daemon->connections, .socket = socket};
    if (!connection || uv_poll_init_socket(daemon->timer.loop, &connection->poll, socket)) {
        free(connection);
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    if (connection->next) connection->next->link = &connection->next;
    daemon->connections = connection;
    daemon->connection_count++;
    uv_ip_name(MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr, connection->peer,
               sizeof connection->peer);
    connection->excess = daemon->connection_count > limits.connections;
    uv_timer_init(daemon->timer.loop, &connection->timer);
    connection->timer.data = connection->poll.data = connection;
    connection->open_handles = 2;
    uv_poll_start(&connection->poll, UV_DISCONNECT, notice_departure);
    connection_await_headers(connection);
    return connection;
}

static void free_when_closed(uv_handle_t *handle) {
    Connection *connection = handle->data;
    if (!--connection->open_handles) free(connection);
}

// libmicrohttpd closes the socket after this.
void connection_close(Connection *connection) {
    if ((*connection->link = connection->next)) connection->next->link = connection->link;
    connection->daemon->connection_count--;
    free(connection->target);
    uv_close((uv_handle_t *)&connection->poll, free_when_closed);
    uv_close((uv_handle_t *)&connection->timer, free_when_closed);
    if (connection->unread) linger_start(connection->daemon, connection->socket);
}
