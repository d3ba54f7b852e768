// Looks fields up in the schema, and checks values against it.
#include "api/request/schema.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "renderer/base/limits.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const Field *shape_field(const Shape *object, const char *name) {
    for (; object; object = object->shares)
        for (const Field *field = object->fields; field && field->name; field++)
            if (!strcmp(field->name, name)) return field;
    return NULL;
}

const Shape *shape_as(const Shape *shape, ShapeKind kind) {
    if (!shape || shape->kind != SHAPE_EITHER) return shape && shape->kind == kind ? shape : NULL;
    for (const Shape *const *alternative = shape->alternatives; *alternative; alternative++)
        if ((*alternative)->kind == kind) return *alternative;
    return NULL;
}

const Shape *shape_for(const Shape *shape, const cJSON *value) {
    static const int JSON_TYPES[] = {
        [SHAPE_BOOLEAN] = cJSON_True | cJSON_False,
        [SHAPE_NUMBER] = cJSON_Number,
        [SHAPE_INTEGER] = cJSON_Number,
        [SHAPE_TEXT] = cJSON_String,
        [SHAPE_HEX] = cJSON_String,
        [SHAPE_LIST] = cJSON_Array,
        [SHAPE_MAP] = cJSON_Object,
        [SHAPE_OBJECT] = cJSON_Object,
    };
    if (!shape || !value) return NULL;
    if (shape->kind != SHAPE_EITHER) return value->type & JSON_TYPES[shape->kind] ? shape : NULL;
    for (const Shape *const *alternative = shape->alternatives; *alternative; alternative++)
        if (shape_for(*alternative, value)) return *alternative;
    return NULL;
}

const Shape *shape_member(const Shape *shape, const char *name) {
    if (shape && shape->kind == SHAPE_MAP) return shape->item;
    const Field *field = shape_field(shape, name);
    return field ? field->shape : NULL;
}

const ShapeChoice *shape_choice(const Shape *shape, const char *name) {
    for (const ShapeChoice *choice = shape->choices; choice->name; choice++)
        if (!strcmp(choice->name, name)) return choice;
    return NULL;
}

cJSON field_default(const Field *field) {
    const char *text = field->otherwise;
    double number;
    if (!text) return (cJSON){.type = cJSON_NULL};
    if (!strcmp(text, "true") || !strcmp(text, "false"))
        return (cJSON){.type = *text == 't' ? cJSON_True : cJSON_False};
    if (json_read_number(text, &number))
        return (cJSON){.type = cJSON_Number, .valueint = (int)number, .valuedouble = number};
    return (cJSON){.type = cJSON_String, .valuestring = (char *)text};
}

bool field_displaces(const Field *field, const char *name) {
    char word[32];
    return field && field->rivals && snprintf(word, sizeof word, " %s ", name) < (int)sizeof word &&
           strstr(field->rivals, word);
}

void shape_suggest(const Shape *object, Suggestion *suggestion) {
    for (; object; object = object->shares)
        for (const Field *field = object->fields; field && field->name; field++)
            suggestion_consider(suggestion, field->name);
}

bool shape_refuse_field(const Shape *object, const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    shape_suggest(object, &suggestion);
    if (shape_field(object, "material")) {
        if (shape_field(&MATERIAL_SHAPE, name))
            return error_set(error, ERROR_REQUEST, "unknown field \"%s\"; in JSON it goes inside \"material\"", name);
        shape_suggest(&MATERIAL_SHAPE, &suggestion);
    }
    if (*name == '_' && (shape_field(object, "material") || shape_field(object, "properties")))
        return error_set(error, ERROR_REQUEST, "unknown field \"%.100s\"; in JSON it goes inside \"properties\"", name);
    return error_set(error, ERROR_REQUEST, "unknown field \"%.100s\"%s", name, suggestion.hint);
}

