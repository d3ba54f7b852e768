// Reads JSON into records, lays one over another, and writes one as JSON again.
#include "api/request/record.h"

#include "renderer/formats/shaderlab.h"

#include <stdio.h>
#include <string.h>

#define EACH_FIELD(field, shape)                                                                                       \
    for (const Shape *part = (shape); part; part = part->shares)                                                       \
        for (const Field *(field) = part->fields; (field) && (field)->name; (field)++)

static void *member_of(const void *record, const Field *field) { return (char *)record + field->offset; }
static bool *flag_of(const void *record, const Field *field) { return (bool *)record + field->flag_offset; }
static Record *item_of(const RecordList *list, size_t size, size_t index) {
    return (Record *)((char *)list->items + index * size);
}

static bool holds_record(const Field *field) {
    return field->storage == STORE_RECORDS && shape_as(field->shape, SHAPE_OBJECT);
}

static const Shape *item_shape(const Field *field) {
    const Shape *list = shape_as(field->shape, SHAPE_LIST);
    return (list ? list : shape_as(field->shape, SHAPE_MAP))->item;
}

static size_t record_size(const Shape *shape) {
    const Shape *object = shape_as(shape, SHAPE_OBJECT);
    return object ? object->size : sizeof(Record);
}

const char *record_text(const void *record) {
    const cJSON *lone = ((const Record *)record)->lone;
    return cJSON_IsString(lone) ? lone->valuestring : "";
}

const JsonPath *record_path(Arena *arena, const JsonPath *parent, const char *name, size_t index) {
    JsonPath *path = ARENA_NEW(arena, JsonPath, 1);
    *path = (JsonPath){.parent = parent, .name = name, .index = index};
    return path;
}

// Reading.

static int64_t read_whole(const Shape *shape, const cJSON *value) {
    return cJSON_IsString(value) ? shape_choice(shape, value->valuestring)->value : (int64_t)value->valuedouble;
}

static Vec3 read_vector(const cJSON *value) {
    float numbers[3] = {};
    return json_floats(value, numbers, 3) ? vec3_load(numbers) : (Vec3)(float)value->valuedouble;
}

static void read_records(const Field *field, const cJSON *value, const JsonPath *path, Arena *arena, RecordList *list) {
    size_t size = record_size(item_shape(field));
    list->capacity = (size_t)cJSON_GetArraySize(value);
    list->items = arena_allocate(arena, list->capacity, size);
    JSON_EACH(json, value) {
        Record *item = item_of(list, size, list->count);
        item->key = cJSON_IsObject(value) ? json->string : NULL;
        record_read(item_shape(field), json, record_path(arena, path, item->key, list->count++), arena, item);
    }
}

static void read_texts(const cJSON *value, Arena *arena, TextList *texts) {
    JSON_EACH(text, value) *LIST_PUSH(arena, *texts) = text->valuestring;
    texts->capacity = texts->count; // So that a copy grows apart from it.
}

static void read_member(const Field *field, const cJSON *value, Arena *arena, Record *record) {
    void *member = member_of(record, field);
    switch (field->storage) {
    case STORE_BOOLEAN: *(bool *)member = cJSON_IsTrue(value); break;
    case STORE_INTEGER: *(int *)member = (int)read_whole(field->shape, value); break;
    case STORE_UNSIGNED: *(unsigned *)member = (unsigned)read_whole(field->shape, value); break;
    case STORE_FLOAT: *(float *)member = (float)value->valuedouble; break;
    case STORE_DOUBLE: *(double *)member = value->valuedouble; break;
    case STORE_TEXT: *(const char **)member = value->valuestring; break;
    case STORE_PAIR: json_floats(value, member, 2); break;
    case STORE_VECTOR: *(Vec3 *)member = read_vector(value); break;
    case STORE_COLOUR: json_read_colour(value, member); break;
    case STORE_TEXTS: read_texts(value, arena, member); break;
    case STORE_JSON: *(const cJSON **)member = value; break;
    case STORE_RECORDS: {
        const JsonPath *path = record_path(arena, record->path, field->name, 0);
        if (holds_record(field))
            record_read(field->shape, value, path, arena, member);
        else
            read_records(field, value, path, arena, member);
    }
    }
}

void record_read(const Shape *shape, const cJSON *json, const JsonPath *path, Arena *arena, void *record) {
    const Shape *object = shape_as(shape, SHAPE_OBJECT);
    Record *head = record;
    head->path = path;
    head->lone = cJSON_IsObject(json) ? NULL : json;
    bool is_bare = cJSON_IsString(json) && object && object->bare_field;
    const char *bare = is_bare ? object->bare_field(json->valuestring) : NULL;
    EACH_FIELD(field, object) {
        const cJSON *value = bare && !strcmp(bare, field->name) ? json : json_get(json, field->name);
        cJSON preset = value ? (cJSON){} : field_default(field);
        *flag_of(record, field) = value;
        if (value || holds_record(field))
            read_member(field, value, arena, record);
        else if (field->otherwise)
            read_member(field, &preset, arena, record);
    }
}

void record_read_text(const Shape *shape, const char *text, const JsonPath *path, Arena *arena, void *record) {
    cJSON *json = ARENA_NEW(arena, cJSON, 1);
    *json = (cJSON){.type = cJSON_String, .valuestring = (char *)text};
    record_read(shape, json, path, arena, record);
}

// Overlaying.

static void overlay_value(const Shape *shape, Record *base, const Record *overlay, Arena *arena) {
    if (overlay->lone) {
        memcpy(base, overlay, record_size(shape));
    } else {
        base->lone = NULL;
        record_overlay(shape, base, overlay, arena);
    }
}

