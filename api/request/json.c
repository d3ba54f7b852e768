// Strict parsing and small helpers over cJSON.
#include "api/request/json.h"

#include "renderer/base/buffer.h"
#include "renderer/base/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";

static bool refuse_at(const char *text, const char *at, const char *subject, const char *reason, Error *error) {
    size_t line = 1;
    const char *start = text;
    for (const char *end; (end = memchr(start, '\n', (size_t)(at - start))); start = end + 1) line++;
    return error_set(error, ERROR_REQUEST, "%s is not valid JSON: %s at line %zu, column %zu", subject, reason, line,
                     (size_t)(at - start) + 1);
}

// Counts values before cJSON allocates a node for each, and finds the escapes at which it would cut a string short.
static bool scan(const char *text, const char *subject, Error *error) {
    uint64_t values = 1;
    bool quoted = false;
    for (const char *at = text; (at = strpbrk(at, quoted ? "\"\\" : "\",[{")); at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (*at != '\\') {
            values++;
        } else if (at[1] == 'u') {
            char digits[5] = {};
            memcpy(digits, at + 2, strnlen(at + 2, 4));
            if (strspn(digits, HEX_DIGITS) < 4 || !strcmp(digits, "0000"))
                return refuse_at(text, at, subject, "a \\u escape that is malformed or NUL", error);
        } else if (at[1]) {
            at++;
        }
    }
    return limit_check(&limits.json_values, values, ERROR_REQUEST, subject, error);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_own_names(const cJSON *object, const JsonPath *path, Error *error) {
    size_t count = 0, size = (size_t)cJSON_GetArraySize(object);
    bool is_files = path && !path->parent && path->name && !strcmp(path->name, "files");
    if (is_files ? !limit_check(&limits.files, size, ERROR_REQUEST, "files", error) : size > JSON_MOST_MEMBERS) {
        error_set(error, ERROR_REQUEST, "an object may have at most %d members", JSON_MOST_MEMBERS);
        return json_point_to(path, error);
    }
    const char **names = calloc(size + 1, sizeof *names);
    if (!names) return error_out_of_memory(error);
    JSON_EACH(member, object) names[count++] = member->string;
    qsort(names, count, sizeof *names, compare_names);
    const char *repeated = NULL;
    for (size_t i = 1; i < count && !repeated; i++)
        if (!strcmp(names[i - 1], names[i])) repeated = names[i];
    free(names);
    if (!repeated) return true;
    error_set(error, ERROR_REQUEST, "\"%.100s\" is given twice", repeated);
    return json_point_to(&(JsonPath){path, repeated}, error);
}

static bool check_names(const cJSON *value, const JsonPath *path, Error *error) {
    if (cJSON_IsObject(value) && !check_own_names(value, path, error)) return false;
    size_t index = 0;
    JSON_EACH(member, value) {
        if (!check_names(member, &(JsonPath){path, member->string, index++}, error)) return false;
    }
    return true;
}

cJSON *json_parse(const char *text, size_t size, const char *subject, Error *error) {
    const char *end = text + strlen(text);
    if (end != text + size) {
        refuse_at(text, end, subject, "it must be UTF-8, but has a NUL byte", error);
        return NULL;
    }
    if (!scan(text, subject, error)) return NULL;
    cJSON *value = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!value) refuse_at(text, end, subject, *end ? "unexpected text" : "it ends too soon", error);
    if (!value || check_names(value, NULL, error)) return value;
    cJSON_Delete(value);
    return NULL;
}