static bool refuse_value(const Shape *shape, const cJSON *value, const JsonPath *path, Error *error) {
    const JsonPath *named = path;
    while (named && !named->name) named = named->parent;
    Suggestion suggestion = {.typed = cJSON_IsString(value) ? value->valuestring : ""};
    Buffer choices = {};
    for (const ShapeChoice *choice = shape->wanted ? NULL : shape->choices; choice && choice->name; choice++) {
        suggestion_consider(&suggestion, choice->name);
        buffer_format(&choices, "%s\"%s\"", choices.size ? ", " : "one of ", choice->name);
    }
    char given[JSON_BRIEF_SIZE];
    if (choices.failed)
        error_out_of_memory(error);
    else
        error_set(error, ERROR_REQUEST, "%s%.100s must be %s, not %s%s", named == path ? "" : "each item of ",
                  named ? named->name : "a request", shape->wanted ? shape->wanted : choices.bytes,
                  json_brief(value, given), suggestion.hint);
    buffer_destroy(&choices);
    return false;
}

static bool is_listed(const ShapeChoice *choices, double number) {
    while (choices->name && choices->value != number) choices++;
    return choices->name;
}

static bool within(const Shape *shape, double amount) { return amount >= shape->minimum && amount <= shape->maximum; }

static bool fits(const Shape *shape, const cJSON *value) {
    const char *text = value->valuestring;
    switch (shape->kind) {
    case SHAPE_NUMBER: return within(shape, value->valuedouble);
    case SHAPE_INTEGER:
        if (shape->choices) return is_listed(shape->choices, value->valuedouble);
        return within(shape, value->valuedouble) && value->valuedouble == floor(value->valuedouble);
    case SHAPE_TEXT: return shape->choices ? shape_choice(shape, text) != NULL : *text || shape->minimum == 0;
    case SHAPE_HEX: return *text == '#' && json_is_hex(text + 1);
    case SHAPE_LIST: return within(shape, cJSON_GetArraySize(value));
    case SHAPE_MAP: return shape->limit || cJSON_GetArraySize(value) <= JSON_MOST_MEMBERS;
    default: return true;
    }
}

static bool check_rivals(const Shape *shape, const cJSON *object, const cJSON *member, Error *error) {
    const Field *field = shape_field(shape, member->string);
    JSON_EACH(other, object) {
        if (field_displaces(field, other->string) && shape_field(shape, other->string))
            return error_set(error, ERROR_REQUEST, "\"%s\" and \"%s\" cannot be given together", member->string,
                             other->string);
    }
    return true;
}

static bool check_value(const Shape *declared, const cJSON *value, const JsonPath *path, Error *error);

static bool check_members(const Shape *shape, const cJSON *value, const JsonPath *path, Error *error) {
    if (shape->limit &&
        !limit_check(shape->limit, (uint64_t)cJSON_GetArraySize(value), ERROR_REQUEST, path->name, error))
        return false;
    size_t index = 0;
    JSON_EACH(member, value) {
        JsonPath inner = {path, shape->kind == SHAPE_LIST ? NULL : member->string, index++};
        const Shape *member_shape = inner.name ? shape_member(shape, inner.name) : shape->item;
        bool passed = member_shape ? check_value(member_shape, member, &inner, error)
                                   : shape_refuse_field(shape, inner.name, error);
        if (!passed || (shape->kind == SHAPE_OBJECT && !check_rivals(shape, value, member, error)))
            return json_point_to(&inner, error);
    }
    return true;
}

static bool check_value(const Shape *declared, const cJSON *value, const JsonPath *path, Error *error) {
    const Shape *shape = shape_for(declared, value);
    if (!shape || !fits(shape, value)) return refuse_value(shape ? shape : declared, value, path, error);
    return check_members(shape, value, path, error) && (!shape->check || shape->check(value, error));
}

bool shape_check(const Shape *shape, const cJSON *value, Error *error) {
    return check_value(shape, value, NULL, error);
}
