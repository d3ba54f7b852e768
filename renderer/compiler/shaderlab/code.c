// Finds where a block of HLSL ends, and gathers its #pragma and #include lines on the way. Unity too reads these
// before it preprocesses, since they decide which keywords there are to preprocess with.
#include "renderer/compiler/shaderlab/grammar.h"

#include <ctype.h>
#include <string.h>

typedef struct Scanner {
    LabLexer *lexer;
    Cursor cursor;
    size_t depth;      // Of #if.
    size_t dead_depth; // Of the `#if 0` that we are in, or zero.
    DirectiveList directives;
} Scanner;

static bool at_line_end(const Cursor *cursor) {
    return cursor->at == cursor->end || *cursor->at == '\n' || *cursor->at == '\r';
}

static bool is_separator(char byte) { return !isgraph((unsigned char)byte) || byte == ';' || byte == ','; }

static void skip_separators(Cursor *cursor) {
    while (!at_line_end(cursor)) {
        if (cursor_sees(cursor, "\\\n") || cursor_sees(cursor, "\\\r")) {
            for (uint32_t line = cursor->line; line == cursor->line;) cursor_step(cursor);
        } else if (is_separator(*cursor->at)) {
            cursor->at++;
        } else if (!cursor_skip_comment(cursor)) {
            return;
        }
    }
}

static void skip_to_quote(Cursor *cursor) {
    while (!at_line_end(cursor) && *cursor->at != '"') cursor->at++;
}

// The next word on a directive's line, without any quotes, or NULL.
static const char *next_word(Scanner *scanner) {
    Cursor *cursor = &scanner->cursor;
    skip_separators(cursor);
    if (at_line_end(cursor)) return NULL;
    bool quoted = *cursor->at == '"';
    const char *start = cursor->at + quoted;
    cursor->at++;
    if (quoted) {
        skip_to_quote(cursor);
    } else {
        while (!is_separator(*cursor->at) && !strchr("\"\\", *cursor->at) && !cursor_sees(cursor, "//") &&
               !cursor_sees(cursor, "/*"))
            cursor->at++;
    }
    const char *word = lexer_copy_text(scanner->lexer, start, (size_t)(cursor->at - start));
    cursor->at += quoted && *cursor->at == '"';
    return word;
}

static bool starts_with_word(const Cursor *cursor, const char *word) {
    return cursor_sees(cursor, word) && !is_word_byte(cursor->at[strlen(word)]);
}

static void scan_conditional(Scanner *scanner) {
    Cursor *cursor = &scanner->cursor;
    if (cursor_sees(cursor, "if")) {
        scanner->depth++;
        if (!starts_with_word(cursor, "if") || scanner->dead_depth) return;
        cursor->at += strlen("if");
        skip_separators(cursor);
        if (!starts_with_word(cursor, "0")) return;
        cursor->at++;
        skip_separators(cursor);
        if (at_line_end(cursor)) scanner->dead_depth = scanner->depth;
    } else if (cursor_sees(cursor, "el") || cursor_sees(cursor, "endif")) {
        if (scanner->dead_depth == scanner->depth) scanner->dead_depth = 0;
        if (cursor_sees(cursor, "endif") && scanner->depth) scanner->depth--;
    }
}

static void scan_directive(Scanner *scanner) {
    Cursor *cursor = &scanner->cursor;
    Directive directive = {.line = cursor->line, .conditional = scanner->depth > 0};
    cursor->at++;
    skip_separators(cursor);
    if (scanner->dead_depth || !(cursor_sees(cursor, "pragma") || cursor_sees(cursor, "include"))) {
        scan_conditional(scanner);
        return;
    }
    Arena *arena = scanner->lexer->arena;
    for (const char *word; (word = next_word(scanner));) *LIST_PUSH(arena, directive.words) = word;
    if (directive.words.count > 1) *LIST_PUSH(arena, scanner->directives) = directive;
}

static bool at_block_end(const Cursor *cursor) {
    static const char *const ENDS[] = {"ENDCG", "ENDHLSL", "ENDGLSL"};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++)
        if (starts_with_word(cursor, ENDS[i])) return true;
    return false;
}

static void scan(Scanner *scanner) {
    Cursor *cursor = &scanner->cursor;
    while (cursor->at < cursor->end) {
        if (is_word_byte(*cursor->at)) {
            if (*cursor->at == 'E' && at_block_end(cursor)) return;
            while (is_word_byte(*cursor->at)) cursor->at++;
        } else if (*cursor->at == '#') {
            scan_directive(scanner);
        } else if (*cursor->at == '"') {
            cursor->at++;
            skip_to_quote(cursor);
            cursor_step(cursor);
        } else if (*cursor->at != '/' || !cursor_skip_comment(cursor)) {
            cursor_step(cursor);
        }
    }
}

CodeBlock parse_code_block(LabLexer *lexer) {
    LabToken opening = lexer->token;
    Cursor start = lexer_after_token(lexer);
    Scanner scanner = {lexer, start};
    scan(&scanner);
    if (scanner.cursor.at == scanner.cursor.end)
        lexer_fail(lexer, opening.start, "this %.*s has no END%.*s", (int)opening.size, opening.start.at,
                   (int)(opening.size - strlen("PROGRAM")), opening.start.at);
    lexer_resume(lexer, scanner.cursor);
    lexer_advance(lexer);
    return (CodeBlock){start.at, (size_t)(scanner.cursor.at - start.at), start.line, scanner.directives};
}

DirectiveList scan_directives(LabLexer *lexer, const File *file) {
    Scanner scanner = {lexer, cursor_at_start(file)};
    scan(&scanner);
    return scanner.directives;
}
