#include "renderer/compiler/preprocess/lexer.h"

#include "renderer/compiler/text/text.h"

#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$'; }
static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static bool is_ascii(char c) { return !(c & 0x80); }

// Where the comment or continuation at `at` ends, or `at` if there is none.
static const char *skip_filler(const char *at, const char *end) {
    return *at == '/' ? text_skip_comment(at, end, COMMENT_OF_HLSL) : at + text_continuation(at);
}

static void skip_blanks(Lexer *lexer) {
    const char *at = lexer->at;
    while (at < lexer->end) {
        const char *after = at;
        if (!is_ascii(*at))
            after += text_wide_blank(at);
        else if (*at <= ' ')
            after += !is_line_end(*at);
        else if (*at == '/' || *at == '\\')
            after = skip_filler(at, lexer->end);
        if (after == at) break;
        at = after;
    }
    lexer->at = at < lexer->end ? at : lexer->end;
}

static const char *skip_word(const char *at) {
    while (is_letter(*at) || is_digit(*at) || (!is_ascii(*at) && !text_wide_blank(at))) at++;
    return at;
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at)) at++;
    return at;
}

// Unlike C's, a number stops before a swizzle: `1.xx` and `1..xx`.
static const char *skip_number(const char *at) {
    at = skip_digits(at);
    if (*at == '.' && at[1] != 'x' && at[1] != 'r') at = skip_digits(at + 1);
    if (!strncmp(at, "#INF", 4)) return at + 4;
    if ((*at | 32) == 'e' && (at[1] == '+' || at[1] == '-') && is_digit(at[2])) at += 2;
    return skip_word(at);
}

// A string that is not closed ends with its line.
static const char *skip_string(const char *at, const char *end) {
    for (at++; at < end && !is_line_end(*at); at++) {
        if (*at == '"') return at + 1;
        if (*at == '\\' && (at[1] == '"' || at[1] == '\\')) at++;
    }
    return at;
}

static TokenKind punctuator(const char *at) {
#define X(name, text)                                                                                                  \
    if (at[0] == (text)[0] && (sizeof(text) < 3 || at[1] == (text)[1]) &&                                              \
        (sizeof(text) < 4 || at[2] == (text)[sizeof(text) - 2]))                                                       \
        return TOKEN_##name;
    PUNCTUATORS(X)
#undef X
    return TOKEN_OTHER;
}

Token lexer_next(Lexer *lexer) {
    const char *before = lexer->at;
    skip_blanks(lexer);
    const char *start = lexer->at, *end = start;
    Token token = {.position = lexer->base + (start - lexer->origin), .spaced = start != before};
    if (start == lexer->end || is_line_end(*start)) {
        token.name = lexer->names->punctuators[TOKEN_END];
    } else if (is_letter(*start) || !is_ascii(*start)) {
        token.kind = TOKEN_NAME;
        end = skip_word(start);
    } else if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        token.kind = TOKEN_NUMBER;
        end = skip_number(start);
    } else if (*start == '"') {
        token.kind = TOKEN_STRING;
        end = skip_string(start, lexer->end);
    } else {
        token.kind = punctuator(start);
        token.name = lexer->names->punctuators[token.kind];
        end += token.name ? token.name->length : 1;
    }
    lexer->at = end < lexer->end ? end : lexer->end;
    if (!token.name) {
        token.name = names_intern(lexer->names, start, lexer->at - start);
        token.name->mentioned = true;
    }
    return token;
}

void lexer_skip_line(Lexer *lexer) {
    const char *at = lexer->at;
    for (;;) {
        at += strcspn(at, "\r\n/\\\"");
        if (at >= lexer->end || is_line_end(*at)) break;
        const char *after = *at == '"' ? skip_string(at, lexer->end) : skip_filler(at, lexer->end);
        at = after == at ? at + 1 : after;
        if (at >= lexer->end) break;
    }
    lexer->at = at < lexer->end ? at : lexer->end;
}

bool lexer_next_line(Lexer *lexer) {
    while (lexer->at < lexer->end && is_line_end(*lexer->at)) lexer->at++;
    return lexer->at < lexer->end;
}

bool lexer_take_hash(Lexer *lexer) {
    skip_blanks(lexer);
    bool found = lexer->at < lexer->end && *lexer->at == '#';
    lexer->at += found;
    return found;
}

bool lexer_is_spent(Lexer lexer) {
    while (lexer_next_line(&lexer)) {
        skip_blanks(&lexer);
        if (lexer.at < lexer.end && !is_line_end(*lexer.at)) return false;
    }
    return true;
}
