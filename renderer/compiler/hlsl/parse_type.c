// Types as they are written: qualifiers, template arguments, dimensions, semantics, and the bodies of structs.
#include "renderer/base/limits.h"
#include "renderer/compiler/hlsl/parser.h"

static unsigned qualifier_here(const HlslParser *parser) {
    const Meaning *meaning = parser->at->name->meaning;
    return meaning && meaning->qualifier && parser->at[1].kind == TOKEN_NAME ? meaning->qualifier : 0;
}

static bool at_struct(const HlslParser *parser) {
    HlslKeyword keyword = parser_keyword(parser);
    return keyword == KEYWORD_STRUCT || keyword == KEYWORD_CLASS || keyword == KEYWORD_INTERFACE;
}

bool parser_at_type(HlslParser *parser) {
    if (parser->at->kind != TOKEN_NAME) return false;
    if (qualifier_here(parser) || at_struct(parser)) return true;
    if (parser_keyword(parser)) return false;
    const Token *start = parser->at;
    const Symbol *symbol = parser_reference(parser).symbol;
    parser->at = start;
    return symbol && symbol->type;
}

uint32_t parse_count(HlslParser *parser, TokenKind weakest, const char *what, int64_t most) {
    Position position = parser->at->position;
    int64_t count = parse_constant(parser, weakest);
    if (count < 1 || count > most) fail_at(parser->unit->failure, position, "%s must be from 1 to %d", what, (int)most);
    return count;
}

// The arguments of `vector<float, 3>` or `matrix<float, 3, 3>`, after the first.
static const Type *parse_shape(HlslParser *parser, const Type *generic, const Type *element) {
    if (element->kind != TYPE_SCALAR) fail_at(parser->unit->failure, parser->at[-1].position, "expected a scalar type");
    parser_expect(parser, TOKEN_COMMA);
    int first = (int)parse_count(parser, TOKEN_PLUS, "a size", 4);
    if (generic->kind == TYPE_VECTOR) return type_vector(element->base, first);
    parser_expect(parser, TOKEN_COMMA);
    return type_matrix(element->base, first, (int)parse_count(parser, TOKEN_PLUS, "a size", 4));
}

static const Type *with_element(HlslParser *parser, const Type *generic, const Type *element) {
    if (generic->kind == TYPE_TEXTURE && element->kind != TYPE_SCALAR && element->kind != TYPE_VECTOR)
        fail_at(parser->unit->failure, parser->at[-1].position, "a texture holds scalars or vectors");
    fail_past_limit(parser->unit->failure, parser->at->position, &limits.nesting, element->depth + 1, generic->name);
    Type *type = ARENA_NEW(parser->arena, Type, 1);
    *type = *generic;
    type->element = element;
    type->depth = element->depth + 1;
    return type;
}

static const Type *parse_patch(HlslParser *parser, const Type *generic) {
    parser_expect(parser, TOKEN_LESS);
    const Type *element = parse_specifier(parser).type;
    Position position = parser_expect(parser, TOKEN_COMMA).position;
    uint32_t length = parse_count(parser, TOKEN_PLUS, "a patch's size", MOST_CONTROL_POINTS);
    parser_expect(parser, TOKEN_GREATER);
    Type *type = ARENA_NEW(parser->arena, Type, 1);
    *type = *unit_array(parser->unit, position, element, length);
    type->patch = generic->patch;
    return type;
}

static const Type *parse_named_type(HlslParser *parser) {
    if (parser->at->kind != TOKEN_NAME || parser_keyword(parser)) parser_expected(parser, "a type");
    Reference reference = parser_reference(parser);
    // A variable may have taken its type's name.
    const Symbol *symbol = reference.symbol;
    while (symbol && !symbol->type) symbol = symbol->shadowed;
    if (!symbol && reference.name.name->meaning) symbol = reference.name.name->meaning->symbol;
    if (!symbol || !symbol->type)
        fail_at(parser->unit->failure, reference.name.position, "unknown type '%s'", reference.name.name->text);

    const Type *type = symbol->type;
    if (type->kind == TYPE_PATCH) return parse_patch(parser, type);
    bool needs_element = type->kind > TYPE_SAMPLER && !type->element;
    bool is_generic = needs_element || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX;
    if (!is_generic || !parser_take(parser, TOKEN_LESS))
        return needs_element ? with_element(parser, type, type_vector(BASE_FLOAT, 4)) : type;
    const Type *element = parse_specifier(parser).type;
    type = needs_element ? with_element(parser, type, element) : parse_shape(parser, type, element);
    if (parser_take(parser, TOKEN_COMMA)) parse_constant(parser, TOKEN_PLUS);
    parser_expect(parser, TOKEN_GREATER);
    return type;
}

static void add_member(HlslParser *parser, Type *type, Member member) {
    if (member.type->kind == TYPE_VOID || type_is_unsized(member.type))
        fail_at(parser->unit->failure, member.position, "member '%s' has no size", member.name->text);
    if (type->is_interface) fail_at(parser->unit->failure, member.position, "an interface can only have methods");
    member.offset = type->words;
    if ((type->words += member.type->words) > TYPE_MAX_WORDS || type->members.count == TYPE_MAX_WORDS)
        fail_at(parser->unit->failure, member.position, "a struct may hold at most %d numbers", TYPE_MAX_WORDS);
    if (type->depth <= member.type->depth) type->depth = member.type->depth + 1;
    fail_past_limit(parser->unit->failure, member.position, &limits.nesting, type->depth, type->name);
    type->holds_long_array |= member.type->holds_long_array;
    *LIST_PUSH(parser->arena, type->members) = member;
}

