#include "renderer/base/cursor.h"

#include <string.h>

Cursor cursor_at_start(const File *file) {
    Cursor cursor = {file->bytes, file->bytes + file->size, file->bytes, 1};
    if (cursor_sees(&cursor, BYTE_ORDER_MARK)) cursor.line_start = cursor.at += strlen(BYTE_ORDER_MARK);
    return cursor;
}

void cursor_step(Cursor *cursor) {
    if (cursor->at == cursor->end) return;
    char byte = *cursor->at++;
    if (byte == '\n' || (byte == '\r' && *cursor->at != '\n')) {
        cursor->line++;
        cursor->line_start = cursor->at;
    }
}

bool cursor_sees(const Cursor *cursor, const char *text) {
    return *cursor->at == *text && !strncmp(cursor->at, text, strlen(text));
}
