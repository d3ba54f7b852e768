// The state that the preprocessor's parts share. Files feed tokens to the macro expander, running directives on the
// way.
#pragma once

#include "renderer/compiler/preprocess/failure.h"
#include "renderer/compiler/preprocess/lexer.h"
#include "renderer/compiler/preprocess/source_map.h"

typedef LIST(Token) TokenList;

typedef enum MacroKind { MACRO_OBJECT, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE, MACRO_COUNTER } MacroKind;

// Most macros are never used, so the text is cut into tokens only at the first use.
typedef struct Macro {
    MacroKind kind;
    Lexer text; // From just after the name.
    bool ready, variadic, expanding;
    size_t parameter_count;
    TokenList body;
} Macro;

// Tokens to read before going back to the file.
typedef struct Expansion {
    TokenList tokens; // Owned.
    size_t next;
    Macro *macro; // Without one, reading stops at the end of the tokens.
} Expansion;

typedef struct OpenFile {
    SourceFile *source;
    Lexer lexer;
    bool included;      // Through a plain #include.
    bool at_line_start; // A directive may come next.
    bool begun;         // It has given a token or a directive.
} OpenFile;

typedef struct Conditional {
    Position position;
    const Name *guard; // Set while it may be the guard round a whole file.
    SourceFile *source;
} Conditional;

typedef struct Preprocessor {
    Arena *arena;
    Failure failure;
    const PreprocessInput *input;
    Preprocessed *result;
    LIST(OpenFile) files;
    LIST(Conditional) conditionals;
    LIST(Expansion) expansions;
    LIST(TokenList) spare_lists;
    Token lookahead; // Read while looking for a macro's `(`; unless TOKEN_END.
    size_t texts_read, source_bytes, macro_tokens, depth, counter;
} Preprocessor;

void preprocessor_open(Preprocessor *state, SourceText text, bool included, Position from);
// The next token of the files, unexpanded.
Token preprocessor_read(Preprocessor *state);

// Runs the directive whose `#` has just been read from the innermost file.
void directive_run(Preprocessor *state);

// Reads the rest of the line as the expression of an #if.
bool condition_holds(Preprocessor *state, Lexer *line);

// `text` starts just after the name.
void macro_define(Preprocessor *state, Name *name, Lexer text);
// The next token, with macros expanded or not.
Token macro_next(Preprocessor *state);
Token macro_next_unexpanded(Preprocessor *state);
// Between these two, tokens come from the rest of the line and then end.
void macro_begin_line(Preprocessor *state, Lexer *line);
void macro_end_line(Preprocessor *state);
