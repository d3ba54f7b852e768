// An Error as problem+json and as text.
#include "api/problem/problem.h"

#include "renderer/base/arena.h"

#include <string.h>

int problem_status(const Error *error) {
    static const int STATUSES[] = {
        [ERROR_NONE] = 500,      [ERROR_REQUEST] = 400, [ERROR_CONTENT] = 422,   [ERROR_TIMEOUT] = 422,
        [ERROR_TOO_LARGE] = 413, [ERROR_BUSY] = 429,    [ERROR_CANCELLED] = 503, [ERROR_INTERNAL] = 500,
    };
    return error->kind < COUNT_OF(STATUSES) ? STATUSES[error->kind] : 500;
}

// With the type "about:blank", RFC 9457 wants the status's own phrase as the title.
static const char *status_title(int status) {
    switch (status) {
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 408: return "Request Timeout";
    case 409: return "Conflict";
    case 413: return "Content Too Large";
    case 415: return "Unsupported Media Type";
    case 422: return "Unprocessable Content";
    case 429: return "Too Many Requests";
    case 503: return "Service Unavailable";
    default: return "Internal Server Error";
    }
}

cJSON *problem_diagnostic(const Error *error) {
    cJSON *diagnostic = cJSON_CreateObject();
    json_add_text(diagnostic, "file", error->place.file);
    cJSON_AddNumberToObject(diagnostic, "line", error->place.line);
    cJSON_AddNumberToObject(diagnostic, "column", error->place.column);
    json_add_text(diagnostic, "message", error->message);
    json_add_text(diagnostic, "source", error->place.text);
    return diagnostic;
}

static void append_headline(const Error *error, Buffer *text) {
    const SourcePlace *place = &error->place;
    if (place->line) {
        text_append_printable(text, place->file);
        buffer_format(text, ":%d:%d: ", place->line, place->column);
    }
    text_append_printable(text, error->message);
}

cJSON *problem_to_json(const Error *error, int status) {
    if (!status) status = problem_status(error);
    cJSON *problem = cJSON_CreateObject();
    cJSON_AddStringToObject(problem, "type", "about:blank");
    cJSON_AddStringToObject(problem, "title", status_title(status));
    cJSON_AddNumberToObject(problem, "status", status);
    Buffer detail = {};
    append_headline(error, &detail);
    json_add_text(problem, "detail", detail.failed ? error->message : detail.bytes);
    buffer_destroy(&detail);
    if (error->pointer[0]) json_add_text(problem, "pointer", error->pointer);
    cJSON *diagnostics = error->place.line ? cJSON_AddArrayToObject(problem, "diagnostics") : NULL;
    if (diagnostics) cJSON_AddItemToArray(diagnostics, problem_diagnostic(error));
    return problem;
}

// Tabs print as single spaces, so the caret needs one space for each character before the column.
static void append_source_line(const SourcePlace *place, Buffer *text) {
    size_t length = strlen(place->text);
    buffer_format(text, "    ");
    text_append_printable(text, place->text);
    buffer_format(text, "\n");
    if (place->column < 1 || (size_t)place->column > length + 1) return;
    int characters = 0;
    for (int i = 0; i < place->column - 1; i++) characters += (place->text[i] & 0xC0) != 0x80;
    buffer_format(text, "    %*s^\n", characters, "");
}

void problem_to_text(const Error *error, Buffer *text) {
    if (!error->place.line) buffer_format(text, "error: ");
    append_headline(error, text);
    if (!error->place.line && error->pointer[0]) {
        buffer_format(text, " (at ");
        text_append_printable(text, error->pointer);
        buffer_format(text, ")");
    }
    buffer_format(text, "\n");
    if (error->place.line && error->place.text[0]) append_source_line(&error->place, text);
}
