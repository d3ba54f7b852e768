#include "renderer/compiler/shaderlab/lexer.h"

#include "renderer/compiler/text/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void skip_line(Cursor *cursor) {
    while (cursor->at < cursor->end && *cursor->at != '\n' && *cursor->at != '\r') cursor->at++;
}

bool cursor_skip_comment(Cursor *cursor) {
    const char *start = cursor->at, *end = text_skip_comment(start, cursor->end, COMMENT_OF_SHADERLAB);
    while (cursor->at < end) cursor_step(cursor);
    return end > start;
}

uint32_t cursor_column(const Cursor *cursor) {
    uint32_t column = 1;
    for (const char *at = cursor->line_start; at < cursor->at; at++) column += (*at & 0xC0) != 0x80;
    return column;
}

bool is_word_byte(char byte) { return isalnum((unsigned char)byte) || byte == '_'; }

static bool skip_wide_blank(Cursor *cursor) {
    size_t length = text_wide_blank(cursor->at);
    cursor->at += length;
    return length;
}

static void skip_space(Cursor *cursor) {
    while (cursor->at < cursor->end) {
        if (isspace((unsigned char)*cursor->at)) {
            cursor_step(cursor);
        } else if (*cursor->at == '#') { // Unity's upgrader leaves #warning and #LINE lines between commands.
            skip_line(cursor);
        } else if (!cursor_skip_comment(cursor) && !skip_wide_blank(cursor)) {
            return;
        }
    }
}

// Zero when it is no number, as "2D" is not.
static size_t measure_number(const char *text) {
    static const char DIGITS[] = "0123456789";
    const char *at = text + strspn(text, DIGITS);
    if (*at == '.' && (at > text || isdigit((unsigned char)at[1]))) at += 1 + strspn(at + 1, DIGITS);
    if (at == text) return 0;
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        if (isdigit((unsigned char)*exponent)) at = exponent + strspn(exponent, DIGITS);
    }
    at += *at == 'f' || *at == 'F';
    return is_word_byte(*at) ? 0 : (size_t)(at - text);
}

void lexer_resume(LabLexer *lexer, Cursor from) {
    skip_space(&from);
    LabToken token = {TOKEN_END, from};
    if (from.at == from.end) {
        token.kind = TOKEN_END;
    } else if (*from.at == '"') {
        const char *close = memchr(from.at + 1, '"', (size_t)(from.end - from.at - 1));
        if (!close) lexer_fail(lexer, from, "this string is never closed");
        token = (LabToken){TOKEN_STRING, from, (size_t)(close + 1 - from.at)};
    } else if ((token.size = measure_number(from.at))) {
        token.kind = TOKEN_NUMBER;
    } else if (is_word_byte(*from.at)) {
        token.kind = TOKEN_WORD;
        while (is_word_byte(from.at[token.size])) token.size++;
    } else {
        token = (LabToken){TOKEN_SIGN, from, 1};
    }
    lexer->token = token;
}

Cursor lexer_after_token(const LabLexer *lexer) {
    Cursor cursor = lexer->token.start;
    for (size_t i = 0; i < lexer->token.size; i++) cursor_step(&cursor);
    return cursor;
}

void lexer_advance(LabLexer *lexer) { lexer_resume(lexer, lexer_after_token(lexer)); }

void lexer_fail(LabLexer *lexer, Cursor place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(lexer->error, ERROR_CONTENT, format, arguments);
    va_end(arguments);
    error_locate(lexer->error, lexer->file->name, (int)place.line, (int)cursor_column(&place), place.line_start);
    longjmp(lexer->escape, 1);
}

