// Macro expansion. An expansion is pushed on a stack and read again; its macro is switched off until it is used up.
// Tokens of a body take the position of the use, so that errors point into the user's own line.
#include "renderer/base/limits.h"
#include "renderer/compiler/preprocess/preprocessor.h"

#include <string.h>

enum { MAX_PARAMETERS = 255 };

// A use's arguments end to end, each followed by a TOKEN_END.
typedef struct MacroUse {
    Token name;
    const Macro *macro;
    TokenList arguments;
} MacroUse;

static TokenList borrow_list(Preprocessor *state) {
    return state->spare_lists.count ? state->spare_lists.items[--state->spare_lists.count] : (TokenList){};
}

static void return_list(Preprocessor *state, TokenList list) {
    list.count = 0;
    *LIST_PUSH(state->arena, state->spare_lists) = list;
}

static void append(Preprocessor *state, TokenList *list, Token token) {
    if (list->count < list->capacity)
        list->items[list->count++] = token;
    else
        *LIST_PUSH(state->arena, *list) = token;
}

static void push_expansion(Preprocessor *state, TokenList tokens, Macro *macro) {
    *LIST_PUSH(state->arena, state->expansions) = (Expansion){.tokens = tokens, .macro = macro};
    if (macro) macro->expanding = true;
}

// Returns whether it was a macro's.
static bool pop_expansion(Preprocessor *state) {
    Expansion top = state->expansions.items[--state->expansions.count];
    if (top.macro) top.macro->expanding = false;
    return_list(state, top.tokens);
    return top.macro;
}

void macro_define(Preprocessor *state, Name *name, Lexer text) {
    name->macro = ARENA_NEW(state->arena, Macro, 1);
    *name->macro = (Macro){.kind = text.at < text.end && *text.at == '(' ? MACRO_FUNCTION : MACRO_OBJECT, .text = text};
}

static void read_parameters(Preprocessor *state, Macro *macro, TokenList *names) {
    lexer_next(&macro->text);
    for (Token token; (token = lexer_next(&macro->text)).kind != TOKEN_CLOSE_PARENTHESIS;) {
        if (token.kind == TOKEN_COMMA) continue;
        if (token.kind == TOKEN_ELLIPSIS) {
            macro->variadic = true;
            token.name = names_intern(state->result->names, "__VA_ARGS__", strlen("__VA_ARGS__"));
        } else if (token.kind != TOKEN_NAME) {
            fail_at(state->failure, token.position, "expected the name of a macro parameter");
        }
        if (names->count == MAX_PARAMETERS) fail_at(state->failure, token.position, "too many macro parameters");
        append(state, names, token);
    }
    macro->parameter_count = names->count;
}

static void read_definition(Preprocessor *state, Macro *macro) {
    TokenList names = borrow_list(state);
    if (macro->kind == MACRO_FUNCTION) read_parameters(state, macro, &names);
    for (Token token; (token = lexer_next(&macro->text)).kind != TOKEN_END;) {
        for (size_t i = 0; i < names.count; i++)
            if (names.items[i].name == token.name) token.parameter = i + 1;
        append(state, &macro->body, token);
    }
    return_list(state, names);
    macro->ready = true;
}

Token macro_next_unexpanded(Preprocessor *state) {
    Token token = state->lookahead;
    if (token.kind != TOKEN_END) {
        state->lookahead.kind = TOKEN_END;
        return token;
    }
    while (state->expansions.count) {
        Expansion *top = &state->expansions.items[state->expansions.count - 1];
        if (top->next < top->tokens.count) {
            token = top->tokens.items[top->next++];
            token.painted |= token.name->macro && token.name->macro->expanding;
            return token;
        }
        if (!top->macro) return (Token){};
        pop_expansion(state);
    }
    return preprocessor_read(state);
}

static void spend(Preprocessor *state, Token use, size_t tokens) {
    fail_past_limit(state->failure, use.position, &limits.macro_tokens, state->macro_tokens += tokens, use.name->text);
}

static void read_arguments(Preprocessor *state, MacroUse *use) {
    const Macro *macro = use->macro;
    const char *name = use->name.name->text;
    size_t count = 1;
    for (size_t depth = 0;;) {
        Token token = macro_next_unexpanded(state);
        if (token.kind == TOKEN_END) fail_at(state->failure, use->name.position, "macro %s has no closing ')'", name);
        if (token.kind == TOKEN_CLOSE_PARENTHESIS && !depth--) break;
        depth += token.kind == TOKEN_OPEN_PARENTHESIS;
        if (token.kind == TOKEN_COMMA && !depth && !(macro->variadic && count == macro->parameter_count)) {
            token.kind = TOKEN_END;
            count++;
        }
        append(state, &use->arguments, token);
    }
    if (!use->arguments.count && !macro->parameter_count) count = 0;
    if (count > macro->parameter_count || count + macro->variadic < macro->parameter_count)
        fail_at(state->failure, use->name.position, "macro %s takes %zu arguments, not %zu", name,
                macro->parameter_count, count);
    for (; count <= macro->parameter_count; count++) append(state, &use->arguments, (Token){});
}

static const Token *argument(Preprocessor *state, const MacroUse *use, size_t parameter) {
    const Token *token = use->arguments.items;
    while (parameter > 1) parameter -= token++->kind == TOKEN_END;
    // Passing over other arguments is work too, which a hostile macro could multiply.
    spend(state, use->name, (token - use->arguments.items) / 64);
    return token;
}

