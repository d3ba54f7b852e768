// Collects a body as it arrives, and then hands its fields and files to a Request.
#include "server/serve/intake.h"

#include "renderer/base/limits.h"
#include "server/serve/access.h"

#include <stdlib.h>
#include <string.h>

enum { PART_HEADER_BYTES = 16 << 10 };

typedef struct Part {
    struct Part *next;
    char *name, *filename; // A plain field has no filename.
    Buffer content;
} Part;

static bool has_type(const char *header, const char *type) {
    return header && !strncasecmp(header, type, strlen(type));
}

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static bool add_part(Intake *intake, const char *name, const char *filename) {
    if (!name) return error_set(&intake->error, ERROR_REQUEST, "a part of the form has no name, or one without quotes");
    // Plain fields are parts too; the request counts its files exactly.
    if (++intake->part_count > 2 * limits.files + 1024)
        return limit_check(&limits.files, intake->part_count, ERROR_REQUEST, "the form", &intake->error);
    Part *part = malloc(sizeof *part);
    if (!part) return error_out_of_memory(&intake->error);
    *part = (Part){.name = strdup(name), .filename = filename ? strdup(filename) : NULL};
    *(intake->last_part ? &intake->last_part->next : &intake->parts) = part;
    intake->last_part = part;
    return (part->name && !filename == !part->filename) || error_out_of_memory(&intake->error);
}

static enum MHD_Result take_part(void *context, enum MHD_ValueKind, const char *name, const char *filename,
                                 const char *, const char *, const char *bytes, uint64_t offset, size_t size) {
    Intake *intake = context;
    const Part *last = intake->last_part;
    // A part's first call may bring no bytes, and then its second is at offset 0 too.
    bool continues =
        last && (offset || (!last->content.size && same_text(last->name, name) && same_text(last->filename, filename)));
    if (!continues && !add_part(intake, name, filename)) return MHD_NO;
    buffer_append(&intake->last_part->content, bytes, size);
    return !intake->last_part->content.failed || error_out_of_memory(&intake->error) ? MHD_YES : MHD_NO;
}

static bool refuse_form(const Intake *intake, Error *error) {
    if (intake->error.kind) *error = intake->error;
    return error_set(
        error, ERROR_REQUEST,
        "the multipart body is malformed or cut short, or its Content-Type does not end with its boundary");
}

bool intake_begin(Intake *intake, Exchange *exchange, Budget *budget, Error *error) {
    const char *type = exchange_header(exchange, "Content-Type"),
               *coding = exchange_header(exchange, "Content-Encoding");
    intake->budget = budget;
    intake->form = has_type(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
    if (coding && strcasecmp(coding, "identity") != 0)
        return error_set(error, ERROR_REQUEST, "a body with Content-Encoding %s cannot be read; send it plain", coding);
    if (!has_type(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA)) return true;
    intake->multipart = exchange_read_form(exchange, PART_HEADER_BYTES, take_part, intake);
    return intake->multipart || refuse_form(intake, error);
}

bool intake_receive(Intake *intake, const char *bytes, size_t size, Error *error) {
    // Text is held about four times over while it is parsed: as it came, as JSON, decoded, and as files.
    intake->size += size;
    if (!budget_hold(intake->budget, &intake->memory, intake->size * (intake->multipart ? 1 : 4), error)) return false;
    if (intake->multipart)
        return MHD_post_process(intake->multipart, bytes, size) == MHD_YES || refuse_form(intake, error);
    buffer_append(&intake->body, bytes, size);
    return !intake->body.failed || error_out_of_memory(error);
}

bool intake_end(Intake *intake, Error *error) {
    if (!intake->multipart) return true;
    bool whole = MHD_destroy_post_processor(intake->multipart) == MHD_YES;
    intake->multipart = NULL;
    return (whole && intake->parts) || refuse_form(intake, error);
}

void intake_destroy(Intake *intake) {
    if (intake->multipart) MHD_destroy_post_processor(intake->multipart);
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

static bool add_form(char *text, Request *request, Error *error) {
    for (char *value; (value = strsep(&text, "&"));) {
        if (!*value) continue;
        char *name = strsep(&value, "=");
        if (!add_field(request, decode_in_place(name), decode_in_place(value), error)) return false;
    }
    return true;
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
    return add_form(body->bytes, request, error);
}
