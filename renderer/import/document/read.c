#include "renderer/import/document/read.h"

#include "renderer/base/limits.h"
#include "renderer/import/document/writer.h"
#include "renderer/import/input.h"

#include <string.h>

// It starts with big-endian sizes and a small format number.
bool document_is_binary(const File *file) {
    return file->size > 20 && !file->bytes[0] && !memcmp(file->bytes + 8, "\0\0", 3) && file->bytes[11];
}

static bool write_document(DocumentWriter *writer) {
    if (setjmp(*writer->arena.escape)) return error_out_of_memory(writer->error);
    writer_text(writer, "", 0);
    (document_is_binary(writer->file) ? read_binary_document : read_text_document)(writer);
    FlatDocument sizes = {.datum_count = writer->data.size / sizeof(Datum),
                          .object_count = writer->objects.size / sizeof(DocumentObject),
                          .text_size = writer->texts.size};
    buffer_append(&writer->data, writer->objects.bytes, writer->objects.size);
    buffer_append(&writer->data, writer->texts.bytes, writer->texts.size);
    buffer_append(&writer->data, &sizes, sizeof sizes);
    return !writer->data.failed || error_out_of_memory(writer->error);
}

bool document_flatten(const File *file, Buffer *flat, Error *error) {
    File unmarked = input_without_mark(file);
    if (!document_is_binary(&unmarked) &&
        (strlen(file->bytes) < file->size || input_begins_with(file, "version https:")))
        return input_refuse_kind(file, "a Unity asset", error);
    jmp_buf escape;
    DocumentWriter writer = {
        .file = &unmarked, .error = error, .arena = {.limit = limits.child_memory, .escape = &escape}};
    bool written = write_document(&writer);
    *flat = writer.data;
    buffer_destroy(&writer.objects);
    buffer_destroy(&writer.texts);
    buffer_destroy(&writer.open);
    arena_destroy(&writer.arena);
    return written;
}

const Document *document_read(const File *file, Arena *arena, Error *error) {
    Buffer flat = {};
    const char *kept = document_flatten(file, &flat, error) ? arena_copy(arena, flat.bytes, flat.size) : NULL;
    const Document *document = kept ? document_open(&(Reader){.at = kept, .end = kept + flat.size}, arena) : NULL;
    buffer_destroy(&flat);
    if (!document) error_out_of_memory(error);
    return document;
}
