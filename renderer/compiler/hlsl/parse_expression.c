// Expressions. The parser also notes which variables may be assigned, so that lowering can treat the rest as values.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/intrinsic.h"
#include "renderer/compiler/hlsl/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Expression *parse_unary(HlslParser *parser);

static void raise_above(Expression *node, const Expression *child) {
    if (child && child->height >= node->height) node->height = child->height + 1;
}

static Expression *make(HlslParser *parser, Expression shape) {
    raise_above(&shape, shape.left);
    raise_above(&shape, shape.right);
    if (shape.kind == EXPRESSION_SELECT) raise_above(&shape, shape.condition);
    for (size_t i = 0; i < shape.arguments.count; i++) raise_above(&shape, shape.arguments.items[i]);
    fail_past_limit(parser->unit->failure, shape.position, &limits.nesting, shape.height / TREE_DEPTH_FACTOR,
                    "this expression");
    Expression *node = ARENA_NEW(parser->arena, Expression, 1);
    *node = shape;
    return node;
}

static Expression *make_literal(HlslParser *parser, Position position, Base base, uint32_t bits) {
    return make(parser, (Expression){
                            .kind = EXPRESSION_LITERAL, .position = position, .type = type_scalar(base), .bits = bits});
}

static void mark_assigned(const Expression *target) {
    while (target->kind == EXPRESSION_MEMBER || target->kind == EXPRESSION_INDEX || target->kind == EXPRESSION_CAST)
        target = target->left;
    if (target->kind == EXPRESSION_VARIABLE) target->variable->assigned = true;
}

static void mark_outputs(const Function *overloads, ExpressionList arguments) {
    for (const Function *function = overloads; function; function = function->next)
        for (size_t i = 0; i < arguments.count && i < function->parameters.count; i++)
            if (function->parameters.items[i]->out) mark_assigned(arguments.items[i]);
}

static Expression *parse_number(HlslParser *parser) {
    Token token = *parser->at++;
    const char *text = token.name->text;
    bool hexadecimal = text[0] == '0' && (text[1] | 32) == 'x';
    char *suffix;
    if (hexadecimal || !strpbrk(text, ".eEfFhH")) {
        bool octal = text[0] == '0' && !strpbrk(text, "89");
        unsigned long long whole = strtoull(text, &suffix, hexadecimal || octal ? 0 : 10);
        bool is_unsigned = whole > INT32_MAX || strpbrk(suffix, "uU");
        if (!suffix[strspn(suffix, "uUlL")] && (whole <= UINT32_MAX || hexadecimal || *suffix))
            return make_literal(parser, token.position, is_unsigned ? BASE_UINT : BASE_LITERAL_INT, whole);
    }
    float value = strtof(text, &suffix);
    Base base = BASE_LITERAL_FLOAT;
    if (strcmp(suffix, "#INF") == 0)
        value = INFINITY;
    else if (*suffix && (suffix[1] || !strchr("fFhHlL", *suffix)))
        fail_at(parser->unit->failure, token.position, "'%s' is not a number", text);
    else if (*suffix)
        base = (*suffix | 32) == 'h' ? BASE_HALF : BASE_FLOAT;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return make_literal(parser, token.position, base, bits);
}

// Reads up to and including `close`. A list in braces may end in a comma.
static ExpressionList parse_list(HlslParser *parser, TokenKind close) {
    ExpressionList list = {};
    if (parser_take(parser, close)) return list;
    do {
        if (close == TOKEN_CLOSE_BRACE && parser->at->kind == close) break;
        Expression *item = parse_assignment(parser);
        *LIST_PUSH(parser->arena, list) = item;
    } while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, close);
    return list;
}

static Expression *make_variable(HlslParser *parser, Position position, Variable *variable) {
    variable->assigned |= variable->initialising;
    if (variable->owner && variable->owner->children.count != variable->section)
        variable->hoisted = variable->assigned = true;
    return make(parser, (Expression){.kind = EXPRESSION_VARIABLE, .position = position, .variable = variable});
}

static Expression *make_self(HlslParser *parser, Position position) {
    Variable *self = parser->context.function ? parser->context.function->self : NULL;
    return self ? make_variable(parser, position, self) : NULL;
}

