// Paths as text, with forward slashes. Nothing here touches the disk.
#pragma once

#include <limits.h>
#include <stddef.h>

// Empty when the result would be too long.
typedef struct Path {
    char text[PATH_MAX];
} Path;

// `path` as seen from `folder`, which may be "". Backslashes become slashes, and "." and ".." are worked out, so ".."
// remains only at the start of a relative result.
Path path_join(const char *folder, const char *path);
// Turns backslashes into slashes, in place and changing nothing else. Returns `path`.
char *path_forward_slashes(char *path);
// What comes before the last slash: "" when there is none, and "/" for a name in the root.
Path path_folder(const char *path);
const char *path_base_name(const char *path);
// What follows `folder` and a slash at the start of `path`, or NULL.
const char *path_within(const char *path, const char *folder);
// How many folders two paths share, counted from their starts.
size_t path_shared_folders(const char *a, const char *b);
// Whether a joined path is absolute or begins with "..".
bool path_escapes(const char *path);
