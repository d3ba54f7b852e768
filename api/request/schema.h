// The shape of every field of a request. Checking, merging and the flat spelling are all driven by these tables.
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

typedef struct Field {
    const char *name;
    const Shape *shape;
    const char *rivals; // Names, each between spaces, that cannot stand beside it, and that it displaces in a merge.
} Field;

// Arrays in a shape end with a zeroed item.
struct Shape {
    ShapeKind kind;
    const char *wanted;               // In words, for "must be ...".
    double minimum, maximum;          // Of a number, or of a list's length.
    const uint64_t *limit;            // On the length of a list or map: a field of `limits`.
    const char *const *choices;       // Text, when only these are allowed.
    const Shape *item;                // List, map.
    const Field *fields;              // Object.
    const Shape *shares;              // Object: it has this one's fields too.
    const Shape *const *alternatives; // Either: the first that suits the value's JSON type applies.
    // Object: the field that a lone text stands for, as "brick.png" does for {"file": "brick.png"}. NULL for none.
    const char *(*bare_field)(const char *text);
    // Any further rule, for a value that has passed the others.
    bool (*check)(const cJSON *value, Error *error);
};

extern const Shape REQUEST_SHAPE, OBJECT_SHAPE, MATERIAL_SHAPE;

// NULL when the object has no such field.
const Field *shape_field(const Shape *object, const char *name);
// The shape itself or its alternative of this kind, or NULL.
const Shape *shape_as(const Shape *shape, ShapeKind kind);
// The shape itself or its alternative that suits the value's JSON type, or NULL.
const Shape *shape_for(const Shape *shape, const cJSON *value);
// The shape of a member of an object or map, or NULL.
const Shape *shape_member(const Shape *shape, const char *name);
bool field_displaces(const Field *field, const char *name);
void shape_suggest(const Shape *object, Suggestion *suggestion);
// Refuses a name that the object lacks, suggesting the nearest. Returns false.
bool shape_refuse_field(const Shape *object, const char *name, Error *error);

// Checks a value and all within it. The error points to the offending field.
bool shape_check(const Shape *shape, const cJSON *value, Error *error);