static Expression *parse_call(HlslParser *parser, Reference reference) {
    Expression call = {.kind = EXPRESSION_CALL, .position = reference.name.position, .name = reference.name.name};
    call.overloads = reference.functions;
    call.left = make_self(parser, call.position);
    call.arguments = parse_list(parser, TOKEN_CLOSE_PARENTHESIS);
    mark_outputs(call.overloads, call.arguments);
    const Intrinsic *intrinsic = call.name->meaning ? call.name->meaning->intrinsic : NULL;
    for (size_t i = 1; intrinsic && intrinsic->has_outputs && i < call.arguments.count; i++)
        mark_assigned(call.arguments.items[i]);
    return make(parser, call);
}

static Expression *parse_name(HlslParser *parser) {
    const Token *start = parser->at;
    Reference reference = parser_reference(parser);
    Position position = reference.name.position;
    const Symbol *symbol = reference.symbol;
    bool called = parser->at->kind == TOKEN_OPEN_PARENTHESIS;
    if (symbol && symbol->type && !(called && reference.functions)) {
        parser->at = start;
        Expression construct = {
            .kind = EXPRESSION_CONSTRUCT, .position = position, .type = parse_specifier(parser).type};
        parser_expect(parser, TOKEN_OPEN_PARENTHESIS);
        construct.arguments = parse_list(parser, TOKEN_CLOSE_PARENTHESIS);
        return make(parser, construct);
    }
    if (parser_take(parser, TOKEN_OPEN_PARENTHESIS)) return parse_call(parser, reference);
    if (symbol && symbol->variable) return make_variable(parser, position, symbol->variable);
    Expression *self = symbol && symbol->is_member ? make_self(parser, position) : NULL;
    return make(parser, (Expression){.kind = self ? EXPRESSION_MEMBER : EXPRESSION_UNDECLARED,
                                     .position = position,
                                     .name = reference.name.name,
                                     .left = self});
}

static Expression *parse_primary(HlslParser *parser) {
    Token token = *parser->at;
    HlslKeyword keyword = parser_keyword(parser);
    if (token.kind == TOKEN_NUMBER) return parse_number(parser);
    if ((token.kind == TOKEN_NAME && !keyword) || token.kind == TOKEN_SCOPE) return parse_name(parser);
    if (parser_take(parser, TOKEN_OPEN_PARENTHESIS)) {
        Expression *inner = parse_expression(parser);
        parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
        return inner;
    }
    Expression *result = NULL;
    if (keyword == KEYWORD_TRUE) result = make_literal(parser, token.position, BASE_BOOL, UINT32_MAX);
    // A string is only ever given to printf, which does nothing.
    if (keyword == KEYWORD_FALSE || token.kind == TOKEN_STRING)
        result = make_literal(parser, token.position, BASE_BOOL, 0);
    if (!result) parser_expected(parser, "an expression");
    parser->at++;
    return result;
}

static Expression *parse_member(HlslParser *parser, Expression *object) {
    Token name = *parser->at;
    if (!parser_take(parser, TOKEN_NAME)) parser_expected(parser, "a member's name");
    Expression member = {.kind = EXPRESSION_MEMBER, .position = name.position, .name = name.name, .left = object};
    if (!parser_take(parser, TOKEN_OPEN_PARENTHESIS)) return make(parser, member);

    member.kind = EXPRESSION_METHOD;
    member.arguments = parse_list(parser, TOKEN_CLOSE_PARENTHESIS);
    const Meaning *meaning = name.name->meaning;
    if (meaning && meaning->is_method) mark_assigned(object);
    uint64_t outputs = strcmp(name.name->text, "GetDimensions") == 0 ? UINT64_MAX
                       : meaning                                     ? meaning->method_outputs
                                                                     : 0;
    for (size_t i = 0; i < member.arguments.count; i++)
        if (outputs >> i % 64 & 1) mark_assigned(member.arguments.items[i]);
    return make(parser, member);
}

static Expression *make_assignment(HlslParser *parser, Expression assignment) {
    mark_assigned(assignment.left);
    return make(parser, assignment);
}

static Expression *make_step(HlslParser *parser, ExpressionKind kind, Token token, Expression *target) {
    TokenKind operation = token.kind == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS;
    Expression *one = make_literal(parser, token.position, BASE_LITERAL_INT, 1);
    return make_assignment(
        parser,
        (Expression){.kind = kind, .operation = operation, .position = token.position, .left = target, .right = one});
}

static Expression *parse_postfix(HlslParser *parser) {
    for (Expression *result = parse_primary(parser);;) {
        Token token = *parser->at;
        if (parser_take(parser, TOKEN_DOT)) {
            result = parse_member(parser, result);
        } else if (parser_take(parser, TOKEN_OPEN_BRACKET)) {
            Expression *index = parse_expression(parser);
            parser_expect(parser, TOKEN_CLOSE_BRACKET);
            result = make(
                parser,
                (Expression){.kind = EXPRESSION_INDEX, .position = token.position, .left = result, .right = index});
        } else if (parser_take(parser, TOKEN_INCREMENT) || parser_take(parser, TOKEN_DECREMENT)) {
            result = make_step(parser, EXPRESSION_POSTFIX, token, result);
        } else {
            return result;
        }
    }
}

