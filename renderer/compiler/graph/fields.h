// The fields of a graph's JSON objects. A path is names with dots between. What is absent, or of another kind, gives
// the default, as it does in Unity. Any object may be NULL.
#pragma once

#include <cjson/cJSON.h>

#define EACH_FIELD(item, list) for (const cJSON *(item) = field_first(list); (item); (item) = (item)->next)

const cJSON *field(const cJSON *object, const char *path);
const cJSON *field_first(const cJSON *list);
// "" by default.
const char *field_text(const cJSON *object, const char *path);
// Finite. A boolean is 0 or 1.
float field_number(const cJSON *object, const char *path, float otherwise);
int field_integer(const cJSON *object, const char *path, int otherwise);
// From a number, a vector, a colour or a matrix's first row. The rest are zero. Returns how many there were.
int field_vector(const cJSON *object, const char *path, float numbers[4]);
