// Reads what a record holds.
#include "renderer/import/model/fbx/records.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

// No deflate stream unpacks to more than about 1032 times its size.
enum { GREATEST_PACKING = 1040 };

bool fbx_is(const FbxRecord *record, const char *name) {
    return record && record->name_size == strlen(name) && !memcmp(record->name, name, record->name_size);
}

const FbxRecord *fbx_seek(const FbxRecord *from, const char *name) {
    size_t size = strlen(name);
    while (from && (from->name_size != size || memcmp(from->name, name, size) != 0)) from = from->next;
    return from;
}

static const FbxValue *text_at(const FbxRecord *record, size_t index) {
    static const FbxValue EMPTY = {.kind = FBX_TEXT, .bytes = ""};
    bool is_text = record && index < record->value_count && record->values[index].kind == FBX_TEXT;
    return is_text ? &record->values[index] : &EMPTY;
}

bool fbx_says(const FbxRecord *record, size_t index, const char *text) {
    const FbxValue *value = text_at(record, index);
    return value->size == strlen(text) && !memcmp(value->bytes, text, value->size);
}

const char *fbx_text(Arena *arena, const FbxRecord *record, size_t index) {
    return arena_copy(arena, text_at(record, index)->bytes, text_at(record, index)->size);
}

// In binary the name comes first, and ends at a NUL. In text it follows the class and two colons.
const char *fbx_name(Arena *arena, const FbxRecord *record, size_t index) {
    const char *text = fbx_text(arena, record, index), *colons = strstr(text, "::");
    return colons && strlen(text) == text_at(record, index)->size ? colons + 2 : text;
}

double fbx_number(const FbxRecord *record, size_t index, double otherwise) {
    if (!record || index >= record->value_count) return otherwise;
    const FbxValue *value = &record->values[index];
    if (value->kind == FBX_REAL) return isfinite(value->real) ? value->real : otherwise;
    return value->kind <= FBX_LETTER ? (double)value->integer : otherwise;
}

// Elements in a row, of the type that the binary form's letter names. They may be unaligned.
typedef struct Elements {
    const char *bytes;
    size_t count;
    char type;
} Elements;

static Elements unpack_binary(Importer *importer, const FbxValue *array) {
    size_t size = (size_t)array->count * (strchr("ld", array->element) ? 8 : strchr("if", array->element) ? 4 : 1);
    Elements elements = {array->bytes, array->count, array->element};
    if (size > (size_t)array->size * (array->kind == FBX_ARRAY ? 1 : GREATEST_PACKING) || size > UINT32_MAX)
        fbx_refuse(importer, "an array is too short");
    if (array->kind == FBX_ARRAY || !size) return elements;
    struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = (uint8_t *)array->bytes;
    state.avail_in = array->size;
    state.next_out = arena_allocate(&importer->scratch, size, 1);
    state.avail_out = (uint32_t)size;
    elements.bytes = (const char *)state.next_out;
    if (isal_inflate_stateless(&state) != ISAL_DECOMP_OK || state.avail_out)
        fbx_refuse(importer, "an array does not unpack");
    return elements;
}

static Elements unpack_text(Importer *importer, const FbxValue *array) {
    double *numbers = ARENA_NEW(&importer->scratch, double, array->count);
    const char *end = array->bytes + array->size, *at = memchr(array->bytes, ':', array->size);
    size_t count = 0;
    for (; at && count < array->count; count++) {
        do at++;
        while (at < end && (unsigned char)*at <= ' ');
        if (at >= end) break;
        numbers[count] = text_number(at, &at);
        if (*at != ',') at = at < end ? memchr(at, ',', (size_t)(end - at)) : NULL;
    }
    return (Elements){(const char *)numbers, count, 'd'};
}

static Elements elements_of(Importer *importer, const FbxRecord *record) {
    size_t count = record ? record->value_count : 0;
    if (count && record->values->kind == FBX_TEXT_ARRAY) return unpack_text(importer, record->values);
    if (count && record->values->kind >= FBX_ARRAY) return unpack_binary(importer, record->values);
    double *numbers = ARENA_NEW(&importer->scratch, double, count);
    for (size_t i = 0; i < count; i++) numbers[i] = fbx_number(record, i, 0);
    return (Elements){(const char *)numbers, count, 'd'};
}

static inline double element_at(Elements elements, size_t index) {
    switch (elements.type) {
#define ELEMENT(letter, Type)                                                                                          \
    case letter: {                                                                                                     \
        Type value;                                                                                                    \
        memcpy(&value, elements.bytes + index * sizeof value, sizeof value);                                           \
        return (double)value;                                                                                          \
    }
        ELEMENT('d', double)
        ELEMENT('f', float)
        ELEMENT('i', int32_t)
        ELEMENT('l', int64_t)
#undef ELEMENT
    default: return (unsigned char)elements.bytes[index];
    }
}

const double *fbx_doubles(Importer *importer, const FbxRecord *record, size_t *count) {
    Elements elements = elements_of(importer, record);
    double *numbers = ARENA_NEW(&importer->scratch, double, *count = elements.count);
    for (size_t i = 0; i < elements.count; i++) numbers[i] = element_at(elements, i);
    return numbers;
}

float *fbx_floats(Importer *importer, const FbxRecord *record, size_t *count) {
    Elements elements = elements_of(importer, record);
    float *numbers = ARENA_NEW(&importer->scratch, float, *count = elements.count);
    for (size_t i = 0; i < elements.count; i++) numbers[i] = (float)element_at(elements, i);
    return numbers;
}

int32_t *fbx_integers(Importer *importer, const FbxRecord *record, size_t *count) {
    Elements elements = elements_of(importer, record);
    int32_t *numbers = ARENA_NEW(&importer->scratch, int32_t, *count = elements.count);
    for (size_t i = 0; i < elements.count; i++) {
        double number = element_at(elements, i);
        numbers[i] = number >= INT32_MIN && number <= UINT32_MAX ? (int32_t)(int64_t)number : INT32_MAX;
    }
    return numbers;
}