cJSON *json_get(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

const char *json_text(const cJSON *object, const char *name, const char *otherwise) {
    const cJSON *member = json_get(object, name);
    return cJSON_IsString(member) ? member->valuestring : otherwise;
}

double json_number(const cJSON *object, const char *name, double otherwise) {
    const cJSON *member = json_get(object, name);
    return cJSON_IsNumber(member) ? member->valuedouble : otherwise;
}

size_t json_floats(const cJSON *list, float *numbers, size_t capacity) {
    size_t count = 0;
    JSON_EACH(item, list) {
        if (count < capacity) numbers[count++] = cJSON_IsTrue(item) ? 1 : (float)item->valuedouble;
    }
    return count;
}

bool json_read_colour(const cJSON *value, Vec4 *colour) {
    float channels[4] = {0, 0, 0, 1};
    if (cJSON_IsString(value)) {
        const char *digits = value->valuestring + (*value->valuestring == '#');
        if (!json_is_hex(digits)) return false;
        for (size_t i = 0; digits[2 * i]; i++)
            channels[i] = (float)strtol((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16) / 255;
    } else if (!cJSON_IsArray(value) || json_floats(value, channels, 4) < 3) {
        return false;
    }
    *colour = vec4(channels[0], channels[1], channels[2], channels[3]);
    return true;
}

cJSON *json_create_float(float number) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((float)strtod(text, NULL) == number) break;
    }
    return cJSON_CreateNumber(strtod(text, NULL));
}

cJSON *json_create_floats(const float *numbers, size_t count) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; list && i < count; i++) cJSON_AddItemToArray(list, json_create_float(numbers[i]));
    return list;
}

cJSON *json_put(cJSON *object, cJSON *old, const char *name, cJSON *value) {
    // The old member goes last, since `name` may be its own.
    if (!cJSON_AddItemToObject(object, name, value)) {
        cJSON_Delete(value);
        return NULL;
    }
    if (old) cJSON_ReplaceItemViaPointer(object, old, cJSON_DetachItemViaPointer(object, value));
    return value;
}

cJSON *json_set(cJSON *object, const char *name, cJSON *value) {
    return json_put(object, json_get(object, name), name, value);
}

uint64_t json_count_values(const cJSON *value) {
    uint64_t count = 1;
    JSON_EACH(member, value) count += json_count_values(member);
    return count;
}

void json_move(cJSON *from, cJSON *to, const char *name) {
    cJSON *member = json_get(from, name);
    if (member) json_set(to, name, cJSON_DetachItemViaPointer(from, member));
}

bool json_is_hex(const char *digits) {
    size_t length = strspn(digits, HEX_DIGITS);
    return !digits[length] && (length == 6 || length == 8);
}

bool json_read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !end[strspn(end, " ")] && !text[strspn(text, "0123456789+-.eE ")] && isfinite(*number);
}

const char *json_brief(const cJSON *value, char brief[static JSON_BRIEF_SIZE]) {
    if (cJSON_IsString(value))
        snprintf(brief, JSON_BRIEF_SIZE, "\"%.60s\"", value->valuestring);
    else if (cJSON_IsNumber(value))
        snprintf(brief, JSON_BRIEF_SIZE, "%.12g", value->valuedouble);
    else if (cJSON_IsArray(value))
        snprintf(brief, JSON_BRIEF_SIZE, "a list of %d", cJSON_GetArraySize(value));
    else
        return cJSON_IsObject(value)  ? "an object"
               : cJSON_IsTrue(value)  ? "true"
               : cJSON_IsFalse(value) ? "false"
                                      : "null";
    return brief;
}

static void append_pointer(const JsonPath *path, Buffer *pointer) {
    if (!path) return;
    append_pointer(path->parent, pointer);
    buffer_append(pointer, "/", 1);
    if (!path->name) buffer_format(pointer, "%zu", path->index);
    for (const char *at = path->name; at && *at && pointer->size < sizeof((Error *)NULL)->pointer; at++) {
        const char *escape = *at == '~' ? "~0" : *at == '/' ? "~1" : NULL;
        buffer_append(pointer, escape ? escape : at, escape ? 2 : 1);
    }
}

bool json_point_to(const JsonPath *path, Error *error) {
    Buffer pointer = {};
    append_pointer(path, &pointer);
    if (pointer.bytes) error_point_to(error, "%s", pointer.bytes);
    buffer_destroy(&pointer);
    return false;
}