// Reads `(type)` if it is there.
static const Type *parse_cast(HlslParser *parser) {
    const Token *start = parser->at;
    if (parser_take(parser, TOKEN_OPEN_PARENTHESIS) && parser_at_type(parser)) {
        const Type *type = parse_dimensions(parser, parse_specifier(parser).type);
        if (parser_take(parser, TOKEN_CLOSE_PARENTHESIS)) return type;
    }
    parser->at = start;
    return NULL;
}

static Expression *parse_operand(HlslParser *parser) {
    parser_descend(parser);
    Expression *operand = parse_unary(parser);
    parser_ascend(parser);
    return operand;
}

static Expression *parse_unary(HlslParser *parser) {
    Token token = *parser->at;
    switch (token.kind) {
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: parser->at++; return make_step(parser, EXPRESSION_ASSIGN, token, parse_operand(parser));
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
        parser->at++;
        return make(parser, (Expression){.kind = EXPRESSION_UNARY,
                                         .operation = token.kind,
                                         .position = token.position,
                                         .left = parse_operand(parser)});
    default: break;
    }
    const Type *type = parse_cast(parser);
    if (!type) return parse_postfix(parser);
    return make(
        parser,
        (Expression){.kind = EXPRESSION_CAST, .position = token.position, .type = type, .left = parse_operand(parser)});
}

static Expression *parse_binary(HlslParser *parser, int weakest) {
    Expression *left = parse_unary(parser);
    for (Token token; token_precedence((token = *parser->at).kind) >= weakest;) {
        parser->at++;
        Expression *right = parse_binary(parser, token_precedence(token.kind) + 1);
        left = make(parser, (Expression){.kind = EXPRESSION_BINARY,
                                         .operation = token.kind,
                                         .position = token.position,
                                         .left = left,
                                         .right = right});
    }
    return left;
}

static Expression *parse_assignment_body(HlslParser *parser) {
    static const TokenKind OPERATIONS[TOKEN_KIND_COUNT] = {
        [TOKEN_ASSIGN] = TOKEN_ASSIGN,
        [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
        [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
        [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
        [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
        [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,
        [TOKEN_AMPERSAND_ASSIGN] = TOKEN_AMPERSAND,
        [TOKEN_BAR_ASSIGN] = TOKEN_BAR,
        [TOKEN_CARET_ASSIGN] = TOKEN_CARET,
        [TOKEN_SHIFT_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT,
    };
    Expression node = {.position = parser->at->position};
    if (parser_take(parser, TOKEN_OPEN_BRACE)) {
        node.kind = EXPRESSION_LIST;
        node.arguments = parse_list(parser, TOKEN_CLOSE_BRACE);
        return make(parser, node);
    }
    Expression *first = parse_binary(parser, 1);
    node.position = parser->at->position;
    if (parser_take(parser, TOKEN_QUESTION)) {
        node.kind = EXPRESSION_SELECT;
        node.condition = first;
        node.left = parse_expression(parser);
        parser_expect(parser, TOKEN_COLON);
        node.right = parse_assignment(parser);
        return make(parser, node);
    }
    if (!(node.operation = OPERATIONS[parser->at->kind])) return first;
    parser->at++;
    node.kind = EXPRESSION_ASSIGN;
    node.left = first;
    node.right = parse_assignment(parser);
    return make_assignment(parser, node);
}

Expression *parse_assignment(HlslParser *parser) {
    parser_descend(parser);
    Expression *result = parse_assignment_body(parser);
    parser_ascend(parser);
    return result;
}

Expression *parse_expression(HlslParser *parser) {
    Expression *left = parse_assignment(parser);
    for (Token comma; (comma = *parser->at).kind == TOKEN_COMMA;) {
        parser->at++;
        left = make(parser, (Expression){.kind = EXPRESSION_COMMA,
                                         .position = comma.position,
                                         .left = left,
                                         .right = parse_assignment(parser)});
    }
    return left;
}

int64_t parse_constant(HlslParser *parser, TokenKind weakest) {
    int level = token_precedence(weakest);
    return lower_constant(parser->unit, level ? parse_binary(parser, level) : parse_assignment(parser));
}
