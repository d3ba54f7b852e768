// Unity's text form. It looks like YAML, but YAML libraries refuse real files: one %TAG serves every object, a header
// may end in `stripped`, keys may be empty, and names may hold any bytes. This reads the part of YAML that Unity does,
// which has no anchors or tags outside the headers, by recursive descent on the indentation.
#include "renderer/import/document/writer.h"

#include <stdlib.h>
#include <string.h>
#include <uchar.h>

// The text ends with a NUL, and has no other.
typedef struct TextReader {
    DocumentWriter *writer;
    const char *at, *line_start;
    int depth;
} TextReader;

static Datum read_block(TextReader *reader, ptrdiff_t indent, bool after_key);
static Datum read_flow(TextReader *reader, bool is_key);

static bool ends_line(char c) { return c == '\n' || c == '\r' || !c; }
static bool is_space(char c) { return c == ' ' || c == '\t'; }
static bool is_blank(char c) { return is_space(c) || ends_line(c); }
static bool sees(const TextReader *reader, char mark) { return *reader->at == mark && is_blank(reader->at[1]); }
static ptrdiff_t column(const TextReader *reader) { return reader->at - reader->line_start; }

[[noreturn]] static void refuse(const TextReader *reader, const char *problem) {
    size_t line = 1;
    for (const char *at = reader->writer->file->bytes; at < reader->at; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    if (!strncmp(reader->line_start, "<<<<<<<", 7)) problem = "it has an unresolved merge conflict";
    writer_refuse(reader->writer, "the YAML is damaged or truncated at line %zu: %s", line, problem);
}

static void descend(TextReader *reader) {
    if (++reader->depth > DEEPEST_DATUM) refuse(reader, "it nests too deeply");
}

// Returns how many lines ended.
static size_t skip_blanks(TextReader *reader) {
    size_t lines = 0;
    for (; *reader->at && is_blank(*reader->at); reader->at++) {
        if (is_space(*reader->at)) continue;
        lines += *reader->at == '\n' || reader->at[1] != '\n';
        reader->line_start = reader->at + 1;
    }
    return lines;
}

static void skip_line(TextReader *reader) { reader->at += strcspn(reader->at, "\r\n"); }

static void skip_to_token(TextReader *reader) {
    for (skip_blanks(reader); *reader->at == '#'; skip_blanks(reader)) skip_line(reader);
}

static bool object_ends(const TextReader *reader) {
    const char *at = reader->at;
    return !*at || (!column(reader) && (!strncmp(at, "---", 3) || !strncmp(at, "...", 3)) && is_blank(at[3]));
}

// One line break is a space, and each further one is itself.
static void fold_lines(Buffer *texts, size_t lines) {
    if (lines == 1) buffer_append(texts, " ", 1);
    for (; lines > 1; lines--) buffer_append(texts, "\n", 1);
}

static uint32_t read_hex(TextReader *reader, size_t digits) {
    char text[9] = {};
    if (strspn(reader->at, "0123456789abcdefABCDEF") < digits) refuse(reader, "an escape lacks its digits");
    memcpy(text, reader->at, digits);
    reader->at += digits;
    return (uint32_t)strtoul(text, NULL, 16);
}

static void put_utf8(Buffer *texts, uint32_t code) {
    static const uint8_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; i >= 0; i--) {
        uint32_t bits = code >> 6 * i;
        buffer_append(texts, &(uint8_t){i == more ? LEADS[more] | bits : 0x80 | (bits & 63)}, 1);
    }
}

static uint32_t read_escape(TextReader *reader) {
    static const char LETTERS[] = "abtnvfreN_LP";
    static const char32_t CODES[] = U"\a\b\t\n\v\f\r\x1B\x85\xA0\x2028\x2029";
    char letter = *reader->at++;
    if (letter == 'x' || letter == 'U') return read_hex(reader, letter == 'x' ? 2 : 8);
    if (letter != 'u') return strchr(LETTERS, letter) ? CODES[strchr(LETTERS, letter) - LETTERS] : (uint8_t)letter;
    uint32_t code = read_hex(reader, 4);
    if (code >> 10 != 0xD800 >> 10 || strncmp(reader->at, "\\u", 2) != 0) return code;
    reader->at += 2;
    return 0x10000 + ((code & 0x3FF) << 10 | (read_hex(reader, 4) & 0x3FF));
}

