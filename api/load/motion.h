// What a request does to the nodes of a model or a prefab once they are in the scene.
#pragma once

#include "api/load/loader.h"

// The nodes and objects that one of the request's objects has added: these and all after them.
typedef struct Subtree {
    NodeId root;
    size_t first_object;
    const char *source; // The file's name, for messages.
} Subtree;

// adjust.c
// Refuses a name that is not among the `known`, and suggests one that is.
bool check_name(Loader *loader, const char *source, TextList known, const char *name, const char *what,
                const JsonPath *path);
// Applies `hide`. It needs only the nodes, so what it leaves out need not be loaded.
bool hide_nodes(Loader *loader, const ObjectFields *fields, Subtree tree);
// Applies `blend_shapes`, `pose` and `animation`.
bool load_motion(Loader *loader, const ObjectFields *fields, Subtree tree);
