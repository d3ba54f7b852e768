// The request parser, through to staging. An input is a request, then after "\n~" a patch to it. Each is a list of
// parts between ampersands: JSON, NAME=VALUE for a flat field, or @FIELD=FILENAME=CONTENT for an upload.
#include "api/problem/problem.h"
#include "api/request/request.h"
#include "api/staging/staging.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static bool add_part(Request *request, char *part, Error *error) {
    if (*part == '{') return request_add_json(request, part, strlen(part), error);
    const char *name = strsep(&part, "=");
    if (*name != '@') return request_add_field(request, name, part, error);
    const char *filename = part ? strsep(&part, "=") : "";
    Buffer content = {};
    if (part) buffer_append(&content, part, strlen(part));
    return request_add_upload(request, name + 1, filename, &content, error);
}

// What is accepted must be accepted again in its JSON spelling.
static void check_round_trip(const Request *request) {
    request_identity(request);
    cJSON *json = request_to_json(request, true);
    char *text = cJSON_PrintUnformatted(json);
    Request *again = request_create(NULL);
    Error error = {};
    if (!request_add_json(again, text, strlen(text), &error) || !request_finish(again, &error)) abort();
    request_release(again);
    cJSON_free(text);
    cJSON_Delete(json);
}

static void stage(const Request *request) {
    jmp_buf escape;
    static Arena arena;
    arena = (Arena){.limit = 256 << 20, .escape = &escape};
    Staged staged = {};
    if (!setjmp(escape) &&
        staging_resolve(request->fields, &(Subject){.bounds = bounds_empty()}, &arena, &staged, &(Error){}))
        cJSON_Delete(record_to_json(&REQUEST_SHAPE, staged.scene));
    arena_destroy(&arena);
}

// A refusal must have a cause, and be printable.
static void check_refusal(const Error *error) {
    if (!error->kind || !*error->message) abort();
    Buffer text = {};
    problem_to_text(error, &text);
    cJSON *problem = problem_to_json(error, 0);
    if (!text_is_utf8(text.bytes, text.size)) abort();
    cJSON_Delete(problem);
    buffer_destroy(&text);
}

static Request *parse(char *parts, const Request *base) {
    Request *request = request_create(NULL);
    Error error = {};
    bool accepted = true;
    for (char *part; accepted && (part = strsep(&parts, "&"));) accepted = add_part(request, part, &error);
    if (accepted && (base ? request_finish_patch(request, base, &error) : request_finish(request, &error))) {
        check_round_trip(request);
        stage(request);
        return request;
    }
    check_refusal(&error);
    request_release(request);
    return NULL;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    Buffer input = {};
    buffer_append(&input, bytes, size);
    char *patch = strstr(input.bytes, "\n~");
    if (patch) *patch = '\0';
    Request *request = parse(input.bytes, NULL);
    bool accepted = request;
    if (request && patch) request_release(parse(patch + 2, request));
    request_release(request);
    buffer_destroy(&input);
    return accepted;
}
