// An HTTP server on a libuv loop: libmicrohttpd with no thread of its own, plus deadlines for slow clients and notice
// of vanished ones. It knows no routes: each request is offered to `begin` as an Exchange.
#pragma once

#include "server/http/exchange.h"

#include <uv.h>

typedef struct Daemon Daemon;

typedef struct DaemonSettings {
    const char *host;
    unsigned port; // 0 for any free one.
    // The headers have arrived. It must reply, or set the exchange's `ready`.
    void (*begin)(void *context, Exchange *exchange);
    // The exchange is over, however it went, and its own `closed` has been called.
    void (*end)(void *context, Exchange *exchange);
    void *context;
} DaemonSettings;

Daemon *daemon_start(uv_loop_t *loop, const DaemonSettings *settings, Error *error);
// Drops every connection. Not to be called from a callback of the daemon or of an exchange.
void daemon_stop(Daemon *daemon);

unsigned daemon_port(const Daemon *daemon);
// Whether only this machine can reach it.
bool daemon_is_loopback(const Daemon *daemon);
unsigned daemon_connections(const Daemon *daemon);
