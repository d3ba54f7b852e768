#include "renderer/formats/document.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct FlatParts {
    Datum *data;
    const char *texts;
    size_t text_size;
} FlatParts;

// Items lie below `index`, so nothing can hold itself.
static bool link_datum(Datum *datum, size_t index, FlatParts flat) {
    if (datum->key_offset >= flat.text_size || datum->kind > DATUM_MAP) return false;
    datum->key = flat.texts + datum->key_offset;
    datum->copied = false;
    datum->level = 0;
    uint64_t offset = datum->offset;
    if (datum->kind >= DATUM_LIST) {
        if (offset > index || datum->count > index - offset) return false;
        datum->items = flat.data + offset;
    } else if (datum->kind <= DATUM_BYTES) {
        if (offset >= flat.text_size || datum->count >= flat.text_size - offset) return false;
        datum->text = flat.texts + offset;
    }
    return true;
}

const Document *document_open(Reader *flat, Arena *arena) {
    FlatDocument sizes;
    if ((size_t)(flat->end - flat->at) < sizeof sizes) return NULL;
    memcpy(&sizes, flat->end - sizeof sizes, sizeof sizes);
    FlatParts parts = {.data = (Datum *)reader_take(flat, sizes.datum_count, sizeof(Datum)),
                       .text_size = sizes.text_size};
    DocumentObject *objects = (DocumentObject *)reader_take(flat, sizes.object_count, sizeof *objects);
    parts.texts = reader_take(flat, sizes.text_size, 1);
    Document *document = ARENA_NEW(arena, Document, 1);
    if (!reader_take(flat, 1, sizeof sizes) || !document || !sizes.text_size || parts.texts[sizes.text_size - 1])
        return NULL;
    *document = (Document){.objects = objects, .count = sizes.object_count};
    for (size_t i = 0; i < sizes.datum_count; i++)
        if (!link_datum(&parts.data[i], i, parts)) return NULL;
    for (size_t i = 0; i < sizes.object_count; i++)
        if (!link_datum(&objects[i].fields, sizes.datum_count, parts) ||
            !table_set(&document->by_id, arena, (uint64_t)objects[i].id, &objects[i]))
            return NULL;
    return document;
}

const DocumentObject *document_object(const Document *document, int64_t id) {
    return table_get(&document->by_id, (uint64_t)id);
}

const Datum *document_first(const Document *document, uint32_t class_id) {
    for (size_t i = 0; i < document->count; i++)
        if (document->objects[i].class_id == class_id && !document->objects[i].stripped)
            return &document->objects[i].fields;
    return NULL;
}

static bool is(const Datum *datum, DatumKind kind) { return datum && datum->kind == kind; }

size_t datum_count(const Datum *datum) { return datum && datum->kind >= DATUM_LIST ? datum->count : 0; }

const Datum *datum_item(const Datum *datum, size_t index) {
    return index < datum_count(datum) ? &datum->items[index] : NULL;
}

const Datum *datum_find(const Datum *map, const char *path) {
    size_t length = (size_t)(strchrnul(path, '.') - path);
    for (size_t i = 0; is(map, DATUM_MAP) && i < map->count; i++) {
        const Datum *item = &map->items[i];
        if (*item->key != *path || strncmp(item->key, path, length) != 0 || item->key[length]) continue;
        return path[length] ? datum_find(item, path + length + 1) : item;
    }
    return NULL;
}

const Datum *datum_entry(const Datum *dictionary, size_t index, const char **name) {
    const Datum *item = datum_item(dictionary, index), *first = datum_find(item, "first");
    if (first && datum_count(item) > 1) {
        *name = datum_text(is(first, DATUM_MAP) ? datum_find(first, "name") : first);
        return datum_find(item, "second");
    }
    const Datum *value = is(dictionary, DATUM_LIST) ? datum_item(item, 0) : item;
    *name = value ? value->key : "";
    return value;
}

const char *datum_text(const Datum *datum) { return is(datum, DATUM_TEXT) ? datum->text : ""; }

double datum_number(const Datum *datum, double otherwise) {
    if (is(datum, DATUM_REAL)) return datum->real;
    if (is(datum, DATUM_INTEGER)) return (double)datum->integer;
    const char *text = datum_text(datum);
    if (isdigit((uint8_t)text[0]) && !text[1]) return text[0] - '0'; // As most are.
    char *end;
    double value = strtod(text, &end);
    return end > text && !*end ? value : otherwise;
}

int64_t datum_integer(const Datum *datum, int64_t otherwise) {
    if (is(datum, DATUM_INTEGER)) return datum->integer;
    const char *text = datum_text(datum);
    char *end;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    if (end > text && !*end && !errno) return value;
    double number = datum_number(datum, NAN);
    return fabs(number) < 0x1p62 ? (int64_t)number : otherwise;
}

float datum_float_at(const Datum *map, const char *path, float otherwise) {
    double number = datum_number(datum_find(map, path), otherwise);
    return fabs(number) < 3e38 ? (float)number : otherwise;
}

int64_t datum_integer_at(const Datum *map, const char *path, int64_t otherwise) {
    return datum_integer(datum_find(map, path), otherwise);
}

Vec4 datum_vector(const Datum *datum, Vec4 otherwise) {
    static const char *const PARTS[2][4] = {{"x", "y", "z", "w"}, {"r", "g", "b", "a"}};
    const Datum *packed = datum_find(datum, "rgba");
    bool is_colour = datum_find(datum, "r");
    for (int i = 0; i < 4; i++)
        otherwise[i] = packed ? (float)(datum_integer(packed, 0) >> 8 * i & 255) / 255
                              : datum_float_at(datum, PARTS[is_colour][i], otherwise[i]);
    return otherwise;
}

static unsigned hex_value(char digit) { return (digit & 15) + (digit > '9' ? 9 : 0); }

Reader datum_bytes(const Datum *datum, Arena *arena) {
    if (is(datum, DATUM_BYTES)) return (Reader){.at = datum->text, .end = datum->text + datum->count};
    const char *hex = datum_text(datum);
    size_t digits = strspn(hex, "0123456789abcdefABCDEF"), size = digits / 2;
    char *bytes = hex[digits] || digits % 2 ? NULL : ARENA_NEW(arena, char, size + 1);
    if (!bytes) return (Reader){.failed = true};
    for (size_t i = 0; i < size; i++) bytes[i] = (char)(hex_value(hex[2 * i]) << 4 | hex_value(hex[2 * i + 1]));
    return (Reader){.at = bytes, .end = bytes + size};
}

UnityReference datum_reference(const Datum *datum) {
    UnityReference reference = {.file_id = datum_integer_at(datum, "fileID", 0)};
    const char *guid = datum_text(datum_find(datum, "guid"));
    for (size_t i = 0; i < sizeof reference.guid - 1 && guid[i]; i++)
        reference.guid[i] = (char)tolower((uint8_t)guid[i]);
    return reference;
}
