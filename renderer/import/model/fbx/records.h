// An FBX file is a tree of records, each with a name, values and children. Arrays stay in the file until they are asked
// for, so what is not imported costs next to nothing.
//
// Every function takes a NULL record, which stands for one that is not there.
#pragma once

#include "renderer/import/model/assemble/importer.h"

typedef struct FbxValue {
    enum : uint8_t { FBX_INTEGER, FBX_REAL, FBX_LETTER, FBX_TEXT, FBX_ARRAY, FBX_PACKED_ARRAY, FBX_TEXT_ARRAY } kind;
    char element;         // An array's type, by the binary form's letter.
    uint32_t size, count; // Bytes, and an array's elements.
    union {
        int64_t integer; // Also a letter.
        double real;
        const char *bytes; // In the file, so with no NUL.
    };
} FbxValue;

typedef struct FbxRecord {
    const char *name;
    uint32_t name_size, value_count;
    const FbxValue *values;
    struct FbxRecord *child, *next;
} FbxRecord;

FbxRecord *fbx_read_records(Importer *importer);
[[noreturn]] void fbx_refuse(Importer *importer, const char *reason);

bool fbx_is(const FbxRecord *record, const char *name);
// The first of this name, from a record on through its later siblings.
const FbxRecord *fbx_seek(const FbxRecord *from, const char *name);
static inline const FbxRecord *fbx_child(const FbxRecord *record, const char *name) {
    return record ? fbx_seek(record->child, name) : NULL;
}
#define FBX_EACH(item, record, name)                                                                                   \
    for (const FbxRecord *(item) = fbx_child(record, name); (item); (item) = fbx_seek((item)->next, name))

// Whether a value is this text.
bool fbx_says(const FbxRecord *record, size_t index, const char *text);
// "" for anything but text.
const char *fbx_text(Arena *arena, const FbxRecord *record, size_t index);
// The same for an object's name, less its class.
const char *fbx_name(Arena *arena, const FbxRecord *record, size_t index);
double fbx_number(const FbxRecord *record, size_t index, double otherwise);

// A record's array or, as FBX 6 has them, all its values. They are in the scratch arena.
const double *fbx_doubles(Importer *importer, const FbxRecord *record, size_t *count);
float *fbx_floats(Importer *importer, const FbxRecord *record, size_t *count);
// One that does not fit is INT32_MAX.
int32_t *fbx_integers(Importer *importer, const FbxRecord *record, size_t *count);
