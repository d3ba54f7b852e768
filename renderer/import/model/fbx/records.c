// Reads the tree of records, from either form.
#include "renderer/import/model/fbx/records.h"

#include "renderer/import/input.h"

#include <stdlib.h>
#include <string.h>

enum { BINARY_VERSION_OFFSET = 23, FIRST_WIDE_VERSION = 7500, DEEPEST_RECORD = 64 };

void fbx_refuse(Importer *importer, const char *reason) {
    importer_refuse(importer, "the FBX is damaged or truncated: %s", reason);
}

// ---- Binary.

typedef struct BinaryFbx {
    Importer *importer;
    Reader reader;
    size_t word_size;
} BinaryFbx;

static FbxValue read_binary_array(Reader *reader, char element) {
    FbxValue value = {.element = element, .count = reader_u32(reader)};
    value.kind = reader_u32(reader) ? FBX_PACKED_ARRAY : FBX_ARRAY;
    value.size = reader_u32(reader);
    value.bytes = reader_take(reader, value.size, 1);
    return value;
}

static FbxValue read_binary_value(Reader *reader) {
    char type;
    reader_copy(reader, &type, 1);
    switch (type) {
#define SCALAR(letter, Type, its_kind, field)                                                                          \
    case letter: {                                                                                                     \
        Type value;                                                                                                    \
        reader_copy(reader, &value, sizeof value);                                                                     \
        return (FbxValue){.kind = (its_kind), .field = value};                                                         \
    }
        SCALAR('B', uint8_t, FBX_INTEGER, integer)
        SCALAR('Z', uint8_t, FBX_INTEGER, integer)
        SCALAR('C', uint8_t, FBX_LETTER, integer)
        SCALAR('Y', int16_t, FBX_INTEGER, integer)
        SCALAR('I', int32_t, FBX_INTEGER, integer)
        SCALAR('L', int64_t, FBX_INTEGER, integer)
        SCALAR('F', float, FBX_REAL, real)
        SCALAR('D', double, FBX_REAL, real)
#undef SCALAR
    case 'R':
    case 'S': {
        uint32_t size = reader_u32(reader);
        return (FbxValue){.kind = FBX_TEXT, .size = size, .bytes = reader_take(reader, size, 1)};
    }
    default: reader->failed |= !type || !strchr("bcilfd", type); return read_binary_array(reader, type);
    }
}

static uint64_t read_word(BinaryFbx *fbx) {
    uint64_t word = 0;
    reader_copy(&fbx->reader, &word, fbx->word_size);
    return word;
}

// A record begins with the offset of its end; one of zeroes ends a list.
static FbxRecord *read_binary_list(BinaryFbx *fbx, size_t end, int depth) {
    const char *start = fbx->importer->file.bytes;
    Reader *reader = &fbx->reader;
    FbxRecord *first = NULL, **link = &first;
    while (reader->at < start + end || !depth) {
        uint64_t record_end = read_word(fbx), count = read_word(fbx), values_size = read_word(fbx);
        uint8_t length;
        reader_copy(reader, &length, 1);
        const char *name = reader_take(reader, length, 1);
        if (reader->failed || record_end > end) fbx_refuse(fbx->importer, "it ends within a record");
        if (!record_end) break;
        if (count > values_size || values_size > record_end || depth > DEEPEST_RECORD)
            fbx_refuse(fbx->importer, "a record makes no sense");
        FbxValue *values = ARENA_NEW(&fbx->importer->arena, FbxValue, count);
        for (size_t i = 0; i < count && !reader->failed; i++) values[i] = read_binary_value(reader);
        if (reader->failed || reader->at > start + record_end) fbx_refuse(fbx->importer, "a value makes no sense");
        FbxRecord *record = *link = ARENA_NEW(&fbx->importer->arena, FbxRecord, 1);
        *record = (FbxRecord){.name = name, .name_size = length, .value_count = (uint32_t)count, .values = values};
        record->child = read_binary_list(fbx, record_end, depth + 1);
        reader->at = start + record_end;
        link = &record->next;
    }
    return first;
}

