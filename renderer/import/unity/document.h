// Unity's YAML, through libyaml. Every function takes a NULL node, which stands for a key that is not there.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/formats/import_protocol.h"

#include <yaml.h>

// A node in its document.
typedef struct Node {
    yaml_document_t *document;
    yaml_node_t *node;
} Node;

// Parses the part of `file` from `begin` to `end`. The document lasts until the program ends.
bool document_load(const File *file, const char *begin, const char *end, Node *root, Error *error);

// Follows keys that are separated by dots.
Node node_find(Node map, const char *path);
// "" for anything but a scalar.
const char *node_text(Node node);
double node_number(Node node, double otherwise);
FlatReference node_reference(Node node);

// Of a list's items, or a map's entries.
size_t node_count(Node node);
// A list's item, or the value of a map's entry.
Node node_item(Node node, size_t index);
// The name and value of a dictionary's entry. Unity has saved dictionaries as maps, as maps that repeat the key `data`,
// as lists of `first` and `second`, and as lists of maps with one key.
Node node_entry(Node dictionary, size_t index, const char **name);
