// Statements.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/parser.h"

static Statement *parse_statement(HlslParser *parser);

static Statement *new_statement(HlslParser *parser, StatementKind kind) {
    Statement *statement = ARENA_NEW(parser->arena, Statement, 1);
    *statement = (Statement){.kind = kind, .position = parser->at->position};
    return statement;
}

static Statement *begin_with_keyword(HlslParser *parser, StatementKind kind) {
    Statement *statement = new_statement(parser, kind);
    parser->at++;
    return statement;
}

static void parse_child(HlslParser *parser, Statement *parent) {
    Statement *child = parse_statement(parser);
    parent->returns |= child->returns;
    *LIST_PUSH(parser->arena, parent->children) = child;
}

Statement *parse_block(HlslParser *parser) {
    Statement *block = new_statement(parser, STATEMENT_BLOCK);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    size_t mark = parser_open_scope(parser);
    while (!parser_take(parser, TOKEN_CLOSE_BRACE)) {
        if (parser->at->kind == TOKEN_END) fail_at(parser->unit->failure, block->position, "this '{' is not closed");
        parse_child(parser, block);
    }
    parser_close_scope(parser, mark);
    return block;
}

static Statement *parse_scoped(HlslParser *parser) {
    size_t mark = parser_open_scope(parser);
    Statement *statement = parse_statement(parser);
    parser_close_scope(parser, mark);
    return statement;
}

static Expression *parse_condition(HlslParser *parser) {
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS);
    Expression *condition = parse_expression(parser);
    parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
    return condition;
}

// A chain of `else if` is read in a loop, since it is not nesting to its author.
static Statement *parse_if(HlslParser *parser) {
    Statement *first = begin_with_keyword(parser, STATEMENT_IF), *last = first;
    bool all_return = true;
    for (size_t length = 1;; length++) {
        fail_past_limit(parser->unit->failure, last->position, &limits.nesting, length / TREE_DEPTH_FACTOR, "else if");
        last->expression = parse_condition(parser);
        last->body = parse_scoped(parser);
        all_return &= last->body->returns;
        if (!parser_take_keyword(parser, KEYWORD_ELSE)) return first;
        const Token *after_else = parser->at;
        parse_attributes(parser, &(Specifier){});
        if (parser_keyword(parser) != KEYWORD_IF) {
            parser->at = after_else;
            break;
        }
        last = last->otherwise = begin_with_keyword(parser, STATEMENT_IF);
    }
    last->otherwise = parse_scoped(parser);
    first->returns = all_return && last->otherwise->returns;
    return first;
}

static void parse_loop_body(HlslParser *parser, Statement *loop) {
    Statement *outer_loop = parser->context.loop, *outer_breakable = parser->context.breakable;
    parser->context.loop = parser->context.breakable = loop;
    loop->body = parse_scoped(parser);
    parser->context.loop = outer_loop;
    parser->context.breakable = outer_breakable;
}

static bool at_declaration(HlslParser *parser) {
    if (!parser_at_type(parser))
        return parser->at[0].kind == TOKEN_NAME && !parser_keyword(parser) && parser->at[1].kind == TOKEN_NAME;
    return parser->at[1].kind != TOKEN_OPEN_PARENTHESIS;
}

static Statement *parse_simple(HlslParser *parser) {
    if (parser_take(parser, TOKEN_SEMICOLON)) return new_statement(parser, STATEMENT_BLOCK);
    if (at_declaration(parser)) {
        Statement *declaration = new_statement(parser, STATEMENT_DECLARATION);
        parse_variables(parser, parse_specifier(parser), &declaration->variables);
        return declaration;
    }
    Statement *statement = new_statement(parser, STATEMENT_EXPRESSION);
    statement->expression = parse_expression(parser);
    parser_expect(parser, TOKEN_SEMICOLON);
    return statement;
}

// As in fxc, what the header declares belongs to the scope round the loop.
static Statement *parse_for(HlslParser *parser) {
    Statement *loop = begin_with_keyword(parser, STATEMENT_LOOP);
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS);
    parser->in_loop_header = true;
    loop->otherwise = parse_simple(parser);
    parser->in_loop_header = false;
    if (parser->at->kind != TOKEN_SEMICOLON) loop->expression = parse_expression(parser);
    parser_expect(parser, TOKEN_SEMICOLON);
    if (parser->at->kind != TOKEN_CLOSE_PARENTHESIS) loop->step = parse_expression(parser);
    parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
    parse_loop_body(parser, loop);
    return loop;
}

