// The parser's footing: the cursor over tokens, and scopes.
#include "renderer/compiler/hlsl/parser.h"

#include "renderer/base/limits.h"

bool parser_take(HlslParser *parser, TokenKind kind) {
    if (parser->at->kind != kind) return false;
    parser->at++;
    return true;
}

void parser_expected(HlslParser *parser, const char *what) {
    Token found = *parser->at;
    if (found.kind == TOKEN_END)
        fail_at(parser->unit->failure, found.position, "expected %s at the end of the program", what);
    fail_at(parser->unit->failure, found.position, "expected %s but found '%s'", what, found.name->text);
}

Token parser_expect(HlslParser *parser, TokenKind kind) {
    if (parser->at->kind == kind && !parser_keyword(parser)) return *parser->at++;
    if (kind == TOKEN_NAME) parser_expected(parser, "a name");
    // What is missing belongs after the last token, which is often on the line before.
    if (kind == TOKEN_SEMICOLON)
        fail_at(parser->unit->failure, parser->at[-1].position, "expected ';' after '%s'", parser->at[-1].name->text);
    parser_expected(parser, arena_format(parser->arena, "'%s'", parser->unit->source->names->punctuators[kind]->text));
}

HlslKeyword parser_keyword(const HlslParser *parser) {
    const Meaning *meaning = parser->at->name->meaning;
    return meaning ? meaning->keyword : KEYWORD_NONE;
}

bool parser_take_keyword(HlslParser *parser, HlslKeyword keyword) {
    if (parser_keyword(parser) != keyword) return false;
    parser->at++;
    return true;
}

void parser_skip_group(HlslParser *parser) {
    Token first = *parser->at;
    TokenKind close = first.kind == TOKEN_LESS ? TOKEN_GREATER : first.kind + 1;
    for (size_t open = 0;;) {
        TokenKind kind = parser->at->kind;
        if (kind == TOKEN_END)
            fail_at(parser->unit->failure, first.position, "this '%s' is not closed", first.name->text);
        parser->at++;
        open += kind == first.kind;
        if (kind == close && !--open) return;
    }
}

void parser_descend(HlslParser *parser) {
    fail_past_limit(parser->unit->failure, parser->at->position, &limits.nesting, ++parser->nesting, "the program");
}

void parser_ascend(HlslParser *parser) { parser->nesting--; }

size_t parser_open_scope(HlslParser *parser) {
    parser->depth++;
    return parser->locals.count;
}

void parser_close_scope(HlslParser *parser, size_t mark) {
    parser->depth--;
    while (parser->locals.count > mark) {
        Meaning *meaning = parser->locals.items[--parser->locals.count];
        meaning->symbol = meaning->symbol->shadowed;
    }
}

Symbol *parser_declare(HlslParser *parser, Token name, Symbol symbol) {
    bool local = parser->depth && !parser->in_struct;
    Meaning *meaning = meaning_make(parser->arena, name.name, local ? NULL : parser->space);
    symbol.shadowed = meaning->symbol;
    symbol.in_library = parser->in_library;
    if (local) {
        // A loop's variable outlives the loop, and so may be declared again.
        symbol.depth = parser->depth;
        symbol.loop_variable = parser->in_loop_header;
        const Symbol *old = symbol.shadowed;
        if (old && old->depth == symbol.depth && !old->loop_variable && !symbol.loop_variable)
            fail_at(parser->unit->failure, name.position, "'%s' is already declared here", name.name->text);
        *LIST_PUSH(parser->arena, parser->locals) = meaning;
    } else if (meaning->symbol && meaning->symbol->in_library != parser->in_library) {
        meaning->rival = meaning->symbol;
        *LIST_PUSH(parser->arena, parser->contested) = meaning;
    }
    meaning->symbol = ARENA_NEW(parser->arena, Symbol, 1);
    *meaning->symbol = symbol;
    return meaning->symbol;
}

void parser_take_side(HlslParser *parser) {
    if (unit_is_library(parser->unit, parser->at->position) == parser->in_library) return;
    parser->in_library = !parser->in_library;
    for (size_t i = 0; i < parser->contested.count; i++) {
        Meaning *meaning = parser->contested.items[i];
        Symbol *own = meaning->rival;
        meaning->rival = meaning->symbol;
        meaning->symbol = own;
    }
}

static void look_in(Reference *reference, const Space *space) {
    const Meaning *meaning = meaning_find(reference->name.name, space);
    if (meaning && !reference->symbol) reference->symbol = meaning->symbol;
    if (meaning && !reference->functions) reference->functions = meaning->functions;
}

Reference parser_reference(HlslParser *parser) {
    bool global = parser_take(parser, TOKEN_SCOPE);
    Reference reference = {.name = parser_expect(parser, TOKEN_NAME)};
    const Meaning *plain = reference.name.name->meaning;
    if (plain && plain->symbol && plain->symbol->depth) reference.symbol = plain->symbol;
    for (const Space *space = global ? NULL : parser->space; space; space = space->outer) look_in(&reference, space);
    look_in(&reference, NULL);
    while (reference.symbol && reference.symbol->space && parser_take(parser, TOKEN_SCOPE)) {
        const Space *space = reference.symbol->space;
        reference = (Reference){.name = parser_expect(parser, TOKEN_NAME)};
        look_in(&reference, space);
    }
    return reference;
}

static void *parse_unit(HlslUnit *start, void *) {
    HlslUnit *unit = ARENA_NEW(start->arena, HlslUnit, 1);
    *unit = *start;
    vocabulary_install(unit);
    HlslParser parser = {.unit = unit, .arena = unit->arena, .at = unit->source->tokens.items};
    while (parser.at->kind != TOKEN_END) parse_global(&parser);
    return unit;
}

HlslUnit *hlsl_parse(Arena *arena, Preprocessed *source, Error *error) {
    return unit_attempt(&(HlslUnit){.arena = arena, .source = source}, error, parse_unit, NULL);
}
