// Evaluates the expression of an #if, in 64-bit integers.
#include "renderer/base/limits.h"
#include "renderer/compiler/preprocess/preprocessor.h"

#include <stdlib.h>
#include <string.h>

typedef struct Condition {
    Preprocessor *state;
    Token token;
    Position position;
} Condition;

static int64_t conditional(Condition *condition);

static bool take(Condition *condition, TokenKind kind) {
    if (condition->token.kind != kind) return false;
    condition->token = macro_next(condition->state);
    return true;
}

[[noreturn]] static void malformed(Condition *condition) {
    Token token = condition->token;
    if (token.kind == TOKEN_END) fail_at(condition->state->failure, condition->position, "the #if is incomplete");
    fail_at(condition->state->failure, token.position, "unexpected '%s' in #if", token.name->text);
}

static void descend(Condition *condition) {
    fail_past_limit(condition->state->failure, condition->position, &limits.nesting, ++condition->state->depth, "#if");
}

static int64_t defined(Condition *condition) {
    condition->token = macro_next_unexpanded(condition->state);
    bool enclosed = condition->token.kind == TOKEN_OPEN_PARENTHESIS;
    if (enclosed) condition->token = macro_next_unexpanded(condition->state);
    Token name = condition->token;
    if (!take(condition, TOKEN_NAME) || (enclosed && !take(condition, TOKEN_CLOSE_PARENTHESIS))) malformed(condition);
    return name.name->macro != NULL;
}

// A name that is no macro is zero, with any arguments that follow it.
static int64_t unknown_name(Condition *condition) {
    take(condition, TOKEN_NAME);
    for (size_t open = take(condition, TOKEN_OPEN_PARENTHESIS); open; take(condition, condition->token.kind)) {
        if (condition->token.kind == TOKEN_END) malformed(condition);
        open += condition->token.kind == TOKEN_OPEN_PARENTHESIS;
        open -= condition->token.kind == TOKEN_CLOSE_PARENTHESIS;
    }
    return 0;
}

static int64_t unary(Condition *condition) {
    Token token = condition->token;
    if (token.kind == TOKEN_NAME)
        return strcmp(token.name->text, "defined") == 0 ? defined(condition) : unknown_name(condition);
    if (take(condition, TOKEN_NUMBER)) return (int64_t)strtoull(token.name->text, NULL, 0);
    int64_t value = 0;
    descend(condition);
    if (take(condition, TOKEN_NOT)) {
        value = !unary(condition);
    } else if (take(condition, TOKEN_TILDE)) {
        value = ~unary(condition);
    } else if (take(condition, TOKEN_MINUS)) {
        value = (int64_t)-(uint64_t)unary(condition);
    } else if (take(condition, TOKEN_PLUS)) {
        value = unary(condition);
    } else if (take(condition, TOKEN_OPEN_PARENTHESIS)) {
        value = conditional(condition);
        if (!take(condition, TOKEN_CLOSE_PARENTHESIS)) malformed(condition);
    } else if (token.kind != TOKEN_END && token.kind != TOKEN_CLOSE_PARENTHESIS && token_precedence(token.kind) == 0) {
        malformed(condition); // Otherwise a macro that is defined as nothing stood here, and counts as zero.
    }
    condition->state->depth--;
    return value;
}

static int64_t apply(TokenKind operation, int64_t a, int64_t b) {
    switch (operation) {
    case TOKEN_OR: return a || b;
    case TOKEN_AND: return a && b;
    case TOKEN_BAR: return a | b;
    case TOKEN_CARET: return a ^ b;
    case TOKEN_AMPERSAND: return a & b;
    case TOKEN_EQUAL: return a == b;
    case TOKEN_NOT_EQUAL: return a != b;
    case TOKEN_LESS: return a < b;
    case TOKEN_GREATER: return a > b;
    case TOKEN_LESS_EQUAL: return a <= b;
    case TOKEN_GREATER_EQUAL: return a >= b;
    case TOKEN_SHIFT_LEFT: return (int64_t)((uint64_t)a << (b & 63));
    case TOKEN_SHIFT_RIGHT: return a >> (b & 63);
    case TOKEN_PLUS: return (int64_t)((uint64_t)a + b);
    case TOKEN_MINUS: return (int64_t)((uint64_t)a - b);
    case TOKEN_STAR: return (int64_t)((uint64_t)a * b);
    case TOKEN_SLASH: return b == -1 ? (int64_t)-(uint64_t)a : b ? a / b : 0;
    default: return b == -1 || !b ? 0 : a % b;
    }
}

static int64_t binary(Condition *condition, int weakest) {
    int64_t value = unary(condition);
    for (TokenKind operation; token_precedence(operation = condition->token.kind) >= weakest;) {
        take(condition, operation);
        value = apply(operation, value, binary(condition, token_precedence(operation) + 1));
    }
    return value;
}

static int64_t conditional(Condition *condition) {
    int64_t value = binary(condition, 1);
    if (!take(condition, TOKEN_QUESTION)) return value;
    descend(condition);
    int64_t when_true = conditional(condition);
    if (!take(condition, TOKEN_COLON)) malformed(condition);
    int64_t when_false = conditional(condition);
    condition->state->depth--;
    return value ? when_true : when_false;
}

bool condition_holds(Preprocessor *state, Lexer *line) {
    Condition condition = {.state = state, .position = line->base + (line->at - line->origin)};
    macro_begin_line(state, line);
    condition.token = macro_next(state);
    bool holds = conditional(&condition) != 0;
    macro_end_line(state);
    return holds;
}
