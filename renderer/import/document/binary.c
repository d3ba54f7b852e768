// Unity's binary form: a big-endian header, then tables of types, objects and other files, then the objects' bytes.
// What each table holds has changed with the format's number.
#include "renderer/import/document/type_tree.h"

#include <stdio.h>

enum { OLDEST_FORMAT = 9, NEWEST_FORMAT = 23, SCRIPT_CLASS = 114, HASH_SIZE = 16 };

typedef struct SavedType {
    int32_t class_id; // Below 0 for a script, before format 16.
    bool stripped;
    const TypeNode *tree;
} SavedType;

typedef struct SavedObject {
    DocumentObject object;
    const SavedType *type;
    uint64_t offset, size;
} SavedObject;

typedef struct BinaryFile {
    BinaryReader reader;
    uint64_t data_offset;
    Table types; // By the number that objects give.
    LIST(SavedObject) objects;
} BinaryFile;

static void skip(BinaryReader *reader, size_t size) { reader_take(&reader->bytes, size, 1); }

static uint64_t big_endian(BinaryReader *reader, size_t size) {
    return __builtin_bswap64(binary_unsigned(reader, size)) >> (64 - 8 * size);
}

static void read_header(BinaryFile *file) {
    BinaryReader *reader = &file->reader;
    skip(reader, 8);
    uint32_t format = reader->format = (uint32_t)big_endian(reader, 4);
    if (format < OLDEST_FORMAT || format > NEWEST_FORMAT)
        writer_refuse(reader->writer,
                      "it is in Unity's binary format %u, and only %d to %d are read; set Asset "
                      "Serialization to Force Text in Unity, and save it again",
                      format, OLDEST_FORMAT, NEWEST_FORMAT);
    file->data_offset = big_endian(reader, 4);
    if (reader_u32(&reader->bytes) & 255) writer_refuse(reader->writer, "it was built for a big-endian console");
    if (format >= 22) {
        skip(reader, 12);
        file->data_offset = big_endian(reader, 8);
        skip(reader, 8);
    }
    reader_text(&reader->bytes); // Unity's version,
    skip(reader, 4);             // and the platform.
    if (format >= 13 && !binary_unsigned(reader, 1) && !reader->bytes.failed)
        writer_refuse(reader->writer,
                      "it is part of a built game, which has no type trees; use the project's own file");
}

static void read_type(BinaryFile *file, uint32_t index) {
    BinaryReader *reader = &file->reader;
    uint32_t format = reader->format;
    SavedType *type = ARENA_NEW(&reader->writer->arena, SavedType, 1);
    type->class_id = (int32_t)reader_u32(&reader->bytes);
    if (format >= 16) type->stripped = binary_unsigned(reader, 1);
    if (format >= 17) skip(reader, 2);
    bool is_script = format < 16 ? type->class_id < 0 : type->class_id == SCRIPT_CLASS;
    if (format >= 13) skip(reader, is_script ? 2 * HASH_SIZE : HASH_SIZE);
    type->tree = type_tree_read(reader);
    if (format >= 21) reader_take(&reader->bytes, reader_u32(&reader->bytes), 4);
    table_set(&file->types, &reader->writer->arena, format < 16 ? (uint32_t)type->class_id : index, type);
}

static int64_t read_id(BinaryReader *reader, bool is_wide) {
    if (reader->format >= 14) binary_align(reader);
    return is_wide ? (int64_t)binary_unsigned(reader, 8) : (int32_t)reader_u32(&reader->bytes);
}

static void list_object(BinaryFile *file, bool wide_ids) {
    BinaryReader *reader = &file->reader;
    uint32_t format = reader->format;
    SavedObject saved = {.object.id = read_id(reader, wide_ids)};
    saved.offset = binary_unsigned(reader, format >= 22 ? 8 : 4);
    saved.size = reader_u32(&reader->bytes);
    saved.type = table_get(&file->types, reader_u32(&reader->bytes));
    if ((reader->bytes.failed |= !saved.type)) return;
    saved.object.class_id = format < 16 ? (uint32_t)binary_unsigned(reader, 2) : (uint32_t)saved.type->class_id;
    if (format < 17) skip(reader, 2);
    saved.object.stripped = format == 15 || format == 16 ? binary_unsigned(reader, 1) != 0 : saved.type->stripped;
    *LIST_PUSH(&reader->writer->arena, file->objects) = saved;
}

// Each byte of a GUID is saved with its halves swapped.
static void list_other_file(BinaryReader *reader) {
    uint8_t bytes[16];
    reader_text(&reader->bytes);
    reader_copy(&reader->bytes, bytes, sizeof bytes);
    skip(reader, 4);
    reader_text(&reader->bytes);
    char *guid = ARENA_NEW(&reader->writer->arena, char, 2 * sizeof bytes + 1);
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(guid + 2 * i, 3, "%x%x", bytes[i] & 15, bytes[i] >> 4);
    *LIST_PUSH(&reader->writer->arena, reader->guids) = guid;
}

static void read_tables(BinaryFile *file) {
    BinaryReader *reader = &file->reader;
    Reader *bytes = &reader->bytes;
    for (uint32_t i = 0, count = reader_u32(bytes); i < count && !bytes->failed; i++) read_type(file, i);
    bool wide_ids = reader->format >= 14 || reader_u32(bytes);
    for (uint32_t left = reader_u32(bytes); left && !bytes->failed; left--) list_object(file, wide_ids);
    for (uint32_t scripts = reader->format >= 11 ? reader_u32(bytes) : 0; scripts && !bytes->failed; scripts--) {
        skip(reader, 4);
        read_id(reader, reader->format >= 14);
    }
    for (uint32_t left = reader_u32(bytes); left && !bytes->failed; left--) list_other_file(reader);
    if (bytes->failed) writer_refuse(reader->writer, "the binary asset is damaged or truncated in its tables");
}

static void read_object(BinaryFile *file, SavedObject saved) {
    BinaryReader *reader = &file->reader;
    const File *source = reader->writer->file;
    Reader all = {.at = source->bytes, .end = source->bytes + source->size};
    reader_take(&all, file->data_offset, 1);
    reader_take(&all, saved.offset, 1);
    if ((reader->origin = reader_take(&all, saved.size, 1))) {
        reader->bytes = (Reader){.at = reader->origin, .end = all.at};
        saved.object.fields = type_tree_read_value(reader, saved.type->tree);
        saved.object.fields.key_offset = saved.type->tree->key;
    }
    // A script's managed references, which come last, are not described by its tree.
    if (all.failed || (reader->bytes.failed && saved.object.class_id != SCRIPT_CLASS))
        writer_refuse(reader->writer, "the binary asset is damaged or truncated in its %.60s of fileID %lld",
                      saved.type->tree->type, (long long)saved.object.id);
    writer_add_object(reader->writer, saved.object);
}

void read_binary_document(DocumentWriter *writer) {
    const char *bytes = writer->file->bytes;
    BinaryFile file = {
        .reader = {.writer = writer, .bytes = {.at = bytes, .end = bytes + writer->file->size}, .origin = bytes}};
    read_header(&file);
    read_tables(&file);
    for (size_t i = 0; i < file.objects.count; i++) read_object(&file, file.objects.items[i]);
}
