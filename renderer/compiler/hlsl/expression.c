// Expressions. Multiply-adds fuse here, by their syntax alone, so that no optimisation can change a rounding.
#include "renderer/compiler/hlsl/lowering.h"

#include <string.h>

typedef LIST(Value) ValueList;

Value lower_value(Lowering *lowering, const Expression *expression) {
    return place_load(lowering, lower_expression(lowering, expression));
}

static void collect(Lowering *lowering, const Expression *list, ValueList *values) {
    for (size_t i = 0; i < list->arguments.count; i++) {
        const Expression *item = list->arguments.items[i];
        if (item->kind == EXPRESSION_LIST) {
            collect(lowering, item, values);
        } else {
            Value value = lower_value(lowering, item);
            *LIST_PUSH(lowering->arena, *values) = value;
        }
    }
}

static Value lower_list(Lowering *lowering, const Expression *list, const Type *type) {
    ValueList values = {.items = ARENA_NEW(lowering->arena, Value, list->arguments.count),
                        .capacity = list->arguments.count};
    collect(lowering, list, &values);
    // Cg let one number fill a whole vector.
    if (values.count == 1 && values.items[0].type->words == 1 && type_is_numeric(type))
        return value_cast(lowering, values.items[0], type);
    return value_assemble(lowering, type, values.items, values.count);
}

Value lower_initialiser(Lowering *lowering, const Expression *expression, const Type *type) {
    Position outer = lowering->position;
    lowering->position = expression->position;
    Value value = expression->kind == EXPRESSION_LIST
                      ? lower_list(lowering, expression, type)
                      : value_convert(lowering, lower_value(lowering, expression), type);
    lowering->position = outer;
    return value;
}

// Each of these reads one component of a swizzle, and gives its word or -1.
static int vector_component(const char **text, const Type *type) {
    const char *letters = "xyzwrgba", *found = strchr(letters, *(*text)++);
    int component = found ? (int)(found - letters) % 4 : -1;
    return component < type->columns ? component : -1;
}

static int matrix_component(const char **text, const Type *type) {
    const char *at = *text;
    if (*at++ != '_') return -1;
    char first = *at == 'm' ? '0' : '1';
    at += *at == 'm';
    if (at[0] < first || at[0] >= first + type->rows || at[1] < first || at[1] >= first + type->columns) return -1;
    *text = at + 2;
    return (at[0] - first) * type->columns + at[1] - first;
}

static int read_swizzle(const char *text, const Type *type, uint8_t components[4]) {
    int count = 0;
    while (*text) {
        int component = type->kind == TYPE_MATRIX ? matrix_component(&text, type) : vector_component(&text, type);
        if (component < 0 || count == 4) return 0;
        components[count++] = component;
    }
    return count;
}

static Place lower_member(Lowering *lowering, const Expression *expression) {
    Place object = lower_expression(lowering, expression->left);
    const Type *type = object.type;
    const char *name = expression->name->text;
    uint8_t components[4];
    int count = type_is_numeric(type) ? read_swizzle(name, type, components) : 0;
    if (count) return place_swizzle(lowering, object, components, count);
    if (type->kind == TYPE_ARRAY && strcmp(name, "Length") == 0)
        return place_of(value_scalar(lowering, BASE_UINT, ir_word(lowering->ir, type->length)));

    if (type->kind == TYPE_TEXTURE && strcmp(name, type->texture.multisampled ? "sample" : "mips") == 0)
        return place_of(texture_levels(lowering, place_load(lowering, object)));

    const Meaning *meaning = type->kind == TYPE_STRUCT ? meaning_find(expression->name, type->space) : NULL;
    const Symbol *symbol = meaning ? meaning->symbol : NULL;
    if (symbol && symbol->variable) return variable_place(lowering, symbol->variable);
    if (!symbol || !symbol->is_member)
        LOWER_FAIL(lowering, "%s has no member '%s'", type_name(lowering->arena, type), name);
    const Member *member = &type->members.items[symbol->member];
    return place_part(object, member->type, member->offset);
}

static Place lower_index(Lowering *lowering, const Expression *expression) {
    Place object = lower_expression(lowering, expression->left);
    Value index = lower_value(lowering, expression->right);
    const Type *type = object.type;
    if (type->kind == TYPE_TEXTURE || type->kind == TYPE_BUFFER || type->kind == TYPE_LEVELS)
        return place_of(texture_subscript(lowering, place_load(lowering, object), index));
    if (type->kind != TYPE_ARRAY && !type_is_numeric(type))
        LOWER_FAIL(lowering, "%s cannot be indexed", type_name(lowering->arena, type));
    const Type *element = type->kind == TYPE_ARRAY
                              ? type->element
                              : type_vector(type->base, type->kind == TYPE_MATRIX ? type->columns : 1);
    return place_element(lowering, object, element, value_to_scalar(lowering, index, BASE_INT));
}

