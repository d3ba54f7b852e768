// What a request does to the nodes of a model or a prefab once they are in the scene.
#pragma once

#include "api/load/loader.h"

// The nodes and objects that one of the request's objects has added: these and all after them.
typedef struct Subtree {
    NodeId root;
    size_t first_object;
    const char *source; // The file's name, for messages.
} Subtree;

// Unity's Animator or legacy Animation, or the root of a model.
typedef struct Animator {
    NodeId node;                       // Its descendants must follow it, with nothing else between.
    UnityReference controller, avatar; // Either may refer to nothing. A legacy `controller` is a clip.
    const File *file, *avatar_file;    // Where those two were written.
    const LoadedModel *model;          // When it is that model's own.
} Animator;

// adjust.c
// Refuses a name that is not among the `known`, and suggests one that is.
bool check_name(Loader *loader, const char *source, TextList known, const char *name, const char *what,
                const JsonPath *path);
// Applies `hide`. It needs only the nodes, so what it leaves out need not be loaded.
bool hide_nodes(Loader *loader, const ObjectFields *fields, Subtree tree);
// Applies `blend_shapes`, which come before any clip's weights.
bool set_blend_shapes(Loader *loader, const ObjectFields *fields, Subtree tree);

// motion.c
void loader_add_animator(Loader *loader, Animator animator);
// Applies `blend_shapes`, `pose` and `animation`. The Animators in the tree then play nothing else.
bool load_motion(Loader *loader, const ObjectFields *fields, Subtree tree);
// After all objects: the other Animators, which are a scene's, play their default states.
bool finish_motion(Loader *loader);