static FbxRecord *read_binary(Importer *importer) {
    const File *file = &importer->file;
    BinaryFbx fbx = {.importer = importer, .reader = {file->bytes, file->bytes + file->size}};
    reader_take(&fbx.reader, BINARY_VERSION_OFFSET, 1);
    fbx.word_size = reader_u32(&fbx.reader) >= FIRST_WIDE_VERSION ? 8 : 4;
    return read_binary_list(&fbx, file->size, 0);
}

// ---- Text.

typedef struct TextFbx {
    Importer *importer;
    const char *at;
    LIST(FbxValue) values; // Of the record being read.
} TextFbx;

static char skip_separators(TextFbx *fbx) {
    for (;; fbx->at++) {
        if (*fbx->at == ';') fbx->at += strcspn(fbx->at, "\r\n");
        if (!*fbx->at || ((unsigned char)*fbx->at > ' ' && *fbx->at != ',')) return *fbx->at;
    }
}

static size_t word_length(const char *word) {
    const char *at = word;
    while ((unsigned char)*at > ' ' && *at != ',' && *at != ':' && *at != '{' && *at != '}') at++;
    return (size_t)(at - word);
}

// Takes what lies between the next character and the `closing` one.
static FbxValue read_span(TextFbx *fbx, char closing) {
    const char *start = fbx->at + 1, *end = strchr(start, closing);
    if (!end || end - start > UINT32_MAX) fbx_refuse(fbx->importer, "it ends within a value");
    fbx->at = end + 1;
    return (FbxValue){.kind = FBX_TEXT, .size = (uint32_t)(end - start), .bytes = start};
}

// An array is `*COUNT { a: 1, 2, 3 }`.
static FbxValue read_text_value(TextFbx *fbx) {
    if (*fbx->at == '"') return read_span(fbx, '"');
    const char *word = fbx->at, *end;
    fbx->at += word_length(word);
    if (*word == '*') {
        if (skip_separators(fbx) != '{') fbx_refuse(fbx->importer, "an array has no values");
        FbxValue array = read_span(fbx, '}');
        array.kind = FBX_TEXT_ARRAY;
        array.count = (uint32_t)maths_clamp(text_number(word + 1, &end), 0, array.size);
        return array;
    }
    if (*word >= 'A') return (FbxValue){.kind = FBX_LETTER, .integer = (unsigned char)*word};
    if (word + strspn(word, "-0123456789") == fbx->at)
        return (FbxValue){.kind = FBX_INTEGER, .integer = strtoll(word, NULL, 10)};
    return (FbxValue){.kind = FBX_REAL, .real = text_number(word, &end)};
}

static bool sees_name(const TextFbx *fbx) { return *fbx->at != '"' && fbx->at[word_length(fbx->at)] == ':'; }

static FbxRecord *read_text_list(TextFbx *fbx, int depth) {
    Arena *arena = &fbx->importer->arena;
    FbxRecord *first = NULL, **link = &first;
    while (skip_separators(fbx) && *fbx->at != '}') {
        if (!sees_name(fbx) || depth > DEEPEST_RECORD) fbx_refuse(fbx->importer, "a record makes no sense");
        FbxRecord *record = *link = ARENA_NEW(arena, FbxRecord, 1);
        *record = (FbxRecord){.name = fbx->at, .name_size = (uint32_t)word_length(fbx->at)};
        fbx->at += record->name_size + 1;
        for (fbx->values.count = 0; !strchr("{}", skip_separators(fbx)) && !sees_name(fbx);)
            *LIST_PUSH(&fbx->importer->scratch, fbx->values) = read_text_value(fbx);
        record->value_count = (uint32_t)fbx->values.count;
        record->values = (FbxValue *)arena_copy(arena, fbx->values.items, fbx->values.count * sizeof(FbxValue));
        if (*fbx->at == '{') {
            fbx->at++;
            record->child = read_text_list(fbx, depth + 1);
        }
        link = &record->next;
    }
    if (!*fbx->at != !depth) fbx_refuse(fbx->importer, "its braces do not match");
    fbx->at += depth > 0;
    return first;
}

FbxRecord *fbx_read_records(Importer *importer) {
    FbxRecord *root = ARENA_NEW(&importer->arena, FbxRecord, 1);
    root->child = input_begins_with(&importer->file, "Kaydara")
                      ? read_binary(importer)
                      : read_text_list(&(TextFbx){.importer = importer, .at = importer->file.bytes}, 0);
    arena_destroy(&importer->scratch);
    return root;
}