void lexer_fail_expecting(LabLexer *lexer, const char *what) {
    enum { LONGEST_QUOTE = 40 };
    LabToken token = lexer->token;
    if (token.kind == TOKEN_END) lexer_fail(lexer, token.start, "expected %s, but the file ends here", what);
    if (!isprint((unsigned char)*token.start.at))
        lexer_fail(lexer, token.start, "expected %s, found the byte 0x%02X", what, (unsigned char)*token.start.at);
    size_t size = strcspn(token.start.at, "\r\n");
    if (size > token.size) size = token.size;
    if (size > LONGEST_QUOTE) size = LONGEST_QUOTE;
    lexer_fail(lexer, token.start, "expected %s, found '%s'", what, lexer_copy_text(lexer, token.start.at, size));
}

bool lexer_sees(const LabLexer *lexer, const char *text) {
    return lexer->token.size == strlen(text) && !strncasecmp(lexer->token.start.at, text, lexer->token.size);
}

bool lexer_accept(LabLexer *lexer, const char *text) {
    if (!lexer_sees(lexer, text)) return false;
    lexer_advance(lexer);
    return true;
}

void lexer_expect(LabLexer *lexer, const char *text) {
    if (!lexer_accept(lexer, text)) lexer_fail_expecting(lexer, arena_format(lexer->arena, "'%s'", text));
}

bool lexer_accept_choice(LabLexer *lexer, const Choice *choices, int *value) {
    for (; choices->name; choices++) {
        if (!lexer_accept(lexer, choices->name)) continue;
        *value = choices->value;
        return true;
    }
    return false;
}

int lexer_choice(LabLexer *lexer, const Choice *choices, const char *what) {
    int value;
    if (!lexer_accept_choice(lexer, choices, &value)) lexer_fail_expecting(lexer, what);
    return value;
}

const char *lexer_word(LabLexer *lexer, const char *what) {
    if (lexer->token.kind != TOKEN_WORD) lexer_fail_expecting(lexer, what);
    const char *word = arena_copy(lexer->arena, lexer->token.start.at, lexer->token.size);
    lexer_advance(lexer);
    return word;
}

char *lexer_string(LabLexer *lexer, const char *what) {
    if (lexer->token.kind != TOKEN_STRING) lexer_fail_expecting(lexer, what);
    char *text = lexer_copy_text(lexer, lexer->token.start.at + 1, lexer->token.size - 2);
    lexer_advance(lexer);
    return text;
}

bool lexer_sees_number(const LabLexer *lexer) {
    return lexer->token.kind == TOKEN_NUMBER || lexer_sees(lexer, "-") || lexer_sees(lexer, "+");
}

float lexer_number(LabLexer *lexer) {
    bool negative = lexer_accept(lexer, "-");
    if (!negative) lexer_accept(lexer, "+");
    if (lexer->token.kind != TOKEN_NUMBER) lexer_fail_expecting(lexer, "a number");
    float value = fminf(strtof(lexer->token.start.at, NULL), FLT_MAX);
    lexer_advance(lexer);
    return negative ? -value : value;
}

const char *lexer_accept_property(LabLexer *lexer) {
    if (!lexer_accept(lexer, "[")) return NULL;
    const char *name = lexer_word(lexer, "a property's name");
    lexer_expect(lexer, "]");
    return name;
}

void lexer_skip_braces(LabLexer *lexer) {
    lexer_expect(lexer, "{");
    for (size_t depth = 1; depth; lexer_advance(lexer)) {
        if (lexer->token.kind == TOKEN_END) lexer_fail_expecting(lexer, "'}'");
        depth = depth + lexer_sees(lexer, "{") - lexer_sees(lexer, "}");
    }
}

char *lexer_copy_text(LabLexer *lexer, const char *text, size_t size) {
    char *copy = arena_allocate(lexer->arena, size + 1, 1);
    for (size_t i = 0, used = 0; i < size; i++)
        if (text[i] != '\r') copy[used++] = text[i];
    return copy;
}

char *change_case(char *text, int (*change)(int)) {
    for (char *at = text; *at; at++) *at = (char)change((unsigned char)*at);
    return text;
}
