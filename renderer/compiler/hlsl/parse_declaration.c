// Declarations of variables, functions, typedefs, constant buffers and namespaces.
#include "renderer/compiler/hlsl/parser.h"

#include <string.h>

static Variable *new_variable(HlslParser *parser, Token name, Specifier specifier) {
    Variable *variable = ARENA_NEW(parser->arena, Variable, 1);
    *variable = (Variable){.name = name.name, .position = name.position};
    variable->type = parse_dimensions(parser, specifier.type);
    variable->linkage = parse_linkage(parser, specifier.qualifiers);
    if (variable->type->kind == TYPE_VOID) fail_at(parser->unit->failure, name.position, "a variable cannot be void");
    return variable;
}

// Effect files give samplers their state in braces, which Unity ignores.
static void skip_sampler_state(HlslParser *parser) {
    if (parser->at->kind == TOKEN_ASSIGN && strcmp(parser->at[1].name->text, "sampler_state") == 0) parser->at += 2;
    if (parser->at->kind == TOKEN_OPEN_BRACE) parser_skip_group(parser);
}

// Users repeat declarations that the includes make. Both mean the one uniform.
static bool repeats_uniform(HlslParser *parser, Token name, const Variable *variable) {
    const Meaning *meaning = meaning_find(name.name, parser->space);
    const Variable *old = meaning && meaning->symbol ? meaning->symbol->variable : NULL;
    return old && old->storage == STORAGE_UNIFORM && variable->storage == STORAGE_UNIFORM &&
           type_equal(old->type, variable->type);
}

static Storage storage_of(const HlslParser *parser, unsigned qualifiers) {
    if (qualifiers & QUALIFIER_GROUP_SHARED) return STORAGE_GROUP;
    if (qualifiers & QUALIFIER_STATIC) return STORAGE_STATIC;
    return parser->depth ? STORAGE_LOCAL : STORAGE_UNIFORM;
}

// `static const float S::k = 1;` gives a static member its value.
static bool parse_static_member(HlslParser *parser) {
    if (parser->at->kind != TOKEN_NAME || parser->at[1].kind != TOKEN_SCOPE) return false;
    Reference reference = parser_reference(parser);
    Variable *variable = reference.symbol ? reference.symbol->variable : NULL;
    if (!variable)
        fail_at(parser->unit->failure, reference.name.position, "unknown member '%s'", reference.name.name->text);
    variable->type =
        parse_dimensions(parser, variable->type->kind == TYPE_ARRAY ? variable->type->element : variable->type);
    if (parser_take(parser, TOKEN_ASSIGN)) variable->initialiser = parse_assignment(parser);
    return true;
}

static void parse_variable(HlslParser *parser, Specifier specifier, VariableList *variables) {
    Token name = parser_expect(parser, TOKEN_NAME);
    Variable *variable = new_variable(parser, name, specifier);
    variable->storage = storage_of(parser, specifier.qualifiers);
    if (variable->type->kind == TYPE_SAMPLER) skip_sampler_state(parser);
    if (parser->context.breakable && parser->context.breakable->kind == STATEMENT_SWITCH &&
        parser->depth == parser->context.switch_depth) {
        variable->owner = parser->context.breakable;
        variable->section = parser->context.breakable->children.count;
        *LIST_PUSH(parser->arena, parser->context.breakable->variables) = variable;
    }

    // In `float x = x * 2`, the second x is the outer one if there is one, and otherwise the new one, still zero.
    bool repeated = repeats_uniform(parser, name, variable);
    bool shadows = name.name->meaning && name.name->meaning->symbol;
    if (!shadows) parser_declare(parser, name, (Symbol){.variable = variable});
    variable->initialising = true;
    if (parser_take(parser, TOKEN_ASSIGN)) variable->initialiser = parse_assignment(parser);
    variable->initialising = false;
    if (repeated) return;
    if (shadows) parser_declare(parser, name, (Symbol){.variable = variable});
    if (variable->storage != STORAGE_LOCAL) *LIST_PUSH(parser->arena, parser->unit->globals) = variable;
    variable->in_function = parser->depth && !parser->in_struct;
    *LIST_PUSH(parser->arena, *variables) = variable;
}

