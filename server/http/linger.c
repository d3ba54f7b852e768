// Sockets that have had their reply and are waiting for the client to stop sending.
#include "server/http/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LINGERS = 128, LINGER_MILLISECONDS = 5000 };

typedef struct Linger {
    Daemon *daemon;
    struct Linger *next;
    int socket;
    uv_poll_t poll;
    uv_timer_t timer;
    unsigned open_handles;
} Linger;

static void free_when_closed(uv_handle_t *handle) {
    Linger *linger = handle->data;
    if (!--linger->open_handles) free(linger);
}

static void stop(Linger *linger) {
    Linger **link = &linger->daemon->lingers;
    while (*link != linger) link = &(*link)->next;
    *link = linger->next;
    uv_close((uv_handle_t *)&linger->poll, free_when_closed);
    uv_close((uv_handle_t *)&linger->timer, free_when_closed);
    close(linger->socket);
}

static void expire(uv_timer_t *timer) { stop(timer->data); }

static void discard(uv_poll_t *poll, int status, int) {
    static char ignored[256 << 10];
    Linger *linger = poll->data;
    ssize_t size = status < 0 ? 0 : recv(linger->socket, ignored, sizeof ignored, MSG_TRUNC);
    if (size == 0 || (size < 0 && errno != EAGAIN)) stop(linger);
}

void linger_start(Daemon *daemon, int socket) {
    unsigned count = 0;
    for (Linger *other = daemon->lingers; other; other = other->next) count++;
    Linger *linger = count < MOST_LINGERS ? malloc(sizeof *linger) : NULL;
    if (!linger) return;
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    *linger = (Linger){.daemon = daemon, .next = daemon->lingers, .socket = copy, .open_handles = 2};
    if (linger->socket < 0 || uv_poll_init_socket(daemon->timer.loop, &linger->poll, linger->socket)) {
        if (linger->socket >= 0) close(linger->socket);
        free(linger);
        return;
    }
    uv_timer_init(daemon->timer.loop, &linger->timer);
    linger->poll.data = linger->timer.data = daemon->lingers = linger;
    uv_poll_start(&linger->poll, UV_READABLE, discard);
    uv_timer_start(&linger->timer, expire, LINGER_MILLISECONDS, 0);
}

void linger_stop_all(Daemon *daemon) {
    while (daemon->lingers) stop(daemon->lingers);
}
