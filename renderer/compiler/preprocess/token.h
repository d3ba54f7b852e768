// Tokens, and the table that keeps each spelling once so that names compare as pointers.
#pragma once

#include "renderer/compiler/preprocess/preprocess.h"

// Longer spellings come before their prefixes.
#define PUNCTUATORS(X)                                                                                                 \
    X(ELLIPSIS, "...")                                                                                                 \
    X(SHIFT_LEFT_ASSIGN, "<<=")                                                                                        \
    X(SHIFT_RIGHT_ASSIGN, ">>=")                                                                                       \
    X(PLUS_ASSIGN, "+=")                                                                                               \
    X(MINUS_ASSIGN, "-=")                                                                                              \
    X(STAR_ASSIGN, "*=")                                                                                               \
    X(SLASH_ASSIGN, "/=")                                                                                              \
    X(PERCENT_ASSIGN, "%=")                                                                                            \
    X(AMPERSAND_ASSIGN, "&=")                                                                                          \
    X(BAR_ASSIGN, "|=")                                                                                                \
    X(CARET_ASSIGN, "^=")                                                                                              \
    X(SHIFT_LEFT, "<<")                                                                                                \
    X(SHIFT_RIGHT, ">>")                                                                                               \
    X(LESS_EQUAL, "<=")                                                                                                \
    X(GREATER_EQUAL, ">=")                                                                                             \
    X(EQUAL, "==")                                                                                                     \
    X(NOT_EQUAL, "!=")                                                                                                 \
    X(AND, "&&")                                                                                                       \
    X(OR, "||")                                                                                                        \
    X(INCREMENT, "++")                                                                                                 \
    X(DECREMENT, "--")                                                                                                 \
    X(SCOPE, "::")                                                                                                     \
    X(PASTE, "##")                                                                                                     \
    X(HASH, "#")                                                                                                       \
    X(OPEN_PARENTHESIS, "(")                                                                                           \
    X(CLOSE_PARENTHESIS, ")")                                                                                          \
    X(OPEN_BRACKET, "[")                                                                                               \
    X(CLOSE_BRACKET, "]")                                                                                              \
    X(OPEN_BRACE, "{")                                                                                                 \
    X(CLOSE_BRACE, "}")                                                                                                \
    X(COMMA, ",")                                                                                                      \
    X(SEMICOLON, ";")                                                                                                  \
    X(DOT, ".")                                                                                                        \
    X(COLON, ":")                                                                                                      \
    X(QUESTION, "?")                                                                                                   \
    X(ASSIGN, "=")                                                                                                     \
    X(PLUS, "+")                                                                                                       \
    X(MINUS, "-")                                                                                                      \
    X(STAR, "*")                                                                                                       \
    X(SLASH, "/")                                                                                                      \
    X(PERCENT, "%")                                                                                                    \
    X(AMPERSAND, "&")                                                                                                  \
    X(BAR, "|")                                                                                                        \
    X(CARET, "^")                                                                                                      \
    X(LESS, "<")                                                                                                       \
    X(GREATER, ">")                                                                                                    \
    X(NOT, "!")                                                                                                        \
    X(TILDE, "~")

typedef enum TokenKind : uint8_t {
    TOKEN_END, // Of the text, or of a directive's line.
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, // With its quotes.
    TOKEN_OTHER,
#define X(name, spelling) TOKEN_##name,
    PUNCTUATORS(X)
#undef X
        TOKEN_KIND_COUNT
} TokenKind;

typedef struct Name {
    struct Name *next; // In its hash bucket.
    struct Macro *macro;
    struct Meaning *meaning; // The parser's.
    uint32_t hash, length;
    bool mentioned;
    char text[];
} Name;

typedef struct Token {
    Name *name; // Its spelling, whatever its kind.
    Position position;
    TokenKind kind;
    bool spaced;       // Something blank came before it.
    bool painted;      // It named a macro inside that macro's own expansion, and so never expands.
    uint8_t parameter; // In a macro's body: which parameter it is, from 1.
} Token;

typedef struct NameTable {
    Arena *arena;
    Name **buckets;
    size_t bucket_count, count;
    Name *punctuators[TOKEN_KIND_COUNT];
} NameTable;

// The arena must have an `escape` whenever names are added.
NameTable *names_create(Arena *arena);
Name *names_intern(NameTable *table, const char *text, size_t length);
Name *names_find(const NameTable *table, const char *text);

// How tightly a binary operator binds, from 1 for `||`; zero for any other token.
int token_precedence(TokenKind kind);
