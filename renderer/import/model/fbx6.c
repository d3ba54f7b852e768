#include "renderer/import/model/fbx6.h"

#include "renderer/import/input.h"

#include <stdlib.h>
#include <string.h>

enum { BINARY_VERSION_OFFSET = 23, MAX_DEPTH = 32 };

uint32_t fbx_version(const File *file) {
    Reader reader = {file->bytes, file->bytes + file->size};
    reader_take(&reader, BINARY_VERSION_OFFSET, 1);
    if (input_begins_with(file, "Kaydara")) return reader_u32(&reader);
    const char *field = strstr(file->bytes, "FBXVersion:");
    return field ? (uint32_t)strtoul(field + strlen("FBXVersion:"), NULL, 10) : 0;
}

// An object's name is stored as the name, the bytes 0 and 1, and the class.
static const char *read_binary_text(Arena *arena, Reader *reader) {
    uint32_t size = reader_u32(reader);
    const char *bytes = reader_take(reader, size, 1), *text = arena_copy(arena, bytes, bytes ? size : 0);
    size_t length = strlen(text);
    return bytes && length + 2 < size && text[length + 1] == 1 ? arena_format(arena, "%s::%s", text + length + 2, text)
                                                               : text;
}

static FbxValue read_binary_value(Arena *arena, Reader *reader) {
    char type;
    reader_copy(reader, &type, 1);
    switch (type) {
#define NUMBER(code, Type)                                                                                             \
    case code: {                                                                                                       \
        Type value;                                                                                                    \
        reader_copy(reader, &value, sizeof value);                                                                     \
        return (FbxValue){.number = (double)value};                                                                    \
    }
        NUMBER('C', int8_t)
        NUMBER('Y', int16_t)
        NUMBER('I', int32_t)
        NUMBER('L', int64_t)
        NUMBER('F', float)
        NUMBER('D', double)
#undef NUMBER
    case 'R':
    case 'S': return (FbxValue){read_binary_text(arena, reader)};
    default: reader->failed = true; return (FbxValue){};
    }
}

// A record begins with the offset of its end; one of zeroes ends a list.
static void read_binary_records(Arena *arena, const File *file, Reader *reader, const char *end, FbxRecord *parent,
                                int depth) {
    while (reader->at < end && !reader->failed) {
        uint32_t record_end = reader_u32(reader), count = reader_u32(reader);
        uint8_t length;
        reader_u32(reader);
        reader_copy(reader, &length, 1);
        const char *name = reader_take(reader, length, 1);
        reader->failed |= record_end > file->size || depth > MAX_DEPTH;
        if (!record_end || reader->failed) return;
        FbxRecord *record = LIST_PUSH(arena, parent->children);
        record->name = arena_copy(arena, name, length);
        while (count-- && !reader->failed) *LIST_PUSH(arena, record->values) = read_binary_value(arena, reader);
        read_binary_records(arena, file, reader, file->bytes + record_end, record, depth + 1);
    }
}

#define SEPARATORS " \t\r\n,"

// Returns where the list ends: at its closing brace or the text's end. NULL when the text is damaged.
static const char *read_text_records(Arena *arena, const char *at, FbxRecord *parent, int depth) {
    FbxRecord *record = NULL;
    while (*(at += strspn(at, SEPARATORS)) && *at != '}') {
        size_t length = *at == '"' ? strcspn(at + 1, "\"") + 1 : strcspn(at, SEPARATORS "{}:");
        if (*at == ';') {
            at += strcspn(at, "\r\n");
        } else if (at[length] == ':') {
            record = LIST_PUSH(arena, parent->children);
            record->name = arena_copy(arena, at, length);
            at += length + 1;
        } else if (!record || !at[length]) {
            return NULL;
        } else if (*at == '{') {
            at = depth < MAX_DEPTH ? read_text_records(arena, at + 1, record, depth + 1) : NULL;
            if (!at || !*at) return NULL;
            at++;
        } else if (*at == '"') {
            *LIST_PUSH(arena, record->values) = (FbxValue){arena_copy(arena, at + 1, length - 1)};
            at += length + 1;
        } else {
            *LIST_PUSH(arena, record->values) = (FbxValue){.number = strtod(at, NULL)};
            at += length;
        }
    }
    return at;
}

bool fbx6_read(Arena *arena, const File *file, FbxRecord *root) {
    if (!input_begins_with(file, "Kaydara")) return read_text_records(arena, file->bytes, root, 0);
    Reader reader = {file->bytes, file->bytes + file->size};
    reader_take(&reader, BINARY_VERSION_OFFSET + sizeof(uint32_t), 1);
    read_binary_records(arena, file, &reader, reader.end, root, 0);
    return !reader.failed;
}
