// Describes a unit's structs and functions to the generator of surface shaders.
#include "renderer/compiler/hlsl/syntax.h"

#include <ctype.h>
#include <string.h>

static HlslField describe(Arena *arena, const Name *name, const Type *type, Linkage linkage) {
    HlslField field = {
        .name = name->text, .semantic = "", .interpolation = linkage.interpolation, .centroid = linkage.centroid};
    if (type->kind == TYPE_ARRAY) {
        field.elements = (int)type->length;
        type = type->element;
    }
    field.type = type_name(arena, type);
    field.rows = type->rows;
    field.columns = type->columns;
    field.scalar = base_scalar(type->base);
    if (linkage.semantic) {
        char *upper = arena_copy(arena, linkage.semantic->text, linkage.semantic->length);
        for (char *c = upper; *c; c++) *c = (char)toupper((unsigned char)*c);
        field.semantic = upper;
    }
    return field;
}

static void *describe_members(HlslUnit *unit, void *context) {
    const Type *type = context;
    HlslField *fields = ARENA_NEW(unit->arena, HlslField, type->members.count);
    for (size_t i = 0; i < type->members.count; i++) {
        Member member = type->members.items[i];
        fields[i] = describe(unit->arena, member.name, member.type, member.linkage);
    }
    return fields;
}

bool hlsl_find_struct(HlslUnit *unit, const char *name, HlslFields *members) {
    const Symbol *symbol = meaning_of_text(unit, name)->symbol;
    while (symbol && !symbol->type) symbol = symbol->shadowed;
    if (!symbol || symbol->type->kind != TYPE_STRUCT) return false;
    const HlslField *fields = unit_attempt(unit, &(Error){}, describe_members, (void *)symbol->type);
    *members = (HlslFields){fields, fields ? symbol->type->members.count : 0};
    return fields;
}

static HlslFields describe_parameters(Arena *arena, const Function *function) {
    HlslField *fields = ARENA_NEW(arena, HlslField, function->parameters.count);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        fields[i] = describe(arena, parameter->name, parameter->type, parameter->linkage);
        fields[i].in = parameter->in;
        fields[i].out = parameter->out;
        fields[i].has_default = parameter->initialiser;
    }
    return (HlslFields){fields, function->parameters.count};
}

static void *describe_overloads(HlslUnit *unit, void *overloads) {
    const HlslFunction *first = NULL, **link = &first;
    for (const Function *function = overloads; function; function = function->next) {
        if (!function->body) continue;
        HlslFunction *described = ARENA_NEW(unit->arena, HlslFunction, 1);
        described->result = describe(unit->arena, function->name, function->result, function->linkage);
        described->parameters = describe_parameters(unit->arena, function);
        described->declaration = function;
        *link = described;
        link = &described->next;
    }
    return (void *)first;
}

const HlslFunction *hlsl_find_function(HlslUnit *unit, const char *name) {
    return unit_attempt(unit, &(Error){}, describe_overloads, meaning_of_text(unit, name)->functions);
}

bool hlsl_has_global(const HlslUnit *unit, const char *name) {
    const Symbol *symbol = meaning_of_text(unit, name)->symbol;
    return symbol && symbol->variable;
}

// A parameter that the struct reaches.
typedef struct Holder {
    const Function *function;
    const Variable *parameter;
} Holder;

typedef struct NameSearch {
    Arena *arena;
    const char *member;
    LIST(Holder) holders;
    const Variable *parameter; // Of the holder being searched.
    unsigned uses;
} NameSearch;

static void search_expression(NameSearch *search, const Expression *expression, unsigned use);

static bool is_the_struct(const NameSearch *search, const Expression *expression) {
    return expression->kind == EXPRESSION_VARIABLE && expression->variable == search->parameter;
}

static void add_holder(NameSearch *search, const Function *function, const Variable *parameter) {
    for (size_t i = 0; i < search->holders.count; i++)
        if (search->holders.items[i].parameter == parameter) return;
    *LIST_PUSH(search->arena, search->holders) = (Holder){function, parameter};
}

static void search_argument(NameSearch *search, const Expression *call, size_t index) {
    const Expression *argument = call->arguments.items[index];
    unsigned use = 0;
    bool followed = false;
    for (const Function *function = call->overloads; function; function = function->next) {
        if (function->parameters.count < call->arguments.count || !function->body) continue;
        const Variable *parameter = function->parameters.items[index];
        if (!is_the_struct(search, argument)) {
            use |= (parameter->in ? HLSL_READ : 0) | (parameter->out ? HLSL_WRITTEN : 0);
        } else if (parameter->type == search->parameter->type) {
            followed = true;
            if (parameter->out)
                add_holder(search, function, parameter);
            else
                use |= HLSL_READ;
        }
    }
    if (use || !followed) search_expression(search, argument, use ? use : HLSL_READ);
}

// `use` is what happens to the expression's value.
static void search_expression(NameSearch *search, const Expression *expression, unsigned use) {
    if (!expression) return;
    unsigned left_use = HLSL_READ;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE: search->uses |= is_the_struct(search, expression) ? use : 0; return;
    case EXPRESSION_MEMBER:
        if (is_the_struct(search, expression->left) && strcmp(expression->name->text, search->member) != 0) return;
        [[fallthrough]];
    case EXPRESSION_INDEX: left_use = use; break;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX: left_use = HLSL_WRITTEN | (expression->operation == TOKEN_ASSIGN ? 0 : HLSL_READ); break;
    case EXPRESSION_SELECT: search_expression(search, expression->condition, HLSL_READ); break;
    case EXPRESSION_CALL:
        for (size_t i = 0; i < expression->arguments.count; i++) search_argument(search, expression, i);
        return;
    default: break;
    }
    search_expression(search, expression->left, left_use);
    search_expression(search, expression->right, HLSL_READ);
    for (size_t i = 0; i < expression->arguments.count; i++)
        search_expression(search, expression->arguments.items[i], HLSL_READ);
}

static void search_statement(NameSearch *search, const Statement *statement) {
    for (; statement; statement = statement->otherwise) {
        search_expression(search, statement->expression, HLSL_READ);
        search_expression(search, statement->step, HLSL_READ);
        search_statement(search, statement->body);
        for (size_t i = 0; i < statement->children.count; i++) search_statement(search, statement->children.items[i]);
        for (size_t i = 0; i < statement->variables.count; i++)
            search_expression(search, statement->variables.items[i]->initialiser, HLSL_READ);
    }
}

typedef struct Query {
    NameSearch search;
    Holder first;
} Query;

static void *run_search(HlslUnit *, void *context) {
    Query *query = context;
    NameSearch *search = &query->search;
    add_holder(search, query->first.function, query->first.parameter);
    for (size_t i = 0; i < search->holders.count; i++) {
        search->parameter = search->holders.items[i].parameter;
        search_statement(search, search->holders.items[i].function->body);
    }
    return search;
}

unsigned hlsl_member_use(HlslUnit *unit, const HlslFunction *function, size_t parameter, const char *member) {
    const Function *declaration = function->declaration;
    if (parameter >= declaration->parameters.count) return 0;
    Query query = {{.arena = unit->arena, .member = member}, {declaration, declaration->parameters.items[parameter]}};
    unit_attempt(unit, &(Error){}, run_search, &query);
    return query.search.uses;
}
