// The directives, and the skipping of inactive regions. As in fxc, whatever follows a complete directive is ignored.
#include "renderer/compiler/preprocess/preprocessor.h"

#include "renderer/base/path.h"

#include <stdlib.h>
#include <string.h>

static bool is_named(Token token, const char *text) { return !strcmp(token.name->text, text); }

static Name *read_macro_name(Preprocessor *state, OpenFile *file, Token directive) {
    Token token = lexer_next(&file->lexer);
    if (token.kind != TOKEN_NAME) fail_at(state->failure, token.position, "#%s needs a name", directive.name->text);
    return token.name;
}

static Conditional *innermost(Preprocessor *state, Token directive) {
    if (!state->conditionals.count) fail_at(state->failure, directive.position, "#%s has no #if", directive.name->text);
    return &state->conditionals.items[state->conditionals.count - 1];
}

static void run_endif(Preprocessor *state, OpenFile *file, Token directive) {
    const Conditional *open = innermost(state, directive);
    lexer_skip_line(&file->lexer);
    if (open->guard && open->source == file->source && lexer_is_spent(file->lexer)) file->source->guard = open->guard;
    state->conditionals.count--;
}

// Skips to this conditional's #endif, or if `may_resume`, to the first of its branches that holds.
static void skip_branches(Preprocessor *state, OpenFile *file, bool may_resume) {
    Lexer *lexer = &file->lexer;
    for (size_t depth = 0;;) {
        lexer_skip_line(lexer);
        if (!lexer_next_line(lexer))
            fail_at(state->failure, innermost(state, (Token){})->position, "#if has no #endif");
        if (!lexer_take_hash(lexer)) continue;
        Token directive = lexer_next(lexer);
        if (is_named(directive, "if") || is_named(directive, "ifdef") || is_named(directive, "ifndef")) {
            depth++;
        } else if (is_named(directive, "endif")) {
            if (!depth--) return run_endif(state, file, directive);
        } else if (!depth && (is_named(directive, "else") || is_named(directive, "elif"))) {
            innermost(state, directive)->guard = NULL;
            if (may_resume && (is_named(directive, "else") || condition_holds(state, lexer))) return;
        }
    }
}

static void open_conditional(Preprocessor *state, OpenFile *file, Token directive, bool holds, const Name *guard) {
    *LIST_PUSH(state->arena, state->conditionals) = (Conditional){directive.position, guard, file->source};
    if (!holds) skip_branches(state, file, true);
}

static void run_if(Preprocessor *state, OpenFile *file, Token directive) {
    open_conditional(state, file, directive, condition_holds(state, &file->lexer), NULL);
}

static void run_ifdef(Preprocessor *state, OpenFile *file, Token directive) {
    open_conditional(state, file, directive, read_macro_name(state, file, directive)->macro, NULL);
}

static void run_ifndef(Preprocessor *state, OpenFile *file, Token directive) {
    const Name *name = read_macro_name(state, file, directive);
    open_conditional(state, file, directive, !name->macro, file->begun ? NULL : name);
}

static void run_else(Preprocessor *state, OpenFile *file, Token directive) {
    innermost(state, directive)->guard = NULL;
    skip_branches(state, file, false);
}

static void run_define(Preprocessor *state, OpenFile *file, Token directive) {
    Name *name = read_macro_name(state, file, directive);
    macro_define(state, name, file->lexer);
}

static void run_undef(Preprocessor *state, OpenFile *file, Token directive) {
    read_macro_name(state, file, directive)->macro = NULL;
}

static char *unquote(Preprocessor *state, Token string) {
    const Name *name = string.name;
    return arena_copy(state->arena, name->text + 1,
                      name->length - 1 - (name->length > 1 && name->text[name->length - 1] == '"'));
}

static char *read_path(Preprocessor *state, Lexer *line, Token directive) {
    Lexer angled = *line;
    if (lexer_next(&angled).kind == TOKEN_LESS) {
        size_t length = strcspn(angled.at, ">\r\n");
        if (angled.at[length] == '>') return arena_copy(state->arena, angled.at, length);
    }
    macro_begin_line(state, line);
    Token string = macro_next(state);
    macro_end_line(state);
    if (string.kind != TOKEN_STRING) fail_at(state->failure, directive.position, "#include needs a \"file name\"");
    return unquote(state, string);
}

