// Reads and writes data: URIs.
#include "api/request/data_uri.h"

#include "api/problem/text.h"

#include <ctype.h>
#include <sodium/utils.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_data_uri(const char *text) { return !strncasecmp(text, "data:", 5); }

static bool decode_base64(const char *digits, Buffer *content, Error *error) {
    size_t length = strlen(digits), capacity = length / 4 * 3 + 3, size;
    unsigned char *bytes = buffer_extend(content, capacity);
    if (!bytes) return error_out_of_memory(error);
    if (sodium_base642bin(bytes, capacity, digits, length, " \t\r\n=", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING))
        return error_set(error, ERROR_REQUEST, "the data: URI is not valid base64");
    content->size = size;
    bytes[size] = '\0';
    return true;
}

static void decode_percents(const char *text, Buffer *content) {
    for (const char *percent; (percent = strchr(text, '%'));) {
        bool is_escape = isxdigit((unsigned char)percent[1]) && isxdigit((unsigned char)percent[2]);
        char byte = is_escape ? (char)strtol((char[]){percent[1], percent[2], 0}, NULL, 16) : '%';
        buffer_append(content, text, (size_t)(percent - text));
        buffer_append(content, &byte, 1);
        text = percent + (is_escape ? 3 : 1);
    }
    buffer_append(content, text, strlen(text));
}

bool data_uri_decode(const char *value, Buffer *content, Error *error) {
    const char *comma = strchr(value, ',');
    if (!is_data_uri(value))
        buffer_append(content, value, strlen(value));
    else if (!comma)
        return error_set(error, ERROR_REQUEST, "a data: URI needs a comma before its data");
    else if (comma - value >= 12 && !strncasecmp(comma - 7, ";base64", 7))
        return decode_base64(comma + 1, content, error);
    else
        decode_percents(comma + 1, content);
    return !content->failed || error_out_of_memory(error);
}

cJSON *data_uri_encode(const File *file) {
    if (text_is_utf8(file->bytes, file->size) && !is_data_uri(file->bytes)) return cJSON_CreateString(file->bytes);
    Buffer uri = {};
    buffer_format(&uri, "data:application/octet-stream;base64,");
    size_t size = sodium_base64_encoded_len(file->size, sodium_base64_VARIANT_ORIGINAL);
    char *digits = buffer_extend(&uri, size);
    if (digits)
        sodium_bin2base64(digits, size, (const unsigned char *)file->bytes, file->size, sodium_base64_VARIANT_ORIGINAL);
    cJSON *value = digits ? cJSON_CreateString(uri.bytes) : NULL;
    buffer_destroy(&uri);
    return value;
}
