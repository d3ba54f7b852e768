// Walks the schema, naming each field in the flat spelling.
#include "api/request/help.h"

#include "api/request/schema.h"

#include <stdio.h>

enum { LONGEST_USAGE = 160 };

static const char *placeholder(const Shape *shape) {
    const Shape *list = shape_as(shape, SHAPE_LIST);
    if (shape_as(shape, SHAPE_BOOLEAN)) return "";
    if (shape_as(shape, SHAPE_TEXT) || (shape->kind == SHAPE_OBJECT && shape->bare_field)) return "NAME";
    if (shape_as(shape, SHAPE_HEX)) return "COLOUR";
    if (list && list->item->kind == SHAPE_NUMBER) return list->maximum == 2 ? "X,Y" : "X,Y,Z";
    if (list) return list->item->kind == SHAPE_TEXT || list->item->bare_field ? "A,B" : "JSON";
    return shape->kind == SHAPE_NUMBER || shape->kind == SHAPE_INTEGER ? "N" : "JSON";
}

static void describe_field(HelpLine *line, const char *prefix, const Field *field) {
    const Shape *map = shape_as(field->shape, SHAPE_MAP);
    const ShapeChoice *choices = field->shape->choices;
    Buffer usage = {};
    buffer_format(&usage, "%s%s%s %s", prefix, field->name, map ? ".NAME" : "",
                  choices                                  ? ""
                  : map && map->item->kind == SHAPE_EITHER ? "VALUE"
                                                           : placeholder(map ? map->item : field->shape));
    for (const ShapeChoice *choice = choices; choice && choice->name; choice++)
        buffer_format(&usage, "%s%s", choice == choices ? "" : "|", choice->name);
    if (!usage.failed) line(usage.bytes, field->help, field->otherwise);
    buffer_destroy(&usage);
}

static void describe_object(HelpLine *line, const char *prefix, const Shape *object) {
    if (object->shares) describe_object(line, prefix, object->shares);
    for (const Field *field = object->fields; field->name; field++) {
        const Shape *list = shape_as(field->shape, SHAPE_LIST), *inner = shape_as(field->shape, SHAPE_OBJECT);
        if (!inner && list) inner = shape_as(list->item, SHAPE_OBJECT);
        // Objects and materials within others have the fields that stand at the top.
        bool is_new = inner && !shape_field(inner, "shader") && !shape_field(inner, "mesh");
        if (!is_new || field->shape->kind == SHAPE_EITHER) describe_field(line, prefix, field);
        char inside[LONGEST_USAGE];
        snprintf(inside, sizeof inside, "%s%s.%s", prefix, field->name, list ? "0." : "");
        if (is_new) describe_object(line, inside, inner);
    }
}

void help_each_field(HelpLine *line) {
    describe_object(line, "", &MATERIAL_SHAPE);
    describe_object(line, "", &REQUEST_SHAPE);
}