static void overlay_map(const Shape *item, RecordList *base, const RecordList *overlay, Arena *arena) {
    size_t size = record_size(item), capacity = base->count + overlay->count;
    RecordList merged = {.items = arena_allocate(arena, capacity, size), .count = base->count};
    memcpy(merged.items, base->items, base->count * size);
    for (size_t i = 0; i < overlay->count; i++) {
        const Record *given = item_of(overlay, size, i);
        size_t at = 0;
        while (at < base->count && strcmp(item_of(base, size, at)->key, given->key) != 0) at++;
        if (at < base->count)
            overlay_value(item, item_of(&merged, size, at), given, arena);
        else
            memcpy(item_of(&merged, size, merged.count++), given, size);
    }
    *base = merged;
}

static bool is_map(const Field *field, const RecordList *list) {
    return field->storage == STORE_RECORDS && !holds_record(field) &&
           (list->count ? list->items->key != NULL : !shape_as(field->shape, SHAPE_LIST));
}

static void displace_rivals(const Shape *object, void *base, const Field *given) {
    EACH_FIELD(field, given->rivals ? object : NULL) {
        if (!*flag_of(base, field) || !field_displaces(given, field->name)) continue;
        *flag_of(base, field) = false;
        memset(member_of(base, field), 0, field->size);
    }
}

void record_overlay(const Shape *shape, void *base, const void *overlay, Arena *arena) {
    const Shape *object = shape_as(shape, SHAPE_OBJECT);
    EACH_FIELD(field, object) {
        if (!*flag_of(overlay, field)) continue;
        displace_rivals(object, base, field);
        void *old = member_of(base, field);
        const void *given = member_of(overlay, field);
        if (*flag_of(base, field) && holds_record(field))
            overlay_value(field->shape, old, given, arena);
        else if (is_map(field, given) && is_map(field, old) && ((RecordList *)old)->count)
            overlay_map(item_shape(field), old, given, arena);
        else
            memcpy(old, given, field->size);
        *flag_of(base, field) = true;
    }
}

// Writing.

static cJSON *write_whole(const Shape *shape, double number) {
    for (const ShapeChoice *choice = shape->kind == SHAPE_TEXT ? shape->choices : NULL; choice && choice->name;
         choice++)
        if (choice->value == number) return cJSON_CreateString(choice->name);
    return cJSON_CreateNumber(number);
}

static cJSON *write_vector(const Shape *shape, Vec3 vector) {
    bool is_even = shape_as(shape, SHAPE_NUMBER) && vector.x == vector.y && vector.x == vector.z;
    return is_even ? json_create_float(vector.x) : json_create_floats((float[]){vector.x, vector.y, vector.z}, 3);
}

// In hex where that is exact.
static cJSON *write_colour(const float channels[4]) {
    size_t count = channels[3] == 1 ? 3 : 4;
    char hex[sizeof "#rrggbbaa"] = "#";
    for (size_t i = 0; i < count; i++) {
        float level = roundf(fminf(fmaxf(channels[i], 0), 1) * 255);
        if (level / 255 != channels[i]) return json_create_floats(channels, count);
        snprintf(hex + 1 + 2 * i, 3, "%02x", (unsigned char)level);
    }
    return cJSON_CreateString(hex);
}

static cJSON *write_texts(const TextList *texts) {
    cJSON *json = cJSON_CreateArray();
    EACH_ITEM(text, *texts) json_add_text(json, NULL, *text);
    return json;
}

static cJSON *write_records(const Field *field, const RecordList *list) {
    cJSON *json = is_map(field, list) ? cJSON_CreateObject() : cJSON_CreateArray();
    for (size_t i = 0; json && i < list->count; i++) {
        const Record *item = item_of(list, record_size(item_shape(field)), i);
        cJSON *value = record_to_json(item_shape(field), item);
        if (item->key)
            json_put(json, NULL, item->key, value);
        else
            cJSON_AddItemToArray(json, value);
    }
    return json;
}

static cJSON *write_member(const Field *field, const void *member) {
    switch (field->storage) {
    case STORE_BOOLEAN: return cJSON_CreateBool(*(const bool *)member);
    case STORE_INTEGER: return write_whole(field->shape, *(const int *)member);
    case STORE_UNSIGNED: return write_whole(field->shape, *(const unsigned *)member);
    case STORE_FLOAT: return json_create_float(*(const float *)member);
    case STORE_DOUBLE: return cJSON_CreateNumber(*(const double *)member);
    case STORE_TEXT: return cJSON_CreateString(*(const char *const *)member);
    case STORE_PAIR: return json_create_floats(member, 2);
    case STORE_VECTOR: return write_vector(field->shape, *(const Vec3 *)member);
    case STORE_COLOUR: return write_colour(member);
    case STORE_TEXTS: return write_texts(member);
    case STORE_JSON: return cJSON_Duplicate(*(const cJSON *const *)member, true);
    case STORE_RECORDS: break;
    }
    return holds_record(field) ? record_to_json(field->shape, member) : write_records(field, member);
}

cJSON *record_to_json(const Shape *shape, const void *record) {
    const Record *head = record;
    if (head->lone) return cJSON_Duplicate(head->lone, true);
    cJSON *json = cJSON_CreateObject();
    EACH_FIELD(field, shape_as(shape, SHAPE_OBJECT)) {
        if (*flag_of(record, field)) json_put(json, NULL, field->name, write_member(field, member_of(record, field)));
    }
    return json;
}
