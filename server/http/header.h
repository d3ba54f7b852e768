// The syntax that header fields share, by RFC 9110. Nothing here knows of a connection.
#pragma once

#include "renderer/base/buffer.h"

typedef struct Span {
    const char *bytes;
    size_t size;
} Span;

bool span_is(Span span, const char *word); // In any letter case.

// Takes the next member, without the space around it, off a comma-separated list. False when there is none.
bool header_next_member(const char **list, Span *member);
// Appends the value of a parameter, such as `boundary` in a Content-Type. It may be quoted or bare. False when absent.
bool header_parameter(const char *value, const char *name, Buffer *into);
// Whether a value of If-None-Match is `*` or has this tag, strong or weak. The tag is given without quotes.
bool header_lists_tag(const char *list, const char *tag);
