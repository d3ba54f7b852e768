// Shapes say what a JSON value may be. Checking, merging, the flat spelling, records, help and OpenAPI all follow them.
#pragma once

#include "api/problem/text.h"
#include "renderer/base/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>

typedef enum ShapeKind {
    SHAPE_BOOLEAN,
    SHAPE_NUMBER,
    SHAPE_INTEGER,
    SHAPE_TEXT,
    SHAPE_HEX, // "#rrggbb" or "#rrggbbaa"
    SHAPE_LIST,
    SHAPE_MAP,
    SHAPE_OBJECT,
    SHAPE_EITHER,
} ShapeKind;

typedef struct Shape Shape;

// How a record keeps a field. It follows from the field's C type, as record.h says.
typedef enum FieldStorage {
    STORE_BOOLEAN,
    STORE_INTEGER,
    STORE_UNSIGNED,
    STORE_FLOAT,
    STORE_DOUBLE,
    STORE_TEXT,
    STORE_PAIR,
    STORE_VECTOR,
    STORE_COLOUR,
    STORE_TEXTS,
    STORE_JSON,
    STORE_RECORDS, // One where the shape may be an object, else a list of them.
} FieldStorage;

typedef struct Field {
    const char *name;
    const Shape *shape;
    const char *help;
    const char *rivals;    // Names, each between spaces, that cannot stand beside it, and that it displaces in a merge.
    const char *otherwise; // A fixed default: a number, true, false, or a text without quotes.
    FieldStorage storage;
    size_t size, offset, flag_offset; // In its record.
} Field;

typedef struct ShapeChoice {
    const char *name;
    int value;
} ShapeChoice;

// Arrays in a shape end with a zeroed item.
struct Shape {
    ShapeKind kind;
    const char *wanted;               // In words, for "must be ...". Choices of text need none.
    const char *title;                // Its name in OpenAPI, if it has one.
    double minimum, maximum;          // Of a number, or of a list's length.
    const uint64_t *limit;            // On the length of a list or map: a field of `limits`.
    const ShapeChoice *choices;       // Text or integer, when only these are allowed.
    const Shape *item;                // List, map.
    const Field *fields;              // Object.
    size_t size;                      // Object: of its record.
    const Shape *shares;              // Object: it has this one's fields too, and its record begins with that one's.
    const Shape *const *alternatives; // Either: the first that suits the value's JSON type applies.
    // Object: the field that a lone text stands for, as "brick.png" does for {"file": "brick.png"}. NULL for none.
    const char *(*bare_field)(const char *text);
    // Any further rule, for a value that has passed the others.
    bool (*check)(const cJSON *value, Error *error);
};

extern const Shape REQUEST_SHAPE, OBJECT_SHAPE, MATERIAL_SHAPE, PROPERTY_SHAPE, BACKGROUND_SHAPE;

// NULL when the object has no such field.
const Field *shape_field(const Shape *object, const char *name);
// The shape itself or its alternative of this kind, or NULL.
const Shape *shape_as(const Shape *shape, ShapeKind kind);
// The shape itself or its alternative that suits the value's JSON type, or NULL.
const Shape *shape_for(const Shape *shape, const cJSON *value);
// The shape of a member of an object or map, or NULL.
const Shape *shape_member(const Shape *shape, const char *name);
// NULL when the text is none of the shape's choices.
const ShapeChoice *shape_choice(const Shape *shape, const char *name);
// Its `otherwise`, as a value that owns nothing.
cJSON field_default(const Field *field);
bool field_displaces(const Field *field, const char *name);
void shape_suggest(const Shape *object, Suggestion *suggestion);
// Refuses a name that the object lacks, suggesting the nearest. Returns false.
bool shape_refuse_field(const Shape *object, const char *name, Error *error);

// Checks a value and all within it. The error points to the offending field.
bool shape_check(const Shape *shape, const cJSON *value, Error *error);
