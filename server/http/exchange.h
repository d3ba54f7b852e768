// One HTTP request and its reply. A handler sets the callbacks that it needs and replies once, then or later.
// The exchange lasts until `closed`, which is never called from inside one of these functions.
#pragma once

#include "renderer/base/error.h"
#include "server/http/header.h"

#include <cjson/cJSON.h>
#include <microhttpd.h>

enum { EXCHANGE_SPANS = 3 };
#define EXCHANGE_SIZE_UNKNOWN UINT64_MAX

typedef struct Exchange Exchange;
struct Exchange {
    const char *method;
    const char *path;   // Decoded.
    const char *target; // The path and query as they were sent.
    Span host;          // Its `bytes` are NULL when the request names none.
    const char *peer;
    uint64_t started;  // By uv_hrtime.
    uint64_t declared; // The body's Content-Length, or 0.
    bool has_body;
    const char *malformed; // Why it must be refused with a 400, after which the connection is closed; or NULL.

    void (*receive)(Exchange *exchange, const char *bytes, size_t size); // Optional: the body, in pieces.
    void (*ready)(Exchange *exchange);                                   // The whole request has arrived.
    void (*drained)(Exchange *exchange);                                 // What exchange_send was given has been taken.
    void (*closed)(Exchange *exchange); // Optional: the reply is out, or the client has gone.
    void *context;

    // The outcome, for the log.
    char id[65];
    const char *route;
    int status;        // 0 until there is a reply.
    uint64_t sent;     // Bytes of the reply's body.
    bool delivered;    // The reply went out whole.
    char failure[256]; // Why it was refused or cut short.

    // The rest is this module's.
    struct Connection *connection;
    struct MHD_Response *response;
    Buffer headers; // Names and values in turn.
    char *owned;
    Span spans[EXCHANGE_SPANS];
    uint64_t received;
    bool receiving, complete, endless, ended, aborted;
};

// NULL when absent. Header names match in any letter case.
const char *exchange_header(const Exchange *exchange, const char *name);
// Whether `test` holds for any line of this header.
bool exchange_any_header(const Exchange *exchange, const char *name,
                         bool (*test)(const char *value, const char *argument), const char *argument);
const char *exchange_query(const Exchange *exchange, const char *name);
// Visits the query's fields in order, decoded, until `visit` returns false. A field with no `=` has an empty value.
typedef bool FieldVisitor(void *context, Span name, Span value);
void exchange_each_query(const Exchange *exchange, FieldVisitor *visit, void *context);
// The reply's status, or 499 when the client left before there was one.
int exchange_outcome(const Exchange *exchange);

// Adds a header to the coming reply. Bytes that a header cannot hold are percent-encoded, and a long value is cut.
[[gnu::format(printf, 3, 4)]] void exchange_add_header(Exchange *exchange, const char *name, const char *format, ...);

// `body` must last until `closed`. `type` may be NULL. Only the first reply counts.
void exchange_reply(Exchange *exchange, int status, const char *type, Span body);
// A 304, for a body of this size, which may be EXCHANGE_SIZE_UNKNOWN.
void exchange_reply_unchanged(Exchange *exchange, uint64_t size);
// Takes `text`, which came from malloc.
void exchange_reply_text(Exchange *exchange, int status, const char *type, char *text);
// Deletes `json`; NULL stands for having run out of memory.
void exchange_reply_json(Exchange *exchange, int status, cJSON *json);
// Replies with problem+json; a `status` of 0 is the error's own. Once a reply has begun, it cuts that short instead, in
// a way that the client can tell.
void exchange_fail(Exchange *exchange, int status, const Error *error);
[[gnu::format(printf, 3, 4)]] void exchange_refuse(Exchange *exchange, int status, const char *format, ...);
// Ends the connection now, without waiting for the client to read what it has been sent.
void exchange_drop(Exchange *exchange, const char *reason);

// Begins a 200 whose body follows through exchange_send. An `endless` one is kept close behind the sender, with little
// buffered in between.
void exchange_stream(Exchange *exchange, const char *type, uint64_t size, bool endless);
// The spans must last until `drained` or `closed`, and there is no more sending until then.
void exchange_send(Exchange *exchange, const Span spans[static EXCHANGE_SPANS]);
// Ends the body properly, after what has been sent.
void exchange_end(Exchange *exchange);
// How long it is since the connection last carried any of the reply.
double exchange_idle_seconds(const Exchange *exchange);
