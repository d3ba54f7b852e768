#include "api/files/spelling.h"

#include "api/problem/text.h"
#include "renderer/base/arena.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_ascii(const char *name) {
    while (*name && isascii(*name)) name++;
    return !*name;
}

// What is not UTF-8 stays as it is.
static Path mapped(const char *name, utf8proc_option_t options) {
    utf8proc_uint8_t *made = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &made, UTF8PROC_NULLTERM | UTF8PROC_STABLE | options);
    Path path;
    snprintf(path.text, sizeof path.text, "%s", made ? (const char *)made : name);
    free(made);
    return path;
}

Path spelling_key(const char *name) {
    if (!is_ascii(name)) return mapped(name, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    Path key;
    size_t length = strnlen(name, sizeof key.text - 1);
    for (size_t i = 0; i < length; i++) key.text[i] = (char)tolower(name[i]);
    key.text[length] = '\0';
    return key;
}

static bool try_other(const char *name, const char *other, SpellingTrial *accept, void *context) {
    return *other && strcmp(name, other) != 0 && accept(context, other);
}

bool spelling_try_forms(const char *name, SpellingTrial *accept, void *context) {
    return !is_ascii(name) && (try_other(name, mapped(name, UTF8PROC_COMPOSE).text, accept, context) ||
                               try_other(name, mapped(name, UTF8PROC_DECOMPOSE).text, accept, context));
}

// Empty when it cannot be done.
static Path converted(const char *name, const char *from, const char *to) {
    Path path = {};
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1) return path;
    char *in = (char *)name, *out = path.text;
    size_t left = strlen(name), room = sizeof path.text - 1;
    if (iconv(converter, &in, &left, &out, &room)) *path.text = '\0';
    iconv_close(converter);
    return path;
}

bool spelling_try_code_pages(const char *name, SpellingTrial *accept, void *context) {
    static const char *const PAGES[] = {"CP932", "GBK", "CP949", "BIG5", "CP866", "CP850", "CP852"};
    if (is_ascii(name)) return false;
    // A model may hold the very bytes that the zip does.
    if (!text_is_utf8(name, strlen(name)))
        return try_other(name, converted(name, "CP437", "UTF-8").text, accept, context);
    Path composed = mapped(name, UTF8PROC_COMPOSE);
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        Path bytes = converted(composed.text, "UTF-8", PAGES[i]);
        if (*bytes.text && try_other(name, converted(bytes.text, "CP437", "UTF-8").text, accept, context)) return true;
    }
    return false;
}