static void run_include(Preprocessor *state, OpenFile *file, Token directive) {
    char *path = path_forward_slashes(read_path(state, &file->lexer, directive));
    FileFinder finder = state->input->finder;
    const char *from = file->source->file->name;
    const File *found =
        finder.find ? finder.find(finder.context, FILE_BY_PATH, path, from, state->failure.error) : NULL;
    if (!found) fail_at(state->failure, directive.position, "cannot find the include file \"%s\"", path);
    bool included = file->included || is_named(directive, "include");
    preprocessor_open(state, (SourceText){found, 0, found->size}, included, directive.position);
}

// The rest of the line, with one space wherever there were blanks or comments.
static char *read_words(Preprocessor *state, Lexer *line) {
    Lexer end = *line;
    lexer_skip_line(&end);
    char *text = arena_allocate(state->arena, end.at - line->at + 1, 1), *at = text;
    for (Token token; line->at < end.at && (token = lexer_next(line)).kind != TOKEN_END && line->at <= end.at;) {
        if (token.spaced && at != text) *at++ = ' ';
        at = mempcpy(at, token.name->text, token.name->length);
    }
    return text;
}

static void run_pragma(Preprocessor *state, OpenFile *file, Token directive) {
    const char *text = read_words(state, &file->lexer);
    if (!strcmp(text, "once"))
        file->source->once = true;
    else
        *LIST_PUSH(state->arena, state->result->pragmas) = (Pragma){text, directive.position, file->included};
}

static void run_error(Preprocessor *state, OpenFile *file, Token directive) {
    fail_at(state->failure, directive.position, "#error %s", read_words(state, &file->lexer));
}

static void run_line(Preprocessor *state, OpenFile *file, Token directive) {
    macro_begin_line(state, &file->lexer);
    Token number = macro_next(state), string = macro_next(state);
    macro_end_line(state);
    if (number.kind != TOKEN_NUMBER) fail_at(state->failure, directive.position, "#line needs a number");
    SourceMap *map = state->result->map;
    const char *name = file->source->file->name;
    for (size_t i = map->marks.count; string.kind != TOKEN_STRING && i--;)
        if (map->marks.items[i].position - file->source->base < file->source->file->size) {
            name = map->marks.items[i].name;
            break;
        }
    if (string.kind == TOKEN_STRING && string.name->length > 2) name = unquote(state, string);
    long line = strtol(number.name->text, NULL, 10);
    *LIST_PUSH(state->arena, map->marks) = (LineMark){directive.position, line < 1 << 30 ? line : 1 << 30, name};
}

static const struct {
    const char *name;
    void (*run)(Preprocessor *state, OpenFile *file, Token directive);
} DIRECTIVES[] = {
    {"define", run_define}, {"endif", run_endif},     {"if", run_if},
    {"ifdef", run_ifdef},   {"ifndef", run_ifndef},   {"else", run_else},
    {"elif", run_else},     {"include", run_include}, {"include_with_pragmas", run_include},
    {"undef", run_undef},   {"pragma", run_pragma},   {"error", run_error},
    {"line", run_line},     {"warning", NULL},        {"", NULL},
};

void directive_run(Preprocessor *state) {
    size_t index = state->files.count - 1, row = 0;
    Token directive = lexer_next(&state->files.items[index].lexer);
    while (!is_named(directive, DIRECTIVES[row].name))
        if (++row == COUNT_OF(DIRECTIVES))
            fail_at(state->failure, directive.position, "unknown directive #%s", directive.name->text);
    if (DIRECTIVES[row].run) DIRECTIVES[row].run(state, &state->files.items[index], directive);
    OpenFile *file = &state->files.items[index]; // An #include may have moved it.
    lexer_skip_line(&file->lexer);
    file->begun = true;
}
