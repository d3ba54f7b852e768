// Why something failed, in words for the user. Functions that can fail take an Error last, and return false or NULL.
// An Error is flat, so it can be copied between threads and processes.
#pragma once

#include <stdarg.h>

typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_REQUEST,   // A bad request, an unknown name, a value past a limit.
    ERROR_CONTENT,   // A file that does not compile or decode, or uses a feature we lack.
    ERROR_TIMEOUT,   // The deadline passed.
    ERROR_TOO_LARGE, // Too large a body.
    ERROR_BUSY,      // No room now; the same request may succeed later.
    ERROR_CANCELLED, // Nobody wants the result any more.
    ERROR_INTERNAL,
} ErrorKind;

// Lines and columns count from 1; line 0 means that there is no such place.
typedef struct SourcePlace {
    char file[256];
    int line, column;
    char text[240]; // The source line.
} SourcePlace;

typedef struct Error {
    ErrorKind kind;
    char message[768];
    char pointer[192]; // JSON pointer to the request's field, or empty.
    SourcePlace place;
} Error;

// Records a failure unless one is recorded already, since the first is the cause. Returns false.
[[gnu::format(printf, 3, 4)]] bool error_set(Error *error, ErrorKind kind, const char *format, ...);
[[gnu::format(printf, 3, 0)]] bool error_set_list(Error *error, ErrorKind kind, const char *format, va_list arguments);
bool error_out_of_memory(Error *error);
// Names the request's field unless one is named already. Returns false.
[[gnu::format(printf, 2, 3)]] bool error_point_to(Error *error, const char *format, ...);
// Names the place unless one is named already; `text` is read up to its line's end. Returns false.
bool error_locate(Error *error, const char *file, int line, int column, const char *text);
// For one that came from a process that is not trusted: ends each of its texts. False when its kind is unknown.
bool error_make_safe(Error *error);
