#include "renderer/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set_list(Error *error, ErrorKind kind, const char *format, va_list arguments) {
    if (error->kind) return false;
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    return false;
}

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, kind, format, arguments);
    va_end(arguments);
    return false;
}

bool error_out_of_memory(Error *error) { return error_set(error, ERROR_BUSY, "out of memory"); }

bool error_point_to(Error *error, const char *format, ...) {
    if (error->pointer[0]) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->pointer, sizeof error->pointer, format, arguments);
    va_end(arguments);
    return false;
}

bool error_locate(Error *error, const char *file, int line, int column, const char *text) {
    SourcePlace *place = &error->place;
    if (place->line) return false;
    place->line = line;
    place->column = column;
    snprintf(place->file, sizeof place->file, "%s", file);
    snprintf(place->text, sizeof place->text, "%.*s", (int)strcspn(text, "\r\n"), text);
    return false;
}

bool error_make_safe(Error *error) {
    error->message[sizeof error->message - 1] = error->pointer[sizeof error->pointer - 1] = '\0';
    error->place.file[sizeof error->place.file - 1] = error->place.text[sizeof error->place.text - 1] = '\0';
    return (unsigned)error->kind <= ERROR_INTERNAL;
}
