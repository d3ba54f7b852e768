// UTF-8 checks, and nearest-name suggestions.
#include "api/problem/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_COMPARED = 96 };

// The length of the character that begins here, or 0 if none does (Unicode's table of well-formed sequences).
static size_t character_length(const char *text, size_t left) {
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned lead = bytes[0];
    if (lead < 0x80) return lead != 0;
    size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (!length || length > left) return 0;
    unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < lowest || bytes[1] > highest) return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80) return 0;
    return length;
}

bool text_is_utf8(const char *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length)
        if (!(length = character_length(bytes + at, size - at))) return false;
    return true;
}

bool text_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && !strcasecmp(dot + 1, extension);
}

static void append_mended(Buffer *out, const char *text, bool keep_controls) {
    buffer_append(out, "", 0);
    for (size_t left = strlen(text), length; left; text += length, left -= length) {
        length = character_length(text, left);
        if (!length) {
            buffer_append(out, "\uFFFD", 3);
            length = 1;
        } else {
            buffer_append(out, !keep_controls && iscntrl((unsigned char)*text) ? " " : text, length);
        }
    }
}

void text_append_printable(Buffer *out, const char *text) { append_mended(out, text, false); }

cJSON *json_create_text(const char *bytes) {
    if (text_is_utf8(bytes, strlen(bytes))) return cJSON_CreateString(bytes);
    Buffer mended = {};
    append_mended(&mended, bytes, true);
    cJSON *string = mended.failed ? NULL : cJSON_CreateString(mended.bytes);
    buffer_destroy(&mended);
    return string;
}

void json_add_text(cJSON *container, const char *name, const char *bytes) {
    cJSON *string = json_create_text(bytes);
    if (!(name ? cJSON_AddItemToObject(container, name, string) : cJSON_AddItemToArray(container, string)))
        cJSON_Delete(string);
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Insertions, deletions, changes and swaps of neighbours, with letter case free.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i - 1) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *known) {
    size_t typed_length = strlen(suggestion->typed), known_length = strlen(known);
    if (typed_length > LONGEST_COMPARED || known_length > LONGEST_COMPARED) return;
    size_t distance = edit_distance(suggestion->typed, typed_length, known, known_length);
    bool near = 2 * distance <= (typed_length > known_length ? typed_length : known_length) ||
                (typed_length >= 3 && strcasestr(known, suggestion->typed));
    if (!near || (suggestion->hint[0] && distance >= suggestion->distance)) return;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", known);
}

void text_append_url(Buffer *url, const char *text, const char *kept) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        buffer_format(url, isalnum(*at) || strchr(kept, *at) ? "%c" : "%%%02X", *at);
}
