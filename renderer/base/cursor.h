// Walks a text that may have a byte order mark and any kind of line ending.
#pragma once

#include "renderer/base/file.h"

#include <stdint.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// A place in a text that knows its line.
typedef struct Cursor {
    const char *at, *end, *line_start;
    uint32_t line;
} Cursor;

Cursor cursor_at_start(const File *file);
// Moves on by one byte.
void cursor_step(Cursor *cursor);
bool cursor_sees(const Cursor *cursor, const char *text);
