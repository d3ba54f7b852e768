// Runs libmicrohttpd from libuv. Its sockets are edge-triggered behind one epoll descriptor, so unfinished work shows
// only as a timeout of zero, and a resumed or closed connection shows nowhere: those wake it through the idle handle.
#include "server/http/connection.h"

#include "renderer/base/limits.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    CONNECTION_BYTES = 64 << 10, // For a request's line and headers, and then for each chunk of its reply.
    EXCESS_CONNECTIONS = 64,     // Accepted past the limit so that they can be told why; the rest wait unanswered.
};

static void run(Daemon *daemon);
static void run_when_readable(uv_poll_t *poll, int, int) { run(poll->data); }
static void run_when_due(uv_timer_t *timer) { run(timer->data); }
static void run_when_idle(uv_idle_t *idle) { run(idle->data); }

void daemon_wake(Daemon *daemon) { uv_idle_start(&daemon->idle, run_when_idle); }

static void run(Daemon *daemon) {
    uv_idle_stop(&daemon->idle);
    MHD_run(daemon->mhd);
    MHD_UNSIGNED_LONG_LONG milliseconds;
    if (MHD_get_timeout(daemon->mhd, &milliseconds) != MHD_YES) {
        uv_timer_stop(&daemon->timer);
    } else if (milliseconds) {
        uv_timer_start(&daemon->timer, run_when_due, milliseconds, 0);
    } else {
        daemon_wake(daemon); // A timer of zero would starve the loop's input.
    }
}

static void note_connection(void *context, struct MHD_Connection *mhd, void **state,
                            enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = connection_open(context, mhd);
    } else {
        if (*state) connection_close(*state);
        daemon_wake(context); // At the limit, the listener returns only in the run after a close.
    }
}

// What this returns is the request's state in exchange_handle and exchange_complete.
static void *note_target(void *, const char *target, struct MHD_Connection *mhd) {
    Connection *connection = MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection) return NULL;
    free(connection->target);
    connection->target = strdup(target ? target : "");
    return connection->target ? connection : NULL;
}

static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), on = 1;
    if (listener < 0) return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (!bind(listener, address->ai_addr, address->ai_addrlen) && !listen(listener, SOMAXCONN)) return listener;
    int reason = errno;
    close(listener);
    errno = reason;
    return -1;
}

static int open_listener(const DaemonSettings *settings, Error *error) {
    char port[16];
    snprintf(port, sizeof port, "%u", settings->port);
    struct addrinfo *addresses;
    int failure = getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    int listener = -1;
    for (struct addrinfo *at = failure ? NULL : addresses; at && listener < 0; at = at->ai_next)
        listener = listen_at(at);
    if (listener < 0)
        error_set(error, ERROR_REQUEST, "cannot listen on %s, port %s: %s", settings->host, port,
                  failure ? gai_strerror(failure) : strerror(errno));
    if (!failure) freeaddrinfo(addresses);
    return listener;
}

// Raises the limit on descriptors, and leaves a quarter of them for helper programs and files.
static unsigned most_connections(void) {
    uint64_t wanted = (limits.connections < INT32_MAX ? limits.connections : INT32_MAX) + EXCESS_CONNECTIONS;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t enough = 2 * wanted + 1024;
    if (files.rlim_cur < enough) files.rlim_cur = enough < files.rlim_max ? enough : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    uint64_t possible = files.rlim_cur - files.rlim_cur / 4;
    return (unsigned)(wanted < possible ? wanted : possible);
}

Daemon *daemon_start(uv_loop_t *loop, const DaemonSettings *settings, Error *error) {
    int listener = open_listener(settings, error);
    if (listener < 0) return NULL;
    Daemon *daemon = calloc(1, sizeof *daemon);
    if (daemon) {
        daemon->settings = *settings;
        getsockname(listener, (struct sockaddr *)&daemon->address, &(socklen_t){sizeof daemon->address});
        struct MHD_OptionItem options[] = {
            {MHD_OPTION_LISTEN_SOCKET, listener},
            {MHD_OPTION_CONNECTION_LIMIT, most_connections()},
            {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BYTES},
            // Inactivity, which drops a reader that has stopped. Our own deadlines deal with slow senders.
            {MHD_OPTION_CONNECTION_TIMEOUT, (intptr_t)(limits.body_seconds + 1)},
            {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)note_connection, daemon},
            {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)note_target},
            {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)exchange_complete},
            {MHD_OPTION_END},
        };
        daemon->mhd = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, exchange_handle, NULL,
                                       MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    }
    if (!daemon || !daemon->mhd) {
        close(listener);
        free(daemon);
        error_set(error, ERROR_INTERNAL, "cannot start the HTTP server");
        return NULL;
    }
    uv_poll_init(loop, &daemon->poll, MHD_get_daemon_info(daemon->mhd, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &daemon->timer);
    uv_idle_init(loop, &daemon->idle);
    daemon->poll.data = daemon->timer.data = daemon->idle.data = daemon;
    daemon->open_handles = 3;
    uv_poll_start(&daemon->poll, UV_READABLE, run_when_readable);
    daemon_wake(daemon);
    return daemon;
}

static void free_when_closed(uv_handle_t *handle) {
    Daemon *daemon = handle->data;
    if (!--daemon->open_handles) free(daemon);
}

void daemon_stop(Daemon *daemon) {
    // libmicrohttpd aborts if it stops with a connection suspended.
    for (Connection *connection = daemon->connections; connection; connection = connection->next)
        connection_drop(connection);
    uv_close((uv_handle_t *)&daemon->poll, free_when_closed);
    MHD_stop_daemon(daemon->mhd);
    linger_stop_all(daemon);
    uv_close((uv_handle_t *)&daemon->timer, free_when_closed);
    uv_close((uv_handle_t *)&daemon->idle, free_when_closed);
}

unsigned daemon_port(const Daemon *daemon) {
    return ntohs(((const struct sockaddr_in *)&daemon->address)->sin_port); // IPv6 keeps it in the same place.
}

bool daemon_is_loopback(const Daemon *daemon) {
    if (daemon->address.ss_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)&daemon->address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)&daemon->address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

unsigned daemon_connections(const Daemon *daemon) { return daemon->connection_count; }
