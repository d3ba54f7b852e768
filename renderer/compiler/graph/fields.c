#include "renderer/compiler/graph/fields.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

const cJSON *field_first(const cJSON *list) { return list ? list->child : NULL; }

static const cJSON *member(const cJSON *object, const char *name, size_t length) {
    EACH_FIELD(item, object)
        if (item->string && !strncmp(item->string, name, length) && !item->string[length]) return item;
    return NULL;
}

const cJSON *field(const cJSON *object, const char *path) {
    while (object && *path) {
        size_t length = strcspn(path, ".");
        object = member(object, path, length);
        path += length + (path[length] == '.');
    }
    return object;
}

const char *field_text(const cJSON *object, const char *path) {
    const char *text = cJSON_GetStringValue(field(object, path));
    return text ? text : "";
}

static double read_number(const cJSON *item, double otherwise) {
    return cJSON_IsNumber(item) ? item->valuedouble : cJSON_IsBool(item) ? cJSON_IsTrue(item) : otherwise;
}

float field_number(const cJSON *object, const char *path, float otherwise) {
    return (float)fmax(-FLT_MAX, fmin(read_number(field(object, path), otherwise), FLT_MAX));
}

int field_integer(const cJSON *object, const char *path, int otherwise) {
    return (int)fmax(INT_MIN, fmin(read_number(field(object, path), otherwise), INT_MAX));
}

int field_vector(const cJSON *object, const char *path, float numbers[4]) {
    static const char *const NAMES[][4] = {{"x", "y", "z", "w"}, {"r", "g", "b", "a"}, {"e00", "e01", "e02", "e03"}};
    const cJSON *vector = field(object, path);
    memset(numbers, 0, 4 * sizeof *numbers);
    numbers[0] = field_number(vector, "", 0);
    int count = 1;
    for (size_t kind = 0; kind < sizeof NAMES / sizeof *NAMES; kind++)
        for (int i = 0; i < 4 && field(vector, NAMES[kind][i]); count = ++i)
            numbers[i] = field_number(vector, NAMES[kind][i], 0);
    return count;
}
