// Builds a flat document from the leaves up, for the text and binary readers.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/document.h"

enum { DEEPEST_DATUM = 200 };

// Failure, of memory or through writer_refuse, jumps to the arena's `escape`.
typedef struct DocumentWriter {
    const File *file;
    Error *error;
    Arena arena;
    Buffer data, objects, texts;
    Buffer open; // The items of lists and maps that have not ended.
    Table keys;
} DocumentWriter;

[[noreturn, gnu::format(printf, 2, 3)]] void writer_refuse(DocumentWriter *writer, const char *format, ...);

// A text is whatever is appended to `texts` from a start, which is their size before it.
Datum writer_end_text(DocumentWriter *writer, size_t start);
Datum writer_text(DocumentWriter *writer, const char *text, size_t size);
// Makes a key of the text that was written last. 0 is the empty key.
uint64_t writer_key(DocumentWriter *writer, Datum text);

// A list or a map holds whatever is added from a start, which is the size of `open` before it.
void writer_add(DocumentWriter *writer, uint64_t key, Datum item);
Datum writer_end_items(DocumentWriter *writer, DatumKind kind, size_t start);
void writer_add_object(DocumentWriter *writer, DocumentObject object);

void read_text_document(DocumentWriter *writer);
void read_binary_document(DocumentWriter *writer);
