// Any bytes are either a Unity document that can be walked whole, or an error about the content.
// It is read as import settings too. Its flat form is then damaged, and read again.
#include "renderer/import/document/read.h"
#include "renderer/import/unity/meta.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

// A flat document may share items between lists, so the walk has a budget.
static void walk(const Datum *datum, Arena *arena, size_t *budget) {
    if (!*budget) return;
    --*budget;
    const char *name;
    datum_entry(datum, 0, &name);
    datum_reference(datum);
    datum_vector(datum, 0);
    datum_bytes(datum, arena);
    DATUM_EACH(item, datum) walk(item, arena, budget);
}

static void walk_document(const Document *document, Arena *arena) {
    size_t budget = 10000;
    for (size_t i = 0; document && i < document->count; i++) {
        if (!document_object(document, document->objects[i].id)) abort();
        walk(&document->objects[i].fields, arena, &budget);
    }
}

static void walk_damaged(const File *file, Arena *arena) {
    Buffer flat = {};
    if (!document_flatten(file, &flat, &(Error){})) abort();
    fuzz_damage(&flat);
    walk_document(document_open(&(Reader){.at = flat.bytes, .end = flat.bytes + flat.size}, arena), arena);
    buffer_destroy(&flat);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    Arena arena = {.limit = 256 << 20};
    char *copy = calloc(size + 1, 1); // On the heap, so that a read past its NUL is seen.
    if (!copy) return false;
    memcpy(copy, bytes, size);
    Error error = {};
    File file = {.name = "fuzz.asset", .bytes = copy, .size = size};
    const Document *document = document_read(&file, &arena, &error);
    if (!document && error.kind != ERROR_CONTENT) abort();
    walk_document(document, &arena);
    Buffer settings = {};
    if (document) meta_write(document_first(document, 0), &settings);
    buffer_destroy(&settings);
    if (document) walk_damaged(&file, &arena);
    arena_destroy(&arena);
    free(copy);
    return document;
}
