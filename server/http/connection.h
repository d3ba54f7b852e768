// A client's connection as seen from libuv: what the daemon and its exchanges share, inside this module.
#pragma once

#include "server/http/daemon.h"

#include <netinet/in.h>

typedef struct Connection Connection;

struct Daemon {
    DaemonSettings settings;
    struct MHD_Daemon *mhd;
    struct sockaddr_storage address;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle;
    unsigned open_handles, connection_count;
    Connection *connections;
    struct Linger *lingers;
};

struct Connection {
    Daemon *daemon;
    struct MHD_Connection *mhd;
    Connection *next, **link;
    int socket;
    char peer[INET6_ADDRSTRLEN];
    char *target; // Of the request that is arriving or being answered.
    Exchange *exchange;
    uv_timer_t timer;
    uv_poll_t poll;
    unsigned open_handles;
    bool excess;        // It came when there were already as many as the limit allows.
    bool suspended;     // libmicrohttpd is waiting for us.
    bool was_busy;      // Its last reply was a 429.
    bool half_closed;   // The client sends no more, and may or may not still be reading.
    bool takes_interim; // It speaks HTTP/1.1.
    bool unread;        // It was answered before its request had all been read.
};

// Has libmicrohttpd run on the loop's next turn.
void daemon_wake(Daemon *daemon);

Connection *connection_open(Daemon *daemon, struct MHD_Connection *mhd);
void connection_close(Connection *connection);
void connection_await_headers(Connection *connection);
void connection_await_body(Connection *connection);
void connection_await_nothing(Connection *connection);
// Only from inside libmicrohttpd's handler or content reader.
void connection_suspend(Connection *connection);
void connection_resume(Connection *connection);
// Suspends it for a moment.
void connection_pause(Connection *connection);
// Ends the connection with no more said.
void connection_drop(Connection *connection);
// Answers past libmicrohttpd, which cannot reply in the middle of a request, and ends the connection.
void connection_interrupt(Connection *connection, int status, const Buffer *headers, Span body);

// Sets the exchange's `host`, and takes any scheme and authority off its `target` and `path`.
void framing_read_target(Exchange *exchange);
// What is wrong with the request's headers, or NULL.
const char *framing_fault(const Exchange *exchange);

// libmicrohttpd's callbacks for a request.
enum MHD_Result exchange_handle(void *context, struct MHD_Connection *mhd, const char *path, const char *method,
                                const char *version, const char *bytes, size_t *size, void **state);
void exchange_complete(void *context, struct MHD_Connection *mhd, void **state, enum MHD_RequestTerminationCode code);

// Keeps a copy of `socket` open for a while, discarding what arrives. Closing with data unread would reset the
// connection, and a client that is still uploading would lose the reply.
void linger_start(Daemon *daemon, int socket);
void linger_stop_all(Daemon *daemon);
