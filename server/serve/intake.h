// From an HTTP request's query and body to a Request. The body may be JSON, a URL-encoded form or a multipart form.
#pragma once

#include "api/request/request.h"
#include "server/http/exchange.h"
#include "server/http/multipart.h"
#include "server/stream/budget.h"

// A zeroed one stands for no body.
typedef struct Intake {
    Buffer body;             // Unless it is multipart.
    size_t size, text_size;  // Received so far: all of it, and what is not an uploaded file.
    size_t values;           // At most how many JSON values its text could make.
    bool form, is_multipart; // By its Content-Type. The first is URL-encoded.
    Multipart multipart;
    struct Part *parts, *last_part;
    size_t part_count;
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
// The same from the text of a query, which may be NULL, and is decoded in place.
bool intake_add_query_text(char *query, Request *request, Error *error);
// On any thread.
bool intake_apply(Intake *intake, Request *request, Error *error);
