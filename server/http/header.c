#include "server/http/header.h"

#include <string.h>
#include <strings.h>

bool span_is(Span span, const char *word) {
    return strlen(word) == span.size && !strncasecmp(span.bytes, word, span.size);
}

static Span trimmed(const char *start, size_t size) {
    for (; size && (*start == ' ' || *start == '\t'); size--) start++;
    while (size && (start[size - 1] == ' ' || start[size - 1] == '\t')) size--;
    return (Span){start, size};
}

bool header_next_member(const char **list, Span *member) {
    *list += strspn(*list, ", \t");
    size_t size = strcspn(*list, ",");
    *member = trimmed(*list, size);
    *list += size;
    return size;
}

// Only a quote is taken to be escaped, since browsers send the backslashes of a Windows path as they are.
static const char *read_quoted(const char *at, Buffer *into) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1] == '"' && strchr(at + 2, '"');
        if (into) buffer_append(into, at, 1);
    }
    return at + strcspn(at, ";");
}

static const char *read_value(const char *at, Buffer *into) {
    at += strspn(at, " \t");
    if (into) buffer_append(into, "", 0);
    if (*at == '"') return read_quoted(at, into);
    Span bare = trimmed(at, strcspn(at, ";"));
    if (into) buffer_append(into, bare.bytes, bare.size);
    return at + strcspn(at, ";");
}

bool header_parameter(const char *value, const char *name, Buffer *into) {
    for (const char *at = value + strcspn(value, ";"); *at++ == ';';) {
        size_t size = strcspn(at, "=;");
        bool is_wanted = span_is(trimmed(at, size), name);
        at += size;
        if (*at != '=') continue;
        at = read_value(at + 1, is_wanted ? into : NULL);
        if (is_wanted) return true;
    }
    return false;
}

// A client that leaves out the quotes is understood too.
bool header_lists_tag(const char *list, const char *tag) {
    for (Span member; header_next_member(&list, &member);) {
        if (span_is(member, "*")) return true;
        if (!strncmp(member.bytes, "W/", 2)) member = (Span){member.bytes + 2, member.size - 2};
        if (member.size >= 2 && member.bytes[0] == '"' && member.bytes[member.size - 1] == '"')
            member = (Span){member.bytes + 1, member.size - 2};
        if (member.size == strlen(tag) && !memcmp(member.bytes, tag, member.size)) return true;
    }
    return false;
}
