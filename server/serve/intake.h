// From an HTTP request's query and body to a Request. The body may be JSON, a URL-encoded form or a multipart form.
#pragma once

#include "api/request/request.h"
#include "server/http/exchange.h"
#include "server/stream/budget.h"

// A zeroed one stands for no body.
typedef struct Intake {
    Buffer body; // Unless it is multipart.
    size_t size; // Received so far.
    bool form;   // URL-encoded, by its Content-Type.
    struct MHD_PostProcessor *multipart;
    struct Part *parts, *last_part;
    size_t part_count;
    Error error;
    Budget *budget;
    uint64_t memory;
} Intake;

// On the loop's thread, as the body arrives. The intake must not move.
bool intake_begin(Intake *intake, Exchange *exchange, Budget *budget, Error *error);
bool intake_receive(Intake *intake, const char *bytes, size_t size, Error *error);
bool intake_end(Intake *intake, Error *error);
// It may be called twice.
void intake_destroy(Intake *intake);

// Leaves out the fields that belong to access control.
bool intake_add_query(const Exchange *exchange, Request *request, Error *error);
// On any thread.
bool intake_apply(Intake *intake, Request *request, Error *error);