void parse_variables(HlslParser *parser, Specifier specifier, VariableList *variables) {
    if (parser_take(parser, TOKEN_SEMICOLON)) return;
    do {
        if (parser->depth || !parse_static_member(parser)) parse_variable(parser, specifier, variables);
    } while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_SEMICOLON);
}

void parse_typedef(HlslParser *parser) {
    parser->at++;
    Specifier specifier = parse_specifier(parser);
    do {
        Token name = parser_expect(parser, TOKEN_NAME);
        const Type *type = parse_dimensions(parser, specifier.type);
        parser_declare(parser, name, (Symbol){.type = type, .space = type->space});
    } while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_SEMICOLON);
}

static Variable *parse_parameter(HlslParser *parser) {
    Specifier specifier = parse_specifier(parser);
    Token name = {parser->unit->source->names->punctuators[TOKEN_END], parser->at->position};
    if (parser->at->kind == TOKEN_NAME) name = parser_expect(parser, TOKEN_NAME);
    Variable *parameter = new_variable(parser, name, specifier);
    parameter->out = specifier.qualifiers & QUALIFIER_OUT;
    parameter->in = specifier.qualifiers & QUALIFIER_IN || !parameter->out;
    parameter->uniform_parameter = specifier.qualifiers & QUALIFIER_UNIFORM;
    parameter->primitive = specifier.qualifiers / QUALIFIER_PRIMITIVE;
    if (parser_take(parser, TOKEN_ASSIGN)) parameter->initialiser = parse_assignment(parser);
    return parameter;
}

static void parse_parameters(HlslParser *parser, Function *function) {
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS);
    if (strcmp(parser->at->name->text, "void") == 0 && parser->at[1].kind == TOKEN_CLOSE_PARENTHESIS) parser->at++;
    if (parser_take(parser, TOKEN_CLOSE_PARENTHESIS)) return;
    do {
        Variable *parameter = parse_parameter(parser);
        if (function->parameters.count == MAX_ARGUMENTS)
            fail_at(parser->unit->failure, parameter->position, "a function may have at most %d parameters",
                    MAX_ARGUMENTS);
        *LIST_PUSH(parser->arena, function->parameters) = parameter;
    } while (parser_take(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE_PARENTHESIS);
}

static bool same_parameters(const Function *a, const Function *b) {
    if (a->parameters.count != b->parameters.count) return false;
    for (size_t i = 0; i < a->parameters.count; i++) {
        const Variable *first = a->parameters.items[i], *second = b->parameters.items[i];
        if (!type_equal(first->type, second->type) || first->out != second->out) return false;
    }
    return true;
}

// A definition completes its prototype. A second definition hides the first from the code that follows.
static Function *register_function(Meaning *meaning, Function *function, bool defines) {
    Function *old = meaning->functions;
    while (old && !same_parameters(old, function)) old = old->next;
    if (old && !defines) return old;
    if (!old || old->body) {
        function->next = meaning->functions;
        return meaning->functions = function;
    }
    for (size_t i = 0; i < old->parameters.count; i++)
        if (!function->parameters.items[i]->initialiser)
            function->parameters.items[i]->initialiser = old->parameters.items[i]->initialiser;
    function->next = old->next;
    function->self = old->self;
    *old = *function;
    return old;
}

void parse_body(HlslParser *parser, Function *function) {
    // A method of a local struct lies inside another function.
    Context outer = parser->context;
    parser->context = (Context){.function = function, .depth = parser->depth + 2};
    size_t mark = parser_open_scope(parser);
    if (function->self) parser_declare(parser, (Token){function->self->name}, (Symbol){.variable = function->self});
    for (size_t i = 0; i < function->parameters.count; i++) {
        Variable *parameter = function->parameters.items[i];
        if (parameter->name->length)
            parser_declare(parser, (Token){parameter->name, parameter->position}, (Symbol){.variable = parameter});
    }
    function->body = parse_block(parser);
    parser_close_scope(parser, mark);
    parser->context = outer;
}

