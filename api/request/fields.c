#include "api/request/fields.h"

#include <string.h>

PropertyFields *material_fields_property(const MaterialFields *material, const char *name) {
    EACH_ITEM(property, material->properties)
        if (!strcmp(property->key, name)) return property;
    return NULL;
}

static void set_value(MaterialFields *material, const char *name, const cJSON *json, Arena *arena) {
    PropertyFieldsList values = {};
    EACH_ITEM(value, material->properties)
        if (strcmp(value->key, name) != 0) *LIST_PUSH(arena, values) = *value;
    PropertyFields *value = LIST_PUSH(arena, values);
    *value = (PropertyFields){.key = name};
    const JsonPath *path = record_path(arena, record_path(arena, material->path, "properties", 0), name, 0);
    record_read(&PROPERTY_SHAPE, json, path, arena, value);
    FIELD_SET(material, properties, values);
}

void material_fields_set_text(MaterialFields *material, const char *name, const char *text, Arena *arena) {
    cJSON *json = ARENA_NEW(arena, cJSON, 1);
    *json = (cJSON){.type = cJSON_String, .valuestring = (char *)text};
    set_value(material, name, json, arena);
}

void material_fields_set_numbers(MaterialFields *material, const char *name, const float *numbers, size_t count,
                                 Arena *arena) {
    cJSON *list = ARENA_NEW(arena, cJSON, 1 + count), *items = list + 1;
    *list = (cJSON){.type = cJSON_Array, .child = items};
    for (size_t i = 0; i < count; i++) {
        items[i] = (cJSON){.type = cJSON_Number, .next = i + 1 < count ? &items[i + 1] : NULL};
        cJSON_SetNumberHelper(&items[i], numbers[i]);
    }
    set_value(material, name, count == 1 ? items : list, arena);
}
