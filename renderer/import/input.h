// What the decoding programs share: telling what a file really is, and reading it as libraries read a stream.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/file.h"

bool input_begins_with(const File *file, const char *signature);
// The same file, less any UTF-8 byte order mark.
File input_without_mark(const File *file);

// Fails with ERROR_CONTENT: "NAME: REASON".
[[gnu::format(printf, 3, 4)]] bool input_refuse(const File *file, Error *error, const char *format, ...);
// Refuses a file that is not the `expected` kind of thing, such as "a model", and says what it is instead.
bool input_refuse_kind(const File *file, const char *expected, Error *error);

typedef struct InputCursor {
    File file;
    size_t position;
} InputCursor;

// Returns how many bytes there were.
size_t cursor_read(InputCursor *cursor, void *into, size_t size);
// As lseek, but it stops at the end. -1 before the start.
int64_t cursor_seek(InputCursor *cursor, int64_t offset, int whence);
