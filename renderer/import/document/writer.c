#include "renderer/import/document/writer.h"

#include "renderer/import/input.h"

#include <stdio.h>
#include <string.h>

void writer_refuse(DocumentWriter *writer, const char *format, ...) {
    char reason[sizeof writer->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    input_refuse(writer->file, writer->error, "%s", reason);
    longjmp(*writer->arena.escape, 1);
}

static void append(DocumentWriter *writer, Buffer *buffer, const void *bytes, size_t size) {
    buffer_append(buffer, bytes, size);
    if (buffer->failed) longjmp(*writer->arena.escape, 1);
}

Datum writer_end_text(DocumentWriter *writer, size_t start) {
    append(writer, &writer->texts, "", 1);
    return (Datum){.offset = start, .count = (uint32_t)(writer->texts.size - 1 - start), .kind = DATUM_TEXT};
}

Datum writer_text(DocumentWriter *writer, const char *text, size_t size) {
    size_t start = writer->texts.size;
    buffer_append(&writer->texts, text, size);
    return writer_end_text(writer, start);
}

// Keys are most of a file's text, and few differ, so each is kept once.
uint64_t writer_key(DocumentWriter *writer, Datum text) {
    const char *key = writer->texts.bytes + text.offset;
    uint64_t hash = table_hash_text(key);
    const uint64_t *known = table_get(&writer->keys, hash);
    if (known && !strcmp(writer->texts.bytes + *known, key)) {
        writer->texts.size = text.offset;
        return *known;
    }
    table_set(&writer->keys, &writer->arena, hash, arena_copy(&writer->arena, &text.offset, sizeof text.offset));
    return text.offset;
}

void writer_add(DocumentWriter *writer, uint64_t key, Datum item) {
    item.key_offset = key;
    append(writer, &writer->open, &item, sizeof item);
}

Datum writer_end_items(DocumentWriter *writer, DatumKind kind, size_t start) {
    size_t size = writer->open.size - start;
    Datum items = {.offset = writer->data.size / sizeof items, .count = (uint32_t)(size / sizeof items), .kind = kind};
    if (size) append(writer, &writer->data, writer->open.bytes + start, size);
    writer->open.size = start;
    return items;
}

void writer_add_object(DocumentWriter *writer, DocumentObject object) {
    append(writer, &writer->objects, &object, sizeof object);
}