static Datum read_quoted(TextReader *reader) {
    Buffer *texts = &reader->writer->texts;
    size_t start = texts->size;
    const char quote = *reader->at++;
    for (;;) {
        const char *from = reader->at;
        size_t lines = skip_blanks(reader);
        fold_lines(texts, lines);
        if (!lines) buffer_append(texts, from, (size_t)(reader->at - from));
        if (!*reader->at) refuse(reader, "a quotation does not end");
        char c = *reader->at++;
        if (c == quote && (quote == '"' || *reader->at != quote)) return writer_end_text(reader->writer, start);
        if (c != '\\' || quote != '"')
            buffer_append(texts, &c, 1), reader->at += c == quote;
        else if (ends_line(*reader->at))
            skip_blanks(reader);
        else
            put_utf8(texts, read_escape(reader));
    }
}

// Where unquoted text ends on this line. `stops` are the marks that end it; a colon does only before a blank.
static const char *plain_end(const char *at, const char *stops) {
    for (const char *start = at;; at++) {
        at += strcspn(at, stops);
        if (*at == ':' ? is_blank(at[1]) : *at != '#' || (at > start && is_space(at[-1]))) return at;
    }
}

static bool is_quote(char c) { return c == '"' || c == '\''; }

// The colon that ends a key which starts here, or NULL.
static const char *key_end(const char *at) {
    if (*at == '{' || *at == '[') return NULL;
    if (is_quote(*at)) at += 1 + strcspn(at + 1, *at == '"' ? "\"\r\n" : "'\r\n");
    at = plain_end(at, ":#\r\n");
    return *at == ':' ? at : NULL;
}

static void take_plain(TextReader *reader, const char *end) {
    const char *last = end;
    while (last > reader->at && is_space(last[-1])) last--;
    buffer_append(&reader->writer->texts, reader->at, (size_t)(last - reader->at));
    reader->at = end;
}

// It goes on over any lines that are indented beyond `indent`.
static Datum read_plain(TextReader *reader, ptrdiff_t indent, const char *stops) {
    size_t start = reader->writer->texts.size;
    for (;;) {
        take_plain(reader, plain_end(reader->at, stops));
        size_t lines = skip_blanks(reader);
        if (!lines || column(reader) <= indent || object_ends(reader) || strchr(stops, *reader->at))
            return writer_end_text(reader->writer, start);
        if (key_end(reader->at))
            refuse(reader, "the line above is indented less, or has no plain space after its colon");
        fold_lines(&reader->writer->texts, lines);
    }
}

static void read_flow_item(TextReader *reader, bool in_map) {
    uint64_t key = 0;
    if (in_map) {
        Datum name = read_flow(reader, true);
        if (name.kind == DATUM_TEXT) key = writer_key(reader->writer, name);
        skip_to_token(reader);
        if (*reader->at != ':') refuse(reader, "a key has no colon");
        reader->at++;
    }
    writer_add(reader->writer, key, read_flow(reader, false));
    skip_to_token(reader);
}

static Datum read_flow(TextReader *reader, bool is_key) {
    skip_to_token(reader);
    if (is_quote(*reader->at)) return read_quoted(reader);
    if (*reader->at != '{' && *reader->at != '[') return read_plain(reader, -1, is_key ? ":,}]#\r\n" : ",}]#\r\n");
    bool is_map = *reader->at++ == '{';
    const char close = is_map ? '}' : ']';
    size_t start = reader->writer->open.size;
    descend(reader);
    for (skip_to_token(reader); *reader->at != close; skip_to_token(reader)) {
        read_flow_item(reader, is_map);
        if (*reader->at != ',' && *reader->at != close) refuse(reader, "a bracket is not closed");
        reader->at += *reader->at == ',';
    }
    reader->at++;
    reader->depth--;
    return writer_end_items(reader->writer, is_map ? DATUM_MAP : DATUM_LIST, start);
}