static void append_expanded(Preprocessor *state, const MacroUse *use, const Token *argument, TokenList *out) {
    for (; argument->kind != TOKEN_END && !argument->name->macro; argument++) append(state, out, *argument);
    if (argument->kind == TOKEN_END) return;
    TokenList copy = borrow_list(state);
    for (; argument->kind != TOKEN_END; argument++) append(state, &copy, *argument);
    spend(state, use->name, copy.count);
    fail_past_limit(state->failure, use->name.position, &limits.nesting, ++state->depth, use->name.name->text);
    push_expansion(state, copy, NULL);
    for (Token token; (token = macro_next(state)).kind != TOKEN_END;) append(state, out, token);
    pop_expansion(state);
    state->depth--;
}

static Token make_token(Preprocessor *state, Token use, TokenKind kind, const char *text) {
    return (Token){names_intern(state->result->names, text, strlen(text)), use.position, kind};
}

static Token stringize(Preprocessor *state, const MacroUse *use, const Token *argument) {
    size_t size = sizeof "\"\"";
    for (const Token *token = argument; token->kind != TOKEN_END; token++) size += token->name->length + 1;
    spend(state, use->name, size / 16);
    char *text = arena_allocate(state->arena, size, 1), *at = stpcpy(text, "\"");
    for (const Token *token = argument; token->kind != TOKEN_END; token++) {
        if (token->spaced && token != argument) *at++ = ' ';
        at = stpcpy(at, token->name->text);
    }
    *at = '"';
    return make_token(state, use->name, TOKEN_STRING, text);
}

// Joins the tokens at `right` and before it. fxc pastes text, so two that make no single token just stay two.
static void paste(Preprocessor *state, const MacroUse *use, TokenList *list, size_t right) {
    Token *left = &list->items[right - 1];
    size_t length = left[0].name->length + left[1].name->length;
    spend(state, use->name, length / 16);
    char *text = arena_allocate(state->arena, length + 1, 1);
    memcpy(mempcpy(text, left[0].name->text, left[0].name->length), left[1].name->text, left[1].name->length);
    Lexer lexer = {state->result->names, text, text + length, text};
    Token joined = lexer_next(&lexer);
    if (joined.kind == TOKEN_END || lexer.at != lexer.end) return;
    *left = (Token){joined.name, left->position, joined.kind, left->spaced};
    memmove(left + 1, left + 2, (--list->count - right) * sizeof *left);
}

// Unlike in C, an argument is expanded even when it is then pasted. TRANSFORM_TEX(uv, SOME_MACRO) relies on it.
static TokenList substitute(Preprocessor *state, const MacroUse *use) {
    TokenList out = borrow_list(state);
    const Token *body = use->macro->body.items;
    size_t count = use->macro->body.count, operand = 0; // Where the left operand of a `##` would start.
    for (size_t i = 0; i < count; i++) {
        if (body[i].kind == TOKEN_PASTE) continue;
        bool pasted = i && body[i - 1].kind == TOKEN_PASTE;
        size_t start = out.count;
        Token token = body[i];
        if (token.kind == TOKEN_HASH && i + 1 < count && body[i + 1].parameter) {
            append(state, &out, stringize(state, use, argument(state, use, body[++i].parameter)));
        } else if (!token.parameter) {
            token.position = use->name.position;
            append(state, &out, token);
        } else {
            append_expanded(state, use, argument(state, use, token.parameter), &out);
        }
        spend(state, use->name, out.count > start ? out.count - start : 1);
        if (!pasted)
            operand = start;
        else if (operand < start && start < out.count)
            paste(state, use, &out, start);
    }
    return out;
}

static Token dynamic_value(Preprocessor *state, Token use) {
    MacroKind kind = use.name->macro->kind;
    if (kind == MACRO_COUNTER)
        return make_token(state, use, TOKEN_NUMBER, arena_format(state->arena, "%zu", state->counter++));
    Location location = source_map_locate(state->result->map, use.position);
    if (kind == MACRO_LINE)
        return make_token(state, use, TOKEN_NUMBER, arena_format(state->arena, "%d", location.line));
    return make_token(state, use, TOKEN_STRING, arena_format(state->arena, "\"%s\"", location.name));
}

Token macro_next(Preprocessor *state) {
    for (;;) {
        Token token = macro_next_unexpanded(state);
        Macro *macro = token.kind == TOKEN_NAME && !token.painted ? token.name->macro : NULL;
        if (!macro) return token;
        if (macro->kind > MACRO_FUNCTION) return dynamic_value(state, token);
        if (macro->kind == MACRO_FUNCTION) {
            Token following = macro_next_unexpanded(state);
            if (following.kind != TOKEN_OPEN_PARENTHESIS) {
                state->lookahead = following;
                return token;
            }
        }
        if (!macro->ready) read_definition(state, macro);
        MacroUse use = {token, macro, borrow_list(state)};
        if (macro->kind == MACRO_FUNCTION) read_arguments(state, &use);
        push_expansion(state, substitute(state, &use), macro);
        return_list(state, use.arguments);
    }
}

void macro_begin_line(Preprocessor *state, Lexer *line) {
    TokenList tokens = borrow_list(state);
    for (Token token; (token = lexer_next(line)).kind != TOKEN_END;) append(state, &tokens, token);
    push_expansion(state, tokens, NULL);
}

void macro_end_line(Preprocessor *state) {
    while (pop_expansion(state)) continue;
    state->lookahead.kind = TOKEN_END;
}
