// Cuts text into tokens, a line at a time. Lines end in LF, CRLF or CR, and comments may hold any bytes.
#pragma once

#include "renderer/compiler/preprocess/token.h"

// A NUL must stand at or after `end`.
typedef struct Lexer {
    NameTable *names;
    const char *at, *end;
    const char *origin; // The byte whose position is `base`.
    Position base;
} Lexer;

// Gives TOKEN_END at the end of the line, and stays there.
Token lexer_next(Lexer *lexer);
// Moves to the end of the line without making tokens.
void lexer_skip_line(Lexer *lexer);
// Moves from the end of a line to the start of the next. False at the end of the text.
bool lexer_next_line(Lexer *lexer);
// Skips blanks and comments, then takes a `#` if there is one.
bool lexer_take_hash(Lexer *lexer);
// Whether nothing but blanks and comments is left in the text.
bool lexer_is_spent(Lexer lexer);
