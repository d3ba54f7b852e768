// A Content-Type on the first line, then a multipart body. It must come to the same parts, or be
// refused, however it is cut into pieces. The first line also goes to the readers of other headers.
#include "server/http/header.h"
#include "server/http/multipart.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static bool note_part(void *parts, const char *name, const char *filename, Error *) {
    buffer_format(parts, "\n%s:%s\n", name, filename ? filename : "(none)");
    return true;
}

static bool note_content(void *parts, const char *bytes, size_t size, Error *) {
    buffer_append(parts, bytes, size);
    return true;
}

static bool read_form(const char *type, Span body, size_t step, Buffer *parts) {
    Multipart form;
    Error error = {};
    buffer_append(parts, "", 0);
    bool sound = multipart_begin(
        &form, type, (MultipartSink){.begin = note_part, .content = note_content, .context = parts}, &error);
    for (size_t at = 0; sound && at < body.size; at += step)
        sound = multipart_read(&form, body.bytes + at, step < body.size - at ? step : body.size - at, &error);
    sound = sound && multipart_end(&form, &error);
    if (!sound && error.kind != ERROR_REQUEST) abort();
    multipart_destroy(&form);
    return sound;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    const char *text = (const char *)bytes, *line_end = memchr(text, '\n', size);
    if (!line_end) return false;
    char *type = strndup(text, (size_t)(line_end - text));
    Span body = {line_end + 1, size - (size_t)(line_end + 1 - text)};
    Buffer whole = {}, pieces = {};
    bool sound = read_form(type, body, size, &whole);
    if (sound != read_form(type, body, 1 + size % 7, &pieces)) abort();
    if (sound && (whole.size != pieces.size || memcmp(whole.bytes, pieces.bytes, whole.size) != 0)) abort();
    header_lists_tag(type, "tag");
    buffer_destroy(&whole);
    buffer_destroy(&pieces);
    free(type);
    return sound;
}
