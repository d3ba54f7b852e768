// Growing text, users' words made safe to stand in it, and failures.
#include "renderer/compiler/graph/translation.h"

#include "renderer/base/cursor.h"
#include "renderer/base/path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 200 };

static char *extend(Translation *translation, Writing *writing, size_t size) {
    if (writing->count + size >= writing->capacity) {
        writing->capacity = 2 * (writing->count + size) + 1;
        char *larger = ARENA_NEW(translation->arena, char, writing->capacity);
        writing->items = memcpy(larger, written(writing), writing->count);
    }
    writing->count += size;
    return writing->items + writing->count - size;
}

void write_bytes(Translation *translation, Writing *writing, const char *bytes, size_t size) {
    memcpy(extend(translation, writing, size), bytes, size);
}

void write_text(Translation *translation, Writing *writing, const char *format, ...) {
    va_list arguments;
    va_start(arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = extend(translation, writing, size);
    va_start(arguments);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

const char *written(const Writing *writing) { return writing->items ? writing->items : ""; }

bool is_first(Translation *translation, Table *table, const char *name) {
    uint64_t key = table_hash_text(name);
    return !table_get(table, key) && table_set(table, translation->arena, key, name);
}

const char *as_identifier(Translation *translation, const char *text) {
    bool starts_well = *text && !isdigit((unsigned char)*text);
    char *name = arena_format(translation->arena, "%s%.*s", starts_well ? "" : "_", LONGEST_NAME, text);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at)) *at = '_';
    return name;
}

const char *as_label(Translation *translation, const char *text) {
    char *label = arena_copy(translation->arena, text, strnlen(text, PATH_MAX));
    for (char *at = label; *at; at++)
        if (iscntrl((unsigned char)*at) || *at == '"' || *at == '\\') *at = *at == '"' ? '\'' : ' ';
    return label;
}

const char *as_number(Translation *translation, float number) {
    enum { FEWEST_DIGITS = 6, MOST_DIGITS = 9 };
    char text[32];
    for (int digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, NULL) == number) break;
    }
    return arena_copy(translation->arena, text, strlen(text));
}

const char *graph_title(Translation *translation, const ShaderGraph *graph) {
    const char *name = path_base_name(graph->file->name), *dot = strrchr(name, '.');
    return as_label(translation, dot ? arena_copy(translation->arena, name, (size_t)(dot - name)) : name);
}

const char *node_title(Translation *translation, const GraphNode *node) {
    const char *function = field_text(node->entry.json, "m_FunctionName"),
               *name = field_text(node->entry.json, "m_Name");
    return as_label(translation, *function ? function : *name ? name : node->entry.kind);
}

void fail_in_file(Translation *translation, const File *file, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments);
    error_set_list(translation->error, ERROR_CONTENT, format, arguments);
    va_end(arguments);
    Cursor cursor = cursor_at_start(file);
    while (cursor.at < at && cursor.at < cursor.end) cursor_step(&cursor);
    error_locate(translation->error, file->name, (int)cursor.line, 1 + (int)(cursor.at - cursor.line_start),
                 cursor.line_start);
    longjmp(*translation->arena->escape, 1);
}

void fail_at_node(Translation *translation, const GraphNode *node, const char *format, ...) {
    char fault[sizeof translation->error->message];
    va_list arguments;
    va_start(arguments);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    const File *file = node->graph->file;
    const char *at = strstr(file->bytes, arena_format(translation->arena, "\"m_ObjectId\": \"%s", node->id));
    if (!at) at = strstr(file->bytes, node->id);
    fail_in_file(translation, file, at ? at : file->bytes, "the node \"%.100s\" in %s %s",
                 node_title(translation, node), path_base_name(file->name), fault);
}
