#include "renderer/compiler/hlsl/type.h"

#include <string.h>

#define NUMBER(kind, base, rows, columns) {kind, base, rows, columns, (rows) * (columns)}
#define MATRICES(base, rows)                                                                                           \
    {NUMBER(TYPE_MATRIX, base, rows, 1), NUMBER(TYPE_MATRIX, base, rows, 2), NUMBER(TYPE_MATRIX, base, rows, 3),       \
     NUMBER(TYPE_MATRIX, base, rows, 4)}
#define SHAPES(base)                                                                                                   \
    {{NUMBER(TYPE_SCALAR, base, 1, 1), NUMBER(TYPE_VECTOR, base, 1, 2), NUMBER(TYPE_VECTOR, base, 1, 3),               \
      NUMBER(TYPE_VECTOR, base, 1, 4)},                                                                                \
     MATRICES(base, 1),                                                                                                \
     MATRICES(base, 2),                                                                                                \
     MATRICES(base, 3),                                                                                                \
     MATRICES(base, 4)}

// By base, rows (0 for scalars and vectors) and columns.
static const Type NUMBERS[BASE_OBJECT][5][4] = {
    SHAPES(BASE_BOOL),          SHAPES(BASE_LITERAL_INT), SHAPES(BASE_INT),   SHAPES(BASE_UINT),
    SHAPES(BASE_LITERAL_FLOAT), SHAPES(BASE_HALF),        SHAPES(BASE_FLOAT), SHAPES(BASE_DOUBLE),
};

const Type VOID_TYPE = {.kind = TYPE_VOID, .name = "void"};

const Type *type_scalar(Base base) { return &NUMBERS[base][0][0]; }
const Type *type_vector(Base base, int columns) { return &NUMBERS[base][0][columns - 1]; }
const Type *type_matrix(Base base, int rows, int columns) { return &NUMBERS[base][rows][columns - 1]; }

const Type *type_rebase(const Type *type, Base base) {
    return &NUMBERS[base][type->kind == TYPE_MATRIX ? type->rows : 0][type->columns - 1];
}

const Type *type_array(Arena *arena, const Type *element, uint32_t length) {
    Type *type = ARENA_NEW(arena, Type, 1);
    *type = (Type){
        .kind = TYPE_ARRAY,
        .words = element->words * length,
        .length = length,
        .depth = element->depth + 1,
        .element = element,
        .holds_long_array = length > SHORT_ARRAY || element->holds_long_array,
    };
    return type;
}

ScalarType base_scalar(Base base) {
    if (base_is_float(base)) return SCALAR_FLOAT;
    return base == BASE_BOOL ? SCALAR_BOOL : base == BASE_UINT ? SCALAR_UINT : SCALAR_INT;
}

bool type_equal(const Type *a, const Type *b) {
    if (a == b) return true;
    if (a->kind != b->kind || a->words != b->words || !a->element || !b->element) return false;
    bool same_head = a->kind == TYPE_ARRAY ? a->length == b->length : strcmp(a->name, b->name) == 0;
    return same_head && type_equal(a->element, b->element);
}

void type_flatten(const Type *type, Base *bases) {
    if (!type->words) return;
    if (type->kind == TYPE_ARRAY) {
        type_flatten(type->element, bases);
        for (uint32_t i = type->element->words; i < type->words; i++) bases[i] = bases[i - type->element->words];
    } else if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->members.count; i++)
            type_flatten(type->members.items[i].type, bases + type->members.items[i].offset);
    } else {
        memset(bases, type->base, type->words);
    }
}

const char *type_name(Arena *arena, const Type *type) {
    static const char *const BASES[] = {"bool", "int", "int", "uint", "float", "half", "float", "double"};
    switch (type->kind) {
    case TYPE_SCALAR: return BASES[type->base];
    case TYPE_VECTOR: return arena_format(arena, "%s%d", BASES[type->base], type->columns);
    case TYPE_MATRIX: return arena_format(arena, "%s%dx%d", BASES[type->base], type->rows, type->columns);
    case TYPE_ARRAY: return arena_format(arena, "%s[%u]", type_name(arena, type->element), type->length);
    default: return type->name;
    }
}

static unsigned base_cost(Base from, Base to) {
    // From each row's base to each column's. Literal columns are never asked for.
    static const uint8_t COSTS[BASE_OBJECT][BASE_OBJECT] = {
        [BASE_BOOL] = {0, 4, 4, 5, 6, 7, 6, 8},          [BASE_LITERAL_INT] = {9, 0, 0, 1, 2, 3, 2, 4},
        [BASE_INT] = {9, 0, 0, 2, 4, 5, 4, 6},           [BASE_UINT] = {9, 2, 2, 0, 4, 5, 4, 6},
        [BASE_LITERAL_FLOAT] = {9, 7, 7, 8, 0, 1, 0, 2}, [BASE_HALF] = {9, 7, 7, 8, 1, 0, 1, 2},
        [BASE_FLOAT] = {9, 7, 7, 8, 0, 2, 0, 1},         [BASE_DOUBLE] = {9, 7, 7, 8, 2, 3, 2, 0},
    };
    return COSTS[from][to];
}

static bool is_line(const Type *type) { return type->rows == 1 || type->columns == 1; }

static unsigned shape_cost(const Type *from, const Type *to) {
    if (from->rows == to->rows && from->columns == to->columns) return from->kind != to->kind;
    if (from->words == 1) return COST_RESHAPE;
    bool fits = from->kind == to->kind ? from->rows >= to->rows && from->columns >= to->columns
                                       : to->words == 1 || from->words == to->words ||
                                             (is_line(from) && is_line(to) && from->words > to->words);
    if (!fits) return COST_IMPOSSIBLE;
    return from->words == to->words ? COST_RESHAPE : COST_TRUNCATE + 16 * (from->words - to->words);
}

unsigned type_conversion_cost(const Type *from, const Type *to) {
    if (type_equal(from, to)) return 0;
    if (type_is_numeric(from) && type_is_numeric(to)) return shape_cost(from, to) + base_cost(from->base, to->base);
    if (type_is_object(from) || type_is_object(to)) {
        if (from->kind != to->kind) return COST_IMPOSSIBLE;
        bool same_shape = from->texture.shape == to->texture.shape;
        return same_shape && from->texture.axes == to->texture.axes ? 1 : COST_TRUNCATE;
    }
    if (to->is_interface) return from->kind == TYPE_STRUCT ? 1 : COST_IMPOSSIBLE;
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY && (from->length == to->length || !to->length))
        return type_conversion_cost(from->element, to->element);
    if (from->kind == TYPE_VOID || to->kind == TYPE_VOID) return COST_IMPOSSIBLE;
    if (from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT && space_derives(from->space, to->space))
        return COST_RESHAPE;
    return from->words == to->words ? 4 * COST_TRUNCATE : COST_IMPOSSIBLE;
}

static int smaller(int a, int b) { return a < b ? a : b; }

const Type *type_common(const Type *a, const Type *b) {
    Base base = a->base > b->base ? a->base : b->base;
    if (a->words == 1 || b->words == 1) return type_rebase(a->words == 1 ? b : a, base);
    if (a->kind == TYPE_MATRIX && b->kind == TYPE_MATRIX)
        return type_matrix(base, smaller(a->rows, b->rows), smaller(a->columns, b->columns));
    if (is_line(a) && is_line(b)) return type_vector(base, smaller((int)a->words, (int)b->words));
    return a->words == b->words ? type_rebase(a, base) : NULL;
}

bool space_derives(const Space *space, const Space *base) {
    while (space && space != base) space = space->base;
    return space;
}