static bool is_product(const Expression *expression) {
    return expression->kind == EXPRESSION_BINARY && expression->operation == TOKEN_STAR;
}

static bool is_sum(TokenKind operation) { return operation == TOKEN_PLUS || operation == TOKEN_MINUS; }

static Value lower_binary(Lowering *lowering, const Expression *expression) {
    const Expression *left = expression->left, *right = expression->right;
    bool minus = expression->operation == TOKEN_MINUS;
    if (is_sum(expression->operation) && is_product(right)) {
        Value c = lower_value(lowering, left), a = lower_value(lowering, right->left);
        return operator_multiply_add(lowering, a, lower_value(lowering, right->right), c, minus, false);
    }
    if (is_sum(expression->operation) && is_product(left)) {
        Value a = lower_value(lowering, left->left), b = lower_value(lowering, left->right);
        return operator_multiply_add(lowering, a, b, lower_value(lowering, right), false, minus);
    }
    Value first = lower_value(lowering, left);
    return operator_binary(lowering, expression->operation, first, lower_value(lowering, right));
}

static Value lower_assignment(Lowering *lowering, const Expression *expression) {
    const Expression *right = expression->right;
    TokenKind operation = expression->operation;
    Place target = lower_expression(lowering, expression->left);
    if (operation == TOKEN_ASSIGN)
        return place_store(lowering, target, lower_initialiser(lowering, right, target.type));

    bool fused = is_sum(operation) && is_product(right);
    Value a = lower_value(lowering, fused ? right->left : right), b = fused ? lower_value(lowering, right->right) : a;
    Value old = place_load(lowering, target);
    Value stored = place_store(lowering, target,
                               fused ? operator_multiply_add(lowering, a, b, old, operation == TOKEN_MINUS, false)
                                     : operator_binary(lowering, operation, old, a));
    return expression->kind == EXPRESSION_POSTFIX ? old : stored;
}

static Value lower_select(Lowering *lowering, const Expression *expression) {
    Value condition = lower_value(lowering, expression->condition), when_true = lower_value(lowering, expression->left);
    return operator_select(lowering, condition, when_true, lower_value(lowering, expression->right));
}

// fxc lets `(float3)v = x` write the part that the cast keeps.
static Place lower_cast(Lowering *lowering, const Expression *expression) {
    Place operand = lower_expression(lowering, expression->left);
    const Type *from = operand.type, *to = expression->type;
    bool keeps_start =
        (from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR && from->base == to->base && from->words >= to->words) ||
        type_equal(from, to);
    return keeps_start ? place_part(operand, to, 0) : place_of(value_cast(lowering, place_load(lowering, operand), to));
}

static Value lower_undeclared(Lowering *lowering, const Name *name) {
    if (!name->meaning || !name->meaning->assumed_false) LOWER_FAIL(lowering, "undeclared identifier '%s'", name->text);
    return value_zero(lowering, type_scalar(BASE_BOOL));
}

static Value lower_computed(Lowering *lowering, const Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        return value_scalar(lowering, expression->type->base, ir_word(lowering->ir, expression->bits));
    case EXPRESSION_UNDECLARED: return lower_undeclared(lowering, expression->name);
    case EXPRESSION_CALL: return lower_call(lowering, expression);
    case EXPRESSION_METHOD: return lower_method(lowering, expression);
    case EXPRESSION_CONSTRUCT: return lower_list(lowering, expression, expression->type);
    case EXPRESSION_UNARY:
        return operator_unary(lowering, expression->operation, lower_value(lowering, expression->left));
    case EXPRESSION_BINARY: return lower_binary(lowering, expression);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX: return lower_assignment(lowering, expression);
    case EXPRESSION_SELECT: return lower_select(lowering, expression);
    case EXPRESSION_COMMA:
        lower_expression(lowering, expression->left);
        return lower_value(lowering, expression->right);
    default: LOWER_FAIL(lowering, "a list in braces can only initialise a variable");
    }
}

Place lower_expression(Lowering *lowering, const Expression *expression) {
    Position outer = lowering->position;
    lower_descend(lowering, expression->position);
    Place place;
    switch (expression->kind) {
    case EXPRESSION_VARIABLE: place = variable_place(lowering, expression->variable); break;
    case EXPRESSION_MEMBER: place = lower_member(lowering, expression); break;
    case EXPRESSION_INDEX: place = lower_index(lowering, expression); break;
    case EXPRESSION_CAST: place = lower_cast(lowering, expression); break;
    default: place = place_of(lower_computed(lowering, expression)); break;
    }
    if (place.type->kind == TYPE_REFUSED) lower_refuse(lowering, place.type->name, place.type->feature);
    lower_ascend(lowering);
    lowering->position = outer;
    return place;
}
