// A value is its type and then its number, its text, or its count of members, each of which follows its name.
#include "server/link/packed.h"

size_t packed_write(const cJSON *value, Buffer *out) {
    size_t count = 1;
    buffer_put_u32(out, value->type & 0xFF);
    if (cJSON_IsNumber(value)) buffer_append(out, &value->valuedouble, sizeof value->valuedouble);
    if (cJSON_IsString(value)) buffer_put_text(out, value->valuestring);
    buffer_put_u32(out, (uint32_t)cJSON_GetArraySize(value));
    for (const cJSON *member = value->child; member; member = member->next) {
        if (cJSON_IsObject(value)) buffer_put_text(out, member->string);
        count += packed_write(member, out);
    }
    return count;
}

static cJSON *read_head(Reader *reader) {
    double number;
    switch (reader_u32(reader)) {
    case cJSON_False: return cJSON_CreateFalse();
    case cJSON_True: return cJSON_CreateTrue();
    case cJSON_Number: reader_copy(reader, &number, sizeof number); return cJSON_CreateNumber(number);
    case cJSON_String: return cJSON_CreateString(reader_text(reader));
    case cJSON_Array: return cJSON_CreateArray();
    case cJSON_Object: return cJSON_CreateObject();
    default: return cJSON_CreateNull();
    }
}

cJSON *packed_read(Reader *reader) {
    cJSON *value = read_head(reader);
    for (uint32_t count = reader_u32(reader); value && count; count--) {
        const char *name = cJSON_IsObject(value) ? reader_text(reader) : NULL;
        cJSON *member = packed_read(reader);
        if (name ? cJSON_AddItemToObject(value, name, member) : cJSON_AddItemToArray(value, member)) continue;
        cJSON_Delete(member);
        cJSON_Delete(value);
        return NULL;
    }
    return value;
}
