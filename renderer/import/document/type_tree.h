// The description of a class that Unity's binary form carries, and reading an object by it.
#pragma once

#include "renderer/import/document/writer.h"

typedef enum TypeForm {
    TYPE_RECORD,
    TYPE_ARRAY,   // Its children are a count and an item.
    TYPE_WRAPPER, // A vector, map or string, whose one child is an array.
    TYPE_REFERENCE,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_REAL,
} TypeForm;

// Nodes are in a list, each followed by its descendants.
typedef struct TypeNode {
    const char *type, *name;
    int32_t size; // In bytes, or -1 where it varies.
    uint32_t depth, flags;
    bool is_array;
    TypeForm form;
    uint64_t key;
    size_t descendants;
} TypeNode;

// A place in the file. Alignment counts from `origin`.
typedef struct BinaryReader {
    DocumentWriter *writer;
    Reader bytes;
    const char *origin;
    uint32_t format;
    LIST(const char *) guids; // Of the other files that it refers to.
} BinaryReader;

// A little-endian integer of up to eight bytes.
uint64_t binary_unsigned(BinaryReader *reader, size_t size);
void binary_align(BinaryReader *reader);

// NULL if the reader has failed.
const TypeNode *type_tree_read(BinaryReader *reader);
// Gives what the text form would hold. When the bytes run out it fails the reader, and gives what there was.
Datum type_tree_read_value(BinaryReader *reader, const TypeNode *node);
