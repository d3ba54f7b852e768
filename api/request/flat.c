// Follows a dotted name through the schema, and reads its value as the field's shape says.
#include "api/request/flat.h"

#include "api/request/json.h"
#include "api/request/merge.h"
#include "renderer/base/limits.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 512 };

typedef struct Walk {
    const char *value;
    bool displacing; // Only remove the field's rivals.
    Error *error;
} Walk;

static cJSON *read_value(const Shape *shape, const char *text);

static cJSON *read_boolean(const char *text) {
    static const char *const WORDS[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++)
        if (!strcasecmp(text, WORDS[i])) return cJSON_CreateBool(i % 2);
    return NULL;
}

static cJSON *read_list(const Shape *shape, const char *text) {
    char *items = strdup(text), *rest = items;
    cJSON *list = items ? cJSON_CreateArray() : NULL;
    for (char *item; list && (item = strsep(&rest, ","));)
        cJSON_AddItemToArray(list, read_value(shape->item, item + strspn(item, " ")));
    free(items);
    return list;
}

static bool is_numeric_list(const char *text) { return strchr(text, ',') && !text[strspn(text, "0123456789+-.eE, ")]; }

static cJSON *read_hex(const char *text) {
    char colour[sizeof "#rrggbbaa"] = "#";
    return cJSON_CreateString(strncat(colour, text, sizeof colour - 2));
}

static cJSON *read_value(const Shape *shape, const char *text) {
    const Shape *list = shape_as(shape, SHAPE_LIST), *object = shape_as(shape, SHAPE_OBJECT);
    bool takes_text = shape_as(shape, SHAPE_TEXT), takes_number = shape_as(shape, SHAPE_NUMBER);
    double number;
    cJSON *value;
    if (json_is_hex(text) && !takes_number && shape_as(shape, SHAPE_HEX)) return read_hex(text);
    // Only the shader knows whether a property's 123456 is a number or a colour.
    if (json_is_hex(text) && takes_number && takes_text) return cJSON_CreateString(text);
    if ((takes_number || shape_as(shape, SHAPE_INTEGER)) && json_read_number(text, &number))
        return cJSON_CreateNumber(number);
    if (shape_as(shape, SHAPE_BOOLEAN) && (value = read_boolean(text))) return value;
    if (list && (takes_text || shape_as(shape, SHAPE_HEX) ? is_numeric_list(text) : true)) return read_list(list, text);
    value = cJSON_CreateString(text);
    if (takes_text || !object || !object->bare_field) return value;
    cJSON *promoted = merge_promote(value, object);
    cJSON_Delete(value);
    return promoted;
}

// Puts `value` at the path's last step in `container`, where `present` is now.
static cJSON *store(cJSON *container, cJSON *present, const JsonPath *path, cJSON *value) {
    if (path->name) return json_set(container, path->name, value);
    return cJSON_ReplaceItemViaPointer(container, present, value) ? value : NULL;
}

// The length of a map's key, which may itself hold dots: it ends where a field of the map's items begins.
static size_t key_length(const Shape *map, const char *name) {
    const Shape *item = shape_as(map->item, SHAPE_OBJECT);
    for (const char *dot = name; item && (dot = strchr(dot, '.')); dot++) {
        char next[LONGEST_NAME] = {};
        memcpy(next, dot + 1, strcspn(dot + 1, "."));
        if (shape_field(item, next) || (*next == '_' && item == &MATERIAL_SHAPE)) return (size_t)(dot - name);
    }
    // A property's name has no dot, unless it is a member of a struct; a mistyped field is likelier.
    return item && item != &MATERIAL_SHAPE && *name == '_' ? strcspn(name, ".") : strlen(name);
}

// The field that `word` is short for being inside of, or NULL.
static const char *implied_field(const Shape *object, const char *word) {
    if (shape_field(object, word)) return NULL;
    if (shape_field(object, "material") && (*word == '_' || shape_field(&MATERIAL_SHAPE, word))) return "material";
    return *word == '_' && shape_field(object, "properties") ? "properties" : NULL;
}

static bool walk_into(Walk *walk, cJSON *container, const Shape *shape, const char *name, const JsonPath *path);

static bool set_value(Walk *walk, cJSON *container, cJSON *present, const Shape *shape, const JsonPath *path) {
    const char *text = walk->value;
    if (!*text)
        return error_set(walk->error, ERROR_REQUEST, "%s has an empty value", path->name ? path->name : "an item");
    bool is_json = (*text == '[' || *text == '{') && shape->kind != SHAPE_TEXT;
    const Shape *object = shape_as(shape, SHAPE_OBJECT);
    cJSON *value = is_json ? NULL : read_value(shape, text);
    bool is_bare = !is_json && object && object->bare_field && (cJSON_IsString(value) || cJSON_IsObject(value));
    const char *field = is_bare && cJSON_IsObject(present) ? object->bare_field(text) : NULL;
    if (field || walk->displacing) {
        cJSON_Delete(value);
        return !field || walk_into(walk, present, object, field, path);
    }
    if (is_json && !(value = json_parse(text, strlen(text), "the value", walk->error))) return false;
    return store(container, present, path, value) || error_out_of_memory(walk->error);
}