static Statement *parse_while(HlslParser *parser) {
    Statement *loop = begin_with_keyword(parser, STATEMENT_LOOP);
    loop->expression = parse_condition(parser);
    parse_loop_body(parser, loop);
    return loop;
}

static Statement *parse_do(HlslParser *parser) {
    Statement *loop = begin_with_keyword(parser, STATEMENT_DO);
    parse_loop_body(parser, loop);
    if (!parser_take_keyword(parser, KEYWORD_WHILE)) parser_expected(parser, "'while'");
    loop->expression = parse_condition(parser);
    parser_expect(parser, TOKEN_SEMICOLON);
    return loop;
}

static Statement *parse_case_label(HlslParser *parser) {
    bool is_default = parser_keyword(parser) == KEYWORD_DEFAULT;
    Statement *label = begin_with_keyword(parser, STATEMENT_CASE);
    if (!is_default) label->expression = parse_assignment(parser);
    parser_expect(parser, TOKEN_COLON);
    return label;
}

static Statement *parse_switch(HlslParser *parser) {
    Statement *statement = begin_with_keyword(parser, STATEMENT_SWITCH), *outer = parser->context.breakable,
              *section = NULL;
    statement->expression = parse_condition(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    size_t mark = parser_open_scope(parser), outer_depth = parser->context.switch_depth;
    parser->context.breakable = statement;
    parser->context.switch_depth = parser->depth;
    while (!parser_take(parser, TOKEN_CLOSE_BRACE)) {
        if (parser_keyword(parser) == KEYWORD_CASE || parser_keyword(parser) == KEYWORD_DEFAULT) {
            // It is counted first, so that a variable in its label is seen to be used across cases.
            LIST_PUSH(parser->arena, statement->children);
            section = statement->children.items[statement->children.count - 1] = parse_case_label(parser);
        } else if (section) {
            parse_child(parser, section);
        } else {
            parser_expected(parser, "'case'");
        }
    }
    parser->context.breakable = outer;
    parser->context.switch_depth = outer_depth;
    parser_close_scope(parser, mark);
    return statement;
}

static Statement *parse_jump(HlslParser *parser, StatementKind kind) {
    Statement *jump = begin_with_keyword(parser, kind);
    if ((kind == STATEMENT_BREAK && !parser->context.breakable) ||
        (kind == STATEMENT_CONTINUE && !parser->context.loop))
        fail_at(parser->unit->failure, jump->position, "'%s' is not inside a loop", parser->at[-1].name->text);
    if (kind == STATEMENT_CONTINUE) parser->context.loop->continued = true;
    if (kind == STATEMENT_RETURN) {
        jump->returns = true;
        parser->context.function->returns_early |= parser->depth > parser->context.depth;
        if (parser->at->kind != TOKEN_SEMICOLON) jump->expression = parse_expression(parser);
    }
    parser_expect(parser, TOKEN_SEMICOLON);
    return jump;
}

static Statement *parse_by_keyword(HlslParser *parser) {
    switch (parser_keyword(parser)) {
    case KEYWORD_IF: return parse_if(parser);
    case KEYWORD_FOR: return parse_for(parser);
    case KEYWORD_WHILE: return parse_while(parser);
    case KEYWORD_DO: return parse_do(parser);
    case KEYWORD_SWITCH: return parse_switch(parser);
    case KEYWORD_BREAK: return parse_jump(parser, STATEMENT_BREAK);
    case KEYWORD_CONTINUE: return parse_jump(parser, STATEMENT_CONTINUE);
    case KEYWORD_RETURN: return parse_jump(parser, STATEMENT_RETURN);
    case KEYWORD_DISCARD: return parse_jump(parser, STATEMENT_DISCARD);
    case KEYWORD_TYPEDEF: parse_typedef(parser); return new_statement(parser, STATEMENT_BLOCK);
    default: return parser->at->kind == TOKEN_OPEN_BRACE ? parse_block(parser) : parse_simple(parser);
    }
}

static Statement *parse_statement(HlslParser *parser) {
    parser_descend(parser);
    Specifier attributes = {};
    parse_attributes(parser, &attributes);
    Statement *statement = parse_by_keyword(parser);
    statement->most_rounds = attributes.unroll;
    parser_ascend(parser);
    return statement;
}
