// Which file an #include means, and the one change that Unity makes to a file's text when it imports it.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/file.h"

// The arena must have an `escape`.
typedef struct Includes {
    Arena *arena;
    FileFinder user_files;
    bool upgrade; // Pass the user's files through upgrade_source.
    LIST(struct Inclusion) seen;
} Includes;

// Finds the user's files and the built-in ones. It asks for each of the user's only once.
FileFinder includes_finder(Includes *includes);

// The file with `mul(UNITY_MATRIX_MVP, v)` as `UnityObjectToClipPos(v)`, which takes v.w as 1 and accepts a float3.
// Nothing moves, so places in it are places in the original.
const File *upgrade_source(Arena *arena, const File *file);

// Text of ours that stands for no file of the user's. Its includes are the built-in ones.
bool is_generated_file(const char *name);