static void parse_members(HlslParser *parser, Type *type) {
    if (parser_take(parser, TOKEN_SEMICOLON)) return;
    if (parser_keyword(parser) == KEYWORD_TYPEDEF) return parse_typedef(parser);
    Specifier specifier = parse_specifier(parser);
    if (parser_at_function(parser)) return parse_function(parser, specifier, type);
    if (specifier.qualifiers & QUALIFIER_STATIC) return parse_variables(parser, specifier, &(VariableList){});
    if (parser_take(parser, TOKEN_SEMICOLON)) return;
    const Type *innermost = specifier.type;
    while (innermost->element) innermost = innermost->element;
    if (type_is_incomplete(innermost))
        fail_at(parser->unit->failure, parser->at->position, "struct %s cannot contain itself", innermost->name);
    do {
        Token name = parser_expect(parser, TOKEN_NAME);
        Member member = {.name = name.name, .position = name.position};
        member.type = parse_dimensions(parser, specifier.type);
        member.linkage = parse_linkage(parser, specifier.qualifiers);
        parser_declare(parser, name, (Symbol){.is_member = true, .member = type->members.count});
        add_member(parser, type, member);
    } while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_SEMICOLON);
}

static void parse_bases(HlslParser *parser, Type *type) {
    do {
        Position position = parser->at->position;
        const Type *base = parse_named_type(parser);
        if (base->kind != TYPE_STRUCT || !base->complete || (type->space->base && !base->is_interface))
            fail_at(parser->unit->failure, position, "a struct can derive from one other struct, and from interfaces");
        if (base->is_interface) continue;
        type->space->base = base->space;
        type->depth = base->depth + 1;
        fail_past_limit(parser->unit->failure, position, &limits.nesting, type->depth, type->name);
        for (size_t i = 0; i < base->members.count; i++) add_member(parser, type, base->members.items[i]);
    } while (parser_take(parser, TOKEN_COMMA));
}

static void parse_struct_body(HlslParser *parser, Type *type) {
    bool was_in_struct = parser->in_struct;
    size_t first_method = parser->deferred.count;
    parser->space = type->space;
    parser->in_struct = true;
    parser_expect(parser, TOKEN_OPEN_BRACE);
    while (!parser_take(parser, TOKEN_CLOSE_BRACE)) parse_members(parser, type);
    type->complete = true;

    parser->in_struct = false;
    const Token *end = parser->at;
    for (size_t i = first_method; i < parser->deferred.count; i++) {
        parser->at = parser->deferred.items[i].start;
        parse_body(parser, parser->deferred.items[i].function);
    }
    parser->deferred.count = first_method;
    parser->at = end;
    parser->space = type->space->outer;
    parser->in_struct = was_in_struct;
}

static const Type *parse_struct(HlslParser *parser) {
    bool is_interface = parser_keyword(parser) == KEYWORD_INTERFACE;
    parser->at++;
    bool named = parser->at->kind == TOKEN_NAME;
    TokenKind following = parser->at[named].kind;
    if (named && following != TOKEN_OPEN_BRACE && following != TOKEN_COLON && following != TOKEN_SEMICOLON)
        return parse_named_type(parser);

    Type *type = ARENA_NEW(parser->arena, Type, 1);
    *type = (Type){.kind = TYPE_STRUCT, .name = "struct", .is_interface = is_interface};
    type->space = ARENA_NEW(parser->arena, Space, 1);
    type->space->outer = parser->space;
    if (named) {
        Token name = parser_expect(parser, TOKEN_NAME);
        type->name = name.name->text;
        if (following == TOKEN_SEMICOLON) return type;
        parser_declare(parser, name, (Symbol){.type = type, .space = type->space});
    }
    if (parser_take(parser, TOKEN_COLON)) parse_bases(parser, type);
    parse_struct_body(parser, type);
    return type;
}

Specifier parse_specifier(HlslParser *parser) {
    Specifier specifier = {};
    parser_descend(parser);
    parse_attributes(parser, &specifier);
    for (unsigned bits; (bits = qualifier_here(parser)); parser->at++) specifier.qualifiers |= bits;
    specifier.type = at_struct(parser) ? parse_struct(parser) : parse_named_type(parser);
    while (qualifier_here(parser) == QUALIFIER_IGNORED) parser->at++;
    if (specifier.qualifiers & QUALIFIER_UNSIGNED && type_is_numeric(specifier.type))
        specifier.type = type_rebase(specifier.type, BASE_UINT);
    parser_ascend(parser);
    return specifier;
}

const Type *parse_dimensions(HlslParser *parser, const Type *element) {
    Position position = parser->at->position;
    if (!parser_take(parser, TOKEN_OPEN_BRACKET)) return element;
    bool unsized = parser->at->kind == TOKEN_CLOSE_BRACKET;
    uint32_t length = unsized ? 0 : parse_count(parser, TOKEN_QUESTION, "an array's length", TYPE_MAX_WORDS);
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
    parser_descend(parser);
    element = parse_dimensions(parser, element);
    parser_ascend(parser);
    return unit_array(parser->unit, position, element, length);
}

Linkage parse_linkage(HlslParser *parser, unsigned qualifiers) {
    Linkage linkage = {.centroid = qualifiers & QUALIFIER_CENTROID};
    if (qualifiers & QUALIFIER_NO_PERSPECTIVE) linkage.interpolation = INTERPOLATE_LINEAR;
    if (qualifiers & QUALIFIER_FLAT) linkage.interpolation = INTERPOLATE_FLAT;
    while (parser_take(parser, TOKEN_COLON)) {
        Token name = parser_expect(parser, TOKEN_NAME);
        if (parser->at->kind == TOKEN_OPEN_PARENTHESIS)
            parser_skip_group(parser); // register() or packoffset()
        else
            linkage.semantic = name.name;
    }
    if (parser->at->kind == TOKEN_LESS) parser_skip_group(parser);
    return linkage;
}