static const Shape *container_shape(const Shape *shape, const cJSON *present, const char *name) {
    const Shape *list = shape_as(shape, SHAPE_LIST), *map = shape_as(shape, SHAPE_MAP);
    size_t digits = strspn(name, "0123456789");
    bool is_index = digits && (!name[digits] || name[digits] == '.');
    if (list && is_index && !(map && cJSON_IsObject(present))) return list;
    return map ? map : shape_as(shape, SHAPE_OBJECT);
}

// Sets the member of `container` at `path`, or with `rest` something within it.
static bool walk_member(Walk *walk, cJSON *container, cJSON *present, const Shape *shape, const char *rest,
                        const JsonPath *path) {
    if (!rest) return set_value(walk, container, present, shape, path);
    const Shape *inner = container_shape(shape, present, rest);
    if (!inner)
        return error_set(walk->error, ERROR_REQUEST, "%s is %s, so it has no field \"%s\"",
                         path->name ? path->name : "the item", shape->wanted ? shape->wanted : "a name", rest);
    if (!shape_for(inner, present)) {
        if (walk->displacing) return true;
        present = store(container, present, path,
                        inner->kind == SHAPE_LIST ? cJSON_CreateArray() : merge_promote(present, inner));
        if (!present) return error_out_of_memory(walk->error);
    }
    return walk_into(walk, present, inner, rest, path);
}

// Items before the one that is named start out empty, since fields may come in any order.
static bool grow_list(Walk *walk, cJSON *list, const Shape *shape, const JsonPath *item) {
    const uint64_t *limit = shape->limit && *shape->limit < limits.list_items ? shape->limit : &limits.list_items;
    if (!limit_check(limit, item->index + 1, ERROR_REQUEST, "the list", walk->error)) return false;
    for (size_t size = (size_t)cJSON_GetArraySize(list); size <= item->index; size++)
        if (!cJSON_AddItemToArray(list, cJSON_CreateObject())) return error_out_of_memory(walk->error);
    return true;
}

static bool walk_into(Walk *walk, cJSON *container, const Shape *shape, const char *name, const JsonPath *path) {
    char word[LONGEST_NAME] = {};
    size_t length = shape->kind == SHAPE_MAP ? key_length(shape, name) : strcspn(name, ".");
    memcpy(word, name, length);
    const char *rest = name[length] ? name + length + 1 : NULL;
    JsonPath inner = {path, word};
    bool passed;
    if (shape->kind == SHAPE_LIST) {
        inner = (JsonPath){path, NULL, length > 9 ? UINT32_MAX : strtoul(word, NULL, 10)};
        passed = walk->displacing || grow_list(walk, container, shape, &inner);
        cJSON *item = passed && length <= 9 ? cJSON_GetArrayItem(container, (int)inner.index) : NULL;
        passed = passed && (!item || walk_member(walk, container, item, shape->item, rest, &inner));
    } else {
        const char *implied = implied_field(shape, word);
        if (implied) inner.name = implied, rest = name;
        const Shape *member = shape_member(shape, inner.name);
        if (walk->displacing) merge_displace(container, shape, inner.name);
        passed = member ? walk_member(walk, container, json_get(container, inner.name), member, rest, &inner)
                        : shape_refuse_field(shape, word, walk->error);
    }
    return passed || json_point_to(&inner, walk->error);
}

bool flat_apply(cJSON *document, const FlatField *fields, size_t count, Error *error) {
    // Rivals go first, so that two among the flat fields themselves are left for the schema to refuse.
    for (int displacing = 1; displacing >= 0; displacing--) {
        for (size_t i = 0; i < count; i++) {
            if (strlen(fields[i].name) >= LONGEST_NAME)
                return error_set(error, ERROR_REQUEST, "unknown field \"%.100s...\"", fields[i].name);
            Walk walk = {fields[i].value, displacing, error};
            if (!walk_into(&walk, document, &REQUEST_SHAPE, fields[i].name, NULL)) return false;
        }
    }
    return true;
}

bool flat_is_field(const char *name) {
    char word[LONGEST_NAME] = {};
    size_t length = strcspn(name, ".");
    if (length >= LONGEST_NAME) return false;
    memcpy(word, name, length);
    return shape_field(&REQUEST_SHAPE, word) || implied_field(&REQUEST_SHAPE, word);
}

bool flat_is_switch(const char *name, const char *next) {
    if (!shape_as(shape_member(&REQUEST_SHAPE, name), SHAPE_BOOLEAN)) return false;
    cJSON *value = next ? read_boolean(next) : NULL;
    bool is_value = value || (next && *next == '{');
    cJSON_Delete(value);
    return !is_value;
}

void flat_suggest(Suggestion *suggestion) {
    shape_suggest(&REQUEST_SHAPE, suggestion);
    shape_suggest(&MATERIAL_SHAPE, suggestion);
}
