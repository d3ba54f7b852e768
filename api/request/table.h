// The words in which shapes are written, and in which a table of fields becomes a shape's rows:
//
//     #define RECORD CameraFields
//     static const Shape CAMERA = {OBJECT("an object", CAMERA_FIELDS)};
//     #undef RECORD
#pragma once

#include "api/request/fields.h"

#include <float.h>

#define ARRAY(type, ...) ((type const[]){__VA_ARGS__, {}})
#define SHAPE(...) (&(const Shape){__VA_ARGS__})
#define RANGE(shape_kind, low, high, words) .kind = (shape_kind), .wanted = (words), .minimum = (low), .maximum = (high)
#define NUMBER(low, high, words) SHAPE(RANGE(SHAPE_NUMBER, low, high, words))
#define INTEGER(low, high) SHAPE(RANGE(SHAPE_INTEGER, low, high, "a whole number from " #low " to " #high))
#define CHOICES(...) .kind = SHAPE_TEXT, .choices = ARRAY(ShapeChoice, __VA_ARGS__)
#define CHOICE(...) SHAPE(CHOICES(__VA_ARGS__))
#define ITEMS(shape, fewest, most, words) RANGE(SHAPE_LIST, fewest, most, words), .item = (shape)
#define LIST_OF(shape, words) ITEMS(shape, 0, DBL_MAX, words)
#define MAP_OF(shape, words) .kind = SHAPE_MAP, .wanted = (words), .item = (shape)
#define EITHER(words, ...)                                                                                             \
    .kind = SHAPE_EITHER, .wanted = (words), .alternatives = ((const Shape *const[]){__VA_ARGS__, NULL})
#define OBJECT(words, TABLE)                                                                                           \
    .kind = SHAPE_OBJECT, .wanted = (words), .size = sizeof(RECORD), .fields = ((const Field[]){TABLE(FIELD_ROW){}})

#define STORAGE(member)                                                                                                \
    _Generic(member,                                                                                                   \
        bool: STORE_BOOLEAN,                                                                                           \
        int: STORE_INTEGER,                                                                                            \
        unsigned: STORE_UNSIGNED,                                                                                      \
        float: STORE_FLOAT,                                                                                            \
        double: STORE_DOUBLE,                                                                                          \
        const char *: STORE_TEXT,                                                                                      \
        Vec2: STORE_PAIR,                                                                                              \
        Vec3: STORE_VECTOR,                                                                                            \
        Vec4: STORE_COLOUR,                                                                                            \
        TextList: STORE_TEXTS,                                                                                         \
        const cJSON *: STORE_JSON,                                                                                     \
        default: STORE_RECORDS)
#define FIELD_ROW(type, member, field_shape, words, ...)                                                               \
    {.name = #member,                                                                                                  \
     .shape = (field_shape),                                                                                           \
     .help = (words),                                                                                                  \
     .storage = STORAGE((type){}),                                                                                     \
     .size = sizeof(type),                                                                                             \
     .offset = offsetof(RECORD, member),                                                                               \
     .flag_offset = offsetof(RECORD, has.member),                                                                      \
     __VA_ARGS__},
#define FIELD_NAME(type, member, ...) " " #member

extern const Shape BOOLEAN, ANY_NUMBER, POSITIVE, NAME;