bool parser_at_function(const HlslParser *parser) {
    const Token *at = parser->at;
    while (at[0].kind == TOKEN_NAME && at[1].kind == TOKEN_SCOPE) at += 2;
    return at[0].kind == TOKEN_NAME && at[1].kind == TOKEN_OPEN_PARENTHESIS;
}

// Enters the space that `Space::name` is defined in.
static void enter_owner(HlslParser *parser) {
    while (parser->at[1].kind == TOKEN_SCOPE) {
        const Meaning *meaning = meaning_find(parser->at->name, parser->space);
        if (!meaning || !meaning->symbol || !meaning->symbol->space) parser_expected(parser, "a struct or a namespace");
        parser->space = meaning->symbol->space;
        parser->at += 2;
    }
}

static void note_method(Meaning *meaning, const Function *method) {
    meaning->is_method = true;
    for (size_t i = 0; i < method->parameters.count; i++)
        meaning->method_outputs |= (uint64_t)method->parameters.items[i]->out << i % 64;
}

void parse_function(HlslParser *parser, Specifier specifier, const Type *owner) {
    Space *outer = parser->space;
    if (!owner) enter_owner(parser);
    Token name = parser_expect(parser, TOKEN_NAME);
    Function *function = ARENA_NEW(parser->arena, Function, 1);
    *function = (Function){
        .name = name.name,
        .position = name.position,
        .in_library = parser->in_library,
        .result = specifier.type,
        .attributes = specifier.attributes,
    };
    if (owner && !(specifier.qualifiers & QUALIFIER_STATIC)) {
        function->self = ARENA_NEW(parser->arena, Variable, 1);
        Name *self = names_intern(parser->unit->source->names, "this", strlen("this"));
        *function->self = (Variable){.name = self, .type = owner, .position = name.position};
    }
    parse_parameters(parser, function);
    function->result = parse_dimensions(parser, function->result);
    function->linkage = parse_linkage(parser, specifier.qualifiers);

    if (owner) note_method(meaning_make(parser->arena, name.name, NULL), function);
    bool defines = !parser_take(parser, TOKEN_SEMICOLON);
    function = register_function(meaning_make(parser->arena, name.name, parser->space), function, defines);
    if (defines && owner && parser->at->kind == TOKEN_OPEN_BRACE) {
        *LIST_PUSH(parser->arena, parser->deferred) = (DeferredBody){function, parser->at};
        parser_skip_group(parser);
    } else if (defines) {
        parse_body(parser, function);
    }
    parser->space = outer;
}

static void parse_globals_in_braces(HlslParser *parser) {
    parser_descend(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE);
    while (!parser_take(parser, TOKEN_CLOSE_BRACE)) parse_global(parser);
    parser_ascend(parser);
}

static void parse_namespace(HlslParser *parser) {
    Token name = parser_expect(parser, TOKEN_NAME);
    const Symbol *symbol = meaning_make(parser->arena, name.name, parser->space)->symbol;
    if (!symbol || !symbol->space || symbol->type) {
        Space *space = ARENA_NEW(parser->arena, Space, 1);
        space->outer = parser->space;
        symbol = parser_declare(parser, name, (Symbol){.space = space});
    }
    parser->space = symbol->space;
    parse_globals_in_braces(parser);
    parser->space = symbol->space->outer;
}

void parse_global(HlslParser *parser) {
    parser_take_side(parser);
    if (parser_take(parser, TOKEN_SEMICOLON)) return;
    if (parser_keyword(parser) == KEYWORD_TYPEDEF) return parse_typedef(parser);
    if (parser_take_keyword(parser, KEYWORD_NAMESPACE)) return parse_namespace(parser);
    if (parser_take_keyword(parser, KEYWORD_CBUFFER) || parser_take_keyword(parser, KEYWORD_TBUFFER)) {
        parser_take(parser, TOKEN_NAME);
        parse_linkage(parser, 0);
        return parse_globals_in_braces(parser);
    }
    Specifier specifier = parse_specifier(parser);
    if (parser_at_function(parser)) return parse_function(parser, specifier, NULL);
    parse_variables(parser, specifier, &(VariableList){});
}
