// ShaderLab's tokens, and the steps that every part of the grammar is made of. Words match in any letter case.
// A failure records its error and jumps to `escape`.
#pragma once

#include "renderer/base/cursor.h"
#include "renderer/compiler/shaderlab/parse.h"

typedef enum LabTokenKind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } LabTokenKind;

typedef struct LabToken {
    LabTokenKind kind;
    Cursor start;
    size_t size; // With a string's quotes.
} LabToken;

typedef struct LabLexer {
    const File *file;
    Arena *arena;
    Error *error;
    jmp_buf escape;
    LabToken token; // The next one, not yet taken.
} LabLexer;

// A word that stands for a number. Tables of them end with a NULL name.
typedef struct Choice {
    const char *name;
    int value;
} Choice;

// Passes over a comment if one starts here. One that ends with its line leaves the line's end to be read.
bool cursor_skip_comment(Cursor *cursor);
uint32_t cursor_column(const Cursor *cursor);
bool is_word_byte(char byte);

// Reads the token at or after `from`.
void lexer_resume(LabLexer *lexer, Cursor from);
// Just past the next token, for what is not read as tokens.
Cursor lexer_after_token(const LabLexer *lexer);
void lexer_advance(LabLexer *lexer);

[[noreturn, gnu::format(printf, 3, 4)]] void lexer_fail(LabLexer *lexer, Cursor place, const char *format, ...);
// "expected WHAT, found ..." at the next token.
[[noreturn]] void lexer_fail_expecting(LabLexer *lexer, const char *what);

// `text` is a word or a sign.
bool lexer_sees(const LabLexer *lexer, const char *text);
bool lexer_accept(LabLexer *lexer, const char *text);
void lexer_expect(LabLexer *lexer, const char *text);
bool lexer_accept_choice(LabLexer *lexer, const Choice *choices, int *value);
int lexer_choice(LabLexer *lexer, const Choice *choices, const char *what);
const char *lexer_word(LabLexer *lexer, const char *what);
char *lexer_string(LabLexer *lexer, const char *what);
bool lexer_sees_number(const LabLexer *lexer);
float lexer_number(LabLexer *lexer);
// The name in `[_Name]`, or NULL when no bracket comes next.
const char *lexer_accept_property(LabLexer *lexer);
// Passes over `{ ... }`.
void lexer_skip_braces(LabLexer *lexer);

// A copy without carriage returns, so that how lines end makes no difference.
char *lexer_copy_text(LabLexer *lexer, const char *text, size_t size);
// Changes ASCII letters in place, by toupper or tolower.
char *change_case(char *text, int (*change)(int));
