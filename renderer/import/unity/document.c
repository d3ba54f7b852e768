#include "renderer/import/unity/document.h"

#include "renderer/import/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(const File *file, const char *begin, const yaml_parser_t *parser, Error *error) {
    if (parser->error == YAML_MEMORY_ERROR) return error_out_of_memory(error);
    bool in_bytes = parser->error == YAML_READER_ERROR;
    size_t line = 1 + (in_bytes ? 0 : parser->problem_mark.line);
    for (const char *at = file->bytes; at < begin + (in_bytes ? parser->problem_offset : 0); at++) line += *at == '\n';
    return input_refuse(file, error, "the YAML is damaged or truncated at line %zu: %s", line, parser->problem);
}

bool document_load(const File *file, const char *begin, const char *end, Node *root, Error *error) {
    static yaml_document_t document;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) return error_out_of_memory(error);
    yaml_parser_set_input_string(&parser, (const unsigned char *)begin, (size_t)(end - begin));
    bool loaded = yaml_parser_load(&parser, &document) || refuse(file, begin, &parser, error);
    yaml_parser_delete(&parser);
    *root = (Node){&document, loaded ? yaml_document_get_root_node(&document) : NULL};
    return loaded;
}

static bool is(Node node, yaml_node_type_t type) { return node.node && node.node->type == type; }

static Node node_at(Node beside, int id) {
    return (Node){beside.document, yaml_document_get_node(beside.document, id)};
}

size_t node_count(Node node) {
    if (is(node, YAML_SEQUENCE_NODE))
        return (size_t)(node.node->data.sequence.items.top - node.node->data.sequence.items.start);
    if (is(node, YAML_MAPPING_NODE))
        return (size_t)(node.node->data.mapping.pairs.top - node.node->data.mapping.pairs.start);
    return 0;
}

Node node_item(Node node, size_t index) {
    if (index >= node_count(node)) return (Node){};
    if (is(node, YAML_SEQUENCE_NODE)) return node_at(node, node.node->data.sequence.items.start[index]);
    return node_at(node, node.node->data.mapping.pairs.start[index].value);
}

const char *node_text(Node node) {
    return is(node, YAML_SCALAR_NODE) ? (const char *)node.node->data.scalar.value : "";
}

static const char *key_at(Node map, size_t index) {
    if (!is(map, YAML_MAPPING_NODE) || index >= node_count(map)) return "";
    return node_text(node_at(map, map.node->data.mapping.pairs.start[index].key));
}

Node node_find(Node map, const char *path) {
    size_t length = strcspn(path, ".");
    for (size_t i = 0; i < node_count(map); i++) {
        const char *key = key_at(map, i);
        if (strlen(key) != length || memcmp(key, path, length) != 0) continue;
        return path[length] ? node_find(node_item(map, i), path + length + 1) : node_item(map, i);
    }
    return (Node){};
}

double node_number(Node node, double otherwise) {
    const char *text = node_text(node);
    char *end;
    double value = strtod(text, &end);
    return end > text && !*end ? value : otherwise;
}

FlatReference node_reference(Node node) {
    FlatReference reference = {strtoll(node_text(node_find(node, "fileID")), NULL, 10)};
    const char *guid = node_text(node_find(node, "guid"));
    for (size_t i = 0; i < sizeof reference.guid && guid[i]; i++) reference.guid[i] = (char)tolower((uint8_t)guid[i]);
    return reference;
}

Node node_entry(Node dictionary, size_t index, const char **name) {
    Node item = node_item(dictionary, index), first = node_find(item, "first");
    if (first.node && node_count(item) > 1) {
        *name = node_text(is(first, YAML_SCALAR_NODE) ? first : node_find(first, "name"));
        return node_find(item, "second");
    }
    bool listed = is(dictionary, YAML_SEQUENCE_NODE);
    *name = listed ? key_at(item, 0) : key_at(dictionary, index);
    return listed ? node_item(item, 0) : item;
}
