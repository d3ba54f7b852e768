// The running service: what its routes share, and one request's passage through it.
#pragma once

#include "server/http/daemon.h"
#include "server/pool/heap.h"
#include "server/preview/project.h"
#include "server/preview/watch.h"
#include "server/serve/access.h"
#include "server/serve/intake.h"
#include "server/serve/library.h"
#include "server/serve/metrics.h"

typedef struct Visit Visit;

typedef struct Service {
    Pool *pool;
    Drawer *drawer;
    bool is_ready; // The drawing process has shown that it and its helpers can run.
    Stream *trial; // Which shows it at the start.
    Daemon *daemon;
    Access access;
    Budget budget;
    Heap heap;
    Metrics metrics;
    Previews previews;
    Projects projects;
    Files *library; // May be NULL.
    LibraryIndex library_index;
    Watch *watch;   // May be NULL.
    double timeout; // For each frame.
    bool quiet;
    Visit *visits; // Those whose clients are still there.
    // Places taken under --max-queue and --max-streams. A render's place in the queue is counted apart: see
    // service_queue.
    unsigned queued, streams;
    bool draining;
    void (*drained)(struct Service *service); // While draining, the last request has ended.
} Service;

typedef enum RouteBody {
    BODY_IGNORED,
    BODY_JSON,    // Left in the intake.
    BODY_REQUEST, // With the query, it makes the visit's finished `request`.
    BODY_PATCH,   // The same, unfinished.
} RouteBody;

typedef struct Route {
    const char *method;  // GET stands for HEAD too.
    const char *pattern; // A part in braces matches up to a slash, and becomes the visit's `parameter`.
    void (*handle)(Visit *visit);
    RouteBody body;
    bool open; // It needs no token.
} Route;

struct Visit {
    Service *service;
    Exchange *exchange; // NULL once the client has gone or has had its reply.
    const Route *route;
    char parameter[256];
    Intake intake;
    Request *request;
    RequestIdentity identity;

    // For a route to set.
    void *state;                // Freed with the visit.
    void (*gone)(Visit *visit); // `exchange` has just become NULL.
    void (*stop)(Visit *visit); // The service is draining, and this reply would not end by itself.
    Stream *stream;             // A render under way.
    uint64_t unread_since;      // When the client was handed the piece of it that it has yet to read, or 0.
    bool streaming;             // It has a place under --max-streams.

    Visit *next, **link;
    unsigned holds;
    PoolCall call;
    void (*run)(Visit *visit), (*then)(Visit *visit);
    Stream *question;
    Error error;
    cJSON *result;
    char *answer;
};

// The daemon's callbacks, with the service as their context.
void service_begin(void *context, Exchange *exchange);
void service_end(void *context, Exchange *exchange);
// Refuses new work and ends what is endless. `drained` follows, perhaps at once.
void service_drain(Service *service);
// Takes note of a stream that has ended. The context is the service.
void service_account(void *context, const StreamTimes *times);
// For Budget: drops the client that has left a piece unread for longest.
bool service_reclaim(void *context);
// Requests that are waiting or rendering. One that is waiting only for its client to read does not count.
unsigned service_queue(const Service *service);
// What requests may name besides their own files.
Files *service_files(const Service *service);

// Keeps the visit past its exchange.
void visit_hold(Visit *visit);
void visit_release(Visit *visit);
// Each of these replies with the refusal when it returns false or NULL.
bool visit_fits_queue(Visit *visit);
bool visit_take_stream(Visit *visit);
void *visit_make_state(Visit *visit, size_t size);
// Calls `run` off the loop, in a place in the queue. It may set the visit's `error`, which is then the reply; otherwise
// `then` follows, if the client is still there.
void visit_block(Visit *visit, void (*run)(Visit *visit), void (*then)(Visit *visit));
// Has the drawing process do a task other than drawing, in a place in the queue that it does not check for. If the
// client is still there, `then` follows, with the visit's `error` or else any `answer` set.
void visit_ask(Visit *visit, const StreamSettings *settings, void (*then)(Visit *visit));
void visit_add_warnings(Visit *visit, const StreamScene *loaded);
