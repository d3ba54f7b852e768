// One of Unity's serialised files, the same whether it was saved as text or in binary: objects by fileID, each a tree
// of values. renderer/import/document makes the flat form, and document_open checks it and turns it into this.
//
// Every function takes a NULL datum, which stands for a key that is not there.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/maths/vector.h"
#include "renderer/base/table.h"

typedef enum DatumKind : uint8_t {
    DATUM_TEXT,    // Any scalar of a text file; a string of a binary one.
    DATUM_BYTES,   // A binary file's array of integers, which a text file has in hex.
    DATUM_INTEGER, // Of a binary file,
    DATUM_REAL,    // likewise.
    DATUM_LIST,
    DATUM_MAP,
} DatumKind;

typedef struct Datum {
    union {
        const char *key; // In its map, where it may be empty or repeat; "" in a list.
        uint64_t key_offset;
    };
    union {
        const char *text; // Text and bytes are followed by a NUL.
        int64_t integer;
        double real;
        const struct Datum *items;
        uint64_t offset; // In the flat form: into its texts, or the index of a first item, below its own.
    };
    uint32_t count; // Of bytes or items.
    DatumKind kind;
    // Zero in a document. They are for prefabs' overrides, which copy what they change.
    bool copied;
    uint16_t level;
} Datum;

typedef struct DocumentObject {
    int64_t id;
    uint32_t class_id;
    uint32_t stripped; // It only stands for an object of a prefab instance.
    Datum fields;      // Its key is the class's name.
} DocumentObject;

// A file with no object headers, such as a .meta, has one object of id and class 0.
typedef struct Document {
    const DocumentObject *objects; // In the file's order.
    size_t count;
    Table by_id;
} Document;

// The flat form is the data, the objects, the texts and then this.
typedef struct FlatDocument {
    uint64_t datum_count, object_count, text_size;
} FlatDocument;

// Takes all that is left of `flat`, which must be aligned, and rewrites it in place: the result points into it. NULL
// when it makes no sense or the arena is full.
const Document *document_open(Reader *flat, Arena *arena);
// Each gives NULL when there is none.
const DocumentObject *document_object(const Document *document, int64_t id);
// The fields of the first object of a class.
const Datum *document_first(const Document *document, uint32_t class_id);

// Follows keys that are separated by dots.
const Datum *datum_find(const Datum *map, const char *path);
// Of a list's items, or a map's entries.
size_t datum_count(const Datum *datum);
// A list's item, or the value of a map's entry.
const Datum *datum_item(const Datum *datum, size_t index);
#define DATUM_EACH(item, list)                                                                                         \
    for (const Datum *item##_list = (list), *(item) = datum_item(item##_list, 0); (item);                              \
         (item) = datum_item(item##_list, (size_t)((item) - item##_list->items) + 1))
// The name and value of a dictionary's entry. Unity has saved dictionaries as maps, as maps that repeat the key `data`,
// as lists of `first` and `second`, and as lists of maps with one key.
const Datum *datum_entry(const Datum *dictionary, size_t index, const char **name);

// "" for anything but text.
const char *datum_text(const Datum *datum);
double datum_number(const Datum *datum, double otherwise);
int64_t datum_integer(const Datum *datum, int64_t otherwise);
// From x, y, z and w, or r, g, b and a, or a packed `rgba`. Parts that are missing or not finite are `otherwise`'s.
Vec4 datum_vector(const Datum *datum, Vec4 otherwise);
// Hex is decoded into the arena. The reader has failed if that is full, or the text is not hex.
Reader datum_bytes(const Datum *datum, Arena *arena);

// The same by a path. A number that is not finite counts as missing.
float datum_float_at(const Datum *map, const char *path, float otherwise);
int64_t datum_integer_at(const Datum *map, const char *path, int64_t otherwise);

// `file_id` 0 refers to nothing. Without a `guid` it is an object of the same file. Otherwise look that up as
// FILE_BY_GUID, unless the asset is built in.
typedef struct UnityReference {
    int64_t file_id;
    char guid[33];
} UnityReference;

UnityReference datum_reference(const Datum *datum);
