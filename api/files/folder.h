// Reading files and folders on disk.
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

// Appends a whole file, held to --max-body. "-" is standard input.
bool disk_read(const char *path, Buffer *content, Error *error);
bool disk_is_file(const char *path);
bool disk_is_folder(const char *path);

// Calls `visit` with the path of each file under `folder`, in order of name, until it returns false. As in Unity, names
// that begin with a dot and folders that end in ~ are left out. False when `visit` ended the walk.
bool disk_walk(const char *folder, bool deep, bool (*visit)(void *context, const char *path), void *context);
