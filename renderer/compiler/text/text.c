#include "renderer/compiler/text/text.h"

#include "renderer/base/arena.h"
#include "renderer/base/cursor.h"

#include <string.h>

size_t text_wide_blank(const char *at) {
    static const char *const BLANKS[] = {BYTE_ORDER_MARK, "\u00A0", "\u3000", "\u200B"};
    for (size_t i = 0; i < COUNT_OF(BLANKS); i++)
        if (!strncmp(at, BLANKS[i], strlen(BLANKS[i]))) return strlen(BLANKS[i]);
    return 0;
}

size_t text_continuation(const char *at) {
    if (*at != '\\') return 0;
    size_t length = 1 + strspn(at + 1, " \t");
    if (at[length] != '\n' && at[length] != '\r') return 0;
    return length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : 1);
}

static const char *skip_line_comment(const char *at, const char *end, CommentRule rule) {
    for (;;) {
        at += strcspn(at, "\r\n");
        if (at >= end) return end;
        // In Shift-JIS and GBK, a backslash after a high byte is the second half of a character.
        bool joined = rule == COMMENT_OF_HLSL && at[-1] == '\\' && !(at[-2] & 0x80);
        if (*at && !joined) return at;
        at += *at ? text_continuation(at - 1) - 1 : 1;
    }
}

const char *text_skip_comment(const char *at, const char *end, CommentRule rule) {
    if (end - at < 2 || at[0] != '/') return at;
    if (at[1] == '/') return skip_line_comment(at + 2, end, rule);
    if (at[1] != '*') return at;
    const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
    return close ? close + 2 : end;
}

bool text_locate(const File *file, uint32_t line, Error *error) {
    Cursor cursor = cursor_at_start(file);
    while (cursor.line < line && cursor.at < cursor.end) cursor_step(&cursor);
    return error_locate(error, file->name, (int)cursor.line, 1 + (int)strspn(cursor.at, " \t"), cursor.at);
}
