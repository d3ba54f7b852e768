// Each step takes what it can from the bytes that are pending, and leaves what may be the start of a delimiter.
#include "server/http/multipart.h"

#include "server/http/header.h"

#include <microhttpd.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_BOUNDARY = 256, MOST_PADDING = 256, MOST_HEADER_BYTES = 16 << 10 };

static bool refuse(Error *error, const char *reason) {
    return error_set(error, ERROR_REQUEST, "the multipart body is malformed: %s", reason);
}

bool multipart_begin(Multipart *form, const char *type, MultipartSink sink, Error *error) {
    *form = (Multipart){.sink = sink};
    buffer_format(&form->delimiter, "\r\n--");
    buffer_format(&form->pending, "\r\n"); // The first delimiter needs no line before it.
    size_t start = form->delimiter.size;
    header_parameter(type, "boundary", &form->delimiter);
    if (form->delimiter.failed || form->pending.failed) return error_out_of_memory(error);
    return form->delimiter.size - start - 1 < LONGEST_BOUNDARY ||
           refuse(error, "its Content-Type has no boundary, or too long a one");
}

static size_t size_of(const Reader *rest) { return (size_t)(rest->end - rest->at); }

// Each step gives whether it has moved on to another.

static bool read_content(Multipart *form, Reader *rest, Error *error) {
    const Buffer *delimiter = &form->delimiter;
    const char *found = memmem(rest->at, size_of(rest), delimiter->bytes, delimiter->size);
    size_t size = found                             ? (size_t)(found - rest->at)
                  : size_of(rest) < delimiter->size ? 0
                                                    : size_of(rest) - delimiter->size;
    if (form->place == MULTIPART_CONTENT && size && !form->sink.content(form->sink.context, rest->at, size, error))
        return false;
    rest->at += size + (found ? delimiter->size : 0);
    if (found) form->place = MULTIPART_BOUNDARY;
    return found;
}

static bool read_boundary_end(Multipart *form, Reader *rest, Error *error) {
    size_t padding = strspn(rest->at, " \t");
    if (padding <= MOST_PADDING && size_of(rest) < padding + 2) return false;
    bool is_last = !strncmp(rest->at, "--", 2);
    if (!is_last && (padding > MOST_PADDING || strncmp(rest->at + padding, "\r\n", 2) != 0))
        return refuse(error, "a boundary is not on a line of its own");
    rest->at += padding;
    form->place = is_last ? MULTIPART_EPILOGUE : MULTIPART_HEADERS;
    return true;
}

// RFC 8187's form, as in utf-8''%E6%B0%B4.png. Beside it .NET gives `filename` only as an encoded word.
static const char *read_filename(const char *disposition, Buffer *name) {
    if (header_parameter(disposition, "filename*", name) && !name->failed && !strncasecmp(name->bytes, "utf-8'", 6)) {
        char *text = strchr(name->bytes + 6, '\'');
        if (text && MHD_http_unescape(text + 1)) return text + 1;
    }
    name->size = 0;
    return header_parameter(disposition, "filename", name) ? name->bytes : NULL;
}

static bool begin_part(Multipart *form, char *headers, Error *error) {
    static const char FIELD[] = "\r\nContent-Disposition:";
    char *disposition = strcasestr(headers, FIELD);
    if (!disposition) return refuse(error, "a part has no Content-Disposition");
    disposition += strlen(FIELD);
    for (char *end; (end = strstr(disposition, "\r\n"));) {
        end[0] = end[2] == ' ' || end[2] == '\t' ? ' ' : '\0'; // A folded line goes on.
        end[1] = ' ';
    }
    Buffer name = {}, file = {};
    bool has_name = header_parameter(disposition, "name", &name);
    const char *filename = read_filename(disposition, &file);
    bool begun = name.failed || file.failed ? error_out_of_memory(error)
                 : has_name                 ? form->sink.begin(form->sink.context, name.bytes, filename, error)
                                            : refuse(error, "a part has no name");
    buffer_destroy(&name);
    buffer_destroy(&file);
    return begun;
}

static bool read_headers(Multipart *form, Reader *rest, Error *error) {
    size_t size = size_of(rest) < MOST_HEADER_BYTES ? size_of(rest) : MOST_HEADER_BYTES;
    char *end = memmem(rest->at, size, "\r\n\r\n", 4), *headers = (char *)rest->at;
    if (!end) return size == MOST_HEADER_BYTES && refuse(error, "a part's headers are too long");
    *end = '\0';
    rest->at = end + 4;
    form->place = MULTIPART_CONTENT;
    return begin_part(form, headers, error);
}

static bool skip_epilogue(Multipart *, Reader *rest, Error *) {
    rest->at = rest->end;
    return false;
}

bool multipart_read(Multipart *form, const char *bytes, size_t size, Error *error) {
    static bool (*const STEPS[])(Multipart *form, Reader *rest, Error *error) = {
        [MULTIPART_PREAMBLE] = read_content,  [MULTIPART_BOUNDARY] = read_boundary_end,
        [MULTIPART_HEADERS] = read_headers,   [MULTIPART_CONTENT] = read_content,
        [MULTIPART_EPILOGUE] = skip_epilogue,
    };
    Buffer *pending = &form->pending;
    buffer_append(pending, bytes, size);
    if (pending->failed) return error_out_of_memory(error);
    Reader rest = {.at = pending->bytes, .end = pending->bytes + pending->size};
    while (STEPS[form->place](form, &rest, error)) {
    }
    pending->size = size_of(&rest);
    memmove(pending->bytes, rest.at, pending->size + 1);
    return !error->kind;
}

bool multipart_end(const Multipart *form, Error *error) {
    return form->place == MULTIPART_EPILOGUE ||
           refuse(error, form->place == MULTIPART_PREAMBLE ? "it lacks the boundary that its Content-Type names"
                                                           : "it is cut short");
}

void multipart_destroy(Multipart *form) {
    buffer_destroy(&form->delimiter);
    buffer_destroy(&form->pending);
}
