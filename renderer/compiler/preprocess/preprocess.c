// Reads the files in turn and collects what the macro expander makes of them.
#include "renderer/base/limits.h"
#include "renderer/compiler/preprocess/preprocessor.h"

#include <string.h>

void preprocessor_open(Preprocessor *state, SourceText text, bool included, Position from) {
    SourceFile *source = source_map_add(state->result->map, text.file);
    if (!source) fail_at(state->failure, from, "%s is too large", text.file->name);
    if (source->guard && source->guard->macro) return;
    if (source->once && state->files.count) return;
    if (!state->files.count) from = source->base + text.start;
    fail_past_limit(state->failure, from, &limits.source, state->source_bytes += text.size, text.file->name);
    fail_past_limit(state->failure, from, &limits.nesting, state->files.count, "#include");
    const char *bytes = source->file->bytes;
    *LIST_PUSH(state->arena, state->files) = (OpenFile){
        .source = source,
        .lexer = {state->result->names, bytes + text.start, bytes + text.start + text.size, bytes, source->base},
        .included = included,
        .at_line_start = true,
        .begun = text.size != text.file->size, // Part of a file says nothing about a guard round all of it.
    };
}

Token preprocessor_read(Preprocessor *state) {
    for (;;) {
        if (!state->files.count) {
            if (state->texts_read == state->input->text_count) return (Token){};
            preprocessor_open(state, state->input->texts[state->texts_read++], false, UINT32_MAX);
            continue;
        }
        OpenFile *file = &state->files.items[state->files.count - 1];
        bool first = file->at_line_start;
        file->at_line_start = false;
        if (first && lexer_take_hash(&file->lexer)) {
            directive_run(state);
            continue;
        }
        Token token = lexer_next(&file->lexer);
        if (token.kind != TOKEN_END) {
            token.spaced |= first;
            file->begun = true;
            return token;
        }
        file->at_line_start = true;
        if (!lexer_next_line(&file->lexer)) state->files.count--;
    }
}

static void define_given(Preprocessor *state) {
    NameTable *names = state->result->names;
    for (size_t i = 0; i < state->input->define_count; i++) {
        const char *given = state->input->defines[i];
        size_t length = strcspn(given, "=");
        const char *text = arena_format(state->arena, " %s", given[length] ? given + length + 1 : "1");
        macro_define(state, names_intern(names, given, length), (Lexer){names, text, text + strlen(text), text});
    }
    static const char *const DYNAMIC[] = {
        [MACRO_LINE] = "__LINE__", [MACRO_FILE] = "__FILE__", [MACRO_COUNTER] = "__COUNTER__"};
    for (MacroKind kind = MACRO_LINE; kind < COUNT_OF(DYNAMIC); kind++) {
        Macro *macro = ARENA_NEW(state->arena, Macro, 1);
        macro->kind = kind;
        names_intern(names, DYNAMIC[kind], strlen(DYNAMIC[kind]))->macro = macro;
    }
}

static Preprocessed *run(Arena *arena, const PreprocessInput *input, Error *error) {
    Preprocessed *result = ARENA_NEW(arena, Preprocessed, 1);
    result->names = names_create(arena);
    result->map = ARENA_NEW(arena, SourceMap, 1);
    result->map->arena = arena;
    Preprocessor state = {.arena = arena, .failure = {result, error}, .input = input, .result = result};
    define_given(&state);

    Token last = {.name = result->names->punctuators[TOKEN_END]};
    for (Token token; (token = macro_next(&state)).kind != TOKEN_END; last.position = token.position)
        *LIST_PUSH(arena, result->tokens) = token;
    if (state.conditionals.count)
        fail_at(state.failure, state.conditionals.items[state.conditionals.count - 1].position, "#if has no #endif");
    *LIST_PUSH(arena, result->tokens) = last;
    return result;
}

Preprocessed *preprocess(Arena *arena, const PreprocessInput *input, Error *error) {
    jmp_buf here, *outer = arena->escape;
    arena->escape = &here;
    if (setjmp(here)) {
        arena->escape = outer;
        error_set(error, ERROR_CONTENT, "the shader needs too much memory to preprocess");
        return NULL;
    }
    Preprocessed *result = run(arena, input, error);
    arena->escape = outer;
    return result;
}

bool preprocess_mentions(const Preprocessed *source, const char *name) {
    const Name *found = names_find(source->names, name);
    return found && found->mentioned;
}

bool preprocess_defines(const Preprocessed *source, const char *name) {
    const Name *found = names_find(source->names, name);
    return found && found->macro;
}
