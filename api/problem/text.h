// Users' text on its way into messages and JSON.
#pragma once

#include "renderer/base/buffer.h"

#include <cjson/cJSON.h>

// Whether the bytes are UTF-8 with no NUL.
bool text_is_utf8(const char *bytes, size_t size);
bool text_has_extension(const char *name, const char *extension);
// Appends the text with control characters as spaces and what is not UTF-8 as U+FFFD, so that it is safe on a terminal.
void text_append_printable(Buffer *out, const char *text);
// A JSON string of bytes in any encoding: what is not UTF-8 becomes U+FFFD.
cJSON *json_create_text(const char *bytes);
// Adds such a string to an object, or to an array when `name` is NULL.
void json_add_text(cJSON *container, const char *name, const char *bytes);

// Finds the known name nearest to a mistyped one. Start one as `Suggestion suggestion = {.typed = name}`.
typedef struct Suggestion {
    const char *typed;
    size_t distance;
    char hint[160]; // "; did you mean "x"?", or "" while nothing is near.
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *known);
// Percent-encodes every byte but letters, digits and those of `kept`.
void text_append_url(Buffer *url, const char *text, const char *kept);
