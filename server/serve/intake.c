// Collects a body as it arrives, and then hands its fields and files to a Request.
#include "server/serve/intake.h"

#include "renderer/base/limits.h"
#include "server/link/packed.h"
#include "server/serve/access.h"

#include <stdlib.h>
#include <string.h>

typedef struct Part {
    struct Part *next;
    char *name, *filename; // A plain field has no filename.
    Buffer content;
} Part;

static bool has_type(const char *header, const char *type) {
    return header && !strncasecmp(header, type, strlen(type));
}

static bool add_part(void *context, const char *name, const char *filename, Error *error) {
    Intake *intake = context;
    // Plain fields are parts too; the request counts its files exactly.
    if (++intake->part_count > 2 * limits.files + 1024)
        return limit_check(&limits.files, intake->part_count, ERROR_REQUEST, "the form", error);
    Part *part = malloc(sizeof *part);
    if (!part) return error_out_of_memory(error);
    *part = (Part){.name = strdup(name), .filename = filename ? strdup(filename) : NULL};
    *(intake->last_part ? &intake->last_part->next : &intake->parts) = part;
    intake->last_part = part;
    return (part->name && !filename == !part->filename) || error_out_of_memory(error);
}

static bool add_text(Intake *intake, Buffer *text, const char *bytes, size_t size, Error *error) {
    intake->text_size += size;
    for (size_t i = 0; i < size; i++) intake->values += bytes[i] == ',' || bytes[i] == '[' || bytes[i] == '{';
    buffer_append(text, bytes, size);
    return !text->failed || error_out_of_memory(error);
}

static bool add_content(void *context, const char *bytes, size_t size, Error *error) {
    Intake *intake = context;
    Part *part = intake->last_part;
    if (!part->filename || !strcmp(part->name, "request")) return add_text(intake, &part->content, bytes, size, error);
    buffer_append(&part->content, bytes, size);
    return !part->content.failed || error_out_of_memory(error);
}

bool intake_begin(Intake *intake, Exchange *exchange, Budget *budget, Error *error) {
    const char *type = exchange_header(exchange, "Content-Type");
    intake->budget = budget;
    intake->form = has_type(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
    intake->is_multipart = has_type(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA);
    MultipartSink sink = {.begin = add_part, .content = add_content, .context = intake};
    return !intake->is_multipart || multipart_begin(&intake->multipart, type, sink, error);
}

bool intake_receive(Intake *intake, const char *bytes, size_t size, Error *error) {
    intake->size += size;
    if (intake->is_multipart ? !multipart_read(&intake->multipart, bytes, size, error)
                             : !add_text(intake, &intake->body, bytes, size, error))
        return false;
    // Text is held about four times over while it is parsed: as it came, as JSON, decoded, and as files.
    uint64_t values = intake->values < limits.json_values ? intake->values : limits.json_values;
    return budget_hold(intake->budget, &intake->memory,
                       intake->size + 3 * intake->text_size + values * JSON_VALUE_BYTES, error);
}

bool intake_end(Intake *intake, Error *error) {
    return !intake->is_multipart || multipart_end(&intake->multipart, error);
}

void intake_destroy(Intake *intake) {
    multipart_destroy(&intake->multipart);
    for (Part *part; (part = intake->parts);) {
        intake->parts = part->next;
        free(part->name);
        free(part->filename);
        buffer_destroy(&part->content);
        free(part);
    }
    buffer_destroy(&intake->body);
    budget_release(intake->budget, &intake->memory);
    *intake = (Intake){};
}

// Both spans end with a NUL.
static bool add_field(Request *request, Span name, Span value, Error *error) {
    if (strlen(name.bytes) != name.size || strlen(value.bytes) != value.size)
        return error_set(error, ERROR_REQUEST, "the field `%s` holds a NUL byte; a file needs a filename", name.bytes);
    return request_add_field(request, name.bytes, value.bytes, error);
}

typedef struct QueryTarget {
    Request *request;
    Error *error;
} QueryTarget;

static bool add_query_field(void *context, Span name, Span value) {
    QueryTarget *target = context;
    bool is_the_services = access_owns_field(name.bytes) || !strcmp(name.bytes, "project");
    return is_the_services || add_field(target->request, name, value, target->error);
}

bool intake_add_query(const Exchange *exchange, Request *request, Error *error) {
    exchange_each_query(exchange, add_query_field, &(QueryTarget){request, error});
    return !error->kind;
}

static Span decode_in_place(char *text) {
    if (!text) return (Span){""};
    for (char *plus = text; (plus = strchr(plus, '+'));) *plus = ' ';
    return (Span){text, MHD_http_unescape(text)};
}

static bool each_field(char *text, FieldVisitor *visit, QueryTarget target) {
    for (char *value; (value = strsep(&text, "&"));) {
        if (!*value) continue;
        char *name = strsep(&value, "=");
        if (!visit(&target, decode_in_place(name), decode_in_place(value))) return false;
    }
    return true;
}

bool intake_add_query_text(char *query, Request *request, Error *error) {
    return each_field(query, add_query_field, (QueryTarget){request, error});
}

static bool add_form_field(void *context, Span name, Span value) {
    const QueryTarget *target = context;
    return add_field(target->request, name, value, target->error);
}

static bool add_parts(Part *parts, Request *request, Error *error) {
    for (Part *part = parts; part && !error->kind; part = part->next) {
        Buffer *content = &part->content;
        if (!part->filename) {
            Span value = {content->size ? content->bytes : "", content->size};
            add_field(request, (Span){part->name, strlen(part->name)}, value, error);
        } else if (*part->filename || content->size) { // A browser sends neither for a file input that was left empty.
            request_add_upload(request, part->name, part->filename, content, error);
        }
    }
    return !error->kind;
}

static bool looks_like_json(const char *text) {
    return text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{'; // After any byte-order mark and space.
}

bool intake_apply(Intake *intake, Request *request, Error *error) {
    Buffer *body = &intake->body;
    if (!body->size) return add_parts(intake->parts, request, error);
    if (!intake->form || looks_like_json(body->bytes)) return request_add_json(request, body->bytes, body->size, error);
    if (strlen(body->bytes) != body->size) return error_set(error, ERROR_REQUEST, "the form holds a NUL byte");
    // A form that was saved in a file ends with a new line. One within a value would have been escaped.
    while (body->size && strchr("\r\n", body->bytes[body->size - 1])) body->bytes[--body->size] = '\0';
    return each_field(body->bytes, add_form_field, (QueryTarget){request, error});
}