static uint64_t read_key(TextReader *reader, ptrdiff_t indent) {
    DocumentWriter *writer = reader->writer;
    size_t start = writer->texts.size;
    Datum name;
    if (sees(reader, '?')) {
        reader->at++;
        name = read_block(reader, indent, false);
    } else if (is_quote(*reader->at)) {
        name = read_quoted(reader);
    } else {
        take_plain(reader, plain_end(reader->at, ":#\r\n"));
        name = writer_end_text(writer, start);
        if (*reader->at != ':') refuse(reader, "a key has no colon");
    }
    skip_to_token(reader);
    if (*reader->at != ':') refuse(reader, "a key has no colon");
    reader->at++;
    return name.kind == DATUM_TEXT ? writer_key(writer, name) : 0;
}

static Datum read_items(TextReader *reader, DatumKind kind) {
    ptrdiff_t indent = column(reader);
    size_t start = reader->writer->open.size;
    descend(reader);
    do {
        if (memchr(reader->line_start, '\t', (size_t)indent)) refuse(reader, "it is indented with a tab");
        bool after_key = kind == DATUM_MAP && !sees(reader, '?'); // After `? KEY`, the colon acts as a dash.
        uint64_t key = kind == DATUM_MAP ? read_key(reader, indent) : 0;
        reader->at += kind == DATUM_LIST;
        writer_add(reader->writer, key, read_block(reader, indent, after_key));
        skip_to_token(reader);
    } while (column(reader) == indent && !object_ends(reader) && sees(reader, '-') == (kind == DATUM_LIST));
    if (column(reader) > indent && *reader->at) refuse(reader, "the indentation does not match");
    reader->depth--;
    return writer_end_items(reader->writer, kind, start);
}

// The value after a key or a dash in the column `indent`. A key's list may stand in that same column.
static Datum read_block(TextReader *reader, ptrdiff_t indent, bool after_key) {
    const char *line = reader->line_start;
    skip_to_token(reader);
    bool is_below = reader->line_start != line, is_list = sees(reader, '-');
    if (object_ends(reader) || (is_below && column(reader) + (after_key && is_list) <= indent))
        return writer_text(reader->writer, "", 0);
    if (is_below || !after_key) {
        if (is_list) return read_items(reader, DATUM_LIST);
        if (sees(reader, '?') || key_end(reader->at)) return read_items(reader, DATUM_MAP);
    }
    if (is_quote(*reader->at) || *reader->at == '{' || *reader->at == '[') return read_flow(reader, false);
    return read_plain(reader, indent, "#\r\n");
}

// --- !u!CLASS &ID stripped
static DocumentObject read_header(TextReader *reader) {
    DocumentObject object = {};
    const char *at = reader->at + 3;
    skip_line(reader);
    for (; at += strspn(at, " \t"), at < reader->at; at += strcspn(at, " \t\r\n")) {
        if (!strncmp(at, "!u!", 3)) object.class_id = (uint32_t)strtoul(at + 3, NULL, 10);
        if (*at == '&') object.id = (int64_t)strtoull(at + 1, NULL, 10);
        object.stripped |= !strncmp(at, "stripped", 8);
    }
    return object;
}

static void read_object(TextReader *reader) {
    DocumentWriter *writer = reader->writer;
    DocumentObject object = object_ends(reader) ? read_header(reader) : (DocumentObject){};
    object.fields = read_block(reader, -1, false);
    skip_to_token(reader);
    if (!object_ends(reader)) refuse(reader, "the indentation does not match");
    if (object.class_id && (object.fields.kind != DATUM_MAP || object.fields.count != 1))
        refuse(reader, "the object above is not one class with its fields");
    if (object.class_id) object.fields = ((const Datum *)writer->data.bytes)[object.fields.offset];
    if (object.class_id || object.fields.count) writer_add_object(writer, object);
}

void read_text_document(DocumentWriter *writer) {
    TextReader reader = {.writer = writer, .at = writer->file->bytes, .line_start = writer->file->bytes};
    for (skip_to_token(&reader); *reader.at; skip_to_token(&reader)) {
        if (*reader.at == '%')
            skip_line(&reader);
        else
            read_object(&reader);
    }
}
